package query

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query/mapdb"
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
	u := use{from: edge.From, via: edge.Via, verdict: v, rung: edge.Rung, to: to, env: edge.Envs, evidence: []string{call.Evidence}}
	if call.Evidence == "" {
		u.evidence = slices.Clone(edge.Evidence)
	}
	if u.gateways = call.Through; slices.Contains(call.Through, to) {
		u.gateways = call.Through[:slices.Index(call.Through, to)]
	}
	if name := callName(call); name != "" {
		u.calls = []string{name}
	}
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

// judge decides about a call that arrives at a service. passing is true if the service only forwards it.
type judge func(via graph.Via, call graph.Call, passing bool) verdict

// anyCall counts all that arrives at a service, and answeredCall what the service answers itself.
func anyCall(_ graph.Via, call graph.Call, _ bool) verdict {
	if call.Forward {
		return forwards
	}
	return calls
}

func answeredCall(via graph.Via, call graph.Call, passing bool) verdict {
	return when(anyCall(via, call, passing), !passing)
}

// addCallers adds the uses of a service, and returns the gateways that forward to it.
func (all uses) addCallers(m mapdb.Map, service string, routes []string, decide judge) (gateways []string, err error) {
	edges, err := m.Inbound(service, routes...)
	for _, edge := range edges {
		for _, call := range callsOf(edge) {
			v := decide(edge.Via, call, answerer(edge, call) != service)
			if v == forwards {
				gateways = append(gateways, edge.From)
			}
			if v != unrelated && edge.From != service {
				all.add(useOf(edge, call, service, v))
			}
		}
	}
	return union(gateways), err
}

// noRoute lets the map leave out every edge whose calls were all answered.
const noRoute = ""

// addUnread adds those who call one of a service's gateways, or a gateway
// before that, by a path that could not be read. It looks at no gateway twice.
func (all uses) addUnread(m mapdb.Map, service string, gateways, behind []string, seen map[string]bool) error {
	for _, gateway := range gateways {
		if seen[gateway] || gateway == service {
			continue
		}
		seen[gateway] = true
		edges, err := m.Inbound(gateway, noRoute)
		if err != nil {
			return err
		}
		way := append([]string{gateway}, behind...)
		var before []string
		for _, edge := range edges {
			for _, call := range callsOf(edge) {
				if call.Forward {
					before = append(before, edge.From)
				} else if isUnread(call) && carriesRequests(edge.Via) && answerer(edge, call) == gateway && edge.From != service {
					call.Through = append(without(call.Through, way), way...)
					all.add(useOf(edge, call, service, mayCall))
				}
			}
		}
		if err := all.addUnread(m, service, before, way, seen); err != nil {
			return err
		}
	}
	return nil
}

func isUnread(call graph.Call) bool { return call.Path == "" && call.Topic == "" && !call.Forward }
