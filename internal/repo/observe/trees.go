package observe

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query"
)

// servedBy lists a service's endpoints or, if they are more than most, the starts of their paths.
func servedBy(s *graph.Service, most int) (lines []string) {
	methods, parameters := map[string][]string{}, map[string]string{}
	for _, e := range s.Endpoints {
		// Handlers often have different names for one parameter.
		segments := strings.Split(e.Path, "/")
		for i, segment := range segments {
			if before := strings.Join(segments[:i], "/"); strings.HasPrefix(segment, "{") && !strings.HasSuffix(segment, "...}") {
				parameters[before] = cmp.Or(parameters[before], segment)
				segments[i] = parameters[before]
			}
		}
		spelt := strings.Join(segments, "/")
		methods[spelt] = append(methods[spelt], e.Method)
	}
	for _, b := range branches(slices.Collect(maps.Keys(methods)), most) {
		if b.whole {
			lines = append(lines, strings.Join(methods[b.start], "|")+" "+b.start)
		} else {
			lines = append(lines, b.start+"/*")
		}
	}
	return shortened(lines, most)
}

// layoutOf says in which folders each kind of work is done.
func layoutOf(g *graph.Graph) (lines []string) {
	const mostFolders = 4
	if len(g.Services) == 0 {
		return nil
	}
	var services, routes, calls, messages, tables []string
	inRepo := func(place string) string { return strings.TrimPrefix(place, g.Services[0].Repo+"/") }
	add := func(folders *[]string, evidence ...string) {
		for _, place := range evidence {
			file, _ := query.SplitLine(place)
			isContract := func(s graph.Service) bool { return slices.Contains(s.Contracts, file) }
			if inRepo(file) != file && !strings.Contains(file, "/.") && !slices.ContainsFunc(g.Services, isContract) {
				if dir := path.Dir(inRepo(file)); dir != "." {
					*folders = append(*folders, dir+"/")
				} else {
					*folders = append(*folders, inRepo(file))
				}
			}
		}
	}
	for _, s := range g.Services {
		if s.Path != s.Repo {
			services = append(services, inRepo(s.Path)+"/")
		}
		for _, e := range s.Endpoints {
			add(&routes, e.Evidence...)
		}
		for _, topic := range s.Topics {
			add(&messages, topic.Evidence...)
		}
	}
	for _, table := range g.Tables {
		add(&tables, table.Evidence)
	}
	for _, edge := range g.Edges {
		add(&calls, edge.Evidence...)
	}
	for _, external := range g.Externals {
		add(&calls, external.Evidence...)
	}
	for _, gap := range g.Gaps {
		if gap.Side == graph.SideCalls {
			add(&calls, gap.Evidence)
		}
	}
	for i, folders := range [][]string{services, routes, calls, messages, tables} {
		var names []string
		most := []int{mostNames, mostFolders}[min(i, 1)]
		for _, b := range branches(folders, most) {
			names = append(names, b.glob())
		}
		if names != nil {
			label := []string{"services", "routes", "calls", "messages", "tables"}[i]
			lines = append(lines, label+": "+strings.Join(shortened(names, most), ", "))
		}
	}
	return lines
}

// branch is one path if it is whole, and else the start that several share.
type branch struct {
	start string
	whole bool
	paths []string
}

// glob writes a branch of folders, with the name that they all have, if they do.
func (b branch) glob() string {
	last := path.Base(b.paths[0])
	switch {
	case b.whole:
		return b.start
	case slices.ContainsFunc(b.paths, func(folder string) bool { return path.Base(folder) != last }):
		return b.start + "/**"
	}
	return b.start + "/**/" + last + "/"
}

// branches sums up paths in at most so many lines, if their first parts allow it. The branch with the most paths is opened first.
func branches(paths []string, most int) []branch {
	all := fork(slices.Compact(slices.Sorted(slices.Values(paths))), 0)
	for opened := true; opened; {
		opened = false
		slices.SortStableFunc(all, func(a, b branch) int { return len(b.paths) - len(a.paths) })
		for i, b := range all {
			if b.whole {
				break
			}
			if below := fork(b.paths, len(b.start)); len(all)-1+len(below) <= most {
				all, opened = slices.Replace(all, i, i+1, below...), true
				break
			}
		}
	}
	// Of too many, the largest are kept.
	slices.SortFunc(all[:min(len(all), most)], func(a, b branch) int { return strings.Compare(a.start, b.start) })
	return all
}

// fork parts sorted paths by the segment that follows their first bytes.
func fork(paths []string, shared int) (all []branch) {
	places := map[string]int{}
	for _, p := range paths {
		start := p
		if end := strings.IndexByte(p[min(len(p), shared+1):], '/'); end >= 0 {
			start = p[:shared+1+end]
		}
		if _, known := places[start]; !known {
			places[start], all = len(all), append(all, branch{start: start})
		}
		all[places[start]].paths = append(all[places[start]].paths, p)
	}
	for i, b := range all {
		if len(b.paths) == 1 {
			all[i].start, all[i].whole = b.paths[0], true
		}
	}
	return all
}
