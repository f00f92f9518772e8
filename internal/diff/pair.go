package diff

import (
	"slices"

	"estate/ladder/graph"
)

// pair is one service of the repo, before and after the change.
type pair struct {
	// name is what the estate's map calls it, and mapped is nil if that lacks it.
	name   string
	mapped *graph.Service
	// after is nil if the change removes the service.
	before, after *graph.Service
	// served is what it answers after the change, and stale what only a contract or its deed still promises.
	served, stale []graph.Endpoint
	lost, added   []graph.Endpoint
}

func pairServices(c *change, estate *graph.Graph) []pair {
	onMap := slices.DeleteFunc(slices.Clone(estate.Services), func(s graph.Service) bool { return s.Repo != c.repo && s.Path != c.repo })
	mapped, after := counterparts(c.before.Services, onMap), counterparts(c.before.Services, c.after.Services)
	pairs := make([]pair, len(c.before.Services))
	for i := range pairs {
		p := pair{before: &c.before.Services[i], mapped: mapped[i], after: after[i]}
		if p.name = p.before.Name; p.mapped != nil {
			p.name = p.mapped.Name
		}
		if p.lost = p.before.Endpoints; p.after != nil {
			p.served, p.stale = withoutStale(*p.before, *p.after)
			p.lost, p.added = lostEndpoints(p.before.Endpoints, p.served)
		}
		pairs[i] = p
	}
	return pairs
}

// counterparts finds each service among others: by its folder, its name, or, if it was moved and renamed, its endpoints.
func counterparts(services, others []graph.Service) []*graph.Service {
	found := make([]*graph.Service, len(services))
	for _, same := range []func(a, b *graph.Service) bool{
		func(a, b *graph.Service) bool { return a.Path == b.Path },
		func(a, b *graph.Service) bool { return a.Name == b.Name },
		func(a, b *graph.Service) bool { return 2*len(missingFrom(a.Endpoints, b.Endpoints)) < len(a.Endpoints) },
		func(_, _ *graph.Service) bool { return len(services) == 1 && len(others) == 1 },
	} {
		for i := range services {
			for j := range others {
				if found[i] == nil && !slices.Contains(found, &others[j]) && same(&services[i], &others[j]) {
					found[i] = &others[j]
				}
			}
		}
	}
	return found
}
