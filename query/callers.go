package query

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
)

// use is what one service has to do with the thing asked about, over one kind of connection.
type use struct {
	from    string
	via     graph.Via
	verdict verdict
	rung    graph.Rung
	// to is the service reached, or the topic or store.
	to                             string
	gateways, calls, evidence, env []string
}

// uses gathers calls into one use for each caller and kind of connection, keeping the strongest verdict.
type uses map[useKey]*use

type useKey struct {
	from string
	via  graph.Via
}

func (all uses) add(u use) {
	known := all[useKey{u.from, u.via}]
	switch {
	case u.verdict == unrelated:
	case known == nil || outranks(u.verdict, known.verdict):
		all[useKey{u.from, u.via}] = &u
	case u.verdict == known.verdict:
		if u.rung.Confidence() > known.rung.Confidence() {
			known.rung = u.rung
		}
		known.gateways = append(slices.Clip(known.gateways), without(u.gateways, known.gateways)...)
		known.calls = append(known.calls, u.calls...)
		known.evidence = append(known.evidence, u.evidence...)
		known.env = eitherEnv(known.env, u.env)
	}
}

// outranks puts a gateway's rule above its unread calls, which are mostly that rule's address.
func outranks(a, b verdict) bool {
	return a == calls && b != calls || a == forwards && b == mayCall
}

func without(list, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(unwanted, item) })
}

// eitherEnv joins two lists of environments, of which an empty one means all.
func eitherEnv(a, b []string) []string {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	return union(a, b)
}

// with returns the uses of one verdict, sorted.
func (all uses) with(v verdict) []use {
	var found []*use
	for _, u := range all {
		if u.verdict == v {
			found = append(found, u)
		}
	}
	slices.SortFunc(found, func(a, b *use) int {
		if a.from != b.from {
			return strings.Compare(a.from, b.from)
		}
		return cmp.Compare(a.via, b.via)
	})
	sorted := slices.Grow([]use(nil), len(found))
	for _, u := range found {
		sorted = append(sorted, *u)
	}
	return sorted
}

func (all uses) has(v verdict) bool {
	for _, u := range all {
		if u.verdict == v {
			return true
		}
	}
	return false
}

func useOf(edge graph.Edge, call graph.Call, to string, v verdict) use {
	u := hopOf(edge, call, Point{Service: to}).use()
	u.verdict = v
	return u
}

func callName(call graph.Call) string {
	if call.Path == "" {
		return call.Topic
	}
	return endpointName(call.Method, cmp.Or(call.Route, call.Path))
}

// callsOf gives an edge that has no calls, such as a declared one, a call whose path is unknown.
func callsOf(edge graph.Edge) []graph.Call {
	if len(edge.Calls) == 0 {
		return []graph.Call{{}}
	}
	return edge.Calls
}

func answerer(edge graph.Edge, call graph.Call) string { return cmp.Or(call.Target, edge.To) }

// anyCall counts all that arrives at a service.
func anyCall(call graph.Call) verdict {
	if call.Forward {
		return forwards
	}
	return calls
}

// maybe returns the uses that are in doubt, less those of services that surely use the thing in another way.
func (all uses) maybe() []use {
	sure := map[string]bool{}
	for _, u := range all {
		sure[u.from] = sure[u.from] || u.verdict == calls
	}
	return slices.DeleteFunc(all.with(mayCall), func(u use) bool { return sure[u.from] })
}
