package ladder

import (
	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
)

// carryDeploymentGaps tells of each service whose deployment was not worked out whole, since it may then be given other addresses.
func carryDeploymentGaps(d *directory.Directory, resolvers []*settings.Resolver, c *chart.Chart) {
	add := func(s *directory.Service, gap deploy.Gap) {
		c.Gap(s, graph.Gap{Side: graph.SideCalls, Reason: gap.Reason, Detail: gap.Detail, Evidence: deploy.Cite(gap.File, gap.Line)})
	}
	d.EachGap(add)
	for _, s := range d.Services {
		for _, gap := range resolvers[s.ID].Gaps() {
			add(s, gap)
		}
	}
}
