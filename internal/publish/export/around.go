package export

import (
	"slices"

	"estate/ladder/graph"
)

// Around is the part of the map within depth steps of a service: its callers and
// theirs, and what it calls and what they call.
func Around(g *graph.Graph, service string, depth int) *graph.Graph {
	callers, callees := map[string][]string{}, map[string][]string{}
	for _, edge := range g.Edges {
		callers[edge.To] = append(callers[edge.To], edge.From)
		callees[edge.From] = append(callees[edge.From], edge.To)
	}
	above, below := reach(callers, service, depth), reach(callees, service, depth)
	far := func(name string) bool { return !above[name] && !below[name] }

	part := *g
	part.Services = without(g.Services, func(s graph.Service) bool { return far(s.Name) })
	part.Edges = without(g.Edges, func(e graph.Edge) bool { return far(e.From) || far(e.To) })
	part.Questions = without(g.Questions, func(q graph.Question) bool { return far(q.From) })
	part.Externals = without(g.Externals, func(e graph.External) bool { return far(e.From) })
	part.Infrastructure = without(g.Infrastructure, func(i graph.Infra) bool { return !slices.Contains(i.Users, service) })
	return &part
}

func reach(next map[string][]string, start string, depth int) map[string]bool {
	seen := map[string]bool{start: true}
	for ring := []string{start}; depth > 0 && len(ring) > 0; depth-- {
		var outer []string
		for _, name := range ring {
			for _, neighbour := range next[name] {
				if !seen[neighbour] {
					seen[neighbour] = true
					outer = append(outer, neighbour)
				}
			}
		}
		ring = outer
	}
	return seen
}

func without[T any](list []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), drop)
}
