package query

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
)

// links holds, for each service, its uses of others, sorted by the one used. A
// call through a gateway is a use of the gateway and of the service that answers.
type links map[string][]use

func linksOf(g *graph.Graph) links {
	byTarget := map[string]uses{}
	add := func(edge graph.Edge, call graph.Call, to string) {
		if byTarget[to] == nil {
			byTarget[to] = uses{}
		}
		if edge.From != to {
			byTarget[to].add(useOf(edge, call, to, anyCall(call)))
		}
	}
	for _, edge := range g.Edges {
		for _, call := range callsOf(edge) {
			add(edge, call, edge.To)
			if to := answerer(edge, call); to != edge.To {
				add(edge, call, to)
			}
		}
	}
	all := links{}
	for _, found := range byTarget {
		for _, u := range found {
			all[u.from] = append(all[u.from], *u)
		}
	}
	for _, from := range all {
		slices.SortFunc(from, func(a, b use) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.via, b.via)) })
	}
	return all
}

// reach goes breadth first from start, and visits each use that leads to a service
// not met at a lesser depth. A gateway's rules are not its callers' dependencies, so
// only those of start are followed, unless anyRule is set.
func (all links) reach(start string, maxDepth int, anyRule bool, visit func(u use, depth int)) {
	depthOf := map[string]int{start: 0}
	frontier := []string{start}
	for depth := 1; depth <= maxDepth && len(frontier) > 0; depth++ {
		var next []string
		for _, from := range frontier {
			for _, u := range all[from] {
				known, met := depthOf[u.to]
				if met && known < depth || u.verdict == forwards && depth > 1 && !anyRule {
					continue
				}
				if !met {
					depthOf[u.to], next = depth, append(next, u.to)
				}
				visit(u, depth)
			}
		}
		frontier = next
	}
}

// shortest returns the uses that lead from one service to another, or nil.
func (all links) shortest(from, to string, anyRule bool) []use {
	cameBy := map[string]use{}
	all.reach(from, len(all), anyRule, func(u use, _ int) {
		if _, known := cameBy[u.to]; !known {
			cameBy[u.to] = u
		}
	})
	var way []use
	for u, ok := cameBy[to]; ok; u, ok = cameBy[u.from] {
		way = append(way, u)
	}
	slices.Reverse(way)
	return way
}
