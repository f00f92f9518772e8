package diff

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/route"
	"estate/query"
)

// callers sorts the calls of a service by the endpoint that answered them before the change.
type callers struct {
	*view
	service string
	old     *endpointSet
	// onMap gives the endpoints of the base for a route of the map, to which a deployment in another repo may add a prefix.
	onMap map[string][]*graph.Endpoint
	sites map[*graph.Endpoint][]*site
	fits  *query.Fits
	// vague are those that may call any endpoint, and listed says that some finding names them.
	vague  []*site
	listed bool
}

func (v *view) callersOf(p *pair) *callers {
	c := &callers{view: v, service: p.name, old: setOf(p.before.Endpoints), sites: map[*graph.Endpoint][]*site{}}
	c.onMap = routesOnMap(p)
	for _, s := range v.inbound[p.name] {
		if s.to == p.name && s.Path != "" && !s.Forward && s.via.CarriesRequests() {
			c.place(s)
		}
	}
	c.fits, c.vague = v.gaps.fitting(p.name), v.vagueCallersOf(p.name)
	return c
}

func routesOnMap(p *pair) map[string][]*graph.Endpoint {
	routes, byLine := map[string][]*graph.Endpoint{}, map[string][]*graph.Endpoint{}
	for i := range p.before.Endpoints {
		e := &p.before.Endpoints[i]
		routes[e.Path] = append(routes[e.Path], e)
		for _, line := range e.Evidence {
			byLine[e.Method+line] = append(byLine[e.Method+line], e)
		}
	}
	if p.mapped == nil {
		return routes
	}
	for _, mapped := range missingFrom(p.mapped.Endpoints, p.before.Endpoints) {
		for _, line := range mapped.Evidence {
			for _, e := range byLine[mapped.Method+line] {
				if strings.HasSuffix(route.Key(mapped.Path), route.Key(e.Path)) && !slices.Contains(routes[mapped.Path], e) {
					routes[mapped.Path] = append(routes[mapped.Path], e)
				}
			}
		}
	}
	return routes
}

// place asks the base first, since a map that was made after the change sends a call to what is left.
func (c *callers) place(s *site) {
	reached := c.old.answering(s.Method, s.Path)
	if len(reached) == 0 || route.IsCatchAll(reached[0].Path) {
		mapped := slices.DeleteFunc(slices.Clone(c.onMap[s.Route]), func(e *graph.Endpoint) bool {
			return s.Method != graph.MethodAny && !route.MethodsMatch(e.Method, s.Method)
		})
		if len(mapped) > 0 {
			reached = mapped
		}
	}
	if len(reached) > 1 {
		among := *s
		among.among, s = reached, &among
	}
	for _, e := range reached {
		c.sites[e] = append(c.sites[e], s)
	}
}

// fileStranded files the calls that named one of the repo's services by a path alone, and name nobody on a map that lacks the route.
func (v *view) fileStranded() {
	type served struct {
		service string
		onMap   bool
	}
	var routes route.Table[served]
	for _, p := range v.pairs {
		mapped := setOf(cmp.Or(p.mapped, &graph.Service{}).Endpoints)
		for i := range p.before.Endpoints {
			if e := &p.before.Endpoints[i]; viaOf(e.Method) == graph.ViaREST && route.StrengthOf(e.Path) > route.Anonymous {
				routes.Add(route.Normalize(e.Path), served{p.name, mapped.same(e) != nil})
			}
		}
	}
	wasExternal := map[[2]string]bool{}
	for _, external := range v.before.Externals {
		wasExternal[[2]string{v.namesBefore.of(external.From), external.Value}] = true
	}
	for _, external := range v.externals {
		if external.Kind != "path" {
			continue
		}
		reached := routes.Lookup(route.Normalize(external.Value))
		shared := slices.ContainsFunc(reached, func(to served) bool { return to.service != reached[0].service })
		for _, to := range slices.Compact(reached) {
			// A map that has the route found that the path is another's.
			if to.onMap && !v.isOwn(external.From) || wasExternal[[2]string{external.From, external.Value}] {
				continue
			}
			for _, line := range external.Evidence {
				call := graph.Call{Method: graph.MethodAny, Path: external.Value, Evidence: line}
				v.file([]*site{{Call: call, from: external.From, to: to.service, via: external.Via, rung: graph.ByPath, unsure: shared}})
			}
		}
	}
}

// of returns the calls that reach an endpoint of the base, and those that may. It leaves out the vague ones.
func (c *callers) of(e *graph.Endpoint) []*site {
	return append(slices.Clip(c.sites[e]), sitesAt(c.fits.Endpoint(e.Method, e.Path))...)
}
