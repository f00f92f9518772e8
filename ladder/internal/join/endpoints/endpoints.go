// Package endpoints lists what each service answers, and finds the endpoint that a request reaches.
package endpoints

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"estate/ladder/graph"
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// Endpoint is an endpoint of the map, with what matching needs.
type Endpoint struct {
	graph.Endpoint
	Service *directory.Service
	// Handlers are the names of its functions and operations.
	Handlers []string
	Strength route.Strength
}

// Index holds the endpoints of all services.
type Index struct {
	chart    *chart.Chart
	services []served
	// distinctive holds the routes that could identify their service. It is made on first use.
	distinctive func() *route.Table[*Endpoint]
}

type served struct {
	// routes are the HTTP endpoints, and others the RPCs and GraphQL fields.
	routes, others []*Endpoint
	table          route.Table[*Endpoint]
	// contracts are the contract files that the service provides.
	contracts []string
	// implemented has the base paths under which its code implements a contract, by the contract's file.
	implemented map[string][]string
	// types is nil until a contract adds to those of the code.
	types *shape.Table
}

// New gathers the HTTP routes from code, deeds and the contracts that are served.
func New(d *directory.Directory, resolvers []*settings.Resolver, c *chart.Chart) *Index {
	x := &Index{chart: c, services: make([]served, len(d.Services))}
	x.forgetDistinctive()
	d.Each(func(s *directory.Service) { x.addCode(s, resolvers[s.ID]) })
	x.addContracts(d)
	for _, s := range d.Services {
		for _, stated := range s.Unit.Deed.Endpoints {
			if path := route.Normalize(stated.Path); x.Exactly(s, stated.Method, path) == nil {
				x.addRoute(s, stated.Method, path, "", s.Cite(trace.Place{File: s.Unit.DeedFile, Line: stated.Line}))
			}
		}
	}
	x.forgetDistinctive()
	return x
}

func (x *Index) addCode(s *directory.Service, r *settings.Resolver) {
	bases := basePaths(r)
	for _, part := range s.Parts {
		for _, found := range part.Unit.Findings.Routes {
			at := part.Cite(found.At)
			for text := range r.Texts(found.Path) {
				for _, base := range bases {
					for _, path := range route.Variants(route.Normalize(under(cmp.Or(base, found.Stated.Base), withoutUnsetPrefix(text)))) {
						x.addRoute(s, found.Method, path, found.Handler, at)
						x.addShapes(s, part, found)
						x.addDeprecation(s, part, found.Deprecated)
						x.addSpellings(s, base, found.Also)
						x.noteImplemented(s, found.Stated, path)
					}
				}
			}
		}
	}
}

// addDeprecation marks the route that was added last.
func (x *Index) addDeprecation(s *directory.Service, part directory.Part, mark trace.Deprecation) {
	if routes := x.Routes(s); mark.At.File != "" {
		routes[len(routes)-1].Deprecated = graph.Deprecation{Sunset: mark.Sunset, Evidence: part.Cite(mark.At)}
	}
}

// addSpellings lets further templates reach the route that was added last.
func (x *Index) addSpellings(s *directory.Service, base string, templates []string) {
	own := &x.services[s.ID]
	e := own.routes[len(own.routes)-1]
	for _, template := range templates {
		suffix, isSuffix := strings.CutPrefix(template, "{path}")
		if !isSuffix {
			own.table.Add(route.Normalize(under(base, template)), e)
		} else if !strings.HasSuffix(e.Path, "}") && e.Path != "/" {
			own.table.Add(e.Path+suffix, e)
		}
	}
}

func under(base, path string) string {
	if base == "" {
		return path
	}
	return base + "/" + path
}

// basePaths returns what a framework puts before every route, in any environment.
func basePaths(r *settings.Resolver) []string {
	bases := []string{""}
	for _, setting := range r.WithRole(signal.BasePath) {
		var longer []string
		for _, value := range r.Resolve(setting.Text()) {
			for _, base := range bases {
				longer = append(longer, strings.TrimSuffix(base+"/"+strings.Trim(withoutUnsetPrefix(value.Text), "/*"), "/"))
			}
		}
		bases = chart.Sorted(longer)
	}
	return bases
}

// withoutUnsetPrefix drops a variable with no value from the start of a route: an unset prefix is empty.
func withoutUnsetPrefix(path string) string {
	for strings.HasPrefix(strings.TrimLeft(path, "/"), "${") && strings.Contains(path, "}") {
		_, path, _ = strings.Cut(path, "}")
	}
	return path
}

func (x *Index) addRoute(s *directory.Service, method, path, handler, at string) {
	e := x.endpoint(s, cmp.Or(strings.ToUpper(method), graph.MethodAny), path, at)
	if handler != "" {
		e.Handlers = []string{handler}
	}
	own := &x.services[s.ID]
	own.routes = append(own.routes, e)
	own.table.Add(path, e)
	e.Strength = route.StrengthOf(path)
}

func (x *Index) endpoint(s *directory.Service, method, path, at string) *Endpoint {
	outcome := chart.Outcome{Service: s, At: at, Kind: chart.OutcomeEndpoint}
	if x.chart.Watches(at) {
		outcome.Finding, outcome.Why = "serves "+method+" "+path, "of "+s.Name
	}
	x.chart.Record(outcome)
	return &Endpoint{Endpoint: graph.Endpoint{Method: method, Path: path, Evidence: []string{at}}, Service: s}
}

// AddOperation lists an RPC or a GraphQL field.
func (x *Index) AddOperation(s *directory.Service, method, path, at string) *Endpoint {
	e := x.endpoint(s, method, path, at)
	x.services[s.ID].others = append(x.services[s.ID].others, e)
	return e
}

// AddHTTP lists a route that a contract other than OpenAPI gives a service.
func (x *Index) AddHTTP(s *directory.Service, stated signal.Route, handler, at string) {
	x.addRoute(s, stated.Method, route.Normalize(stated.Path), handler, at)
	x.forgetDistinctive()
}

// AddContract records that a service provides a contract file.
func (x *Index) AddContract(s *directory.Service, file string) {
	x.services[s.ID].contracts = append(x.services[s.ID].contracts, file)
}

// Routes returns the HTTP endpoints of a service.
func (x *Index) Routes(s *directory.Service) []*Endpoint { return x.services[s.ID].routes }

// Reached returns the endpoints of s that a path reaches under any method, the most specific first.
func (x *Index) Reached(s *directory.Service, path string) []*Endpoint {
	return x.services[s.ID].table.Lookup(path)
}

// Find returns the most specific endpoint of s that a request reaches, or nil.
func (x *Index) Find(s *directory.Service, method, path string) *Endpoint {
	for _, e := range x.Reached(s, path) {
		if route.MethodsMatch(e.Method, method) {
			return e
		}
	}
	return nil
}

// Exactly returns the endpoint of s that has the same template as path, or nil.
func (x *Index) Exactly(s *directory.Service, method, path string) *Endpoint {
	for _, e := range x.Reached(s, path) {
		if route.MethodsMatch(e.Method, method) && route.Key(e.Path) == route.Key(path) {
			return e
		}
	}
	return nil
}

// forgetDistinctive has the table of distinctive routes made anew when it is next needed.
func (x *Index) forgetDistinctive() {
	x.distinctive = sync.OnceValue(func() *route.Table[*Endpoint] {
		table := &route.Table[*Endpoint]{}
		for i := range x.services {
			for _, e := range x.services[i].routes {
				if e.Strength > route.Anonymous {
					table.Add(e.Path, e)
				}
			}
		}
		return table
	})
}

// Anywhere returns, for each service, the most specific endpoint that a request reaches.
// Routes that could be anyone's, like /health or a bare catch-all, are not among them.
func (x *Index) Anywhere(method, path string) []*Endpoint {
	seen := map[*directory.Service]bool{}
	return slices.DeleteFunc(x.distinctive().Lookup(path), func(e *Endpoint) bool {
		unwanted := seen[e.Service] || !route.MethodsMatch(e.Method, method)
		seen[e.Service] = seen[e.Service] || !unwanted
		return unwanted
	})
}

// Drawn returns a service's endpoints and contracts as the map lists them.
func (x *Index) Drawn(s *directory.Service) (drawn []graph.Endpoint, contracts []string) {
	own := &x.services[s.ID]
	all, types := slices.Concat(own.routes, own.others), sync.OnceValue(func() graph.Types { return x.Types(s) })
	slices.SortStableFunc(all, func(a, b *Endpoint) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method)) })
	drawn = make([]graph.Endpoint, 0, len(all))
	for _, e := range all {
		if last := len(drawn) - 1; last >= 0 && drawn[last].Path == e.Path && drawn[last].Method == e.Method {
			drawn[last].Evidence = append(drawn[last].Evidence, e.Evidence...)
			widen(types, &drawn[last], &e.Endpoint)
		} else {
			drawn = append(drawn, e.Endpoint)
		}
	}
	for i := range drawn {
		drawn[i].Evidence = chart.SortEvidence(drawn[i].Evidence)
	}
	return drawn, chart.Sorted(append([]string{}, own.contracts...))
}
