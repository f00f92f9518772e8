package synth

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
)

// Differences lists, in order, what a map misses or invents: services, endpoints and their fields, calls with
// the fields that they read and the routes that lead to them, and the users of libraries.
func (e *Estate) Differences(g *graph.Graph) (differences []string) {
	want, got := map[string]bool{}, map[string]bool{}
	for _, s := range e.Services {
		want["service "+s.Name] = true
		for _, route := range s.Routes {
			want[fmt.Sprintf("endpoint %s %s %s", s.Name, route.Method, route.Path)] = true
			for _, field := range Fields {
				want[fmt.Sprintf("field %s %s %s %s", s.Name, route.Method, route.Path, field)] = true
			}
		}
		for _, call := range s.Calls {
			made := fmt.Sprintf("call %s -> %s %s %s", s.Name, call.To, call.Method, call.Path)
			if want[made] = true; call.Depth > 0 {
				want[made+" reads "+call.Field], want[fmt.Sprintf("%s from %s %s", made, call.From.Method, call.From.Path)] = true, true
			}
			if call.Library != "" {
				want[s.Name+" uses "+call.Library] = true
			}
		}
	}
	for _, library := range g.Libraries {
		for _, user := range library.Users {
			got[user.Service+" uses "+library.Path] = true
		}
	}
	for _, s := range g.Services {
		got["service "+s.Name] = true
		for _, endpoint := range s.Endpoints {
			got[fmt.Sprintf("endpoint %s %s %s", s.Name, endpoint.Method, endpoint.Path)] = true
			if endpoint.Response != nil {
				response, _ := s.Types.Element(endpoint.Response)
				for _, field := range response.Fields {
					got[fmt.Sprintf("field %s %s %s %s", s.Name, endpoint.Method, endpoint.Path, field.Name)] = true
				}
			}
		}
	}
	for _, edge := range g.Edges {
		for _, call := range edge.Calls {
			// The edge to a library has no request.
			if call.Method != "" || !want[edge.From+" uses "+edge.To] {
				noteCall(got, fmt.Sprintf("call %s -> %s %s %s", edge.From, edge.To, call.Method, call.Route), call)
			}
		}
	}
	differences = slices.Concat(absent("missed ", want, got), absent("false ", got, want))
	slices.Sort(differences)
	return differences
}

// noteCall leaves out what is only a maybe.
func noteCall(facts map[string]bool, made string, call graph.Call) {
	facts[made] = true
	for _, entry := range call.Entries {
		if entry.Kind == graph.EntryEndpoint && !entry.Guess {
			facts[fmt.Sprintf("%s from %s %s", made, entry.Method, entry.Path)] = true
		}
	}
	for _, read := range cmp.Or(call.Reads, &graph.Reads{}).Fields {
		if !read.Maybe {
			facts[made+" reads "+read.Path] = true
		}
	}
}

func absent(label string, these, from map[string]bool) (facts []string) {
	for fact := range these {
		if !from[fact] {
			facts = append(facts, label+fact)
		}
	}
	return facts
}
