package web

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// arrival is the way that a request takes.
type arrival struct {
	// passed are the services on the way: gateways, and last the one that answers.
	passed []*service
	// path is as the last of them gets it, and endpoint is what answers there, if anything.
	path     string
	endpoint *endpoints.Endpoint
	// pattern stands for path, as in a gap, where a part of it is not known.
	pattern string
	trail   []graph.Step
	// leaves says that a rule passes it to something that is no service, and cut that it was not followed to its end.
	leaves, cut bool
	// first is the first rule that took it, and envs the environments of that rule.
	first *rule
	envs  []string
}

// fits says whether a route answers that says something about the path. A bare catch-all does not.
func (a arrival) fits() bool {
	return a.endpoint != nil && (!route.IsCatchAll(a.endpoint.Path) || a.endpoint.Strength > route.Anonymous)
}

func (a arrival) answeredBy(s *service) bool { return a.fits() && a.last() == s }

func (a arrival) last() *service {
	if len(a.passed) == 0 {
		return nil
	}
	return a.passed[len(a.passed)-1]
}

// maxHops bounds a chain of gateways.
const maxHops = 6

// follow takes a request from its destination through the gateways to the endpoint that answers.
func (w *Web) follow(to destination, r *request, prefix string) arrival {
	a := arrival{path: r.path}
	if prefix != "" && (r.path != "" || r.base.Path == "") {
		a.path = route.Normalize(prefix + r.path)
	}
	at, g := to.service, to.stock
	for hops := 0; ; hops++ {
		if at != nil {
			a.passed, g = append(a.passed, at), w.gateways.of[at]
			if a.path == "" {
				break
			}
			a.endpoint = w.endpoints.Find(at, r.method, a.path)
		}
		if g == nil || a.fits() {
			break
		}
		if a.cut = hops == maxHops; a.cut {
			break
		}
		taken, path := w.gateways.take(g, r, a.path, a.first == nil)
		taken = w.answeringPeer(g, taken, r.method, a.path)
		if next := w.gateways.behind(taken); next != nil && next != g && a.path != "" {
			a.trail = append(a.trail, graph.Step{Evidence: taken.at, Note: "forwards to " + taken.onward})
			at, g, a.path = nil, next, route.Normalize(w.gateways.rewrite(taken, path))
			continue
		}
		if a.leaves = taken != nil && taken.to == nil; taken == nil || taken.to == nil || slices.Contains(a.passed, taken.to) {
			break
		}
		if a.first == nil {
			a.first, a.envs = taken, taken.envs
		}
		a.trail = append(a.trail, graph.Step{Evidence: taken.at, Note: "forwards to " + taken.to.Name})
		if at, a.endpoint = taken.to, nil; a.path != "" {
			a.path = route.Normalize(w.gateways.rewrite(taken, path))
		}
	}
	return a
}

// behind returns the stock gateway that a rule leads to, if any.
func (all *gateways) behind(r *rule) *gateway {
	if r == nil || all.byHost[r.onward] == nil {
		return nil
	}
	return all.byHost[r.onward].stock()
}

// answeringPeer chooses by their routes among upstreams that all take everything, as those of gRPC's HTTP gateway do.
func (w *Web) answeringPeer(g *gateway, taken *rule, method, path string) *rule {
	if taken == nil || !taken.takesAll() {
		return taken
	}
	for _, peer := range append([]*rule{taken}, g.rules.Lookup(path)...) {
		if peer.takesAll() && peer.Env == taken.Env && peer.to != nil &&
			w.endpoints.Find(peer.to, method, route.Normalize(w.gateways.rewrite(peer, path))) != nil {
			return peer
		}
	}
	return taken
}

// take returns the rule that gets a request, and the spelling of the path that it matched.
func (all *gateways) take(g *gateway, r *request, path string, byHost bool) (best *rule, spelling string) {
	candidates := g.rules.Lookup(path)
	byHost = byHost && slices.ContainsFunc(candidates, func(c *rule) bool { return slices.Contains(c.Hosts, r.base.Host) })
	normal := route.Normalize(path)
	var longest *rule
	var longestSpelling string
	for _, c := range candidates {
		if len(c.Methods) > 0 && r.method != graph.MethodAny && !slices.Contains(c.Methods, r.method) ||
			byHost && !slices.Contains(c.Hosts, r.base.Host) {
			continue
		}
		// The path has lost its final slash, and a hole may have to be a number.
		for _, form := range []string{path, path + "/", withNumbers(path, c)} {
			if form == "" || !all.matches(c, form, normal) {
				continue
			}
			if best == nil || c.outranks(best) {
				best, spelling = c, form
			}
			if c.Match == signal.MatchPrefix && (longest == nil || c.outranks(longest)) {
				longest, longestSpelling = c, form
			}
			break
		}
	}
	if longest != nil && longest.Final && best.Match == signal.MatchRegexp {
		return longest, longestSpelling
	}
	return best, spelling
}

func (r *rule) outranks(other *rule) bool {
	switch {
	case (r.Env == "dev") != (other.Env == "dev"):
		return other.Env == "dev"
	case r.Priority != other.Priority:
		return r.Priority > other.Priority
	case r.Forward == other.Forward && (r.to == nil) != (other.to == nil):
		return other.to == nil
	}
	return r.order < other.order
}

func (all *gateways) matches(r *rule, path, normal string) bool {
	switch r.Match {
	case signal.MatchExact:
		return path == r.Path
	case signal.MatchTemplate:
		return len(r.template.Lookup(normal)) > 0
	case signal.MatchRegexp:
		return all.pattern(r.Path) != nil && all.pattern(r.Path).MatchString(path)
	}
	return strings.HasPrefix(path, r.Path)
}

// withNumbers fills the parameters of a path for a regular expression, and is empty for any other rule.
func withNumbers(path string, r *rule) string {
	if r.Match != signal.MatchRegexp {
		return ""
	}
	return strings.ReplaceAll(route.Key(path), "{}", "1")
}
