package query

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/route"
	"estate/query/internal/fit"
	"estate/query/mapdb"
)

type brokenRow struct {
	From    string   `json:"from" column:"also=service"`
	To      string   `json:"to"`
	Method  string   `json:"method"`
	Path    string   `json:"path"`
	Through []string `json:"through,omitempty"`
	// Nearest is the route of To that is most like Path.
	Nearest    string     `json:"nearest"`
	Evidence   []string   `json:"evidence"`
	Rung       graph.Rung `json:"resolved_by" column:"hidden,also=rung"`
	Confidence float64    `json:"confidence" column:"hidden"`
	Envs       []string   `json:"envs,omitempty" column:"hidden,emptyIsAll"`
}

func (r *request) brokenCalls() error {
	s, err := r.scope("Broken calls", graph.SideCalls, graph.SideServes)
	if err != nil {
		return err
	}
	var rows, maybe []brokenRow
	err = eachTraffic(s.Graph, func(string) bool { return true }, func(_ *graph.Service, t *traffic) {
		// A gateway passes some calls on to what is not on the map.
		passedOn := map[string]bool{}
		for _, gap := range t.fits.Service() {
			passedOn[gap.Evidence] = passedOn[gap.Evidence] || gap.Reason == graph.GapAddress && gap.Target != ""
		}
		for i, row := range t.unanswered {
			call := graph.Gap{Side: graph.SideCalls, Method: row.Method, Pattern: row.Path, Target: row.To}
			if !s.holds(row.From, row.To) || !t.speaks(row.Method) || passedOn[row.Evidence[0]] ||
				len(call.Pieces()) == 0 || len(t.fits.offer.AsSpelled(call)) > 0 {
				continue
			}
			if row.Nearest = t.nearest(call, i); t.mayHide(row) {
				maybe = append(maybe, row)
			} else {
				rows = append(rows, row)
			}
		}
	})
	if err != nil {
		return err
	}
	for _, list := range [][]brokenRow{rows, maybe} {
		slices.SortStableFunc(list, func(a, b brokenRow) int { return cmp.Compare(a.From, b.From) })
	}
	if maybe, err = refine(r.query, maybe); err != nil {
		return err
	}
	r.Maybe, r.MaybeTitle = tabulate(maybe), "Maybe: not every route of their target could be read"
	r.Notes = append(r.Notes, "Calls to a service from which no route of their kind was read are not judged.")
	if unread := s.unreadCalls(); unread > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Of %s, the target or the path is not known: see `gaps`.", count(unread, "call")))
	}
	if s.Gaps == nil {
		r.Notes = append(r.Notes, notKept)
	}
	return setRows(r, rows, fmt.Sprintf("No call in %s is seen to miss its route.", s))
}

// mayHide says whether a gap in the service's routes could be the route that a call needs.
func (t *traffic) mayHide(call brokenRow) bool {
	// Middleware or the platform often answers such a path as /health.
	return route.IsPlumbing(call.Path) ||
		slices.ContainsFunc(t.fits.serving, func(gap graph.Gap) bool { return fit.MayServe(gap, call.Method, call.Path) })
}

func (s scope) unreadCalls() int {
	lines := map[string]bool{}
	for _, gap := range mapdb.GapsOf(s.Graph) {
		if gap.Side == graph.SideCalls && gap.Reason != graph.GapNoRoute && gap.Reason != graph.GapMethod && s.holds(gap.Service, gap.Target) {
			lines[gap.Evidence] = true
		}
	}
	return len(lines)
}

// speaks says whether any endpoint is of the same kind as method: HTTP, RPC or that GraphQL operation.
func (t *traffic) speaks(method string) bool {
	if route.MethodsMatch(method, graph.MethodAny) {
		method = graph.MethodAny
	}
	return slices.ContainsFunc(t.endpoints, func(e graph.Endpoint) bool { return route.MethodsMatch(e.Method, method) })
}

// mostCompared bounds the calls times routes whose spellings are compared for a hint.
const mostCompared = 200_000

// nearest names the route that is most like a call's path, after so many earlier hints.
func (t *traffic) nearest(call graph.Gap, earlier int) string {
	if ending := t.fits.offer.Endpoints(call); len(ending) > 0 {
		return endpointName(t.endpoints[ending[0]].Method, t.endpoints[ending[0]].Path)
	}
	if earlier*len(t.endpoints) > mostCompared {
		return ""
	}
	if near := nearEndpoints(t.endpoints, call.Pattern); len(near) > 0 {
		return near[0]
	}
	return ""
}
