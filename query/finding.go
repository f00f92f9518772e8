package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/route"
	"estate/query/mapdb"
)

// finding is who has to do with a target directly.
type finding struct {
	// target has the service's own name, if it was asked for by another.
	target Target
	uses   uses
	// owners are the services that make the change.
	owners []string
	// unknown is set for an endpoint that is neither served nor called.
	unknown *UnknownError
	// routeless is true if no route at all was read from the service.
	routeless bool
	notes     []string
}

func find(m mapdb.Map, target Target) (*finding, error) {
	f := &finding{target: target, uses: uses{}}
	if target.Infra != "" {
		return f, f.findInfraUsers(m)
	}
	if target.Service == "" && target.Topic != "" {
		return f, f.findSubscribers(m)
	}
	service, err := findService(m, target.Service)
	if err != nil {
		return nil, err
	}
	f.target.Service, f.owners, f.notes = service.Name, []string{service.Name}, coverageNotes(service)
	switch {
	case target.Topic != "":
		return f, f.findSubscribers(m)
	case target.Path != "":
		return f, f.findEndpointCallers(m)
	}
	if err := f.addCallers(m, nil, anyCall); err != nil {
		return nil, err
	}
	return f, f.noteQuestions(m, nil)
}

func (f *finding) addCallers(m mapdb.Map, routes []string, decide judge) error {
	gateways, err := f.uses.addCallers(m, f.target.Service, routes, decide)
	if err != nil {
		return err
	}
	return f.uses.addUnread(m, f.target.Service, gateways, nil, map[string]bool{})
}

func (f *finding) findEndpointCallers(m mapdb.Map) error {
	t := f.target
	endpoints, err := m.Endpoints(t.Service)
	if err != nil {
		return err
	}
	s := selectEndpoints(endpoints, t.Method, t.Path)
	decide := func(via graph.Via, call graph.Call, passing bool) verdict {
		if passing {
			return unrelated
		}
		return s.judge(via, call)
	}
	if err := f.addCallers(m, s.routes(), decide); err != nil {
		return err
	}
	switch called := f.uses.has(calls); {
	case len(s.picked) == 0 && !called:
		f.unknown, f.routeless = s.unknown(t.Service, endpointName(t.Method, t.Path)), len(endpoints) == 0
	case len(s.picked) == 0:
		f.notes = append(f.notes, fmt.Sprintf("%s is called at %s, but is not seen to serve it.", t.Service, t.Path))
	case s.anyRoute(func(r string) bool { return route.Key(r) != route.Key(s.path) }):
		f.notes = append(f.notes, fmt.Sprintf("%s was taken as %s.", t.Path, some(s.routes())))
	}
	return f.noteQuestions(m, s.routes())
}

func (f *finding) findSubscribers(m mapdb.Map) error {
	g, err := m.Graph()
	if err != nil {
		return err
	}
	t := f.target
	f.uses.addSubscribers(g, t.Topic, t.Service)
	if t.Service != "" {
		return nil
	}
	for _, publisher := range topicUses(g, t.Topic, graph.Publishes) {
		f.owners = append(f.owners, publisher.from)
	}
	f.notes = []string{fmt.Sprintf("It is published by %s.", cmp.Or(some(f.owners), "no service on the map"))}
	return checkTopic(g, t.Topic)
}

func (f *finding) findInfraUsers(m mapdb.Map) error {
	g, err := m.Graph()
	if err != nil {
		return err
	}
	instances, err := findInfra(g, f.target.Infra)
	if err != nil {
		return err
	}
	var names []string
	for _, infra := range instances {
		names = append(names, infra.Name)
		for _, u := range usesOf(infra) {
			f.uses.add(use{from: u.Service, via: viaOf(infra), verdict: calls, to: infra.Name, evidence: slices.Clone(u.Evidence), env: infra.Envs})
		}
	}
	if len(names) > 1 {
		f.notes = []string{fmt.Sprintf("%s was taken as %s.", f.target.Infra, some(names))}
	} else {
		f.target.Infra = names[0]
	}
	return nil
}

// noteQuestions names the callers that are on no edge because their target is still in doubt.
func (f *finding) noteQuestions(m mapdb.Map, routes []string) error {
	questions, err := m.Questions(f.target.Service)
	if names := askers(questions, routes); len(names) > 0 {
		f.notes = append(f.notes, fmt.Sprintf("An open question may add %s: see `questions of %s`.", some(names), quote(f.target.Service)))
	}
	return err
}

// askers returns the services whose questions could be about one of the routes; all of them, if routes is nil.
func askers(questions []graph.Question, routes []string) []string {
	var names []string
	for _, q := range questions {
		reached := func(template string) bool { return q.Kind != "path" || route.Match(template, q.Value) }
		if routes == nil || q.Kind != "topic" && slices.ContainsFunc(routes, reached) {
			names = append(names, q.From)
		}
	}
	return union(names)
}

func coverageNotes(service graph.Service) []string {
	if service.Coverage == graph.CoverageStrong || service.Coverage == "" {
		return nil
	}
	note := fmt.Sprintf("Coverage of %s is %s", service.Name, service.Coverage)
	if len(service.CoverageNotes) > 0 {
		note += ": " + strings.Join(service.CoverageNotes, "; ")
	}
	return []string{strings.TrimSuffix(note, ".") + "."}
}

// blindSpots names the services whose calls may be missing from any answer.
func blindSpots(m mapdb.Map, except []string) ([]string, error) {
	weak, weakErr := m.WeaklyCovered()
	partial, partialErr := m.ReadInPart()
	var notes, repos []string
	if weak = without(weak, except); len(weak) > 0 {
		notes = append(notes, fmt.Sprintf("Calls from %s may be missing, as coverage there is weak.", some(weak)))
	}
	for _, repo := range partial {
		repos = append(repos, repo.String())
	}
	if len(repos) > 0 {
		notes = append(notes, fmt.Sprintf("Calls from %s may be missing.", some(repos)))
	}
	return notes, cmp.Or(weakErr, partialErr)
}
