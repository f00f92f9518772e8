package diff

import (
	"slices"
	"strings"

	"estate/internal/diff/report"
	"estate/internal/repo/deed"
	"estate/ladder/graph"
	"estate/ladder/route"
)

// endpointSet finds endpoints. Where one is declared, and what its parameters are called, makes no difference.
type endpointSet struct {
	byKey map[string][]*graph.Endpoint
	table route.Table[*graph.Endpoint]
}

func setOf(endpoints []graph.Endpoint) *endpointSet {
	set := &endpointSet{byKey: make(map[string][]*graph.Endpoint, len(endpoints))}
	for i := range endpoints {
		e := &endpoints[i]
		for _, key := range keysOf(e) {
			set.byKey[key] = append(set.byKey[key], e)
		}
		if viaOf(e.Method) == graph.ViaREST {
			set.table.Add(route.Normalize(e.Path), e)
		}
	}
	return set
}

// keysOf has a key for each number of optional parameters. The names of RPCs and GraphQL fields are exact.
func keysOf(e *graph.Endpoint) []string {
	if viaOf(e.Method) != graph.ViaREST {
		return []string{e.Path}
	}
	var keys []string
	for _, variant := range route.Variants(e.Path) {
		keys = append(keys, route.Key(variant))
	}
	return keys
}

// same returns the endpoint that has the path of e, and takes its method; nil if there is none.
func (set *endpointSet) same(e *graph.Endpoint) (found *graph.Endpoint) {
	for _, key := range keysOf(e) {
		found = nil
		for _, other := range set.byKey[key] {
			// Two routes may differ only in what their parameters are called.
			isExact := found != nil && found.Method == e.Method && found.Path == e.Path
			if other.Method == e.Method && !isExact || found == nil && takes(other.Method, e.Method) {
				found = other
			}
		}
		if found == nil {
			return nil
		}
	}
	return found
}

// wider returns one that answers all that e did. A catch-all at the root is a fallback page, and answers for nothing.
func (set *endpointSet) wider(e *graph.Endpoint) *graph.Endpoint {
	variants := route.Variants(route.Normalize(e.Path))
	for _, other := range set.table.Lookup(variants[0]) {
		if takes(other.Method, e.Method) && len(route.Literals(other.Path)) > 0 &&
			(!route.IsCatchAll(e.Path) || route.IsCatchAll(other.Path)) &&
			!slices.ContainsFunc(variants[1:], func(variant string) bool { return !route.Match(other.Path, variant) }) {
			return other
		}
	}
	return nil
}

// answering returns those that a request may reach: all of the best path, if its verb is not known.
func (set *endpointSet) answering(method, path string) (found []*graph.Endpoint) {
	reached := set.byKey[path]
	if viaOf(method) == graph.ViaREST {
		reached = set.table.Lookup(route.Normalize(path))
	}
	for _, e := range reached {
		switch {
		case !route.MethodsMatch(e.Method, method) || slices.Contains(found, e):
		case len(found) > 0 && route.Key(e.Path) != route.Key(found[0].Path):
			return found
		case e.Method == method && method != graph.MethodAny:
			return []*graph.Endpoint{e}
		default:
			found = append(found, e)
		}
	}
	return found
}

func missingFrom(these, others []graph.Endpoint) []graph.Endpoint {
	set := setOf(others)
	return slices.DeleteFunc(slices.Clone(these), func(e graph.Endpoint) bool { return set.same(&e) != nil })
}

// takes says whether an endpoint of one method answers every request of another.
func takes(method, other string) bool {
	return method == other || method == graph.MethodAny && viaOf(other) == graph.ViaREST
}

func viaOf(method string) graph.Via {
	switch method {
	case graph.MethodRPC:
		return graph.ViaGRPC
	case graph.MethodQuery, graph.MethodMutation, graph.MethodSubscription:
		return graph.ViaGraphQL
	}
	return graph.ViaREST
}

// withoutStale sets apart the endpoints whose code is gone, though a contract or the deed still lists them.
func withoutStale(before, after *graph.Service) (served, stale []graph.Endpoint) {
	codeGone := setOf(missingFrom(inCode(before), inCode(after)))
	for _, e := range after.Endpoints {
		if isOnlyStated(after, &e) && codeGone.same(&e) != nil {
			stale = append(stale, e)
		} else {
			served = append(served, e)
		}
	}
	return served, stale
}

func inCode(s *graph.Service) []graph.Endpoint {
	return slices.DeleteFunc(slices.Clone(s.Endpoints), func(e graph.Endpoint) bool { return isOnlyStated(s, &e) })
}

func isOnlyStated(s *graph.Service, e *graph.Endpoint) bool { return len(codeEvidence(s, e)) == 0 }

func codeEvidence(s *graph.Service, e *graph.Endpoint) []string {
	return slices.DeleteFunc(slices.Clone(e.Evidence), func(evidence string) bool {
		file, _ := report.FileAndLine(evidence)
		return slices.Contains(s.Contracts, file) || strings.HasSuffix(file, deed.Path)
	})
}
