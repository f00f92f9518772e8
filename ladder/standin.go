package ladder

import (
	"maps"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/survey"
	"estate/stacks/signal"
)

// WithStandIns adds services that are known only from a map, so that the calls of the surveyed repos find their targets.
// A stand-in is a repo at the service's path, which answers to its names, serves its routes and calls nothing.
func WithStandIns(surveys []*RepoSurvey, options Options, services []graph.Service) ([]*RepoSurvey, Options) {
	surveys, aliases := slices.Clip(surveys), map[string][]string{}
	maps.Copy(aliases, options.Aliases)
	for i := range services {
		s := &services[i]
		unit := survey.Unit{Dir: ".", DeedFile: "map", Traits: signal.Traits{Ship: string(s.Ship)}}
		for _, e := range s.Endpoints {
			if e.Method != graph.MethodRPC && strings.HasPrefix(e.Path, "/") {
				unit.Deed.Endpoints = append(unit.Deed.Endpoints, signal.Route{Method: e.Method, Path: e.Path})
			}
		}
		surveys = append(surveys, &RepoSurvey{Path: s.Path, Name: s.Name, Remote: s.Remote, Units: []survey.Unit{unit}})
		aliases[s.Name] = slices.Concat(aliases[s.Name], s.Aliases)
	}
	options.Aliases = aliases
	return surveys, options
}
