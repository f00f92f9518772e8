// Package diff says what a change to one repo does to its interfaces, and which services that breaks.
//
// It maps the repo twice, at its base and as it is now, and compares the two. The users come from the estate's map,
// but for those in the repo itself, which are taken as the change leaves them.
package diff

import (
	"fmt"
	"slices"
	"time"

	"estate/internal/diff/accept"
	"estate/internal/diff/report"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

// Options say which change to look at, and on which map.
type Options struct {
	// Dir is in the checkout.
	Dir string
	// Base is a git revision; empty for the branch that the change is likely meant for.
	Base string
	// Repo is the repo's folder, or one of its services, on the map; empty to look for it.
	Repo string
	// Workspace gives its profiles, its config and, unless there is a MapFile, its map. It may be zero if there is one.
	Workspace workspace.Workspace
	// MapFile is a graph.json.
	MapFile string
	// Accept, if set, is the reason with which the change's breaks are recorded in the checkout. Nothing else is ever written.
	Accept string
}

// Check compares a checkout, with its uncommitted changes, with its base. An error means that it could not.
func Check(o Options) (*report.Report, error) {
	m, err := o.Workspace.OpenMap(o.MapFile)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	estate, err := m.Graph()
	if err != nil {
		return nil, err
	}
	c, err := readChange(o, estate)
	if err != nil {
		return nil, err
	}
	j := c.judge()
	if err := j.refuseBlindMap(); err != nil {
		return nil, err
	}
	j.dateMap(o, time.Now())
	if err := accept.Apply(j.Report, c.git, o.Accept); err != nil {
		return nil, err
	}
	return j.Report, j.conclude()
}

// judgement is the report on a change while it is made.
type judgement struct {
	*report.Report
	*view
	// broken holds, for the landing order, the calls that some finding breaks.
	broken map[link][]*site
	// vagueLeft is how many more times a caller whose path is unknown is repeated.
	vagueLeft int
}

// link is a user, and the service whose change breaks it.
type link struct{ user, service string }

func (c *change) judge() *judgement {
	j := &judgement{view: viewOf(c), broken: map[link][]*site{}, vagueLeft: mostVague, Report: &report.Report{
		Repo: c.repo, Base: c.base, Map: report.Map{Services: len(c.estate.Services)},
		Removed: []report.Finding{}, Changed: []report.Finding{}, Unserved: []report.Finding{}, Accepted: []report.Finding{},
		Indirect: []string{}, LandingOrder: []string{}, Doubts: append([]string{}, c.doubts...), Notes: append([]string{}, c.notes...),
	}}
	for _, p := range j.pairs {
		if p.after == nil {
			j.judgeRemovedService(p)
			continue
		}
		j.judgeEndpoints(p)
		j.judgeTopics(p)
		j.remarkOn(p)
		j.doubtUnread(p)
	}
	j.judgeLostNames()
	j.judgeLibraries()
	j.judgeTables()
	j.judgeCalls()
	j.doubt()
	return j
}

// refuseBlindMap keeps a map that cannot know the repo's users from passing for one on which it has none.
func (j *judgement) refuseBlindMap() error {
	if !j.changesInterface() {
		return nil
	}
	first := slices.Concat(j.Removed, j.Changed)[0]
	foreign := func(s graph.Service) bool { return repoOf(&s) != j.repo }
	switch {
	case !j.isOnMap:
		return fmt.Errorf("this change affects %s, but the map has no repo %q in which to look up its users: "+
			"give its name on the map with --repo", first.Name(), j.repo)
	case len(j.pairs) < 2 && !slices.ContainsFunc(j.estate.Services, foreign):
		return fmt.Errorf("this change affects %s, but the map holds this repo alone, and so none of its users: "+
			"index the folder that holds all your repos, and name it with -w", first.Name())
	}
	return nil
}

func (j *judgement) changesInterface() bool { return len(j.Removed)+len(j.Changed) > 0 }

func (j *judgement) conclude() error {
	if j.Conclude(); j.Breaks && j.gaps.err == nil {
		return j.plan()
	}
	return j.gaps.err
}
