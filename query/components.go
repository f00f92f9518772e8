package query

import (
	"cmp"
	"slices"
)

// components returns the strongly connected components of the graph on nodes,
// each sorted, and each after those that it reaches. This is Tarjan's algorithm.
func components(nodes []string, next map[string][]string) [][]string {
	type state struct {
		order, low int
		open       bool
	}
	states := make(map[string]*state, len(nodes))
	for _, node := range nodes {
		states[node] = &state{}
	}
	var (
		groups  [][]string
		stack   []string
		visited int
		visit   func(string)
	)
	visit = func(node string) {
		visited++
		s, base := states[node], len(stack)
		*s = state{visited, visited, true}
		stack = append(stack, node)
		for _, to := range next[node] {
			if other := states[to]; other != nil {
				if other.order == 0 {
					visit(to)
				}
				if other.open {
					s.low = min(s.low, other.low)
				}
			}
		}
		if s.low == s.order {
			for _, member := range stack[base:] {
				states[member].open = false
			}
			groups, stack = append(groups, union(stack[base:])), stack[:base]
		}
	}
	for _, node := range nodes {
		if states[node].order == 0 {
			visit(node)
		}
	}
	return groups
}

func cyclesAmong(nodes []string, next map[string][]string) [][]string {
	cycles := slices.DeleteFunc(components(nodes, next), func(group []string) bool { return len(group) < 2 })
	slices.SortFunc(cycles, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
	return cycles
}
