package diff

import (
	"slices"

	"estate/ladder/graph"
)

// pair is one service, before and after the change.
type pair struct {
	// name is what the estate's map calls it, and mapped is nil if that lacks it.
	name   string
	mapped *graph.Service
	// after is nil if the change removes the service.
	before, after *graph.Service
	// served is what it answers after the change, and stale what only a contract or its deed still promises.
	served, stale []graph.Endpoint
}

func (c *change) pairServices() []*pair {
	before := c.own(c.before)
	mapped, after := counterparts(before, c.own(c.estate)), counterparts(before, c.own(c.after))
	pairs := make([]*pair, len(before))
	for i := range pairs {
		p := &pair{name: before[i].Name, before: before[i], mapped: mapped[i], after: after[i]}
		if p.mapped != nil {
			p.name = p.mapped.Name
		}
		if p.after != nil {
			p.served, p.stale = withoutStale(p.before, p.after)
		}
		pairs[i] = p
	}
	return pairs
}

// counterparts finds each service among others: by its folder, its name, or, if it was moved and renamed, its endpoints.
func counterparts(services, others []*graph.Service) []*graph.Service {
	if len(services) == 1 && len(others) == 1 {
		return others
	}
	found, taken := make([]*graph.Service, len(services)), map[*graph.Service]bool{}
	for _, by := range []struct {
		keys func(*graph.Service) []string
		fits func(other, s *graph.Service) bool
	}{
		{keys: func(s *graph.Service) []string { return []string{s.Path} }},
		{keys: func(s *graph.Service) []string { return []string{s.Name} }},
		{endpointKeys, servesMostOf},
	} {
		free := map[string]*graph.Service{}
		for _, other := range slices.Backward(others) {
			if !taken[other] {
				for _, key := range by.keys(other) {
					free[key] = other
				}
			}
		}
		for i, s := range services {
			if found[i] != nil {
				continue
			}
			tried := map[*graph.Service]bool{nil: true}
			for _, key := range by.keys(s) {
				if other := free[key]; !tried[other] && !taken[other] && (by.fits == nil || by.fits(other, s)) {
					found[i], taken[other] = other, true
					break
				}
				tried[free[key]] = true
			}
		}
	}
	return found
}

func endpointKeys(s *graph.Service) (keys []string) {
	for i := range s.Endpoints {
		keys = append(keys, keysOf(&s.Endpoints[i])...)
	}
	return keys
}

func servesMostOf(other, s *graph.Service) bool {
	return 2*len(missingFrom(s.Endpoints, other.Endpoints)) < len(s.Endpoints)
}
