package query

import (
	"cmp"
	"fmt"

	"estate/ladder/graph"
	"estate/ladder/route"
	"estate/query/internal/suggest"
	"estate/query/mapdb"
)

// traffic is what arrives at one service, filed by the endpoint that answers.
type traffic struct {
	endpoints []graph.Endpoint
	// callers has an entry for each endpoint.
	callers [][]string
	// gateways pass on the calls of others, which may come from outside the estate.
	gateways []forwarder
	fits     *Fits
	// unanswered are the calls with a path that no endpoint answers.
	unanswered []brokenRow
}

type forwarder struct{ service, path string }

// eachTraffic visits the services with endpoints that are wanted.
func eachTraffic(g *graph.Graph, wanted func(service string) bool, visit func(*graph.Service, *traffic)) error {
	m, gateways := mapdb.FromGraph(g), gatewayGaps{}
	for i := range g.Services {
		if service := &g.Services[i]; len(service.Endpoints) > 0 && wanted(service.Name) {
			t, err := trafficOf(m, service.Name, gateways)
			if err != nil {
				return err
			}
			visit(service, t)
		}
	}
	return nil
}

func trafficOf(m mapdb.Map, service string, gateways gatewayGaps) (*traffic, error) {
	endpoints, endpointsErr := m.Endpoints(service)
	edges, edgesErr := m.Inbound(service)
	fits, fitsErr := fitsOf(m, service, endpoints, edges, gateways)
	if err := cmp.Or(endpointsErr, edgesErr, fitsErr); err != nil {
		return nil, err
	}
	t := &traffic{endpoints: endpoints, callers: make([][]string, len(endpoints)), fits: fits}
	byRoute := map[string][]int{}
	for i, endpoint := range endpoints {
		byRoute[endpoint.Path] = append(byRoute[endpoint.Path], i)
	}
	for _, edge := range edges {
		for _, call := range edge.Calls {
			if answerer(edge, call) == service && call.Topic == "" && edge.Via.CarriesRequests() {
				t.file(service, edge, call, byRoute[call.Route])
			}
		}
	}
	return t, nil
}

func (t *traffic) file(service string, edge graph.Edge, call graph.Call, atRoute []int) {
	switch {
	case call.Forward:
		t.gateways = append(t.gateways, forwarder{edge.From, call.Path})
	case call.Route != "":
		for _, i := range atRoute {
			if call.Method == graph.MethodAny || route.MethodsMatch(t.endpoints[i].Method, call.Method) {
				t.callers[i] = append(t.callers[i], edge.From)
			}
		}
	case call.Path != "":
		rung := cmp.Or(call.Rung, edge.Rung)
		t.unanswered = append(t.unanswered, brokenRow{
			From: edge.From, To: service, Method: call.Method, Path: call.Path, Through: call.Through,
			Evidence: []string{call.Evidence}, Rung: rung, Confidence: rung.Confidence(), Envs: edge.Envs,
		})
	}
}

// maybe returns, for each endpoint, the services with a gap that fits it, and the gateways that forward to it.
func (t *traffic) maybe() [][]string {
	var forwarded route.Table[string]
	for _, gateway := range t.gateways {
		forwarded.Add(cmp.Or(gateway.path, "/{rest...}"), gateway.service)
	}
	// The gaps with no path are the same for all endpoints of one method.
	open, all := map[string][]string{}, make([][]string, len(t.endpoints))
	for i, e := range t.endpoints {
		if open[e.Method] == nil {
			open[e.Method] = servicesOf(t.fits.Endpoint(e.Method, ""))
		}
		fitting := servicesOf(t.fits.pick(t.fits.byEndpoint[[2]string{e.Method, e.Path}]))
		all[i] = without(union(open[e.Method], fitting, forwarded.Lookup(e.Path)), t.callers[i])
	}
	return all
}

func servicesOf(gaps []graph.Gap) []string {
	names := make([]string, len(gaps))
	for i := range gaps {
		names[i] = gaps[i].Service
	}
	return union(names)
}

type endpointRow struct {
	Method    string   `json:"method"`
	Path      string   `json:"path"`
	Consumers []string `json:"consumers"`
	Evidence  []string `json:"evidence"`
	Maybe     []string `json:"maybe,omitempty" column:"hidden"`
	Service   string   `json:"service" column:"hidden"`
}

func (r *request) endpoints() error {
	service, err := findService(r.m, r.query.Service.Text)
	if err != nil {
		return err
	}
	t, err := trafficOf(r.m, service.Name, gatewayGaps{})
	if err != nil {
		return err
	}
	var rows []endpointRow
	maybe := t.maybe()
	for i, endpoint := range t.endpoints {
		rows = append(rows, endpointRow{endpoint.Method, endpoint.Path, union(t.callers[i]), endpoint.Evidence, maybe[i], service.Name})
	}
	r.Title, r.Notes = "Endpoints of "+service.Name, coverageNotes(service, graph.SideServes)
	if unsure := union(maybe...); len(unsure) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("More calls may come from %s, by paths that are not known.", some(unsure)))
	}
	return setRows(r, rows, fmt.Sprintf("No route was read from %s.", service.Name))
}

// nearEndpoints names a few endpoints that a path may have meant: those under other methods, else those spelt alike.
func nearEndpoints(endpoints []graph.Endpoint, path string) []string {
	var paths, near []string
	for _, endpoint := range endpoints {
		paths = append(paths, endpoint.Path)
	}
	nearPaths := suggest.Nearest(path, paths)
	if best := route.Best(paths, path); best >= 0 {
		nearPaths = []string{paths[best]}
	}
	for _, path := range nearPaths {
		for _, endpoint := range endpoints {
			if endpoint.Path == path {
				near = append(near, endpointName(endpoint.Method, endpoint.Path))
			}
		}
	}
	return near[:min(len(near), 4)]
}
