package ladder

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/place/directory"
	"estate/ladder/route"
)

// account is what the ledger holds on one service.
type account struct {
	// blind are its lines that may use anything, and unread those of which the target or a telling word is known.
	blind, unread map[string]bool
	// serving are the gaps in its routes.
	serving []graph.Gap
	// answered and missed are the different paths at which others call it.
	answered, missed map[string]bool
}

// judgeCoverage says of each service how far silence about it can be trusted. sending counts their lines that send, by ID.
func judgeCoverage(g *graph.Graph, services []*directory.Service, sending []int, profiles map[string]ProfileCoverage) {
	accounts := accountsOf(g)
	for i, s := range services {
		drawn, languages := &g.Services[i], coverageOfLanguages(s, profiles)
		calls, routes := languages, languages
		if s.Ship == graph.ShipClient {
			routes = side{graph.SideCoverage{Level: graph.CoverageStrong}}
		}
		if a := accounts[s.Name]; a != nil {
			a.judgeCalls(&calls, sending[s.ID])
			a.judgeRoutes(&routes, len(drawn.Endpoints))
		}
		drawn.CallCoverage, drawn.RouteCoverage = calls.SideCoverage, routes.SideCoverage
		drawn.Coverage, drawn.CoverageNotes = worse(calls.Level, routes.Level), slices.Clone(calls.Notes)
		for _, note := range routes.Notes {
			if !slices.Contains(calls.Notes, note) {
				drawn.CoverageNotes = append(drawn.CoverageNotes, note)
			}
		}
	}
}

func accountsOf(g *graph.Graph) map[string]*account {
	accounts := map[string]*account{}
	of := func(service string) *account {
		if accounts[service] == nil {
			accounts[service] = &account{blind: map[string]bool{}, unread: map[string]bool{}, answered: map[string]bool{}, missed: map[string]bool{}}
		}
		return accounts[service]
	}
	for _, gap := range g.Gaps {
		switch {
		case gap.Side == graph.SideServes:
			of(gap.Service).serving = append(of(gap.Service).serving, gap)
		case gap.Reason == graph.GapNoRoute && len(route.Telling(gap.Pattern)) > 0:
			of(gap.Target).missed[gap.Method+route.Key(gap.Pattern)] = true
		case gap.Reason == graph.GapNoRoute, gap.Reason == graph.GapQuestion, gap.Reason == graph.GapMethod:
		case gap.Target == "" && gap.Pattern == "":
			of(gap.Service).blind[gap.Evidence] = true
		default:
			of(gap.Service).unread[gap.Evidence] = true
		}
	}
	for i := range g.Edges {
		for _, call := range g.Edges[i].Calls {
			if a := accounts[cmp.Or(call.Target, g.Edges[i].To)]; a != nil && len(a.missed) > 0 && call.Route != "" {
				a.answered[call.Method+call.Route] = true
			}
		}
	}
	return accounts
}

// fewestToWeaken is how many misses it takes to say more than that some line is unread.
const fewestToWeaken = 3

func (a *account) judgeCalls(calls *side, sending int) {
	for line := range a.blind {
		a.unread[line] = true
	}
	level := graph.CoveragePartial
	if len(a.blind) >= fewestToWeaken && 2*len(a.blind) > sending {
		level = graph.CoverageWeak
	}
	if len(a.unread) > 0 {
		calls.lower(level, "lines whose target or path could not be read: %d of %d", len(a.unread), max(sending, len(a.unread)))
	}
}

func (a *account) judgeRoutes(routes *side, endpoints int) {
	switch lost := len(a.serving); {
	case lost == 1 && endpoints == 0 && a.serving[0].Reason == graph.GapRoutes && a.serving[0].Detail != "":
		routes.lower(graph.CoverageWeak, "it uses %s, but no route was found", a.serving[0].Detail)
	case lost > endpoints:
		routes.lower(graph.CoverageWeak, "places where routes could not be read whole: %d", lost)
	case lost > 0:
		routes.lower(graph.CoveragePartial, "places where routes could not be read whole: %d", lost)
	}
	// A few calls that miss are broken. Many mean that its routes were not found.
	missed, called := len(a.missed), len(a.missed)+len(a.answered)
	if missed >= fewestToWeaken && 5*missed > called {
		level := graph.CoveragePartial
		if 2*missed > called {
			level = graph.CoverageWeak
		}
		routes.lower(level, "paths that others call and no known route answers: %d of %d", missed, called)
	}
}

// side is the coverage of one side of a service while it is judged.
type side struct{ graph.SideCoverage }

func (s *side) lower(to graph.Coverage, format string, args ...any) {
	s.Level, s.Notes = worse(s.Level, to), append(slices.Clip(s.Notes), fmt.Sprintf(format, args...))
}

func worse(a, b graph.Coverage) graph.Coverage {
	levels := []graph.Coverage{graph.CoverageStrong, graph.CoveragePartial, graph.CoverageWeak, graph.CoverageNone}
	return levels[max(0, slices.Index(levels, a), slices.Index(levels, b))]
}

// coverageOfLanguages says how much of a service's code the profiles read at all.
func coverageOfLanguages(s *directory.Service, profiles map[string]ProfileCoverage) side {
	judged := side{graph.SideCoverage{Level: graph.CoverageStrong}}
	files, covered := 0, 0
	for _, language := range s.Unit.Languages {
		if files += language.Files; language.Covered {
			covered += language.Files
		}
	}
	for i, language := range s.Unit.Languages {
		switch {
		case language.Files*10 < files:
		case language.Covered:
			if stated := profiles[language.Name]; worse(stated.Coverage, graph.CoverageStrong) != graph.CoverageStrong && i == 0 {
				judged.lower(stated.Coverage, "the %s profile is %s: %s", language.Name, stated.Coverage, stated.Why)
			}
		case covered == 0:
			judged.lower(graph.CoverageNone, "no profile reads %s", language.Name)
		case language.Files > covered:
			judged.lower(graph.CoverageWeak, "no profile reads %s, which most of it is written in", language.Name)
		default:
			judged.lower(graph.CoveragePartial, "no profile reads its %s files", language.Name)
		}
	}
	return judged
}
