package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"estate/internal/diff/report"
	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

// plan finds who is hit through the users that break, and the order in which to land the change.
func (j *judgement) plan() error {
	broken, targets := j.brokenEstate()
	if len(targets) == 0 {
		return nil
	}
	impact, err := query.Impact(mapdb.FromGraph(broken), targets...)
	if err != nil {
		return err
	}
	for _, a := range impact.Affected {
		if !a.Direct {
			j.Indirect = append(j.Indirect, a.Service)
		}
	}
	// A removal goes last even where every user can be rolled forward.
	var last []string
	for _, step := range impact.Steps {
		if owners := strings.Join(step.Services, ", "); step.Phase == query.PhaseChange {
			step.Text = fmt.Sprintf("Add any new shape to %s, and keep the old one working.", owners)
			last = []string{fmt.Sprintf("Only then remove the old shape from %s.", owners)}
		}
		j.LandingOrder = append(j.LandingOrder, step.Text)
	}
	j.LandingOrder = append(j.LandingOrder, last...)
	return nil
}

// brokenEstate is the map with no other edge to a changed service than from the calls that break, so
// that the impact of those services as a whole is that of the change.
func (j *judgement) brokenEstate() (*graph.Graph, []query.Target) {
	g := &graph.Graph{Version: j.estate.Version, Gaps: []graph.Gap{}}
	changed, nodes, seen := map[string]bool{}, maps.Clone(j.mapped), map[link]bool{}
	maps.Copy(nodes, j.services)
	for _, f := range slices.Concat(j.Removed, j.Changed) {
		for _, user := range slices.Concat(f.Consumers, f.Maybe) {
			if at := (link{user.Service, f.Service}); f.Verdict() == report.Breaks && !seen[at] && len(j.broken[at]) > 0 {
				seen[at], changed[f.Service] = true, true
				g.Edges = append(g.Edges, edgeOf(at, j.broken[at]))
				nodes[at.user] = cmp.Or(nodes[at.user], &graph.Service{Ship: graph.ShipLibrary})
				nodes[at.service] = cmp.Or(nodes[at.service], &graph.Service{})
			}
		}
	}
	for _, edge := range j.estate.Edges {
		passes := func(call graph.Call) bool { return changed[call.Target] }
		if !changed[edge.To] && slices.ContainsFunc(edge.Calls, passes) {
			if edge.Calls = slices.DeleteFunc(slices.Clone(edge.Calls), passes); len(edge.Calls) == 0 {
				continue
			}
		}
		if !changed[edge.To] {
			g.Edges = append(g.Edges, edge)
		}
	}
	for _, gap := range j.gaps.all {
		if gap.Target != "" && !changed[gap.Target] {
			g.Gaps = append(g.Gaps, gap)
		}
	}
	var targets []query.Target
	for _, name := range slices.Sorted(maps.Keys(nodes)) {
		node := *nodes[name]
		if node.Name = name; changed[name] {
			node.Topics, targets = nil, append(targets, query.Target{Service: name})
		}
		g.Services = append(g.Services, node)
	}
	return g, targets
}

func edgeOf(at link, sites []*site) graph.Edge {
	edge := graph.Edge{From: at.user, To: at.service, Via: sites[0].via, Rung: sites[0].rung}
	for _, s := range sites {
		call := s.Call
		call.Target, call.Through = "", nil
		edge.Calls = append(edge.Calls, call)
	}
	return edge
}
