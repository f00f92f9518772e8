// Package sdk connects a service to those whose client packages it depends on.
package sdk

import (
	"slices"
	"strings"
	"sync"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/join/web"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
)

// packaging is the words of a package's name that say how it is built, not whose client it is.
const packaging = survey.ClientMarks + "core generated gen lib rest http grpc async java kotlin android jvm js ts typescript javascript " +
	"node python py go golang swift ios dotnet net csharp ruby php rust rs dart axios fetch git v1 v2 v3 "

// Clients matches client packages to services.
type Clients struct {
	directory *directory.Directory
	endpoints *endpoints.Index
	chart     *chart.Chart
	// handlers finds a service's endpoints by the folded names of their functions and operations.
	handlers map[*directory.Service]map[string][]*endpoints.Endpoint
	parsed   map[string]*client
	web      *web.Web
	// byOperation is the same for all services, when first needed.
	byOperation func() map[string][]*endpoints.Endpoint
}

// New returns a matcher for the estate.
func New(d *directory.Directory, x *endpoints.Index, w *web.Web, c *chart.Chart) *Clients {
	clients := &Clients{directory: d, endpoints: x, web: w, chart: c, parsed: map[string]*client{}}
	clients.handlers, clients.byOperation = map[*directory.Service]map[string][]*endpoints.Endpoint{}, sync.OnceValue(clients.fileOperations)
	return clients
}

// client is what the name of a client package says.
type client struct {
	// names are those that its service may have, the most likely first.
	names     []string
	publisher string
	// unmarked says that no word of the name makes it a client's.
	unmarked bool
}

// parse returns nil for a package that is not named as a client, or that a well-known vendor publishes.
func (c *Clients) parse(name string) *client {
	found, ok := c.parsed[name]
	if ok {
		return found
	}
	artifact := words.Last(strings.TrimSuffix(name, ".git"), ":/")
	scope := strings.TrimSuffix(strings.TrimSuffix(name, ".git"), artifact)
	if scope == "" && strings.Count(artifact, ".") > 1 {
		scope, artifact, _ = strings.Cut(artifact, ".")
	}
	publisher := directory.Publisher(strings.TrimPrefix(scope, "https://"))
	list := words.Split(artifact)
	isMarked := survey.ClientMarks.HasAny(list) || survey.ClientMarks.Has(words.Last(strings.TrimRight(scope, ":/"), "./"))
	if !isMarked && scope == "" && len(list) > 1 && c.directory.IsCompany(list[0]) {
		// A package that is named for the company and one of its services, and is not here, is that service's client.
		found = &client{publisher: list[0], names: []string{strings.Join(list[1:], "-")}, unmarked: true}
	} else if isMarked && !address.Vendors.Has(publisher) && !address.Vendors.HasAny(list) && address.KindNamed(artifact) == "" {
		found = &client{publisher: publisher, names: []string{strings.Join(packaging.Without(list), "-")}}
		if words.IsGeneric(found.names[0]) {
			// The scope is all that is left, as in @acme/sdk or example.com/acme/orders/client.
			inner := packaging.Without(words.Split(words.Last(strings.TrimRight(scope, ":/"), "./@")))
			found.names = []string{strings.Join(inner, "-"), publisher}
		}
	}
	c.parsed[name] = found
	return found
}

// Connect adds the edges that one service's dependencies stand for, after its calls.
func (c *Clients) Connect(s *directory.Service) {
	for _, library := range s.Libraries {
		c.chart.Link(chart.Link{
			From: s, To: library.Service, Via: graph.ViaUnknown, Rung: graph.ByDependency, Call: graph.Call{Evidence: library.At}, Bare: true,
		})
	}
	for _, part := range s.Parts {
		c.connectGenerated(s, part)
		for _, dependency := range part.Unit.Dependencies {
			if named := c.parse(dependency.Name); named != nil {
				c.connect(s, part, dependency, named)
			}
		}
	}
}

func (c *Clients) connect(s *directory.Service, part directory.Part, dependency survey.Dependency, named *client) {
	signal := chart.Signal{From: s, Kind: "dependency", Value: dependency.Name, Via: graph.ViaREST, At: part.Cite(dependency.At)}
	match := c.match(s, named)
	if len(match.Services) == 0 || c.chart.IsExternal(s, dependency.Name) {
		return
	}
	if named.unmarked && (!match.Exact || c.directory.Holds(dependency)) {
		return
	}
	if !match.Exact && !c.directory.IsCompany(named.publisher) {
		match.Services = slices.DeleteFunc(match.Services, func(to *directory.Service) bool {
			return len(c.calls(part, named, to)) == 0 && !c.chart.Connected(s, to)
		})
	}
	if to, _ := c.chart.Choose(signal, match.Services); to != nil {
		c.link(s, part, dependency, named, to)
	}
}

func (c *Clients) link(s *directory.Service, part directory.Part, dependency survey.Dependency, named *client, to *directory.Service) {
	for _, call := range c.calls(part, named, to) {
		c.chart.Link(chart.Link{From: s, To: to, Via: graph.ViaREST, Rung: graph.ByDependency, Call: call})
	}
	if !slices.Contains(c.chart.Vias(s, to), graph.ViaGRPC) && !strings.Contains(dependency.Name, "grpc") && len(c.endpoints.Routes(to)) > 0 {
		c.addUnmatched(s, part, named, to)
	}
	if named.unmarked && !c.chart.Connected(s, to) {
		call := graph.Call{Method: graph.MethodAny, Evidence: part.Cite(dependency.At)}
		c.chart.Link(chart.Link{From: s, To: to, Via: graph.ViaREST, Rung: graph.ByDependency, Call: call})
	}
	via := graph.ViaREST
	if vias := c.chart.Vias(s, to); len(vias) > 0 && vias[0] != graph.ViaQueue {
		via = vias[0]
	} else if strings.Contains(dependency.Name, "grpc") {
		via = graph.ViaGRPC
	}
	c.chart.Link(chart.Link{From: s, To: to, Via: via, Rung: graph.ByDependency,
		Call: graph.Call{Method: graph.MethodAny, Evidence: part.Cite(dependency.At)}, Bare: true})
}

// match finds the services that a client could be for. Apps and libraries have no clients.
func (c *Clients) match(s *directory.Service, named *client) directory.Match {
	for _, name := range named.names {
		if words.IsGeneric(name) {
			continue
		}
		match := c.directory.Named(s, name)
		if slices.Contains(match.Services, s) && match.Exact {
			break
		}
		match.Services = slices.DeleteFunc(slices.Clone(match.Services), func(to *directory.Service) bool {
			return to == s || to.Ship == graph.ShipClient || to.Ship == graph.ShipLibrary
		})
		if len(match.Services) > 0 {
			return match
		}
	}
	return directory.Match{}
}

// maxNamesakes is how many endpoints may share a handler's name before it names none.
const maxNamesakes = 3

// calls returns the calls on a client's methods that are named after operations of its service.
func (c *Clients) calls(part directory.Part, named *client, to *directory.Service) []graph.Call {
	var calls []graph.Call
	for _, call := range part.Unit.Findings.SDKCalls {
		if !slices.ContainsFunc(call.Modules, named.holds) {
			continue
		}
		if namesakes := c.handlersOf(to)[operationKey(call.Method)]; len(namesakes) <= maxNamesakes {
			for _, e := range namesakes {
				calls = append(calls, graph.Call{Method: e.Method, Path: e.Path, Route: e.Path, Evidence: part.Cite(call.At)})
			}
		}
	}
	return calls
}

// holds says whether an imported module could be part of the client.
func (c *client) holds(module string) bool {
	return slices.ContainsFunc(c.names, func(name string) bool { return name != "" && strings.Contains(words.Fold(module), words.Fold(name)) })
}

func (c *Clients) handlersOf(s *directory.Service) map[string][]*endpoints.Endpoint {
	if c.handlers[s] == nil {
		c.handlers[s] = map[string][]*endpoints.Endpoint{}
		for _, e := range c.endpoints.Routes(s) {
			for _, handler := range e.Handlers {
				// A name of one word, like get or list, is that of too many other methods.
				if key := operationKey(handler); len(words.Split(words.Last(handler, "."))) > 1 && !slices.Contains(c.handlers[s][key], e) {
					c.handlers[s][key] = append(c.handlers[s][key], e)
				}
			}
		}
		c.addDocumented(s)
	}
	return c.handlers[s]
}

var generatedEndings = []string{"async", "withhttpinfo", "withresponsespec", "withresponse", "withbody", "requestconfig"}

// operationKey folds a method's name, less the endings that generators add.
func operationKey(name string) string {
	key := words.Fold(words.Last(name, "."))
	for _, ending := range generatedEndings {
		key = strings.TrimSuffix(key, ending)
	}
	return key
}
