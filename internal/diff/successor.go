package diff

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/route"
)

// successors guesses what lost endpoints were renamed to. A guess is for the reader, and decides nothing.
// It files the new endpoints under their lines, their last word and their path.
type successors map[string][]*graph.Endpoint

func successorsAmong(added []graph.Endpoint) successors {
	all := successors{}
	for i := range added {
		for _, mark := range marksOf(&added[i]) {
			all[mark] = append(all[mark], &added[i])
		}
	}
	return all
}

func marksOf(e *graph.Endpoint) []string {
	return append([]string{lastWord(e), route.Key(e.Path)}, e.Evidence...)
}

func lastWord(e *graph.Endpoint) string {
	if words := route.Literals(e.Path); len(words) > 0 {
		return strings.ToLower(words[len(words)-1])
	}
	return ""
}

// of returns the one new endpoint that is most like a lost one, or nil.
func (all successors) of(lost *graph.Endpoint) (best *graph.Endpoint) {
	const leastLikeness, mostAlike = 3, 16
	bestLikeness := leastLikeness - 1
	for _, mark := range marksOf(lost) {
		if len(all[mark]) > mostAlike {
			continue
		}
		for _, e := range all[mark] {
			if n := likeness(lost, e); n > bestLikeness {
				best, bestLikeness = e, n
			} else if n == bestLikeness && e != best {
				best = nil
			}
		}
	}
	return best
}

func likeness(a, b *graph.Endpoint) int {
	if viaOf(a.Method) != viaOf(b.Method) {
		return 0
	}
	n := 0
	if a.Method == b.Method {
		n++
	}
	if shareALine(a.Evidence, b.Evidence) && len(route.Segments(a.Path)) == len(route.Segments(b.Path)) {
		n += 3
	}
	if lastWord(a) != "" && lastWord(a) == lastWord(b) {
		n += 2
	}
	if route.Key(a.Path) == route.Key(b.Path) {
		n++
	}
	return n
}

func shareALine(a, b []string) bool {
	return slices.ContainsFunc(a, func(evidence string) bool { return slices.Contains(b, evidence) })
}
