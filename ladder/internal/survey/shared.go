package survey

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/layout"
	"estate/stacks/signal"
)

// borrowers counts, for each file of a repository, the services besides its own that are built from it.
type borrowers map[string]int

func countBorrowers(units []layout.Unit) borrowers {
	counts := borrowers{}
	for _, unit := range units {
		for _, file := range unit.Borrowed {
			counts[file.Path]++
		}
	}
	return counts
}

// sources parts a service's files into its own and a library. A library with one user was written for it, and counts as its own code.
func (b borrowers) sources(files []signal.File) (sources trace.Sources) {
	var shared trace.Library
	for _, file := range files {
		if b[file.Path] > 1 {
			shared.Files = append(shared.Files, file)
		} else {
			sources.Own = append(sources.Own, file)
		}
	}
	if shared.Files != nil {
		sources.Libraries = []*trace.Library{&shared}
	}
	return sources
}

// sharedReads returns the variables that a service reads only in files that others are built from too.
func (b borrowers) sharedReads(reads []trace.Read) []string {
	var shared []string
	for _, read := range reads {
		isOwn := func(other trace.Read) bool { return other.Part.Name == read.Part.Name && b[other.At.File] < 2 }
		if b[read.At.File] > 1 && !slices.Contains(shared, read.Part.Name) && !slices.ContainsFunc(reads, isOwn) {
			shared = append(shared, read.Part.Name)
		}
	}
	return shared
}
