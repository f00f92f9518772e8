package synth

import (
	"fmt"
	"slices"

	"estate/ladder/graph"
)

// Differences lists, in order, the services, endpoints and edges that a map misses or invents.
func (e *Estate) Differences(g *graph.Graph) (differences []string) {
	want, got := map[string]bool{}, map[string]bool{}
	for _, s := range e.Services {
		want["service "+s.Name] = true
		for _, route := range s.Routes {
			want[fmt.Sprintf("endpoint %s %s %s", s.Name, route.Method, route.Path)] = true
		}
		for _, call := range s.Calls {
			want[fmt.Sprintf("call %s -> %s %s %s", s.Name, call.To, call.Method, call.Path)] = true
		}
	}
	for _, s := range g.Services {
		got["service "+s.Name] = true
		for _, endpoint := range s.Endpoints {
			got[fmt.Sprintf("endpoint %s %s %s", s.Name, endpoint.Method, endpoint.Path)] = true
		}
	}
	for _, edge := range g.Edges {
		for _, call := range edge.Calls {
			got[fmt.Sprintf("call %s -> %s %s %s", edge.From, edge.To, call.Method, call.Route)] = true
		}
	}
	differences = slices.Concat(absent("missed ", want, got), absent("false ", got, want))
	slices.Sort(differences)
	return differences
}

func absent(label string, these, from map[string]bool) (facts []string) {
	for fact := range these {
		if !from[fact] {
			facts = append(facts, label+fact)
		}
	}
	return facts
}
