package chart

import (
	"estate/ladder/graph"
	"estate/ladder/route"
)

// MarkSelfCalls gives each endpoint that its own service calls the first line that does.
func (c *Chart) MarkSelfCalls(s *Service, endpoints []graph.Endpoint) {
	for i := range endpoints {
		e := &endpoints[i]
		calls := c.sheets[s.ID].selfCalls[e.Path]
		if calls == nil {
			continue
		}
		for _, call := range *calls {
			fits := call.Method == graph.MethodAny || route.MethodsMatch(e.Method, call.Method)
			if fits && (e.SelfCall == "" || call.Evidence < e.SelfCall) {
				e.SelfCall = call.Evidence
			}
		}
	}
}
