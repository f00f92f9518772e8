// Package ladder turns signals into the map of an estate, in two stages: Survey
// reads one repository, and Join connects the surveys of all. Neither touches
// the disk or knows a language.
package ladder

import (
	"estate/ladder/graph"
	"estate/stacks/signal"
)

// RepoSurvey is what Join needs to know of one repository. It holds plain
// exported fields only, so that it can be stored until the repository changes.
type RepoSurvey struct {
	Path, Name             string
	Remote, Branch, Commit string
}

// Options are the corrections that a workspace's config makes to the map.
type Options struct {
	Workspace string
	// Domains are the company's own: under them a host's first label may name a service.
	Domains []string
	// Aliases gives services, by name, the other names and hosts that they answer to.
	Aliases   map[string][]string
	Confirmed []Confirmed
	Rejected  []Rejected
	External  []MarkedExternal
}

// Confirmed answers the question that From has about Value. With no Value it
// states an edge, and settles every question of From that has To as a candidate.
type Confirmed struct {
	From, Value, To string
	// Via may be empty.
	Via graph.Via
}

// Rejected removes the edges from From to To: all of them when Via is empty.
type Rejected struct {
	From, To string
	Via      graph.Via
}

// MarkedExternal says that Value, when From uses it, lies outside the estate.
// An empty From stands for every service.
type MarkedExternal struct {
	From, Value string
}

// Survey finds the services of one repository and what their code does.
func Survey(repo signal.Repo) *RepoSurvey {
	return &RepoSurvey{Path: repo.Path, Name: repo.Name, Remote: repo.Remote, Branch: repo.Branch, Commit: repo.Commit}
}

// Join makes the map. The order of surveys does not matter, and they are not changed.
func Join(surveys []*RepoSurvey, options Options) *graph.Graph {
	joined := &graph.Graph{
		Version: graph.FormatVersion, Workspace: options.Workspace,
		Services: []graph.Service{}, Edges: []graph.Edge{}, Questions: []graph.Question{},
		Externals: []graph.External{}, Infrastructure: []graph.Infra{},
	}
	for _, s := range surveys {
		joined.Services = append(joined.Services, graph.Service{Name: s.Name, Path: s.Path, Repo: s.Path, Ship: graph.ShipService})
	}
	return joined
}
