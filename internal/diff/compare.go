package diff

import (
	"slices"
	"strconv"
	"strings"

	"estate/internal/repo/deed"
	"estate/ladder/graph"
	"estate/ladder/route"
)

// lostEndpoints returns the endpoints that are gone, and those that are new. Where an
// endpoint is declared, and what its parameters are called, makes no difference.
func lostEndpoints(before, after []graph.Endpoint) (lost, added []graph.Endpoint) {
	added = missingFrom(after, before)
	lost = slices.DeleteFunc(missingFrom(before, after), func(e graph.Endpoint) bool {
		return slices.ContainsFunc(added, func(wider graph.Endpoint) bool { return covers(wider, e) })
	})
	return lost, added
}

// withoutStale sets apart the endpoints whose code is gone, though a contract or the deed still lists them.
func withoutStale(before, after graph.Service) (served, stale []graph.Endpoint) {
	codeGone := missingFrom(inCode(before), inCode(after))
	for _, e := range after.Endpoints {
		if isOnlyStated(after, e) && len(missingFrom([]graph.Endpoint{e}, codeGone)) == 0 {
			stale = append(stale, e)
		} else {
			served = append(served, e)
		}
	}
	return served, stale
}

func inCode(s graph.Service) []graph.Endpoint {
	return slices.DeleteFunc(slices.Clone(s.Endpoints), func(e graph.Endpoint) bool { return isOnlyStated(s, e) })
}

func isOnlyStated(s graph.Service, e graph.Endpoint) bool { return len(codeEvidence(s, e)) == 0 }

func codeEvidence(s graph.Service, e graph.Endpoint) []string {
	return slices.DeleteFunc(slices.Clone(e.Evidence), func(evidence string) bool {
		file, _ := fileAndLine(evidence)
		return slices.Contains(s.Contracts, file) || strings.HasSuffix(file, deed.Path)
	})
}

func fileAndLine(evidence string) (file string, line int) {
	colon := strings.LastIndexByte(evidence, ':')
	if line, err := strconv.Atoi(evidence[colon+1:]); colon >= 0 && err == nil {
		return evidence[:colon], line
	}
	return evidence, 0
}

func missingFrom(these, others []graph.Endpoint) []graph.Endpoint {
	methods := map[string][]string{}
	for _, e := range others {
		for _, key := range keysOf(e) {
			methods[key] = append(methods[key], e.Method)
		}
	}
	return slices.DeleteFunc(slices.Clone(these), func(e graph.Endpoint) bool {
		return !slices.ContainsFunc(keysOf(e), func(key string) bool {
			return !slices.ContainsFunc(methods[key], func(method string) bool { return takes(method, e.Method) })
		})
	})
}

// keysOf has a key for each number of optional parameters. The names of RPCs and GraphQL fields are exact.
func keysOf(e graph.Endpoint) []string {
	if viaOf(e.Method) != graph.ViaREST {
		return []string{e.Path}
	}
	var keys []string
	for _, variant := range route.Variants(e.Path) {
		keys = append(keys, route.Key(variant))
	}
	return keys
}

// takes says whether an endpoint of one method answers every request of another.
func takes(method, other string) bool {
	return method == other || method == graph.MethodAny && viaOf(other) == graph.ViaREST
}

// covers says whether wider answers all that e did. A catch-all at the root is a fallback page, and answers for nothing.
func covers(wider, e graph.Endpoint) bool {
	return viaOf(e.Method) == graph.ViaREST && takes(wider.Method, e.Method) && len(route.Literals(wider.Path)) > 0 &&
		(!route.IsCatchAll(e.Path) || route.IsCatchAll(wider.Path)) &&
		!slices.ContainsFunc(route.Variants(e.Path), func(variant string) bool { return !route.Match(wider.Path, variant) })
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

// successor guesses what a lost endpoint was renamed to: the one new endpoint that is most like it.
// The guess is for the reader, and decides nothing.
func successor(lost graph.Endpoint, added []graph.Endpoint) string {
	const leastLikeness = 3
	best, bestLikeness := "", leastLikeness-1
	for _, e := range added {
		switch n := likeness(lost, e); {
		case n > bestLikeness:
			best, bestLikeness = e.Method+" "+e.Path, n
		case n == bestLikeness:
			best = ""
		}
	}
	return best
}

func likeness(a, b graph.Endpoint) int {
	if viaOf(a.Method) != viaOf(b.Method) {
		return 0
	}
	n := 0
	if a.Method == b.Method {
		n++
	}
	if shareALine(a.Evidence, b.Evidence) && len(route.Segments(a.Path)) == len(route.Segments(b.Path)) {
		n += 3
	}
	words, others := route.Literals(a.Path), route.Literals(b.Path)
	if len(words) > 0 && len(others) > 0 && strings.EqualFold(words[len(words)-1], others[len(others)-1]) {
		n += 2
	}
	if route.Key(a.Path) == route.Key(b.Path) {
		n++
	}
	return n
}

func shareALine(a, b []string) bool {
	return slices.ContainsFunc(a, func(evidence string) bool { return slices.Contains(b, evidence) })
}
