package query

import (
	"cmp"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// Summary is one service, with the names of all that it is joined to.
type Summary struct {
	graph.Service
	Neighbours
}

// Neighbours names what a service is joined to.
type Neighbours struct {
	Consumers      []string `json:"consumers"`
	Dependencies   []string `json:"dependencies"`
	Infrastructure []string `json:"infrastructure"`
	Externals      []string `json:"externals"`
}

// Summarize describes the service of that name or alias.
func Summarize(m mapdb.Map, name string) (*Summary, error) {
	service, serviceErr := findService(m, name)
	g, graphErr := m.Graph()
	if err := cmp.Or(serviceErr, graphErr); err != nil {
		return nil, err
	}
	s := scope{g, service.Name}
	summary := &Summary{Service: *s.byName()[service.Name]}
	consumers, dependencies := neighbours(g)
	summary.Consumers, summary.Dependencies = union(consumers[service.Name]), union(dependencies[service.Name])
	summary.Infrastructure, summary.Externals = s.storesAndExternals()
	return summary, nil
}

// neighbours lists, with repeats, who uses each service and whom each uses.
func neighbours(g *graph.Graph) (consumers, dependencies map[string][]string) {
	consumers, dependencies = map[string][]string{}, map[string][]string{}
	for from, found := range linksOf(g) {
		for _, u := range found {
			dependencies[from] = append(dependencies[from], u.to)
			if u.verdict == calls {
				consumers[u.to] = append(consumers[u.to], from)
			}
		}
	}
	return consumers, dependencies
}

func (s scope) storesAndExternals() (stores, externals []string) {
	for _, infra := range s.Infrastructure {
		if s.holds(infra.Users...) {
			stores = append(stores, infra.Name)
		}
	}
	for _, external := range s.Externals {
		if s.holds(external.From) {
			externals = append(externals, external.Value)
		}
	}
	return union(stores), union(externals)
}
