package ladder

import (
	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/join/infra"
	"estate/ladder/internal/join/libraries"
	"estate/ladder/internal/join/messaging"
	"estate/ladder/internal/join/rpc"
	"estate/ladder/internal/join/sdk"
	"estate/ladder/internal/join/sharing"
	"estate/ladder/internal/join/web"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/survey"
)

// joined is a map, and what it was drawn from.
type joined struct {
	drawn        *graph.Graph
	explanations []Explanation
	directory    *directory.Directory
	served       *endpoints.Index
}

// join runs the stages in an order that matters: what services offer comes before
// what they use, and HTTP comes after the others, since its last resort takes the
// addresses that they have left unused. It explains the file watched, if any.
func join(surveys []*RepoSurvey, options Options, watched string) joined {
	d := directory.New(survey.Settled(surveys, options.Charts), options.Domains, options.Aliases)
	c := chart.New(d, watched)
	resolvers := settings.All(d)
	carryDeploymentGaps(d, resolvers, c)
	statements := applyAnswers(d, options, c)

	served := endpoints.New(d, resolvers, c)
	rpcs := rpc.New(d, served, c)
	fields := rpc.NewFields(d, served, c)
	http := web.New(d, resolvers, served, c)
	clients := sdk.New(d, served, http, c)

	bus := messaging.Connect(d, resolvers, served, c)
	stores := infra.Find(d, resolvers, bus, c)
	d.Each(func(s *directory.Service) {
		if len(s.Parts) > 0 {
			rpcs.Connect(s, http)
			http.Connect(s)
			fields.Connect(s, http.Tally(s))
			carryGaps(s, http, c)
		}
	})
	for _, s := range d.Services {
		clients.Connect(s)
		http.ConnectHanded(s)
	}
	for _, stated := range statements {
		stated.link(c)
	}
	stores.AddQueues(bus)

	drawn := &graph.Graph{Version: graph.FormatVersion, Workspace: options.Workspace, Infrastructure: stores.Drawn()}
	described, sending := make([]graph.Service, len(d.Services)), make([]int, len(d.Services))
	d.Each(func(s *directory.Service) {
		described[s.ID] = describe(s, served, bus.Topics(s, options.Topics))
		c.MarkSelfCalls(s, described[s.ID].Endpoints)
		sending[s.ID] = closeLedger(s, len(described[s.ID].Endpoints), c)
	})
	drawn.Services = make([]graph.Service, len(described))
	for i, s := range d.ByName() {
		drawn.Services[i] = described[s.ID]
	}
	giveOwners(drawn.Services, options.Owners)
	c.Draw(drawn)
	drawn.Libraries = libraries.Drawn(d, options.AllExports)
	libraries.MarkTypes(drawn)
	drawn.Tables = sharing.Tables(d, stores.Databases())
	drawn.Rules = http.RulesUsed(drawn.Edges)
	judgeCoverage(drawn, d.ByName(), sending, options.Profiles)
	addEntries(drawn, d, served)
	addUsage(drawn, d)
	return joined{drawn, c.Entries(), d, served}
}
