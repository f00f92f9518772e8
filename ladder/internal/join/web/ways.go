package web

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// candidate is a way in which a path with no host could be answered.
type candidate struct {
	// entry is where the request would be sent, and answerer the service at the end.
	entry    destination
	answerer *service
	// dropped is how much of the path's start a gateway that we do not know takes off.
	dropped  int
	strength route.Strength
	literals int
	// route is the template that answers.
	route string
}

// candidatesFor returns the best way to each of the services that fit a request best.
func (w *Web) candidatesFor(from *service, r *request) []candidate {
	key := [2]string{r.method, r.path}
	known, ok := w.fitting.Load(key)
	if !ok {
		known, _ = w.fitting.LoadOrStore(key, w.waysToAnswer(&request{method: r.method, path: r.path, base: &settings.Located{}}))
	}
	all := known.([]candidate)
	var answerers []*service
	most := 0
	for _, c := range all {
		if c.answerer == from || c.entry.service == from || c.literals < most {
			continue
		}
		if c.literals > most {
			answerers, most = answerers[:0], c.literals
		}
		answerers = directory.Add(answerers, c.answerer)
	}
	var best []candidate
	for _, answerer := range directory.Nearest(from.Repo.Path, answerers) {
		best = append(best, w.bestWay(from, r, slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
			return c.answerer != answerer || c.entry.service == from
		})))
	}
	return best
}

// maxWays is how many services may answer a path before it names none.
const maxWays = 64

func (w *Web) waysToAnswer(r *request) []candidate {
	var ways []candidate
	fronts := w.gateways.byPrefix.Lookup(r.path)
	direct := slices.DeleteFunc(w.endpoints.Anywhere(r.method, r.path), func(e *endpoints.Endpoint) bool { return swallowsVersion(e, r) })
	if len(direct) > maxWays {
		return nil
	}
	for _, e := range direct {
		ways = append(ways, directWay(e))
		fronts = append(fronts, w.gateways.inFront[e.Service]...)
	}
	for i, front := range fronts[:min(len(fronts), maxWays)] {
		to := destination{service: front.service, stock: front.stock()}
		if slices.Contains(fronts[:i], front) {
			continue
		}
		if arrived := w.follow(to, r, ""); arrived.first != nil && arrived.fits() && arrived.endpoint.Strength > route.Anonymous {
			matched := max(0, len(route.Segments(r.path))-len(route.Segments(arrived.path)))
			template := "/" + strings.Join(route.Segments(r.path)[:matched], "/") + arrived.endpoint.Path
			ways = append(ways, candidate{
				entry: to, answerer: arrived.last(), strength: route.StrengthOf(template), literals: len(route.Literals(template)), route: template,
			})
		}
	}
	for path := range widened(r.path) {
		for _, e := range w.endpoints.Anywhere(r.method, path) {
			if len(ways) == 0 && route.Key(e.Path) == route.Key(path) {
				return []candidate{directWay(e)}
			}
		}
	}
	if len(ways) == 0 {
		return w.waysByFirstSegment(r)
	}
	return ways
}

// swallowsVersion says that a route fits only because its first parameter, such as a tenant, takes the v1 of a path.
func swallowsVersion(e *endpoints.Endpoint, r *request) bool {
	number, isVersion := strings.CutPrefix(firstWord(r.path), "v")
	parameter, _, _ := strings.Cut(strings.ToLower(e.Path), "}")
	return isVersion && number != "" && strings.Trim(number, "0123456789.") == "" &&
		strings.HasPrefix(parameter, "/{") && !strings.HasPrefix(parameter, "/{v") && !strings.Contains(parameter, "ver")
}

func directWay(e *endpoints.Endpoint) candidate {
	return candidate{
		entry: destination{service: e.Service}, answerer: e.Service, strength: e.Strength, literals: len(route.Literals(e.Path)), route: e.Path,
	}
}

// waysByFirstSegment reads /orders-service/v1/x as /v1/x of orders-service, as gateways that route by discovery do.
func (w *Web) waysByFirstSegment(r *request) []candidate {
	var ways []candidate
	dropped := 0
	for _, segment := range route.Segments(r.path) {
		dropped += 1 + len(segment)
		if words.IsGeneric(segment) {
			continue
		}
		for _, s := range w.directory.Named(nil, segment).Services {
			if e := w.endpoints.Find(s, r.method, r.path[dropped:]); e != nil && !route.IsCatchAll(e.Path) && e.Strength > route.Anonymous {
				ways = append(ways, candidate{
					entry: destination{service: s}, answerer: s, dropped: dropped, strength: route.Strong, literals: 1, route: e.Path,
				})
			}
		}
		break
	}
	return ways
}

// bestWay chooses among the ways to one service. An app outside the cluster comes in by
// the gateway, if there is just one; a gateway that also serves pages is for those pages.
func (w *Web) bestWay(from *service, r *request, ways []candidate) candidate {
	var gateways []candidate
	for _, c := range ways {
		if s := c.entry.service; s != nil && s != c.answerer && !s.Unit.Traits.Browser &&
			len(s.Unit.Findings.Calls)*4 <= len(s.Forwards)+len(s.Unit.Findings.Proxies)+maxOwnCalls {
			gateways = append(gateways, c)
		}
	}
	if used := slices.DeleteFunc(slices.Clone(gateways),
		func(c candidate) bool { return !w.chart.Connected(from, c.entry.service) }); len(used) > 0 {
		gateways = used
	}
	if (isApp(from) || r.isFromPage()) && len(gateways) == 1 {
		return gateways[0]
	}
	return ways[0]
}

// isFromPage says whether a browser makes a request, whatever program serves the page.
func (r *request) isFromPage() bool {
	isServed := path.Ext(r.file) == ".js" && words.Set(" public static wwwroot ").HasAny(strings.Split(r.file, "/"))
	return isServed || path.Ext(r.file) == ".html"
}

// maxOwnCalls allows a gateway a few calls of its own.
const maxOwnCalls = 16

func isApp(s *service) bool { return s.Ship == graph.ShipClient || s.Unit.Traits.Browser }
