package diff

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"estate/ladder/graph"
	"estate/ladder/route"
	"estate/query"
	"estate/query/mapdb"
)

// gapIndex holds the lines that were read only in part.
type gapIndex struct {
	all []graph.Gap
	// vague has, by their target, the requests of which no piece of the path is known, and spelled is a map of the rest.
	vague   map[string][]graph.Gap
	spelled func() mapdb.Map
	// serving marks the services that have a gap in their routes.
	serving map[string]bool
	fits    map[string]*query.Fits
	// err is the first fault in working out what fits.
	err error
}

// indexGaps takes the repo's gaps from the change, and from the map those that the checkout cannot show by itself.
func (v *view) indexGaps() *gapIndex {
	x := &gapIndex{vague: map[string][]graph.Gap{}, serving: map[string]bool{}, fits: map[string]*query.Fits{}}
	for _, gap := range mapdb.GapsOf(v.estate) {
		unshown := gap.Reason == graph.GapQuestion || gap.Target != "" && !v.shown[link{gap.Service, gap.Target}]
		if v.isAlive(gap.Service) && (!v.isOwn(gap.Service) || unshown && !v.touches(gap.Evidence)) {
			x.all = append(x.all, gap)
		}
	}
	for _, gap := range v.after.Gaps {
		if gap.Service, gap.Target = v.namesAfter.of(gap.Service), v.namesAfter.of(gap.Target); v.isOwn(gap.Service) {
			x.all = append(x.all, gap)
		}
	}
	spelled := []graph.Gap{}
	for _, gap := range x.all {
		switch {
		case gap.Side == graph.SideServes:
			x.serving[gap.Service] = true
		case len(gap.Pieces()) > 0:
			spelled = append(spelled, gap)
		case gap.Side == graph.SideCalls && gap.Target != "":
			x.vague[gap.Target] = append(x.vague[gap.Target], gap)
		}
	}
	x.spelled = sync.OnceValue(func() mapdb.Map { return mapdb.FromGraph(v.baseWith(spelled)) })
	return x
}

// baseWith is the estate with what the repo's services offered before the change, and no edges but those of gateways.
func (v *view) baseWith(gaps []graph.Gap) *graph.Graph {
	g, services := &graph.Graph{Gaps: gaps}, maps.Clone(v.mapped)
	maps.Copy(services, v.services)
	for _, p := range v.pairs {
		services[p.name] = p.before
	}
	for _, name := range slices.Sorted(maps.Keys(services)) {
		s := *services[name]
		s.Name = name
		g.Services = append(g.Services, s)
		for _, gateway := range v.gatewaysTo(name) {
			g.Edges = append(g.Edges, graph.Edge{From: gateway, To: name, Via: graph.ViaREST, Calls: []graph.Call{{Forward: true}}})
		}
	}
	return g
}

func (x *gapIndex) fitting(service string) *query.Fits {
	if x.fits[service] == nil {
		fits, err := query.GapsThatFit(x.spelled(), service)
		x.fits[service], x.err = cmp.Or(fits, &query.Fits{}), cmp.Or(x.err, err)
	}
	return x.fits[service]
}

// stillFitting tells the gaps that fit some endpoint which a service has after the change.
func (x *gapIndex) stillFitting(p *pair) map[gapKey]bool {
	g := &graph.Graph{Services: []graph.Service{{Name: p.name, Endpoints: p.served}}, Gaps: x.fitting(p.name).Service()}
	fits, err := query.GapsThatFit(mapdb.FromGraph(g), p.name)
	x.err = cmp.Or(x.err, err)
	still := map[gapKey]bool{}
	for i := 0; err == nil && i < len(p.served); i++ {
		for _, gap := range fits.Endpoint(p.served[i].Method, p.served[i].Path) {
			still[keyOf(gap)] = true
		}
	}
	return still
}

type gapKey struct{ evidence, method, pattern string }

func keyOf(gap graph.Gap) gapKey { return gapKey{gap.Evidence, gap.Method, gap.Pattern} }

func (v *view) gatewaysTo(service string) (gateways []string) {
	for _, s := range v.inbound[service] {
		if s.Forward {
			gateways = append(gateways, s.from)
		}
	}
	slices.Sort(gateways)
	return slices.Compact(gateways)
}

// vagueCallersOf returns those who call a service, or a gateway before it, by a path of which nothing could be read.
func (v *view) vagueCallersOf(service string) (sites []*site) {
	seen := map[string]bool{service: true}
	for stops := []string{service}; len(stops) > 0; stops = stops[1:] {
		gateways := v.gatewaysTo(stops[0])
		for _, s := range sitesAt(v.gaps.vague[stops[0]]) {
			if stops[0] != service {
				s.Through = append(slices.Clip(s.Through), stops[0])
			}
			// A gateway's unread calls are mostly the address of its rule.
			if _, forwards := slices.BinarySearch(gateways, s.from); !forwards && s.from != service {
				sites = append(sites, s)
			}
		}
		for _, gateway := range gateways {
			if !seen[gateway] {
				seen[gateway], stops = true, append(stops, gateway)
			}
		}
	}
	return sites
}

// sitesAt takes gaps for uses. One fits if it spells a word, which /api/v1 is not, and is no open question.
func sitesAt(gaps []graph.Gap) []*site {
	sites := make([]*site, len(gaps))
	for i, gap := range gaps {
		sites[i] = &site{
			Call: graph.Call{Method: gap.Method, Evidence: gap.Evidence, Through: gap.Through, Entries: gap.Entries},
			from: gap.Service, to: gap.Target, via: gap.Via, rung: gap.Rung, unsure: true, gap: keyOf(gap),
			fits: gap.Reason != graph.GapQuestion && slices.ContainsFunc(gap.Pieces(), func(piece string) bool {
				return len(route.Telling(piece)) > 0
			}),
		}
		if gap.Via == "" && gap.Side == graph.SideSubscribes {
			sites[i].via = graph.ViaQueue
		} else if gap.Via == "" {
			sites[i].via = viaOf(gap.Method)
		}
	}
	return sites
}
