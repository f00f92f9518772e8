package survey

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

func byPath(a, b signal.File) int { return strings.Compare(a.Path, b.Path) }

// describe fills in the deed, summary, owners and languages.
func (s surveyor) describe(unit *Unit, from layout.Unit) {
	for _, file := range from.Own {
		dir := layout.DirOf(file.Path)
		if file.Deed != nil && path.Dir(dir) == from.Dir {
			unit.Deed, unit.DeedFile = *file.Deed, file.Path
		}
		// A README sorts after AGENTS.md, and outranks it.
		if file.Summary != "" && (dir == from.Dir || dir == from.Home && unit.Summary == "") {
			unit.Summary = file.Summary
		}
		if file.Code != nil && !file.Code.Generated {
			unit.count(file.Code.Language, true)
		} else if file.Uncovered != "" {
			unit.count(file.Uncovered, false)
		}
	}
	slices.SortFunc(unit.Languages, func(a, b Language) int { return cmp.Or(b.Files-a.Files, cmp.Compare(a.Name, b.Name)) })
	unit.Summary = cmp.Or(unit.Deed.Summary, unit.Summary)
	s.addOwners(unit)
}

func (u *Unit) count(language string, covered bool) {
	i := slices.IndexFunc(u.Languages, func(l Language) bool { return l.Name == language })
	if i < 0 {
		i, u.Languages = len(u.Languages), append(u.Languages, Language{Name: language, Covered: covered})
	}
	u.Languages[i].Files++
}

// addManifests takes names, traits and dependencies from the manifests, those of the project that is run first.
func (s surveyor) addManifests(unit *Unit, from layout.Unit) {
	var manifests []signal.File
	for _, file := range slices.Concat(from.Own, from.Borrowed) {
		if file.Manifest != nil {
			manifests = append(manifests, file)
		}
	}
	isHome := func(file signal.File) bool {
		return !file.Manifest.Auxiliary && path.Join(layout.DirOf(file.Path), file.Manifest.Root) == from.Home
	}
	rank := func(file signal.File) int {
		switch {
		case isHome(file) && file.Manifest.Traits.Ship != "":
			return 0
		case isHome(file) && file.Manifest.Traits.Server != "":
			return 1
		case isHome(file):
			return 2
		}
		return 3
	}
	slices.SortStableFunc(manifests, func(a, b signal.File) int { return rank(a) - rank(b) })
	hasHome := len(manifests) > 0 && isHome(manifests[0])
	// A build may give its group in one file and its name in another.
	group := ""
	for _, file := range slices.Concat(manifests, from.Parents) {
		group = cmp.Or(group, file.Manifest.Group)
	}
	for _, file := range manifests {
		m, traits := file.Manifest, file.Manifest.Traits
		if hasHome && !isHome(file) {
			traits.Library, traits.Runnable, traits.Orchestrator = false, false, false
			if !m.Auxiliary && !layout.Within(from.Home, layout.DirOf(file.Path)) {
				traits.Ship = ""
			}
		}
		layout.Merge(&unit.Traits, traits)
		if layout.Within(file.Path, from.Dir) && !m.Auxiliary {
			unit.addPackage(file, group, isHome(file))
		}
		unit.addDependencies(file)
		unit.Fetched = append(unit.Fetched, m.Fetched...)
	}
	for _, file := range from.Parents {
		unit.inherit(file)
	}
}

// inherit takes a parent's frameworks, drivers and libraries. A client that it gives to all says nothing of who calls.
func (u *Unit) inherit(parent signal.File) {
	traits := parent.Manifest.Traits
	layout.Merge(&u.Traits,
		signal.Traits{Stacks: traits.Stacks, Server: traits.Server, GraphQL: traits.GraphQL, Stores: traits.Stores, Port: traits.Port})
	own := len(u.Dependencies)
	u.addDependencies(parent)
	inherited := slices.DeleteFunc(u.Dependencies[own:], func(d Dependency) bool { return ClientMarks.HasAny(words.Split(d.Name)) })
	u.Dependencies = u.Dependencies[:own+len(inherited)]
}

func (u *Unit) addPackage(file signal.File, group string, home bool) {
	m := file.Manifest
	if home {
		u.Summary = cmp.Or(u.Summary, m.Summary)
	} else if len(u.Packages) == 0 {
		u.Packages = []string{""}
	}
	name := m.Name
	if dir := layout.DirOf(file.Path); name == "" && dir != "." && m.Ecosystem == "maven" && group != "" {
		name = path.Base(dir) // a module goes by its folder
	}
	if name == "" {
		return
	}
	if m.Group != "" || group != "" && m.Ecosystem == "maven" {
		name = cmp.Or(m.Group, group) + ":" + name
	}
	u.Packages = append(u.Packages, name)
	if publisher := strings.TrimSuffix(name, words.Last(name, ":/")); publisher != "" && !slices.Contains(u.Publishers, publisher) {
		u.Publishers = append(u.Publishers, publisher)
	}
}

func (u *Unit) addDependencies(file signal.File) {
	known := map[string]bool{}
	for _, d := range u.Dependencies {
		known[d.Name] = true
	}
	for _, d := range file.Manifest.Dependencies {
		if !d.Dev && d.Path == "" && !known[d.Name] {
			known[d.Name] = true
			u.Dependencies = append(u.Dependencies,
				Dependency{Name: d.Name, URL: d.URL, Version: d.Version, At: trace.Place{File: file.Path, Line: d.Line}})
		}
	}
}

// ClientMarks are the words that make a package's name that of a client.
const ClientMarks words.Set = " client clients sdk apiclient stubs stub openapi "

// trim drops the findings that the join could make nothing of, to keep the survey small.
func trim(findings *trace.Findings) {
	isClient := map[string]bool{}
	var calls []trace.SDKCall
	for _, call := range findings.SDKCalls {
		call.Modules = slices.DeleteFunc(slices.Clone(call.Modules), func(module string) bool {
			if _, ok := isClient[module]; !ok {
				isClient[module] = (ClientMarks + "api ").HasAny(words.Split(module))
			}
			return !isClient[module]
		})
		if len(call.Modules) > 0 {
			calls = append(calls, call)
		}
	}
	findings.SDKCalls = calls

	index := map[string]int{}
	var reads []trace.Read
	for _, read := range findings.Reads {
		if i, ok := index[read.Part.Name]; ok {
			reads[i].Link = reads[i].Link || read.Link
		} else {
			index[read.Part.Name], reads = len(reads), append(reads, read)
		}
	}
	findings.Reads = reads
}

// unreadCode returns a gap for each source file that was read only up to some line.
func unreadCode(files []signal.File) (gaps []trace.Gap) {
	for _, file := range files {
		if file.Code != nil && len(file.Problems) > 0 {
			problem := file.Problems[0]
			at := trace.Place{File: file.Path, Line: problem.Line}
			gaps = append(gaps, trace.Gap{Side: graph.SideCalls, Reason: graph.GapUnreadable, Detail: problem.Message, At: at})
		}
	}
	return gaps
}
