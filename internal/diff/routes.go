package diff

import (
	"slices"
	"strings"
	"sync"

	"estate/internal/diff/report"
	"estate/internal/diff/rules"
	"estate/ladder/graph"
	"estate/ladder/route"
)

// judgeEndpoints finds the endpoints that a service loses, and what becomes of the shapes of the rest.
func (j *judgement) judgeEndpoints(p *pair) {
	added := missingFrom(p.served, p.before.Endpoints)
	served, fresh, guesses := setOf(p.served), setOf(added), successorsAmong(added)
	callers := sync.OnceValue(func() *callers { return j.callersOf(p) })
	stillFitting := sync.OnceValue(func() map[gapKey]bool { return j.gaps.stillFitting(p) })
	received := rules.NewComparer(rules.Received, p.before.Types, p.after.Types)
	sent := rules.NewComparer(rules.Sent, p.before.Types, p.after.Types)
	for i := range p.before.Endpoints {
		old := &p.before.Endpoints[i]
		now := served.same(old)
		if now == nil {
			now = fresh.wider(old)
		}
		if now != nil {
			j.judgeShapes(p.name, old, callers, []part{
				{report.KindQuery, sent.Compare(old.Query, now.Query)},
				{report.KindRequest, sent.Compare(old.Request, now.Request)},
				{report.KindResponse, received.Compare(old.Response, now.Response)},
			})
			continue
		}
		f := &report.Finding{
			Subject: report.Subject{Kind: report.KindEndpoint, Service: p.name, Method: old.Method, Path: old.Path},
			Rule:    rules.EndpointRemoved, Was: j.inRepo(append(codeEvidence(p.before, old), old.Evidence...)...),
		}
		if guess := guesses.of(old); guess != nil {
			f.RenamedTo, f.Now = guess.Method+" "+guess.Path, j.inRepo(guess.Evidence...)
		}
		for _, s := range callers().of(old) {
			// Whatever its unknown parts are, nothing answers it now.
			if s.fits && s.to == p.name && !stillFitting()[s.gap] {
				s.unsure, s.fits = false, false
			}
			if slices.ContainsFunc(s.among, func(e *graph.Endpoint) bool { return served.same(e) != nil }) {
				j.use(f, s.onlyMaybe(), rules.Breaks, "")
			} else if !isTakenOver(s, old, served, fresh) {
				j.use(f, s, rules.Breaks, "")
			}
		}
		j.addVague(f, callers())
		j.add(&j.Removed, f)
	}
}

// isTakenOver says whether a call of a lost endpoint is answered by one that is new, or that has its path.
func isTakenOver(s *site, lost *graph.Endpoint, served, fresh *endpointSet) bool {
	if s.Path == "" || s.Method == graph.MethodAny || viaOf(lost.Method) != graph.ViaREST {
		return false
	}
	return slices.ContainsFunc(served.table.Lookup(route.Normalize(s.Path)), func(e *graph.Endpoint) bool {
		return route.MethodsMatch(e.Method, s.Method) && len(route.Literals(e.Path)) > 0 &&
			(fresh.same(e) != nil || route.Key(e.Path) == route.Key(lost.Path))
	})
}

// part is what is incompatible in the query, the request or the response of an endpoint. delta is nil if nothing is.
type part struct {
	kind  report.Kind
	delta *rules.Delta
}

func (j *judgement) judgeShapes(service string, e *graph.Endpoint, callers func() *callers, parts []part) {
	for _, part := range parts {
		if part.delta == nil {
			continue
		}
		set := j.changesTo(report.Subject{Kind: part.kind, Service: service, Method: e.Method, Path: e.Path}, part.delta.Changes())
		for _, s := range callers().of(e) {
			switch part.kind {
			case report.KindQuery:
				set.hit(s.onlyMaybe(), part.delta.Sending(s.Query))
			case report.KindRequest:
				set.hitSenders(s, part.delta)
			default:
				set.hitReaders(s, part.delta)
			}
		}
		for _, f := range set.findings {
			j.addVague(f, callers())
		}
		set.record()
	}
}

// onlyMaybe keeps a line that may be a use of an endpoint from failing the check.
func (s *site) onlyMaybe() *site {
	if !s.fits && s.among == nil {
		return s
	}
	doubted := *s
	doubted.unsure, doubted.fits = true, false
	return &doubted
}

func (j *judgement) judgeRemovedService(p *pair) {
	f := &report.Finding{Subject: report.Subject{Kind: report.KindService, Service: p.name}, Rule: rules.ServiceRemoved}
	for _, s := range j.inbound[p.name] {
		if !s.Forward && s.Topic == "" {
			j.use(f, s, rules.Breaks, "")
		}
	}
	callers := j.callersOf(p)
	for i := range p.before.Endpoints {
		e := &p.before.Endpoints[i]
		if f.Was == "" {
			f.Was = j.inRepo(e.Evidence...)
		}
		for _, s := range callers.of(e) {
			j.use(f, s, rules.Breaks, "")
		}
	}
	j.addVague(f, callers)
	for _, topic := range p.before.Topics {
		if topic.Role == graph.Publishes && !j.isKept(&topic) {
			for _, s := range j.subscribersOf(p.name, topic.Name) {
				j.use(f, s, rules.Breaks, "")
			}
		}
	}
	// On a map that was made after the change, the service's name leads out of the estate.
	for _, external := range j.externals {
		if p.mapped == nil && isNamedBy(p.before, external) {
			for _, line := range external.Evidence {
				j.use(f, &site{from: external.From, to: p.name, via: external.Via, rung: graph.Rung(external.Kind)}, rules.Breaks, line)
			}
		}
	}
	j.add(&j.Removed, f)
}

// isNamedBy says whether a host within a cluster, or a variable, holds one of a service's names.
func isNamedBy(s *graph.Service, external graph.External) bool {
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }
	value := fold(external.Value)
	host, _, _ := strings.Cut(value, ":")
	label, domain, _ := strings.Cut(host, ".")
	return slices.ContainsFunc(append([]string{s.Name}, s.Aliases...), func(name string) bool {
		switch name = fold(name); external.Kind {
		case string(graph.ByHost):
			isInner := !strings.Contains(domain, ".") ||
				slices.ContainsFunc([]string{".svc", ".local", ".internal"}, func(end string) bool {
					return strings.HasSuffix(host, end)
				})
			return host == name || label == name && isInner
		case string(graph.ByEnv):
			return strings.Contains("-"+value+"-", "-"+name+"-")
		}
		return false
	})
}
