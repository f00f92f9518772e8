package diff

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
)

// viewOf is the estate as the change meets it: the repo's services answer as they did
// before, and call as they do after. That holds whichever side the map was made from.
func viewOf(estate *graph.Graph, c *change, pairs []pair) *graph.Graph {
	view := &graph.Graph{Version: estate.Version, Questions: estate.Questions, Services: slices.Clone(estate.Services)}
	names := newRenaming(pairs)
	for _, p := range pairs {
		putService(view, p.name, *p.before).Endpoints = p.before.Endpoints
	}
	for _, service := range c.after.Services {
		putService(view, names.after.of(service.Name), service).Topics = service.Topics
	}
	view.Edges = append(names.othersEdges(estate, c.before), names.after.edges(c.after.Edges)...)
	for _, p := range pairs {
		view.Edges = append(view.Edges, p.strandedSubscribers(view.Services, names.survives, c.after)...)
		if len(p.lost) > 0 {
			view.Edges = append(view.Edges, p.strandedCalls(c.after.Externals, names.after, p.lost)...)
			view.Edges = append(view.Edges, p.strandedCalls(names.othersExternals(estate), nil, p.lostAlready())...)
			p.reroute(view.Edges)
		}
	}
	return view
}

// putService returns the view's service of that name, which it adds if need be.
func putService(view *graph.Graph, name string, service graph.Service) *graph.Service {
	at := slices.IndexFunc(view.Services, func(s graph.Service) bool { return s.Name == name })
	if at < 0 {
		service.Name, at = name, len(view.Services)
		view.Services = append(view.Services, service)
	}
	return &view.Services[at]
}

// renaming gives the map's names for the repo's services.
type renaming struct {
	before, after names
	// survives has an entry for each, by the map's name.
	survives map[string]bool
}

type names map[string]string

func (n names) of(name string) string { return cmp.Or(n[name], name) }

func newRenaming(pairs []pair) renaming {
	r := renaming{names{}, names{}, map[string]bool{}}
	for _, p := range pairs {
		r.before[p.before.Name], r.survives[p.name] = p.name, p.after != nil
		if p.after != nil {
			r.after[p.after.Name] = p.name
		}
	}
	return r
}

func (n names) edges(edges []graph.Edge) []graph.Edge {
	edges = slices.Clone(edges)
	for i := range edges {
		e := &edges[i]
		e.From, e.To, e.Calls = n.of(e.From), n.of(e.To), slices.Clone(e.Calls)
		for j := range e.Calls {
			call := &e.Calls[j]
			call.Target, call.Through = n.of(call.Target), slices.Clone(call.Through)
			for k, gateway := range call.Through {
				call.Through[k] = n.of(gateway)
			}
		}
	}
	return edges
}

// othersEdges leaves out the map's edges that the checkout knows better: those that it shows alone.
func (r renaming) othersEdges(estate, before *graph.Graph) []graph.Edge {
	internal := map[[2]string]bool{}
	for _, e := range r.before.edges(before.Edges) {
		internal[[2]string{e.From, e.To}] = true
	}
	return slices.DeleteFunc(slices.Clone(estate.Edges), func(e graph.Edge) bool {
		survives, own := r.survives[e.From]
		return own && !survives || internal[[2]string{e.From, e.To}]
	})
}

func (r renaming) othersExternals(estate *graph.Graph) []graph.External {
	return slices.DeleteFunc(slices.Clone(estate.Externals), func(e graph.External) bool {
		_, own := r.survives[e.From]
		return own
	})
}
