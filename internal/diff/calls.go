package diff

import (
	"fmt"
	"slices"
	"strings"

	"estate/internal/diff/report"
	"estate/internal/diff/rules"
	"estate/ladder/graph"
	"estate/ladder/route"
)

// request is what a call asks of whom, wherever it is written.
type request struct{ from, to, method, path string }

func requestAt(s *site) request { return request{s.from, s.to, s.Method, route.Key(s.Path)} }

func requestsOf(side *graph.Graph, n names) (sites []*site) {
	for i := range side.Edges {
		for _, s := range sitesOf(&side.Edges[i], n) {
			if s.Path != "" && !s.Forward && s.from != s.to {
				sites = append(sites, s)
			}
		}
	}
	return sites
}

// judgeCalls finds the calls that the change adds or edits, and that their target would refuse.
func (j *judgement) judgeCalls() {
	earlier := map[request][]*site{}
	// answered counts a caller's earlier calls of a service: up for each that a route answers, and down for the rest.
	answered := map[link]int{}
	for _, s := range requestsOf(j.before, j.namesBefore) {
		earlier[requestAt(s)] = append(earlier[requestAt(s)], s)
		if answered[link{s.from, s.to}]++; s.Route == "" {
			answered[link{s.from, s.to}] -= 2
		}
	}
	targets, found := map[string]*target{}, map[report.Subject]map[string]*report.Finding{}
	var order []*report.Finding
	refuse := func(s *site, f report.Finding, effect rules.Effect) {
		if found[f.Subject] == nil {
			found[f.Subject] = map[string]*report.Finding{}
		}
		if found[f.Subject][f.Field] == nil {
			f.Now = j.inRepo(s.Evidence)
			found[f.Subject][f.Field], order = &f, append(order, &f)
		}
		j.use(found[f.Subject][f.Field], s, effect, "")
	}
	for _, s := range requestsOf(j.after, j.namesAfter) {
		if !j.isAlive(s.to) {
			continue
		}
		if targets[s.to] == nil {
			targets[s.to] = j.targetOf(s.to)
		}
		to, before := targets[s.to], earlier[requestAt(s)]
		if reached := to.endpoints.answering(s.Method, s.Path); len(reached) == 1 {
			if len(before) == 0 {
				j.noteDeprecated(s, reached[0])
			}
			for _, f := range lacking(s, before, to.Service, reached[0]) {
				refuse(s, f, rules.Breaks)
			}
		} else if len(reached) == 0 && len(before) == 0 && s.Route == "" && to.couldRefuse(s) {
			effect := rules.Breaks
			if to.unread || answered[link{s.from, s.to}] < 0 || to.mayAnswer(s) {
				effect = rules.MayBreak
			}
			subject := report.Subject{Kind: report.KindEndpoint, Service: s.to, Method: s.Method, Path: s.Path}
			refuse(s, report.Finding{Subject: subject, Rule: rules.CallUnserved}, effect)
		}
	}
	for _, f := range order {
		j.add(&j.Unserved, f)
	}
}

// noteDeprecated points out a new call to an endpoint that is going away. It breaks nothing yet.
func (j *judgement) noteDeprecated(s *site, e *graph.Endpoint) {
	if e.Deprecated.Evidence == "" {
		return
	}
	goes := ""
	if e.Deprecated.Sunset != "" {
		goes = " and goes on " + e.Deprecated.Sunset
	}
	const text = "%s adds a call to %s %s %s, which is deprecated%s (%s)."
	j.Notes = append(j.Notes, fmt.Sprintf(text, j.inRepo(s.Evidence), s.to, e.Method, e.Path, goes, e.Deprecated.Evidence))
}

// target is a service that the repo calls.
type target struct {
	*graph.Service
	endpoints *endpointSet
	// forwards says that it passes calls on, and unread that it may have routes which the map lacks.
	forwards, unread bool
}

func (v *view) targetOf(name string) *target {
	s := v.services[name]
	return &target{
		Service: s, endpoints: setOf(s.Endpoints), forwards: v.gateways[name],
		unread: v.estate.Gaps == nil || v.gaps.serving[name] || s.CoverageOf(graph.SideServes).Level.IsWeak(),
	}
}

// couldRefuse holds for a service that is known to answer such requests itself, and a path that says something.
func (t *target) couldRefuse(s *site) bool {
	speaks := func(e graph.Endpoint) bool { return viaOf(e.Method) == viaOf(s.Method) }
	return !t.forwards && !strings.Contains(s.Path, graph.Unknown) && slices.ContainsFunc(t.Endpoints, speaks) &&
		route.StrengthOf(route.Normalize(s.Path)) > route.Anonymous
}

// mayAnswer lets an unknown part of the path stand for a word, and the address hold a prefix that the checkout does not show.
func (t *target) mayAnswer(s *site) bool {
	return slices.ContainsFunc(t.Endpoints, func(e graph.Endpoint) bool {
		asked, served := route.Key(s.Path), route.Key(e.Path)
		return route.MethodsMatch(e.Method, s.Method) &&
			(strings.HasSuffix(served, asked) || strings.Contains(s.Path, "{") && route.Match(s.Path, e.Path))
	})
}

// lacking lists the required inputs that a call leaves out, unless the same call did before, or may have.
func lacking(s *site, before []*site, to *graph.Service, e *graph.Endpoint) (findings []report.Finding) {
	for _, part := range []struct {
		kind  report.Kind
		shape *graph.Shape
		sends func(*site) *graph.Sends
	}{
		{report.KindQuery, e.Query, func(s *site) *graph.Sends { return s.Query }},
		{report.KindRequest, e.Request, func(s *site) *graph.Sends { return s.Sends }},
	} {
		for _, field := range rules.Lacking(to.Types, part.shape, part.sends(s)) {
			if !slices.ContainsFunc(before, func(old *site) bool { return !rules.IsSent(part.sends(old), field) }) {
				subject := report.Subject{Kind: part.kind, Service: s.to, Method: e.Method, Path: e.Path}
				findings = append(findings, report.Finding{Subject: subject, Field: field, Rule: rules.CallLacksInput})
			}
		}
	}
	return findings
}
