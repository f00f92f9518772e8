package web

import (
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/route"
)

// fewestUnderPrefix is how many different routes an app's paths must fit before a prefix that it never spells is believed.
const fewestUnderPrefix = 8

// mounted is a service, and the start that its routes have and an app's paths lack.
type mounted struct {
	service *service
	prefix  string
}

// byHiddenPrefix is for an installed app whose user gives it a server's address, with the start of the path.
func (w *Web) byHiddenPrefix(b *batch) {
	if b.from.Ship != graph.ShipClient || b.base.Host != "" || b.isSuspect() || len(b.requests) < fewestUnderPrefix {
		return
	}
	if best := w.likeliestMount(b.group); best.prefix != "" {
		b.take(func(o *open) bool { return o.path != "" && w.placeIfAnswered(b, o, best.service, best.prefix) })
	}
}

// likeliestMount returns the one under which most of a group's paths fit, if that is enough and no other does as well.
func (w *Web) likeliestMount(g *group) (best mounted) {
	paths, fitting := map[string]bool{}, map[mounted]map[*endpoints.Endpoint]bool{}
	for _, r := range g.requests {
		literals := route.Literals(r.path)
		if len(literals) == 0 || r.guess {
			continue
		}
		paths[r.method+route.Key(r.path)] = true
		ending := w.tails()[strings.ToLower(literals[len(literals)-1])]
		for _, e := range ending[:min(len(ending), maxWays)] {
			if prefix, ok := prefixBefore(e, r); ok {
				key := mounted{e.Service, prefix}
				if fitting[key] == nil {
					fitting[key] = map[*endpoints.Endpoint]bool{}
				}
				fitting[key][e] = true
			}
		}
	}
	most := max(fewestUnderPrefix-1, len(paths)/2)
	for key, routes := range fitting {
		if len(routes) > most {
			best, most = key, len(routes)
		} else if len(routes) == most {
			best = mounted{}
		}
	}
	return best
}

// prefixBefore returns the literal start of a route whose end a request's path fits.
func prefixBefore(e *endpoints.Endpoint, r *request) (string, bool) {
	segments := route.Segments(e.Path)
	depth := len(segments) - len(route.Segments(r.path))
	if depth < 0 || depth > maxPrefixDepth || !route.MethodsMatch(e.Method, r.method) {
		return "", false
	}
	prefix := strings.TrimSuffix("/"+strings.Join(segments[:depth], "/"), "/")
	return prefix, !strings.Contains(prefix, "{") && route.Match(e.Path, prefix+r.path)
}

func (w *Web) fileTails() map[string][]*endpoints.Endpoint {
	tails := map[string][]*endpoints.Endpoint{}
	for _, s := range w.directory.Services {
		for _, e := range w.endpoints.Routes(s) {
			if literals := route.Literals(e.Path); len(literals) > 0 {
				last := strings.ToLower(literals[len(literals)-1])
				tails[last] = append(tails[last], e)
			}
		}
	}
	return tails
}

func lastWordOf(path string) string {
	literals := route.Literals(path)
	return strings.ToLower(literals[len(literals)-1])
}
