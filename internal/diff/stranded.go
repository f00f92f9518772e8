package diff

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/route"
)

// lostAlready returns the lost endpoints that the map lacks too, as it does if it was made after the change.
func (p pair) lostAlready() []graph.Endpoint {
	if p.mapped == nil {
		return p.lost
	}
	return missingFrom(p.lost, p.mapped.Endpoints)
}

// strandedCalls makes edges of the calls that named the service by a path alone, and name nobody now that it is gone.
func (p pair) strandedCalls(externals []graph.External, n names, lost []graph.Endpoint) []graph.Edge {
	var edges []graph.Edge
	for _, external := range externals {
		reaches := func(e graph.Endpoint) bool {
			return len(route.Literals(e.Path)) > 0 && route.Match(e.Path, external.Value)
		}
		if external.Kind != "path" || n.of(external.From) == p.name || !slices.ContainsFunc(lost, reaches) {
			continue
		}
		edge := graph.Edge{From: n.of(external.From), To: p.name, Via: external.Via, Rung: graph.ByPath, Evidence: external.Evidence}
		for _, evidence := range external.Evidence {
			edge.Calls = append(edge.Calls, graph.Call{Method: graph.MethodAny, Path: external.Value, Evidence: evidence})
		}
		edges = append(edges, edge)
	}
	return edges
}

// strandedSubscribers makes an edge for each subscriber to a topic that the service stops
// publishing. A map made after the change has none.
func (p pair) strandedSubscribers(services []graph.Service, survives map[string]bool, after *graph.Graph) []graph.Edge {
	var edges []graph.Edge
	for _, topic := range topicsMissingFrom(p.before.Topics, after.Services...) {
		for _, s := range services {
			evidence := topicEvidence(s, topic.Name, graph.Subscribes)
			if alive, own := survives[s.Name]; topic.Role == graph.Publishes && len(evidence) > 0 && s.Name != p.name && (alive || !own) {
				calls := []graph.Call{{Topic: topic.Name, Evidence: evidence[0]}}
				edges = append(edges, graph.Edge{From: s.Name, To: p.name, Via: graph.ViaQueue, Rung: graph.ByPath, Calls: calls})
			}
		}
	}
	return edges
}
