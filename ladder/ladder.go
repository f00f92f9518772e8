// Package ladder turns signals into the map of an estate, in two stages: Survey
// reads one repository, and Join connects the surveys of all. Neither touches the disk.
package ladder

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/survey"
	"estate/stacks/signal"
)

// RepoSurvey is what Join needs to know of one repository. It holds plain
// exported fields only, so that it can be stored until the repository changes.
// Apart from Path, Name, Remote, Branch, Commit and Sketch, they are not for callers to read.
type RepoSurvey = survey.Repo

// Options are what a workspace adds to its surveys: mostly the corrections in its config.
type Options struct {
	Workspace string
	// Domains are the company's own: under them a host's first label may name a service.
	Domains []string
	// Aliases gives services, by name, the other names and hosts that they answer to.
	Aliases map[string][]string
	// Owners gives the services that fit a glob their owners.
	Owners    []graph.Ownership
	Confirmed []Confirmed
	Rejected  []Rejected
	External  []MarkedExternal
	// Profiles gives what the profiles, by name, say of their own coverage.
	Profiles map[string]ProfileCoverage
	// Charts renders the releases whose chart and values lie in different repositories.
	Charts signal.Renderer
	// AllExports keeps those that are only incidental, for a map that lacks their users.
	AllExports bool
	// Topics are names that a wider map has, so that a guess of one needs no other party here.
	Topics map[string]bool
}

// ProfileCoverage is how much a profile sees, and what it misses.
type ProfileCoverage struct {
	Coverage graph.Coverage
	Why      string
}

// Confirmed answers the question that From has about Value, and no other. With no Value it
// states an edge, and settles every question of From that has To as a candidate.
type Confirmed struct {
	From, Value, To string
	// Via may be empty.
	Via graph.Via
	// Evidence is where the entry stands, as "path:line". An edge that nothing else shows cites it.
	Evidence string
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

// Survey finds the services of one repository and what their code does. With no profiles, Helm deploys nothing and code has no shapes.
func Survey(repo signal.Repo, profiles signal.Profiles) *RepoSurvey {
	return survey.Of(repo, profiles, nil)
}

// Join makes the map. The order of surveys does not matter, and they are not changed.
func Join(surveys []*RepoSurvey, options Options) *graph.Graph {
	return join(surveys, options, "").drawn
}

// Explanation says what became of one finding in a file.
type Explanation = chart.Entry

// Explain joins the surveys, and returns what became of the findings in one
// file, in the order of its lines. The file's path is relative to the workspace, with "/".
func Explain(surveys []*RepoSurvey, options Options, file string) []Explanation {
	return join(surveys, options, file).explanations
}

// SetsAside says whether Survey takes a file of repo for part of its tests, mocks, examples or docs.
func SetsAside(repo signal.Repo, file string) bool {
	return !slices.ContainsFunc(Kept(repo), func(kept signal.File) bool { return kept.Path == file })
}

// Kept returns the files of repo that Survey does not set aside.
func Kept(repo signal.Repo) []signal.File { return layout.Of(repo).Files }
