package survey

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/layout"
	"estate/stacks/signal"
)

// Reaching traces again the services of a repository that run a file, and returns what leads to a place in it, by their folders.
// The place is in the repository or, if its file starts with "/", in a library on the shelf.
func (s *Shelf) Reaching(repo signal.Repo, surveyed *Repo, at trace.Place, profiles signal.Profiles) map[string]trace.Reaches {
	divided := layout.Of(repo)
	plan := deploy.Of(repo.Path, withCodedDeployments(divided.Files), profiles)
	functions, borrowers := surveyor{repo: repo, divided: divided}.placeFunctions(&plan), countBorrowers(divided.Units)
	isIt := func(file signal.File) bool { return file.Path == at.File }
	found := map[string]trace.Reaches{}
	for i, from := range divided.Units {
		files := slices.Concat(from.Own, from.Borrowed)
		slices.SortFunc(files, byPath)
		lent, _ := s.lend(repo.Path, &surveyed.Units[i])
		isLent := slices.ContainsFunc(lent, func(library *trace.Library) bool { return slices.ContainsFunc(library.Files, isIt) })
		if from.Library || !isLent && !slices.ContainsFunc(files, isIt) {
			continue
		}
		sources := borrowers.sources(files)
		sources.Libraries, sources.Functions = append(sources.Libraries, lent...), functions[from.Dir]
		found[from.Dir] = trace.Of(sources).ReachesOf(at)
	}
	return found
}
