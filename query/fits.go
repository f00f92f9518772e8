package query

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
	"estate/query/internal/fit"
	"estate/query/mapdb"
)

// Fits holds the gaps of other services that may be uses of one service.
type Fits struct {
	service string
	offer   *fit.Offer
	// all are the gaps. The other fields hold indexes of them.
	all []graph.Gap
	// open are those that any endpoint may answer.
	open       []int
	byEndpoint map[[2]string][]int
	byTopic    map[string][]int
	// serving are the service's own gaps in what it serves.
	serving []graph.Gap
}

// GapsThatFit works out, once, which gaps fit each endpoint and topic of a service.
func GapsThatFit(m mapdb.Map, service string) (*Fits, error) {
	endpoints, endpointsErr := m.Endpoints(service)
	edges, edgesErr := m.Inbound(service, noRoute)
	if err := cmp.Or(endpointsErr, edgesErr); err != nil {
		return nil, err
	}
	return fitsOf(m, service, endpoints, edges, gatewayGaps{})
}

// fitsOf needs, of the inbound edges, those that forward.
func fitsOf(m mapdb.Map, service string, endpoints []graph.Endpoint, inbound []graph.Edge, gateways gatewayGaps) (*Fits, error) {
	filed, err := m.Gaps(service)
	if err != nil {
		return nil, err
	}
	var topics []graph.Topic
	if slices.ContainsFunc(filed, func(gap graph.Gap) bool { return gap.Side == graph.SideSubscribes }) {
		own, err := m.Service(service)
		if err != nil {
			return nil, err
		}
		topics = own.Topics
	}
	behind, err := gateways.before(m, inbound)
	f := &Fits{service: service, offer: fit.Of(endpoints, topics), byEndpoint: map[[2]string][]int{}, byTopic: map[string][]int{}}
	for _, gap := range slices.Concat(filed, behind) {
		at := len(f.all)
		switch {
		case gap.Side == graph.SideServes:
			f.serving = append(f.serving, gap)
			continue
		case gap.Service == service:
			continue
		case gap.Side == graph.SideCalls && fit.IsOpen(gap):
			f.open = append(f.open, at)
		}
		f.all = append(f.all, gap)
		for _, i := range f.offer.Endpoints(gap) {
			key := [2]string{endpoints[i].Method, endpoints[i].Path}
			f.byEndpoint[key] = append(f.byEndpoint[key], at)
		}
		for _, i := range f.offer.Topics(gap) {
			f.byTopic[topics[i].Name] = append(f.byTopic[topics[i].Name], at)
		}
	}
	return f, err
}

// noRoute lets the map leave out every edge whose calls were all answered.
const noRoute = ""

// gatewayGaps keeps, for each gateway, the requests to it or to one before it that may pass any rule, since their paths start unknown.
type gatewayGaps map[string][]graph.Gap

// before returns those of the gateways that forward over some edges.
func (known gatewayGaps) before(m mapdb.Map, inbound []graph.Edge) ([]graph.Gap, error) {
	var found []graph.Gap
	for _, edge := range inbound {
		if slices.ContainsFunc(edge.Calls, func(call graph.Call) bool { return call.Forward }) {
			gaps, err := known.at(m, edge.From)
			if err != nil {
				return nil, err
			}
			found = append(found, gaps...)
		}
	}
	return found, nil
}

func (known gatewayGaps) at(m mapdb.Map, gateway string) ([]graph.Gap, error) {
	if gaps, isKnown := known[gateway]; isKnown {
		return gaps, nil
	}
	known[gateway] = nil // gateways may forward to each other
	own, ownErr := m.Gaps(gateway)
	inbound, inboundErr := m.Inbound(gateway, noRoute)
	gaps, err := known.before(m, inbound)
	for _, gap := range own {
		if gap.Side == graph.SideCalls && gap.Target == gateway && (fit.IsOpen(gap) || fit.StartsUnknown(gap)) {
			gaps = append(gaps, gap)
		}
	}
	for i := range gaps {
		gaps[i].Through = append(without(gaps[i].Through, []string{gateway}), gateway)
	}
	slices.SortStableFunc(gaps, func(a, b graph.Gap) int { return cmp.Compare(identity(a), identity(b)) })
	known[gateway] = slices.CompactFunc(gaps, func(a, b graph.Gap) bool { return identity(a) == identity(b) })
	return known[gateway], cmp.Or(ownErr, inboundErr, err)
}

func identity(gap graph.Gap) string {
	return gap.Service + " " + gap.Evidence + " " + gap.Method + " " + gap.Pattern
}

// Endpoint returns the gaps that may be calls to an endpoint, which is named as the map lists it.
func (f *Fits) Endpoint(method, path string) []graph.Gap {
	gaps := f.pick(f.byEndpoint[[2]string{method, path}])
	for _, at := range f.open {
		if fit.Allows(f.all[at], method) {
			gaps = append(gaps, f.all[at])
		}
	}
	return gaps
}

// Topic returns the gaps that may be subscriptions to a topic that the service publishes.
func (f *Fits) Topic(name string) []graph.Gap { return f.pick(f.byTopic[name]) }

// Service returns the gaps that may be any use of the service.
func (f *Fits) Service() []graph.Gap { return f.all }

func (f *Fits) pick(indexes []int) (gaps []graph.Gap) {
	for _, at := range indexes {
		gaps = append(gaps, f.all[at])
	}
	return gaps
}
