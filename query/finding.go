package query

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/route"
	"estate/query/internal/fit"
	"estate/query/mapdb"
)

// finding is who has to do with a target directly.
type finding struct {
	// target has the service's own name, if it was asked for by another.
	target Target
	// hops are the lines that use it, and uses the same by service, with the gateways that only forward.
	hops []Hop
	uses uses
	// owners are the services that make the change.
	owners []string
	// unknown is set for an endpoint that is neither served nor called.
	unknown *UnknownError
	// routeless is true if the service has routes that were not read, or none was.
	routeless bool
	// askers have an open question that bears on it.
	askers, notes []string
}

func find(m mapdb.Map, target Target) (*finding, error) {
	f := &finding{target: target, uses: uses{}}
	if target.Infra != "" {
		return f, f.findInfraUsers(m)
	}
	if target.Service == "" && target.Topic != "" {
		return f, f.findSubscribers(m)
	}
	service, err := findService(m, target.Service)
	if err != nil {
		return nil, err
	}
	f.target.Service, f.owners, f.notes = service.Name, []string{service.Name}, coverageNotes(service, graph.SideServes)
	switch {
	case target.Topic != "":
		return f, f.findSubscribers(m)
	case target.Path != "":
		return f, f.findEndpointCallers(m)
	}
	return f, f.findServiceUsers(m)
}

func (f *finding) add(hops ...Hop) {
	for _, hop := range hops {
		f.hops = append(f.hops, hop)
		f.uses.add(hop.use())
	}
}

// addCalls adds the calls that arrive at the service, by their verdicts.
func (f *finding) addCalls(edges []graph.Edge, judge func(graph.Edge, graph.Call) verdict) {
	service := f.target.Service
	for _, edge := range edges {
		for _, call := range callsOf(edge) {
			switch v := judge(edge, call); {
			case v == unrelated || edge.From == service:
			case v == forwards:
				f.uses.add(useOf(edge, call, service, v))
			default:
				hop := hopOf(edge, call, usedBy(call, service))
				hop.Maybe = v == mayCall
				f.add(hop)
			}
		}
	}
}

// addGaps adds the gaps that fit, and names those that an answer to a question would settle.
func (f *finding) addGaps(gaps []graph.Gap, used Point) {
	for _, gap := range gaps {
		if f.add(hopOfGap(gap, used)); gap.Reason == graph.GapQuestion {
			f.askers = append(f.askers, gap.Service)
		}
	}
}

func (f *finding) noteQuestions() {
	if len(f.askers) > 0 {
		f.notes = append(f.notes,
			fmt.Sprintf("An open question may add %s: see `questions of %s`.", some(union(f.askers)), quote(f.target.Service)))
	}
}

func (f *finding) findServiceUsers(m mapdb.Map) error {
	service := f.target.Service
	edges, edgesErr := m.Inbound(service)
	endpoints, endpointsErr := m.Endpoints(service)
	fits, fitsErr := fitsOf(m, service, endpoints, edges, gatewayGaps{})
	if err := cmp.Or(edgesErr, endpointsErr, fitsErr); err != nil {
		return err
	}
	f.addCalls(edges, func(_ graph.Edge, call graph.Call) verdict { return anyCall(call) })
	f.addGaps(fits.Service(), Point{Service: service})
	f.noteQuestions()
	return nil
}

func (f *finding) findEndpointCallers(m mapdb.Map) error {
	t := f.target
	endpoints, err := m.Endpoints(t.Service)
	if err != nil {
		return err
	}
	s := selectEndpoints(endpoints, t.Method, t.Path)
	asked := s.picked
	if len(asked) == 0 {
		asked = []graph.Endpoint{{Method: cmp.Or(s.method, graph.MethodAny), Path: s.path}}
		endpoints = slices.Concat(endpoints, asked)
	}
	edges, edgesErr := m.Inbound(t.Service, s.routes()...)
	fits, fitsErr := fitsOf(m, t.Service, endpoints, edges, gatewayGaps{})
	if err := cmp.Or(edgesErr, fitsErr); err != nil {
		return err
	}
	f.addEndpointCallers(s, asked, edges, fits)
	switch called := f.uses.has(calls); {
	case len(s.picked) == 0 && !called:
		f.unknown, f.routeless = s.unknown(t.Service, endpointName(t.Method, t.Path)), len(s.all) == 0 || len(fits.serving) > 0
	case len(s.picked) == 0:
		f.notes = append(f.notes, fmt.Sprintf("%s is called at %s, but is not seen to serve it.", t.Service, t.Path))
	case s.anyRoute(func(r string) bool { return route.Key(r) != route.Key(s.path) }):
		f.notes = append(f.notes, fmt.Sprintf("%s was taken as %s.", t.Path, some(s.routes())))
	}
	f.noteQuestions()
	return nil
}

func (f *finding) addEndpointCallers(s selection, asked []graph.Endpoint, edges []graph.Edge, fits *Fits) {
	t := f.target
	f.addCalls(edges, func(edge graph.Edge, call graph.Call) verdict {
		return when(s.judge(call), answerer(edge, call) == t.Service)
	})
	for _, e := range asked {
		gaps := slices.DeleteFunc(fits.Endpoint(e.Method, e.Path), func(gap graph.Gap) bool { return gap.Method != "" && !s.allows(gap.Method) })
		f.addGaps(gaps, pointOfEndpoint(t.Service, e))
	}
}

func (f *finding) findSubscribers(m mapdb.Map) error {
	g, err := m.Graph()
	if err != nil {
		return err
	}
	t := f.target
	f.add(subscribers(g, t.Topic, t.Service)...)
	if t.Service == "" {
		for _, publisher := range topicUses(g, t.Topic, graph.Publishes) {
			f.owners = append(f.owners, publisher.from)
		}
	}
	asked := fit.Of(nil, []graph.Topic{{Name: t.Topic, Role: graph.Publishes}})
	for _, gap := range mapdb.GapsOf(g) {
		if len(asked.Topics(gap)) > 0 && gap.Service != t.Service {
			f.add(hopOfGap(gap, Point{Service: cmp.Or(t.Service, t.Topic), Kind: Publication, Name: t.Topic}))
		}
	}
	if t.Service != "" {
		return nil
	}
	f.notes = []string{fmt.Sprintf("It is published by %s.", cmp.Or(some(f.owners), "no service on the map"))}
	return checkTopic(g, t.Topic)
}

func (f *finding) findInfraUsers(m mapdb.Map) error {
	g, err := m.Graph()
	if err != nil {
		return err
	}
	instances, err := findInfra(g, f.target.Infra)
	if err != nil {
		return err
	}
	var names []string
	for _, infra := range instances {
		names = append(names, infra.Name)
		for _, u := range usesOf(infra) {
			f.add(Hop{User: u.Service, Used: Point{Service: infra.Name}, Via: viaOf(infra), Evidence: u.Evidence, Envs: infra.Envs})
		}
	}
	if len(names) > 1 {
		f.notes = []string{fmt.Sprintf("%s was taken as %s.", f.target.Infra, some(names))}
	} else {
		f.target.Infra = names[0]
	}
	return nil
}
