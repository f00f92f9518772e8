package vault

import (
	"maps"
	"path"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/route"
)

// plan is the map arranged by note, with a file for each.
type plan struct {
	*graph.Graph
	concepts []Concept

	// These give files by title.
	serviceFiles, infraFiles, endpointFiles, conceptFiles map[string]string
	targets                                               targets

	byName            map[string]graph.Service
	outbound, inbound map[string][]graph.Edge
	infraOf           map[string][]graph.Infra
	externalsOf       map[string][]graph.External
	// uses lists the calls to each endpoint, by title, and unread the callers of each service whose paths could not be read.
	uses   map[string][]use
	unread map[string][]string
}

type use struct {
	edge *graph.Edge
	call graph.Call
}

func endpointTitle(service string, e graph.Endpoint) string {
	return service + " " + e.Method + " " + e.Path
}

func newPlan(g *graph.Graph, concepts []Concept, disk *contents) *plan {
	p := &plan{
		Graph: g, concepts: concepts, targets: targets{}, byName: map[string]graph.Service{},
		outbound: map[string][]graph.Edge{}, inbound: map[string][]graph.Edge{},
		infraOf: map[string][]graph.Infra{}, externalsOf: map[string][]graph.External{},
		uses: map[string][]use{}, unread: map[string][]string{},
	}
	for _, s := range g.Services {
		p.byName[s.Name] = s
	}
	for i, e := range g.Edges {
		p.outbound[e.From], p.inbound[e.To] = append(p.outbound[e.From], e), append(p.inbound[e.To], e)
		p.addCalls(&g.Edges[i])
	}
	for _, infra := range g.Infrastructure {
		for _, user := range infra.Users {
			p.infraOf[user] = append(p.infraOf[user], infra)
		}
	}
	for _, e := range g.Externals {
		p.externalsOf[e.From] = append(p.externalsOf[e.From], e)
	}
	p.nameFiles(disk)
	return p
}

func (p *plan) addCalls(edge *graph.Edge) {
	for _, call := range edge.Calls {
		target := edge.To
		if call.Target != "" {
			target = call.Target
		}
		switch {
		case call.Forward || call.Topic != "":
		case call.Path == "":
			p.unread[target] = append(p.unread[target], edge.From)
		default:
			for _, e := range p.byName[target].Endpoints {
				if e.Path == call.Route && route.MethodsMatch(e.Method, call.Method) {
					title := endpointTitle(target, e)
					p.uses[title] = append(p.uses[title], use{edge, call})
				}
			}
		}
	}
}

func (p *plan) nameFiles(disk *contents) {
	var infra, endpoints, concepts []string
	for _, i := range p.Infrastructure {
		infra = append(infra, i.Name)
	}
	for _, s := range p.Services {
		for _, e := range s.Endpoints {
			endpoints = append(endpoints, endpointTitle(s.Name, e))
		}
	}
	for _, c := range p.concepts {
		concepts = append(concepts, c.Name)
	}
	p.serviceFiles = fileNames(generated+"/Services", slices.Collect(maps.Keys(p.byName)))
	p.infraFiles = fileNames(generated+"/Infrastructure", infra)
	p.endpointFiles = fileNames(generated+"/Endpoints", endpoints)
	p.conceptFiles = fileNames("Concepts", concepts)

	// An endpoint earns a note by being called, or by a person's link to it.
	linked := map[string]bool{}
	for _, l := range disk.links {
		linked[linkKey(path.Base(l.target))] = true
	}
	maps.DeleteFunc(p.endpointFiles, func(title, file string) bool { return len(p.uses[title]) == 0 && !linked[linkKey(path.Base(file))] })

	all := append([]string{indexFile, readmeFile}, disk.human...)
	for _, tree := range humanTrees {
		all = append(all, tree.name+"/"+readmeFile)
	}
	for _, files := range []map[string]string{p.serviceFiles, p.infraFiles, p.endpointFiles, p.conceptFiles} {
		all = slices.AppendSeq(all, maps.Values(files))
	}
	slices.Sort(all)
	for _, file := range slices.Compact(all) {
		p.targets.add(file)
	}
}
