package workspace

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"estate/index"
	"estate/internal/repo/deed"
	"estate/ladder/graph"
)

// readInPart names the repos whose calls may be missing from the map, each once.
func readInPart(result index.Result, profiles index.Profiles) []graph.Partial {
	repos := map[string]bool{}
	for _, repo := range result.Repos {
		repos[repo.Path] = true
	}
	for _, skip := range result.Failed {
		repos[path.Clean(skip.Path)] = true
	}
	reasons := map[string][]string{}
	for _, skip := range result.Skips {
		if !hidesCalls(skip, profiles) {
			continue
		}
		repo := path.Clean(skip.Path)
		for !repos[repo] && repo != "." {
			repo = path.Dir(repo)
		}
		reasons[repo] = append(reasons[repo], reasonOf(skip, repo))
	}
	var partial []graph.Partial
	for repo, all := range reasons {
		if most := 2; len(all) > most {
			all = append(all[:most], fmt.Sprintf("%d more", len(all)-most))
		}
		partial = append(partial, graph.Partial{Repo: repo, Reason: strings.Join(all, "; ")})
	}
	slices.SortFunc(partial, func(a, b graph.Partial) int { return cmp.Compare(a.Repo, b.Repo) })
	return partial
}

// hidesCalls is false for data files that are too big or do not parse: most repos have some, such as templates.
func hidesCalls(skip index.Skip, profiles index.Profiles) bool {
	switch skip.Reason {
	case index.NotCheckedOut, index.Sparse, index.SideBranch, index.Unreadable:
		return true
	case index.TooBig, index.TooDeep, index.Malformed:
		return strings.HasSuffix(skip.Path, "/") || isBrokenDeed(skip) || profiles.IsCode(skip.Path)
	}
	return false
}

func isBrokenDeed(skip index.Skip) bool {
	faults := []index.Reason{index.Malformed, index.TooBig, index.TooDeep}
	return strings.HasSuffix("/"+skip.Path, "/"+deed.Path) && slices.Contains(faults, skip.Reason)
}

// reasonOf leaves out the detail of a fault, which may quote the file.
func reasonOf(skip index.Skip, repo string) string {
	switch {
	case skip.Reason == index.SideBranch:
		return "on the branch " + skip.Detail
	case skip.Path == repo+"/":
		return string(skip.Reason)
	}
	return strings.TrimPrefix(skip.Path, repo+"/") + " is " + string(skip.Reason)
}
