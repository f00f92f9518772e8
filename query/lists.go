package query

import (
	"fmt"
	"slices"
	"strings"
)

// union returns the distinct items of the lists, sorted, in a new list.
func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return orEmpty(slices.Compact(all))
}

// orEmpty makes a list print as [] in JSON, not as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// and joins all the names, as in "a, b and c".
func and(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// some is like and, for a list that may be too long to read.
func some(names []string) string {
	const shown = 5
	if len(names) <= shown+1 {
		return and(names)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// count writes "1 call" or "2 calls".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// once returns a list without its repeats, in its order.
func once(list []string) []string {
	seen := map[string]bool{}
	return orEmpty(slices.DeleteFunc(list, func(item string) bool {
		was := seen[item]
		seen[item] = true
		return was
	}))
}

// counted writes a count as the subject of a verb: "1 service uses", "2 services use".
func counted(n int, noun, verb string) string {
	if n == 1 {
		verb += "s"
	}
	return count(n, noun) + " " + verb
}
