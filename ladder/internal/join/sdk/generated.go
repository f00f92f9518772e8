package sdk

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// source is a contract elsewhere that a build generates code from, and the service that it describes, if that is ours.
type source struct {
	into    string
	service *directory.Service
}

// connectGenerated follows the methods of the clients that the build makes, by the names of the operations.
func (c *Clients) connectGenerated(s *directory.Service, part directory.Part) {
	found := &part.Unit.Findings
	if len(found.SDKCalls)+len(found.AbsentCalls) == 0 {
		return
	}
	copied, sources := c.copiedOperations(s, part), c.sourcesOf(s, part)
	for _, call := range found.SDKCalls {
		if only := copied[operationKey(call.Method)]; len(only) == 1 {
			c.linkOperation(s, only[0], part.Cite(call.At))
		}
	}
	for _, call := range found.AbsentCalls {
		c.connectAbsent(s, call, part.Cite(call.At), copied[operationKey(call.Method)], sources)
	}
}

// connectAbsent links a call where a setting, a copy or an import ties its client to one service. Otherwise it leaves gaps.
func (c *Clients) connectAbsent(s *directory.Service, call trace.AbsentCall, at string, copied []*endpoints.Endpoint, sources []source) {
	namesakes := slices.Clone(c.byOperation()[operationKey(call.Method)])
	namesakes = slices.DeleteFunc(namesakes, func(e *endpoints.Endpoint) bool { return e.Service == s })
	if len(namesakes)+len(copied) == 0 {
		return
	}
	var generated, imported, named []*directory.Service
	isPlaced := false
	for _, from := range sources {
		generated = append(generated, from.service)
		if from.into != "" && slices.ContainsFunc(call.Imports, func(module string) bool { return overlaps(from.into, module) }) {
			imported, isPlaced = append(imported, from.service), true
		}
	}
	for _, module := range call.Imports {
		named = append(named, c.directory.Hinted(s, module)...)
	}
	if isPlaced {
		generated, named = imported, nil
	}
	tied := of(namesakes, slices.Concat(generated, named))
	for _, e := range copied {
		tied = append(slices.DeleteFunc(tied, func(other *endpoints.Endpoint) bool { return other.Service == e.Service }), e)
	}
	for _, nearer := range [][]*directory.Service{imported, c.directory.Hinted(s, call.Client), named} {
		if left := of(tied, nearer); len(left) > 0 {
			tied = left
		}
	}
	if len(tied) > 0 && len(tied) <= maxNamesakes && len(of(tied, []*directory.Service{tied[0].Service})) == len(tied) {
		for _, e := range tied {
			c.linkOperation(s, e, at)
		}
		return
	}
	if len(tied) == 0 && !isPlaced && (call.Typed || call.Imports != nil) {
		if tied = of(namesakes, c.directory.Hinted(s, call.Client)); len(tied) == 0 && len(namesakes) <= maxNamesakes {
			tied = namesakes
		}
	}
	for _, e := range tied {
		c.chart.Gap(s, graph.Gap{
			Side: graph.SideCalls, Via: graph.ViaREST, Reason: graph.GapClient, Detail: call.Method, Evidence: at,
			Target: e.Service.Name, Rung: graph.ByDependency, Method: e.Method, Pattern: e.Path,
		})
	}
}

// overlaps says whether an import, whose start is not known, leads into a folder.
func overlaps(folder, module string) bool {
	return strings.Contains("/"+module+"/", "/"+strings.TrimPrefix(folder, "src/")+"/") || strings.HasSuffix(folder, "/"+module)
}

// of returns the endpoints that some of the services have.
func of(all []*endpoints.Endpoint, services []*directory.Service) []*endpoints.Endpoint {
	return slices.DeleteFunc(slices.Clone(all), func(e *endpoints.Endpoint) bool { return !slices.Contains(services, e.Service) })
}

func (c *Clients) linkOperation(s *directory.Service, e *endpoints.Endpoint, at string) {
	call := graph.Call{Method: e.Method, Path: e.Path, Route: e.Path, Evidence: at}
	c.chart.Link(chart.Link{From: s, To: e.Service, Via: graph.ViaREST, Rung: graph.ByDependency, Call: call})
}

// copiedOperations files the endpoints of others that a unit's copies of contracts describe, by their operation ids.
func (c *Clients) copiedOperations(s *directory.Service, part directory.Part) map[string][]*endpoints.Endpoint {
	filed := map[string][]*endpoints.Endpoint{}
	for _, contract := range part.Unit.Contracts {
		if contract.Kind != signal.OpenAPI || contract.Side == survey.Serves {
			continue
		}
		for _, stated := range contract.Routes {
			if len(words.Split(stated.Operation)) < 2 {
				continue
			}
			key, found := operationKey(stated.Operation), c.serving(stated, contract.BasePaths)
			if len(found) == 1 && found[0].Service != s && !slices.Contains(filed[key], found[0]) {
				filed[key] = append(filed[key], found[0])
			}
		}
	}
	return filed
}

// serving returns the endpoints of the estate that have an operation's very template.
func (c *Clients) serving(stated signal.Route, bases []string) []*endpoints.Endpoint {
	for _, base := range append(slices.Clone(bases), "") {
		path := route.Normalize(base + stated.Path)
		found := slices.DeleteFunc(c.endpoints.Anywhere(stated.Method, path), func(e *endpoints.Endpoint) bool {
			return route.Key(e.Path) != route.Key(path)
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func (c *Clients) sourcesOf(s *directory.Service, part directory.Part) (sources []source) {
	for _, fetched := range part.Unit.Fetched {
		sources = append(sources, source{fetched.Into, c.describedAt(s, fetched.Address)})
	}
	return sources
}

// describedAt returns the service whose contract has an address: by a folder or repository in its path, else by its host.
func (c *Clients) describedAt(s *directory.Service, at string) *directory.Service {
	host, folders := "", path.Dir(at)
	if _, rest, isURL := strings.Cut(at, "://"); isURL {
		host, folders, _ = strings.Cut(path.Dir(rest), "/")
	}
	for _, folder := range slices.Backward(strings.Split(folders, "/")) {
		if match := c.directory.Named(s, folder); !words.IsGeneric(folder) && match.Exact && len(match.Services) == 1 {
			return match.Services[0]
		}
	}
	if host == "" {
		return nil
	}
	if to, _, _ := c.web.Target(s, signal.Plain(at)); to != nil {
		return to
	}
	if hinted := c.directory.Hinted(s, address.Label(host)); len(hinted) == 1 && c.directory.IsOurs(host) {
		return hinted[0]
	}
	return nil
}

// fileOperations files the routes of the estate by the names of their handlers and operations.
func (c *Clients) fileOperations() map[string][]*endpoints.Endpoint {
	filed := map[string][]*endpoints.Endpoint{}
	for _, s := range c.directory.Services {
		for key, namesakes := range c.handlersOf(s) {
			filed[key] = append(filed[key], namesakes...)
		}
	}
	return filed
}

// addDocumented names routes after the operations of the service's own contract, where that gives the base path of a gateway before it.
func (c *Clients) addDocumented(s *directory.Service) {
	for _, contract := range s.Unit.Contracts {
		if contract.Kind != signal.OpenAPI || contract.Side == survey.Consumes {
			continue
		}
		for _, stated := range contract.Routes {
			key, end := operationKey(stated.Operation), route.Key(stated.Path)
			if len(words.Split(stated.Operation)) < 2 || c.handlers[s][key] != nil || len(route.Telling(end)) == 0 {
				continue
			}
			for _, e := range c.endpoints.Routes(s) {
				if start, ends := strings.CutSuffix(route.Key(e.Path), end); ends && e.Method == stated.Method && len(route.Telling(start)) == 0 {
					c.handlers[s][key] = append(c.handlers[s][key], e)
				}
			}
		}
	}
}
