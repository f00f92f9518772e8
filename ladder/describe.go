package ladder

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
)

// describe writes a service as the map lists it.
func describe(s *directory.Service, served *endpoints.Index, topics []graph.Topic) graph.Service {
	unit := s.Unit
	drawn := graph.Service{
		Name: s.Name, Path: s.Path, Repo: s.Repo.Path, Remote: s.Repo.Remote, Branch: s.Repo.Branch, Commit: s.Repo.Commit,
		Stacks: slices.Clone(unit.Traits.Stacks), Ship: s.Ship, Client: s.Ship == graph.ShipClient, Kind: string(s.Ship),
		Summary: unit.Summary, Owners: chart.Sorted(slices.Clone(unit.Owners)), Aliases: chart.Sorted(s.Aliases),
		HasDeed: unit.DeedFile != "", Topics: topics,
		PartOwners: unit.PartOwners,
	}
	if len(drawn.Stacks) == 0 && len(unit.Languages) > 0 {
		drawn.Stacks = []string{unit.Languages[0].Name}
	}
	if len(drawn.Stacks) > 0 {
		drawn.Stack = drawn.Stacks[0]
	}
	drawn.Stack = cmp.Or(drawn.Stack, unit.Deed.Stack, "unknown")
	drawn.Endpoints, drawn.Contracts = served.Drawn(s)
	addMessages(s, served, &drawn)
	return drawn
}

// giveOwners applies what the workspace's config says, which outranks all that a repo does. The last rule that fits wins.
func giveOwners(services []graph.Service, rules []graph.Ownership) {
	for i := range services {
		s := &services[i]
		for _, rule := range rules {
			if rule.Names(s) {
				s.Owners, s.PartOwners = chart.Sorted(slices.Clone(rule.Owners)), nil
			}
		}
	}
}
