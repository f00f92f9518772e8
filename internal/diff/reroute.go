package diff

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/route"
)

// reroute points each call that the service answers at the endpoint that answered it before the change or, if the
// change gives it a new one, at none that is lost.
func (p pair) reroute(edges []graph.Edge) {
	old, standIns := tableOf(p.before.Endpoints), tableOf(p.standIns())
	for i := range edges {
		cloned := false
		for j, call := range edges[i].Calls {
			if cmp.Or(call.Target, edges[i].To) != p.name || call.Path == "" || call.Forward {
				continue
			}
			if !cloned {
				edges[i].Calls, cloned = slices.Clone(edges[i].Calls), true
			}
			edges[i].Calls[j].Route = cmp.Or(answering(old, call.Method, call.Path), p.oldRoute(call))
			if call.Method != graph.MethodAny && answering(standIns, call.Method, call.Path) != "" {
				edges[i].Calls[j].Route = stillAnswered
			}
		}
	}
}

// stillAnswered is a route that equals no endpoint's path.
const stillAnswered = "(new)"

// standIns are the endpoints that may take over some calls of a lost one: those that are new, or that have its path.
func (p pair) standIns() []graph.Endpoint {
	lost := map[string]bool{}
	for _, e := range p.lost {
		lost[route.Key(e.Path)] = true
	}
	samePath := slices.DeleteFunc(slices.Clone(p.served), func(e graph.Endpoint) bool { return !lost[route.Key(e.Path)] })
	return slices.DeleteFunc(append(samePath, p.added...), func(e graph.Endpoint) bool {
		return len(route.Literals(e.Path)) == 0 || viaOf(e.Method) != graph.ViaREST
	})
}

// oldRoute finds the lost endpoint that the map gives a prefix, from a deployment in another repo.
func (p pair) oldRoute(call graph.Call) string {
	if call.Route == "" || p.mapped == nil {
		return call.Route
	}
	for _, mapped := range p.mapped.Endpoints {
		for _, e := range p.lost {
			if mapped.Path == call.Route && mapped.Method == e.Method && shareALine(mapped.Evidence, e.Evidence) &&
				strings.HasSuffix(route.Key(mapped.Path), route.Key(e.Path)) {
				return e.Path
			}
		}
	}
	return call.Route
}

func tableOf(endpoints []graph.Endpoint) *route.Table[graph.Endpoint] {
	var table route.Table[graph.Endpoint]
	for _, e := range endpoints {
		table.Add(route.Normalize(e.Path), e)
	}
	return &table
}

func answering(table *route.Table[graph.Endpoint], method, path string) string {
	for _, e := range table.Lookup(route.Normalize(path)) {
		if route.MethodsMatch(e.Method, method) {
			return e.Path
		}
	}
	return ""
}
