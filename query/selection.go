package query

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/route"
)

// selection is the part of a service that a method and a path ask about.
type selection struct {
	// method is empty for any, and path is normalized.
	method, path string
	// picked is empty if the service is not seen to serve the path.
	picked, all []graph.Endpoint
}

func selectEndpoints(all []graph.Endpoint, method, path string) selection {
	s := selection{method: strings.ToUpper(method), path: route.Normalize(path), all: all}
	if s.method == graph.MethodAny {
		s.method = ""
	}
	var table route.Table[string]
	for _, endpoint := range all {
		if s.allows(endpoint.Method) {
			table.Add(endpoint.Path, endpoint.Path)
		}
	}
	wanted := func(string) bool { return false }
	reached := table.Lookup(s.path)
	switch {
	case route.IsCatchAll(s.path) && (len(reached) == 0 || route.Key(reached[0]) != route.Key(s.path)):
		wanted = func(template string) bool { return route.Match(s.path, template) }
	case len(reached) > 0:
		best := route.Key(reached[0])
		wanted = func(template string) bool { return slices.Contains(reached, template) && route.Key(template) == best }
	}
	for _, endpoint := range all {
		if s.allows(endpoint.Method) && wanted(endpoint.Path) {
			s.picked = append(s.picked, endpoint)
		}
	}
	return s
}

func (s selection) allows(method string) bool {
	return s.method == "" || route.MethodsMatch(s.method, method)
}

// routes are the paths that calls are compared with.
func (s selection) routes() []string {
	if len(s.picked) == 0 {
		return []string{s.path}
	}
	var paths []string
	for _, endpoint := range s.picked {
		paths = append(paths, endpoint.Path)
	}
	return union(paths)
}

// verdict is what one call says about the thing asked for, weakest first.
type verdict int

const (
	unrelated verdict = iota
	forwards
	mayCall
	calls
)

// judge says nothing of a call that was not read whole: that is for its gap to say.
func (s selection) judge(call graph.Call) verdict {
	switch {
	case call.Topic != "" || !s.allows(call.Method) && call.Method != graph.MethodAny:
		return unrelated
	case call.Forward:
		return when(forwards, call.Path == "" || s.anyRoute(func(r string) bool {
			return route.Match(call.Path, r) || route.Match(r, call.Path)
		}))
	case call.Path == "" || !s.reachedBy(call):
		return unrelated
	case s.verbInDoubt(call):
		return mayCall
	}
	return calls
}

func when(v verdict, holds bool) verdict {
	if holds {
		return v
	}
	return unrelated
}

func (s selection) anyRoute(test func(string) bool) bool {
	return slices.ContainsFunc(s.routes(), test)
}

func (s selection) reachedBy(call graph.Call) bool {
	if call.Route == "" {
		return s.anyRoute(func(r string) bool { return route.Match(r, call.Path) }) ||
			len(s.picked) == 0 && route.Key(call.Path) == route.Key(s.path)
	}
	return slices.ContainsFunc(s.picked, func(e graph.Endpoint) bool {
		return e.Path == call.Route && (call.Method == graph.MethodAny || route.MethodsMatch(e.Method, call.Method))
	})
}

// verbInDoubt holds for a call whose method could not be read, to a route that has others than the one asked for.
func (s selection) verbInDoubt(call graph.Call) bool {
	if s.method == "" || call.Method != "" && call.Method != graph.MethodAny {
		return false
	}
	return slices.ContainsFunc(s.all, func(e graph.Endpoint) bool { return e.Path == call.Route && !s.allows(e.Method) })
}

// unknown explains a selection that picked nothing.
func (s selection) unknown(service, asked string) *UnknownError {
	hint := "`endpoints of " + quote(service) + "` lists them"
	if len(s.all) == 0 {
		hint = "no route was read from " + service
	}
	return &UnknownError{Kind: "endpoint", Name: service + " " + asked, Near: nearEndpoints(s.all, s.path), Hint: hint}
}

func endpointName(method, path string) string { return strings.TrimSpace(method + " " + path) }
