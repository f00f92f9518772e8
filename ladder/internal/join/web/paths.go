package web

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
	"estate/ladder/route"
	"estate/stacks/signal"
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

// open is a request that its path must resolve.
type open struct {
	*request
	candidates []candidate
	// foreign says that its target is taken to be outside the estate, though a route may fit.
	foreign bool
}

// settleAnswered lets an answer about one path stand for those that were asked about with it.
func (w *Web) settleAnswered(g *group) {
	for _, r := range g.requests {
		if told := w.chart.Told(g.from, r.path); told != nil {
			var answerers []*service
			for _, c := range w.candidatesFor(g.from, r) {
				answerers = append(answerers, c.answerer)
			}
			w.chart.Settle(pathSignal(g.from, r), answerers, told)
		}
	}
}

// connectByPath resolves a group whose address names nobody.
func (w *Web) connectByPath(g *group, given []given) {
	var rest []*open
	for _, r := range g.requests {
		switch {
		case w.connectAtOrigin(g, r), w.connectToGiven(g, r, given):
		case r.isGraphQL():
			w.tallies[g.from.ID].OpenGraphQL = true
			w.drop(r, "many services answer this path; the operations tell which is meant")
		case len(route.Literals(r.path)) == 0:
			w.unresolved(g, &open{request: r})
		default:
			rest = append(rest, &open{request: r, candidates: w.candidatesFor(g.from, r)})
		}
	}
	byFile := map[string][]*open{}
	for _, o := range rest {
		byFile[o.file] = append(byFile[o.file], o)
	}
	likely := map[string][]*service{}
	for file, requests := range byFile {
		w.dropLookAlikes(g, file, requests)
		likely[file] = w.likelyFor(g, file, requests)
	}
	known, front := established(g, rest), usualGateway(g, rest)
	for _, o := range rest {
		if told := w.chart.Told(g.from, o.path); told != nil {
			to := destination{service: told, rung: graph.ByDeclared}
			w.add(g.from, o.request, to, w.follow(to, o.request, ""))
		} else if w.chart.IsExternal(g.from, o.path) {
			w.chart.External(pathSignal(g.from, o.request))
		} else if front.service != nil && !o.guess && w.follow(front, o.request, "").fits() {
			w.add(g.from, o.request, front, w.follow(front, o.request, ""))
		} else {
			w.connectOpen(g, o, known, likely[o.file])
		}
	}
}

// usualGateway returns the gateway that alone takes most of an app's requests to one address. The rest go there too.
func usualGateway(g *group, requests []*open) destination {
	counts := map[*service]int{}
	for _, o := range requests {
		if len(o.candidates) != 1 || o.guess || !isApp(g.from) || g.isSuspect() {
			continue
		}
		if c := o.candidates[0]; c.entry.service != c.answerer && c.strength > route.Weak {
			if counts[c.entry.service]++; counts[c.entry.service] > max(2, len(requests)/2) {
				return destination{service: c.entry.service, rung: graph.ByPath}
			}
		}
	}
	return destination{}
}

// connectAtOrigin sends a request to where its page came from: the service itself, its own rules, or a gateway in front of it.
func (w *Web) connectAtOrigin(g *group, r *request) bool {
	if g.base.Host != "" || r.path == "" || g.base.Unknown && !g.isVague() || !hasOrigin(g.from, r) {
		return false
	}
	own := destination{service: g.from, rung: graph.ByPath}
	arrived := w.follow(own, r, "")
	isRelative := !g.base.Unknown
	switch {
	case arrived.first != nil && (arrived.fits() || isRelative && !r.guess && len(route.Literals(arrived.first.Path)) > 0):
		own.rung = arrived.first.rung
		w.add(g.from, r, own, arrived)
		return true
	case arrived.fits() && (isRelative || g.from.Unit.Traits.Browser && len(g.names(false)) == 0):
		w.add(g.from, r, own, arrived)
		return true
	case !isRelative && !g.from.Unit.Traits.Browser:
		return false
	}
	for _, front := range w.gateways.inFront[g.from] {
		to := destination{service: front.service, stock: front.stock(), rung: graph.ByPath}
		if arrived := w.follow(to, r, ""); (arrived.first != nil || isRelative) && arrived.last() != g.from && arrived.fits() {
			w.add(g.from, r, to, arrived)
			return true
		}
	}
	return false
}

// hasOrigin says whether a request could be made by a page. In a server's own code, a bare path is for a client whose address was not found.
func hasOrigin(s *service, r *request) bool {
	return s.Unit.Traits.Browser || !words.Set(" .cs .java .kt .scala .groovy ").Has(path.Ext(r.file))
}

// isVague says whether the names of a group's address could be those of any of ours.
func (g *group) isVague() bool {
	return !slices.ContainsFunc(g.names(false), func(name string) bool { return !words.IsGeneric(words.Last(name, ".")) })
}

// isSuspect says whether a group's address has a name, which is that of no service: its paths may only look like ours.
func (g *group) isSuspect() bool {
	hasVendor := func(name string) bool { return address.Vendors.HasAny(words.Split(name)) }
	if g.base.IsReal() {
		return !words.IsGeneric(address.Label(g.base.Host)) && !address.IsNumeric(g.base.Host)
	}
	isVariable := func(s settings.Source) bool { return s.Kind == signal.Variable }
	return !g.isVague() && slices.ContainsFunc(g.base.HostSources(), isVariable) && !address.IsLocal(g.base.Host) || slices.ContainsFunc(g.names(true), hasVendor)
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
	direct := w.endpoints.Anywhere(r.method, r.path)
	if len(direct) > maxWays {
		return nil
	}
	for _, e := range direct {
		ways = append(ways, candidate{entry: destination{service: e.Service}, answerer: e.Service, strength: e.Strength, literals: len(route.Literals(e.Path)), route: e.Path})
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
			ways = append(ways, candidate{entry: to, answerer: arrived.last(), strength: route.StrengthOf(template), literals: len(route.Literals(template)), route: template})
		}
	}
	if len(ways) == 0 {
		return w.waysByFirstSegment(r)
	}
	return ways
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
				ways = append(ways, candidate{entry: destination{service: s}, answerer: s, dropped: dropped, strength: route.Strong, literals: 1, route: e.Path})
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
		if s := c.entry.service; s != nil && s != c.answerer && !s.Unit.Traits.Browser && len(s.Unit.Findings.Calls)*4 <= len(s.Forwards)+len(s.Unit.Findings.Proxies)+maxOwnCalls {
			gateways = append(gateways, c)
		}
	}
	if used := slices.DeleteFunc(slices.Clone(gateways), func(c candidate) bool { return !w.chart.Connected(from, c.entry.service) }); len(used) > 0 {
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

// established returns the services that several of a group's paths fit and no other does.
func established(g *group, requests []*open) []*service {
	type score struct{ paths, points int }
	scores := map[*service]*score{}
	var order, known []*service
	seen := map[string]bool{}
	fitting := 0
	for _, o := range requests {
		// Paths that one parameter swallows count once.
		key := route.Key(o.path)
		if len(o.candidates) == 1 {
			key = o.candidates[0].answerer.Name + o.candidates[0].route
		}
		if len(o.candidates) > 0 && !seen[key] {
			fitting++
		}
		if len(o.candidates) == 1 && !seen[key] {
			c := o.candidates[0]
			if scores[c.answerer] == nil {
				scores[c.answerer], order = &score{}, append(order, c.answerer)
			}
			scores[c.answerer].paths++
			scores[c.answerer].points += points(o, c)
		}
		seen[key] = true
	}
	for _, s := range order {
		// A few matches among many misses are what a third party's API looks like.
		isLikely := 2*fitting > len(seen) || !g.isSuspect() && scores[s].points >= 2*enoughPoints
		if scores[s].paths > 1 && scores[s].points >= enoughPoints && isLikely {
			known = append(known, s)
		}
	}
	return known
}

// enoughPoints are reached by two distinct paths, three weak ones, or three distinct ones that only look like requests.
const enoughPoints = 6

func points(o *open, c candidate) int {
	earned := 3
	if c.strength == route.Weak {
		earned--
	}
	if o.guess {
		earned--
	}
	return earned
}

// likelyFor returns the services that one file is a client of: by its own paths, or else by a name like LedgerClient.
func (w *Web) likelyFor(g *group, file string, requests []*open) []*service {
	if known := established(g, requests); len(known) > 0 {
		return known
	}
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if g.isSuspect() || !clientWords.HasAny(words.Split(name)) {
		return nil
	}
	return w.directory.Hinted(g.from, name)
}

// connectOpen resolves one request. known are the services that its group calls, and likely those that its file does.
func (w *Web) connectOpen(g *group, o *open, known, likely []*service) {
	among := func(services []*service) []candidate {
		return slices.DeleteFunc(slices.Clone(o.candidates), func(c candidate) bool { return !slices.Contains(services, c.answerer) })
	}
	candidates := among(known)
	if own := among(likely); len(own) == 1 && (len(candidates) > 1 || !o.guess || own[0].strength > route.Weak) {
		candidates = own
	}
	if len(candidates) == 0 && !o.guess {
		candidates = slices.DeleteFunc(slices.Clone(o.candidates), func(c candidate) bool { return c.strength < w.needed(g, c, known) })
	}
	if len(candidates) == 0 && len(known) == 1 && !o.foreign {
		if to := (destination{service: known[0], rung: graph.ByPath}); len(o.candidates) == 0 && w.follow(to, o.request, "").fits() {
			w.add(g.from, o.request, to, w.follow(to, o.request, ""))
			return
		}
	}
	if len(candidates) == 0 || len(candidates) > 1 && o.guess {
		w.unresolved(g, o)
		return
	}
	answerers := make([]*service, len(candidates))
	for i, c := range candidates {
		answerers[i] = c.answerer
	}
	chosen, declared := w.chart.Choose(pathSignal(g.from, o.request), answerers)
	if chosen == nil {
		return
	}
	c := candidates[slices.Index(answerers, chosen)]
	if c.entry.rung = graph.ByPath; declared {
		c.entry.rung = graph.ByDeclared
	}
	o.path = o.path[c.dropped:]
	w.add(g.from, o.request, c.entry, w.follow(c.entry, o.request, ""))
}

// needed is how distinctive a path must be to name a service by itself.
func (w *Web) needed(g *group, c candidate, known []*service) route.Strength {
	switch {
	case slices.ContainsFunc(g.names(false), func(name string) bool { return address.Vendors.HasAny(words.Split(name)) }):
		return route.Strong + 1
	case !g.isSuspect() && c.answerer.Repo == g.from.Repo && isNamedBy(c):
		return route.Weak
	case g.isSuspect() || len(known) > 0 && !isApp(g.from):
		return route.Strong
	case g.isVague() && (isApp(g.from) && (!g.base.Unknown || len(g.names(false)) > 0) || c.answerer.Repo == g.from.Repo):
		return route.Weak
	}
	return route.Distinct
}

// isNamedBy says whether a route starts with the name of the service that answers it.
func isNamedBy(c candidate) bool {
	literals := route.Literals(c.route)
	return len(literals) > 0 && words.Fold(literals[0]) == words.Fold(c.answerer.Name)
}

func pathSignal(from *service, r *request) chart.Signal {
	return chart.Signal{From: from, Kind: "path", Value: r.path, Via: graph.ViaREST, At: r.at, Method: r.method}
}
