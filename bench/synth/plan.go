// Package synth generates polyglot estates of any size whose true map is known.
// The same Spec gives the same bytes.
package synth

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Spec says which estate to make.
type Spec struct {
	Seed     uint64
	Services int
	// Monorepo puts all the services in one repo. Otherwise each has its own.
	Monorepo bool
	// Bare leaves out the files that say nothing about the map, which are most.
	Bare bool
}

// Estate is a plan, and the truth about the map.
type Estate struct {
	Spec Spec `json:"spec"`
	// Services ends with the libraries.
	Services []Service `json:"services"`
}

// Service is one service of the plan.
type Service struct {
	Name string `json:"name"`
	// Path is its folder in the workspace.
	Path   string  `json:"path"`
	Routes []Route `json:"routes"`
	Calls  []Call  `json:"calls"`
	// Wraps is set for a client library: it has a function for each route of that service, and no routes or calls of its own.
	Wraps *Service `json:"-"`

	stack *stack
}

// Route is an endpoint. A parameter in its path is always {id}.
type Route struct {
	Method string `json:"method"`
	Path   string `json:"path"`
}

// Call is a use of another service's route.
type Call struct {
	To string `json:"to"`
	Route
	// Configured says that the address is in a variable, and not in the code.
	Configured bool `json:"configured"`
	// Library names the one that makes the request, if any, and Export is the number of its function.
	Library string `json:"library,omitempty"`
	Export  int    `json:"export,omitempty"`
	// From is the caller's route that leads to the call by way of Depth functions, the last of which reads Field of the response.
	// They are zero in a stack that has no chains.
	From  Route  `json:"from,omitzero"`
	Depth int    `json:"depth,omitempty"`
	Field string `json:"field,omitempty"`
}

const (
	domainWords = "account address audit basket billing booking campaign catalog claim contract coupon credit customer delivery " +
		"device document fleet fraud identity invoice ledger loyalty media member offer order parcel partner payment payout " +
		"policy price product quote rating refund review route schedule search shipment stock supplier tax ticket voucher wallet warehouse"
	roleWords = "api service engine hub manager store tracker worker planner registry"
	verbWords = "apply build check collect compute convert describe filter format group merge normalise rank resolve round summarise validate"
)

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// Plan draws an estate without writing it.
func Plan(spec Spec) *Estate {
	random := rand.New(rand.NewPCG(spec.Seed, 0))
	domains, roles := strings.Fields(domainWords), strings.Fields(roleWords)
	estate, taken := &Estate{Spec: spec}, map[string]bool{}
	for len(estate.Services) < spec.Services {
		name := pick(random, domains) + "-" + pick(random, roles)
		for taken[name] {
			name = pick(random, domains) + "-" + name
		}
		taken[name] = true
		service := Service{Name: name, Path: name, Routes: planRoutes(random, name, domains), stack: pick(random, stacks)}
		if spec.Monorepo {
			service.Path = monorepoName + "/services/" + name
		}
		estate.Services = append(estate.Services, service)
	}
	// A few services have most of the callers.
	popular := rand.NewZipf(random, 1.2, 3, uint64(max(spec.Services-1, 0)))
	for i := range estate.Services {
		for range random.IntN(7) {
			estate.Services[i].planCalls(random, &estate.Services[popular.Uint64()])
		}
	}
	for i := range estate.Services {
		estate.Services[i].planChains(random)
	}
	if !spec.Monorepo {
		estate.planLibraries()
	}
	return estate
}

// Fields are those of every response.
var Fields = []string{"id", "status", "total"}

func (s *Service) planChains(random *rand.Rand) {
	const deepest = 8
	if s.stack.chains == nil {
		return
	}
	for i := range s.Calls {
		call := &s.Calls[i]
		call.From, call.Depth, call.Field = pick(random, s.Routes), 1+random.IntN(deepest), pick(random, Fields)
	}
}

// planLibraries has the most called services, which come first, called through a library in each stack that can have one.
func (e *Estate) planLibraries() {
	const servicesForEach = 50
	services, made := e.Services, map[string]bool{}
	wrapped := services[:min(len(services), 1+len(services)/servicesForEach)]
	for _, s := range services {
		for i := range s.Calls {
			call := &s.Calls[i]
			at := slices.IndexFunc(wrapped, func(to Service) bool { return to.Name == call.To })
			if at < 0 || s.stack.library == nil {
				continue
			}
			call.Library, call.Export = call.To+s.stack.library.suffix, slices.Index(wrapped[at].Routes, call.Route)
			if !made[call.Library] {
				made[call.Library] = true
				e.Services = append(e.Services, Service{Name: call.Library, Path: call.Library, Wraps: &wrapped[at], stack: s.stack})
			}
		}
	}
}

// planRoutes draws from few prefixes and nouns, so that many services share a path.
func planRoutes(random *rand.Rand, name string, domains []string) (routes []Route) {
	prefix := pick(random, []string{"/api/v1", "/api/v1", "/api/v2", "/v1", "/internal"})
	noun, _, _ := strings.Cut(name, "-")
	for range 1 + random.IntN(4) {
		base := prefix + "/" + noun + "s"
		if route := (Route{"GET", base + "/{id}"}); !slices.Contains(routes, route) {
			routes = append(routes, route, Route{"POST", base})
			further := []Route{{"GET", base}, {"DELETE", base + "/{id}"}, {"POST", fmt.Sprintf("%s/{id}/%ss", base, pick(random, domains))}}
			routes = append(routes, further[:random.IntN(len(further)+1)]...)
		}
		noun = pick(random, domains)
	}
	return routes
}

func (s *Service) planCalls(random *rand.Rand, to *Service) {
	if to == s || slices.ContainsFunc(s.Calls, func(c Call) bool { return c.To == to.Name }) {
		return
	}
	configured := random.IntN(4) > 0
	for _, at := range random.Perm(len(to.Routes))[:1+random.IntN(2)] {
		s.Calls = append(s.Calls, Call{To: to.Name, Route: to.Routes[at], Configured: configured})
	}
}

// Callers lists, in order, the services that call a route or, given a field, that read it of the response.
func (e *Estate) Callers(service string, route Route, field string) (callers []string) {
	for _, s := range e.Services {
		if slices.ContainsFunc(s.Calls, func(c Call) bool { return c.To == service && c.Route == route && (field == "" || c.Field == field) }) {
			callers = append(callers, s.Name)
		}
	}
	slices.Sort(callers)
	return callers
}
