package web

import (
	"strings"

	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// maxPrefixDepth is how many segments a variable with no value is taken to hold at most.
const maxPrefixDepth = 4

// hiddenPrefix returns the start of the path that a variable with no value must hold, for the
// most requests to fit the routes of their target. It is empty unless one prefix does best,
// or one of the best is the target's name.
func (w *Web) hiddenPrefix(g *group, to destination) string {
	if !g.mayHidePrefix() || to.service == nil {
		return ""
	}
	plain := w.countFitting(g, to, "")
	best, most := "", plain
	if most == len(g.requests) {
		return ""
	}
	// A request is tried only under the prefixes that its first word follows. A gateway may pass on any.
	byWord, name := map[string][]*request{}, words.Fold(to.service.Name)
	for _, r := range g.requests {
		word := firstWord(r.path)
		if w.gateways.of[to.service] != nil {
			word = ""
		}
		byWord[word] = append(byWord[word], r)
	}
	for _, p := range w.prefixesOf(to.service) {
		count := w.countSpelled(byWord[""], to, p.path)
		for word := range p.followedBy {
			count += w.countSpelled(byWord[word], to, p.path)
		}
		if count > most {
			best, most = p.path, count
		} else if count == most && count > plain && words.Fold(p.path) == name {
			best = p.path
		} else if count == most && words.Fold(best) != name {
			best = ""
		}
	}
	return best
}

// routePrefix is a start of some routes that holds no parameter.
type routePrefix struct {
	path       string
	followedBy map[string]bool
}

func (w *Web) prefixesOf(s *service) (prefixes []routePrefix) {
	places := map[string]int{}
	for _, e := range w.endpoints.Routes(s) {
		rest := e.Path
		for depth := 0; depth < maxPrefixDepth && firstWord(rest) != ""; depth++ {
			_, after, _ := strings.Cut(rest[1:], "/")
			rest = strings.TrimSuffix("/"+after, "/")
			path := e.Path[:len(e.Path)-len(rest)]
			place, known := places[strings.ToLower(path)]
			if !known {
				place, prefixes = len(prefixes), append(prefixes, routePrefix{path, map[string]bool{}})
				places[strings.ToLower(path)] = place
			}
			if word := firstWord(rest); word != "" {
				prefixes[place].followedBy[word] = true
			}
		}
	}
	if front := w.gateways.of[s]; front != nil {
		for _, path := range front.paths {
			// A gateway's first segment may be a version that only its settings know.
			segments := route.Segments(path)
			for depth := 1; depth < len(segments) && depth <= maxPrefixDepth && !route.IsCatchAll(segments[depth-1]); depth++ {
				start := "/" + strings.Join(segments[:depth], "/")
				if _, known := places[route.Key(start)]; !known {
					places[route.Key(start)], prefixes = len(prefixes), append(prefixes, routePrefix{path: start})
				}
			}
		}
	}
	return prefixes
}

// firstWord returns the first segment of a path in lower case, or "" if it holds a parameter.
func firstWord(path string) string {
	if segment, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/"); !strings.Contains(segment, "{") {
		return strings.ToLower(segment)
	}
	return ""
}

// countSpelled counts the requests that fit under a prefix with none of their words taken by a route's parameters.
func (w *Web) countSpelled(requests []*request, to destination, prefix string) int {
	count := 0
	for _, r := range requests {
		arrived := w.follow(to, r, prefix)
		if arrived.fits() && len(route.Literals(arrived.endpoint.Path)) >= len(route.Literals(arrived.path)) {
			count++
		}
	}
	return count
}
