package ladder

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/join/web"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
)

// describe writes a service as the map lists it.
func describe(s *directory.Service, served *endpoints.Index, topics []graph.Topic, tally web.Tally, profiles map[string]ProfileCoverage) graph.Service {
	unit := s.Unit
	drawn := graph.Service{
		Name: s.Name, Path: s.Path, Repo: s.Repo.Path, Remote: s.Repo.Remote, Branch: s.Repo.Branch, Commit: s.Repo.Commit,
		Stacks: slices.Clone(unit.Traits.Stacks), Ship: s.Ship, Client: s.Ship == graph.ShipClient, Kind: string(s.Ship),
		Summary: unit.Summary, Owners: chart.Sorted(slices.Clone(unit.Owners)), Aliases: chart.Sorted(s.Aliases), HasDeed: unit.DeedFile != "", Topics: topics,
	}
	if len(drawn.Stacks) == 0 && len(unit.Languages) > 0 {
		drawn.Stacks = []string{unit.Languages[0].Name}
	}
	if len(drawn.Stacks) > 0 {
		drawn.Stack = drawn.Stacks[0]
	}
	drawn.Stack = cmp.Or(drawn.Stack, unit.Deed.Stack, "unknown")
	drawn.Endpoints, drawn.Contracts = served.Drawn(s)
	drawn.Coverage, drawn.CoverageNotes = coverage(s, len(drawn.Endpoints), tally, profiles)
	return drawn
}

// minUnread is how many unread calls it takes to lower a service's coverage.
const minUnread = 3

// coverage says how far silence about a service can be trusted, and why not further.
func coverage(s *directory.Service, endpoints int, tally web.Tally, profiles map[string]ProfileCoverage) (graph.Coverage, []string) {
	levels := []graph.Coverage{graph.CoverageStrong, graph.CoveragePartial, graph.CoverageWeak, graph.CoverageNone}
	level := 0
	var notes []string
	lower := func(to graph.Coverage, format string, args ...any) {
		level, notes = max(level, slices.Index(levels, to)), append(notes, fmt.Sprintf(format, args...))
	}
	if faults := s.Unit.Findings.Faults; len(faults) > 0 {
		lower(graph.CoveragePartial, "%s %s", s.Cite(faults[0]), trace.Fault)
	}
	files, covered := 0, 0
	for _, language := range s.Unit.Languages {
		if files += language.Files; language.Covered {
			covered += language.Files
		}
	}
	for _, language := range s.Unit.Languages {
		switch {
		case language.Files*10 < files:
		case language.Covered:
			if stated := profiles[language.Name]; slices.Index(levels, stated.Coverage) > 0 && language == s.Unit.Languages[0] {
				lower(stated.Coverage, "the %s profile is %s: %s", language.Name, stated.Coverage, stated.Why)
			}
		case covered == 0:
			lower(graph.CoverageNone, "no profile reads %s", language.Name)
		case language.Files > covered:
			lower(graph.CoverageWeak, "no profile reads %s, which most of it is written in", language.Name)
		default:
			lower(graph.CoveragePartial, "no profile reads its %s files", language.Name)
		}
	}
	if server := s.Unit.Traits.Server; server != "" && endpoints == 0 && len(s.Forwards) == 0 && s.Ship == graph.ShipService {
		lower(graph.CoveragePartial, "it uses %s, but no route was found", server)
	}
	switch {
	case tally.Unread >= minUnread && 2*tally.Unread > tally.Calls:
		lower(graph.CoverageWeak, "calls whose address could not be read: %d of %d", tally.Unread, tally.Calls)
	case tally.Unread > 0:
		lower(graph.CoveragePartial, "calls whose address could not be read: %d of %d", tally.Unread, max(tally.Calls, tally.Unread))
	}
	return levels[level], notes
}
