package sdk

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// connectGenerated follows the methods of a client that the build makes from a copy of a contract, by their operation ids.
func (c *Clients) connectGenerated(s *directory.Service, part directory.Part) {
	for _, contract := range part.Unit.Contracts {
		if contract.Kind != signal.OpenAPI || contract.Side == survey.Serves || len(part.Unit.Findings.SDKCalls) == 0 {
			continue
		}
		operations := map[string]signal.Route{}
		for _, stated := range contract.Routes {
			if len(words.Split(stated.Operation)) > 1 {
				operations[operationKey(stated.Operation)] = stated
			}
		}
		for _, call := range part.Unit.Findings.SDKCalls {
			stated, ok := operations[operationKey(call.Method)]
			if !ok {
				continue
			}
			if found := c.serving(stated, contract.BasePaths); len(found) == 1 && found[0].Service != s {
				e := found[0]
				made := graph.Call{Method: e.Method, Path: e.Path, Route: e.Path, Evidence: part.Cite(call.At)}
				c.chart.Link(chart.Link{From: s, To: e.Service, Via: graph.ViaREST, Rung: graph.ByDependency, Call: made})
			}
		}
	}
}

// serving returns the endpoints of the estate that have an operation's very template.
func (c *Clients) serving(stated signal.Route, bases []string) []*endpoints.Endpoint {
	for _, base := range append(slices.Clone(bases), "") {
		path := route.Normalize(base + stated.Path)
		found := slices.DeleteFunc(c.endpoints.Anywhere(stated.Method, path), func(e *endpoints.Endpoint) bool { return route.Key(e.Path) != route.Key(path) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}
