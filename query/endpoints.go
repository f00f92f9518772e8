package query

import (
	"cmp"
	"fmt"
	"slices"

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
	// unread lists the callers and gateways whose paths are not all known.
	unread []string
	broken []brokenRow
}

func trafficOf(m mapdb.Map, service string) (*traffic, error) {
	endpoints, endpointsErr := m.Endpoints(service)
	edges, edgesErr := m.Inbound(service)
	if err := cmp.Or(endpointsErr, edgesErr); err != nil {
		return nil, err
	}
	t := &traffic{endpoints: endpoints, callers: make([][]string, len(endpoints))}
	byRoute := map[string][]int{}
	for i, endpoint := range endpoints {
		byRoute[endpoint.Path] = append(byRoute[endpoint.Path], i)
	}
	for _, edge := range edges {
		for _, call := range callsOf(edge) {
			if answerer(edge, call) == service && call.Topic == "" && carriesRequests(edge.Via) {
				t.file(service, edge, call, byRoute[call.Route])
			}
		}
	}
	t.unread = union(t.unread)
	return t, nil
}

func (t *traffic) file(service string, edge graph.Edge, call graph.Call, atRoute []int) {
	mayMean := func(e graph.Endpoint) bool {
		return route.MethodsMatch(e.Method, call.Method) && route.Match(call.Path, e.Path)
	}
	switch {
	case call.Forward || call.Path == "":
		t.unread = append(t.unread, edge.From)
	case call.Route != "":
		for _, i := range atRoute {
			if call.Method == graph.MethodAny || route.MethodsMatch(t.endpoints[i].Method, call.Method) {
				t.callers[i] = append(t.callers[i], edge.From)
			}
		}
	case slices.ContainsFunc(t.endpoints, mayMean):
		t.unread = append(t.unread, edge.From)
	default:
		t.broken = append(t.broken, brokenRow{
			From: edge.From, To: service, Method: call.Method, Path: call.Path, Through: call.Through,
			Evidence: []string{call.Evidence}, Rung: edge.Rung, Confidence: edge.Rung.Confidence(), Envs: edge.Envs,
		})
	}
}

type endpointRow struct {
	Method    string   `json:"method"`
	Path      string   `json:"path"`
	Consumers []string `json:"consumers"`
	Evidence  []string `json:"evidence"`
	Service   string   `json:"service" column:"hidden"`
}

func (r *request) endpoints() error {
	service, err := findService(r.m, r.query.Service.Text)
	if err != nil {
		return err
	}
	t, err := trafficOf(r.m, service.Name)
	if err != nil {
		return err
	}
	var rows []endpointRow
	for i, endpoint := range t.endpoints {
		rows = append(rows, endpointRow{endpoint.Method, endpoint.Path, union(t.callers[i]), endpoint.Evidence, service.Name})
	}
	r.Title, r.Notes = "Endpoints of "+service.Name, coverageNotes(service)
	if len(t.unread) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("More calls may come from %s, by paths that are not known.", some(t.unread)))
	}
	return setRows(r, rows, fmt.Sprintf("No route was read from %s.", service.Name))
}

// eachTraffic visits the services of the whole map that have endpoints.
func eachTraffic(s scope, m mapdb.Map, visit func(*graph.Service, *traffic)) error {
	for i := range s.Services {
		if service := &s.Services[i]; len(service.Endpoints) > 0 {
			t, err := trafficOf(m, service.Name)
			if err != nil {
				return err
			}
			visit(service, t)
		}
	}
	return nil
}

type unusedRow struct {
	Service string `json:"service"`
	Method  string `json:"method"`
	Path    string `json:"path"`
	// Maybe lists those that may call it all the same.
	Maybe    []string `json:"maybe"`
	Evidence []string `json:"evidence"`
	Owners   []string `json:"owners" column:"hidden"`
}

func (r *request) unusedEndpoints() error {
	s, err := r.scope("Unused endpoints")
	if err != nil {
		return err
	}
	var rows []unusedRow
	served, m := 0, mapdb.FromGraph(s.Graph)
	err = eachTraffic(s, m, func(service *graph.Service, t *traffic) {
		if !s.holds(service.Name) {
			return
		}
		served += len(t.endpoints)
		questions, _ := m.Questions(service.Name) // a loaded map has no errors
		for i, endpoint := range t.endpoints {
			if len(t.callers[i]) == 0 {
				maybe := union(t.unread, askers(questions, []string{endpoint.Path}))
				rows = append(rows, unusedRow{service.Name, endpoint.Method, endpoint.Path, maybe, endpoint.Evidence, service.Owners})
			}
		}
	})
	blind, blindErr := blindSpots(r.m, []string{s.service})
	if err := cmp.Or(err, blindErr); err != nil {
		return err
	}
	if len(rows) > 0 {
		r.Notes = append(r.Notes, "Unused means that no other service on the map is seen to call it. Its own pages, and callers outside the estate, may.")
		r.Notes = append(r.Notes, blind...)
	}
	if served == 0 {
		return setRows(r, rows, fmt.Sprintf("No route was read from %s.", s))
	}
	return setRows(r, rows, fmt.Sprintf("Every endpoint of %s has a caller.", s))
}

type brokenRow struct {
	From    string   `json:"from" column:"also=service"`
	To      string   `json:"to"`
	Method  string   `json:"method"`
	Path    string   `json:"path"`
	Through []string `json:"through,omitempty"`
	// Nearest is the route of To that is most like Path.
	Nearest    string     `json:"nearest"`
	Evidence   []string   `json:"evidence"`
	Rung       graph.Rung `json:"resolved_by" column:"hidden,also=rung"`
	Confidence float64    `json:"confidence" column:"hidden"`
	Envs       []string   `json:"envs,omitempty" column:"hidden,emptyIsAll"`
}

func (r *request) brokenCalls() error {
	s, err := r.scope("Broken calls")
	if err != nil {
		return err
	}
	var rows []brokenRow
	err = eachTraffic(s, mapdb.FromGraph(s.Graph), func(_ *graph.Service, t *traffic) {
		for _, row := range t.broken {
			if s.holds(row.From, row.To) && t.speaks(row.Method) {
				row.Nearest = t.nearest(row.Path)
				rows = append(rows, row)
			}
		}
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(rows, func(a, b brokenRow) int { return cmp.Compare(a.From, b.From) })
	r.Notes = append(r.Notes, "Calls to a service from which no route of their kind was read are not judged.")
	return setRows(r, rows, fmt.Sprintf("No call in %s is seen to miss its route.", s))
}

// speaks says whether any endpoint is of the same kind as method: HTTP, RPC or that GraphQL operation.
func (t *traffic) speaks(method string) bool {
	if route.MethodsMatch(method, graph.MethodAny) {
		method = graph.MethodAny
	}
	return slices.ContainsFunc(t.endpoints, func(e graph.Endpoint) bool { return route.MethodsMatch(e.Method, method) })
}

func (t *traffic) nearest(path string) string {
	if near := nearEndpoints(t.endpoints, path); len(near) > 0 {
		return near[0]
	}
	return ""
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
