package trace

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// boundNames is a file's bindings, sorted. Most scopes bind few names or none, so a search costs less than a hash.
type boundNames struct {
	// all[first[scope]:first[scope+1]] are the names of a scope, the shortest first.
	first []int32
	all   []boundName
	nodes []int32
}

// boundName is a string of the file, and a run of boundNames.nodes.
type boundName struct{ name, length, from, to int32 }

// bound returns the nodes that a scope binds to a name.
func (f *file) bound(scope int32, name string) []int32 {
	if f.names == nil {
		f.names = f.sortBindings()
	}
	if int(scope) >= len(f.Scopes) {
		return nil
	}
	for low, high := f.names.first[scope], f.names.first[scope+1]; low < high; {
		middle := (low + high) / 2
		b := &f.names.all[middle]
		order := int(b.length) - len(name)
		if order == 0 {
			order = strings.Compare(f.Strings[b.name], name)
		}
		switch {
		case order == 0:
			return f.names.nodes[b.from:b.to:b.to]
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return nil
}

func (f *file) sortBindings() *boundNames {
	compare := func(i, j int32) int {
		a, b := &f.Bindings[i], &f.Bindings[j]
		x, y := f.Strings[a.Name], f.Strings[b.Name]
		if order := cmp.Or(int(a.Scope-b.Scope), len(x)-len(y)); order != 0 {
			return order
		}
		return strings.Compare(x, y)
	}
	places := make([]int32, 0, len(f.Bindings))
	for i, b := range f.Bindings {
		if b.On == 0 || f.Nodes[b.On].Op == signal.OpSelf {
			places = append(places, int32(i))
		}
	}
	slices.SortFunc(places, func(i, j int32) int { return cmp.Or(compare(i, j), int(i-j)) })
	names := &boundNames{first: make([]int32, len(f.Scopes)+1), all: make([]boundName, 0, len(places)), nodes: make([]int32, len(places))}
	for at, i := range places {
		b := f.Bindings[i]
		if names.nodes[at] = b.Node; at == 0 || compare(places[at-1], i) != 0 {
			names.all = append(names.all, boundName{b.Name, int32(len(f.Strings[b.Name])), int32(at), int32(at)})
			names.first[b.Scope+1]++
		}
		if last := &names.all[len(names.all)-1]; last.to-last.from < mostBindings || f.Strings[b.Name] == signal.Everything {
			last.to++
		}
	}
	for scope := range f.Scopes {
		names.first[scope+1] += names.first[scope]
	}
	return names
}
