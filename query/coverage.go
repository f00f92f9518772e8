package query

import (
	"cmp"
	"fmt"
	"strings"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// coverageNotes describes the sides of a service that could hide an answer. With none given, that is what it uses.
func coverageNotes(service graph.Service, sides ...graph.Side) (notes []string) {
	if len(sides) == 0 {
		sides = []graph.Side{graph.SideCalls}
	}
	for _, side := range sides {
		coverage := service.CoverageOf(side)
		if coverage.Level == graph.CoverageStrong || coverage.Level == "" {
			continue
		}
		subject := service.Name
		switch {
		case service.RouteCoverage.Level == "":
		case side == graph.SideServes:
			subject = "the routes of " + subject
		default:
			subject = "the calls of " + subject
		}
		note := fmt.Sprintf("Coverage of %s is %s", subject, coverage.Level)
		if len(coverage.Notes) > 0 {
			note += ": " + strings.Join(coverage.Notes, "; ")
		}
		notes = append(notes, without([]string{strings.TrimSuffix(note, ".") + "."}, notes)...)
	}
	return notes
}

// blindSpots says whose uses of a target may be missing from any answer.
func blindSpots(m mapdb.Map, except []string, target Target) ([]string, error) {
	weak, weakErr := m.WeaklyCovered()
	partial, partialErr := m.ReadInPart()
	unplaced, unplacedErr := m.Unplaced()
	var notes, repos, lines []string
	if weak = without(weak, except); len(weak) > 0 {
		notes = append(notes, fmt.Sprintf("Calls from %s may be missing, as coverage there is weak.", some(weak)))
	}
	for _, repo := range partial {
		repos = append(repos, repo.String())
	}
	if len(repos) > 0 {
		notes = append(notes, fmt.Sprintf("Calls from %s may be missing.", some(repos)))
	}
	if unplaced.Requests > 0 && target.Topic == "" && target.Infra == "" {
		lines = append(lines, count(unplaced.Requests, "request"))
	}
	if unplaced.Subscriptions > 0 && target.Path == "" && target.Infra == "" {
		lines = append(lines, count(unplaced.Subscriptions, "subscription"))
	}
	if len(lines) > 0 {
		notes = append(notes, fmt.Sprintf("Too little is known of %s in the estate to say what is used: see `gaps`.", and(lines)))
	}
	if unplaced.NotKept {
		notes = append(notes, notKept)
	}
	return notes, cmp.Or(weakErr, partialErr, unplacedErr)
}

const notKept = "This map is from a version that did not record what it could not read, so it gives no all-clear: export it again."
