package web

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

func (w *Web) byAnswer(a *aim) destination {
	for _, value := range append(a.names(false), a.signal(nil).Value) {
		if to := w.chart.Told(a.from, value); to != nil {
			return destination{verdict: reached, service: to, rung: graph.ByDeclared, certain: true}
		} else if w.chart.IsExternal(a.from, value) {
			return destination{verdict: outside}
		}
	}
	return destination{}
}

func (w *Web) byGatewayHost(a *aim) destination {
	front := w.gateways.byHost[a.host]
	if a.host == "" || front == nil || a.answer.Workload != nil && a.answer.Workload.Service != nil {
		return destination{}
	}
	if other := w.gateways.shadowed[a.host]; other != nil && a.hasPaths() && w.countFitting(a.group, destination{stock: front}, "") == 0 {
		front = other
	}
	return destination{verdict: reached, service: front.service, stock: front.stock(), rung: a.base.Rung(), certain: true}
}

func (w *Web) byHostName(a *aim) destination {
	found := w.among(a.group, a.answer.Match, a.base.Rung(), false)
	if a.answer.At != "" {
		found.trail = []graph.Step{{Evidence: a.answer.At, Note: "gives the name " + address.Label(a.host)}}
	}
	return found
}

func (w *Web) byProjectProxy(a *aim) destination {
	running := a.answer.Workload
	if running == nil || running.Store != "" || !strings.Contains(running.Image, "traefik") && !strings.Contains(running.Image, "proxy") {
		return destination{}
	}
	if front := w.gateways.byProject[running.Scope.Project]; front != nil {
		return destination{verdict: reached, stock: front, rung: a.base.Rung()}
	}
	return destination{}
}

func (w *Web) byHostedName(a *aim) destination {
	if a.kind == hosted {
		if fitting := w.bestFitting(a.group, w.directory.Hinted(a.from, address.Label(a.host))); len(fitting) == 1 {
			return destination{verdict: reached, service: fitting[0], rung: a.base.Rung()}
		}
	}
	return destination{}
}

func (w *Web) byOutsideHost(a *aim) destination {
	switch {
	case a.answer.Workload != nil:
		return destination{verdict: outside}
	case a.kind == foreign || a.kind == unlisted:
		return destination{verdict: outside, alias: a.host}
	}
	return destination{}
}

func (a *aim) rungOfName() graph.Rung {
	if a.base.Rung() == graph.ByDeclared {
		return graph.ByDeclared
	}
	return graph.ByEnv
}

func (w *Web) byVariableName(a *aim) destination {
	if a.kind == foreign || a.kind == unlisted {
		return destination{}
	}
	for _, name := range a.names(false) {
		if found := w.among(a.group, w.directory.Variable(a.from, name), a.rungOfName(), a.needsRoute()); found.verdict != undecided {
			found.certain = false
			return found
		}
	}
	return destination{}
}

// hint is a name in an address, and the rung on which it would name a service.
type hint struct {
	name string
	rung graph.Rung
}

func (a *aim) hints() (hints []hint) {
	for _, name := range a.names(false) {
		hints = append(hints, hint{name, a.rungOfName()})
	}
	for _, name := range a.names(true) {
		hints = append(hints, hint{name, graph.ByPath})
	}
	if a.kind == unlisted {
		hints = append(hints, hint{a.host, a.base.Rung()})
	}
	return slices.DeleteFunc(hints, func(h hint) bool { return hasVendor(h.name) })
}

func (w *Web) byNameAndRoutes(a *aim) destination {
	if a.kind == foreign || !a.hasPaths() {
		return destination{}
	}
	// A mere word of a name, or a host that may be a stranger's, needs a path that says something too.
	isTelling := slices.ContainsFunc(a.requests, func(r *request) bool { return route.StrengthOf(r.path) > route.Weak || a.repeats(r) })
	for _, lookUp := range []func(*service, string) []*service{w.hinted, w.sharingWord} {
		if a.kind == unlisted && !isTelling {
			break
		}
		for _, h := range a.hints() {
			if fitting := w.bestFitting(a.group, lookUp(a.from, h.name)); len(fitting) == 1 &&
				(w.fitsMost(a.group, fitting[0]) || w.fitsPlainly(a.group, fitting[0])) {
				return destination{verdict: reached, service: fitting[0], rung: h.rung}
			}
		}
		if !isTelling {
			break
		}
	}
	return destination{}
}

// hinted returns the services that a name points at: by the directory, or else by having all of its several words, in any order.
func (w *Web) hinted(from *service, name string) []*service {
	if found := w.directory.Hinted(from, name); len(found) > 0 {
		return found
	}
	wanted := words.Set(" api url uri endpoint host base address service ").Without(words.Split(name))
	if len(wanted) < 2 {
		return nil
	}
	rarest := slices.MinFunc(wanted, func(a, b string) int { return len(w.byAnyWord()[a]) - len(w.byAnyWord()[b]) })
	return slices.DeleteFunc(slices.Clone(w.byAnyWord()[rarest]), func(s *service) bool {
		has := words.Split(path.Base(s.Name))
		return s == from || slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(has, word) })
	})
}

func (w *Web) fileAllWords() map[string][]*service {
	byWord := map[string][]*service{}
	for _, s := range w.directory.Services {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words.Split(path.Base(s.Name))))) {
			byWord[word] = append(byWord[word], s)
		}
	}
	return byWord
}

// mostSharing is how many services may have a word in their names before it says nothing.
const mostSharing = 4

// sharingWord returns the other services whose names hold a word of a name, as course-search does of SEARCH_URL.
func (w *Web) sharingWord(from *service, name string) (found []*service) {
	for _, word := range words.Split(name) {
		if holders := w.byWord()[words.Singular(word)]; len(holders) <= mostSharing {
			for _, s := range directory.Without(holders, from) {
				found = directory.Add(found, s)
			}
		}
	}
	return found
}

func (w *Web) fileWords() map[string][]*service {
	byWord := map[string][]*service{}
	for _, s := range w.directory.Services {
		for _, word := range words.Split(path.Base(s.Name)) {
			if key := words.Singular(word); len(w.endpoints.Routes(s)) > 0 && !words.IsGeneric(word) && len(byWord[key]) <= mostSharing {
				byWord[key] = directory.Add(byWord[key], s)
			}
		}
	}
	return byWord
}

// among picks from the services that a name fits, with the help of their routes.
func (w *Web) among(g *group, match directory.Match, rung graph.Rung, strict bool) destination {
	candidates := match.Services
	if len(candidates) > 1 {
		candidates = directory.Without(candidates, g.from)
	}
	if len(candidates) > 1 || strict || !match.Exact {
		if fitting := w.bestFitting(g, candidates); len(fitting) > 0 {
			candidates = fitting
		} else if strict || !match.Exact && g.hasPaths() && !slices.ContainsFunc(candidates, w.isOpaque) {
			return destination{}
		}
	}
	switch {
	case len(candidates) == 0, len(candidates) > 1 && g.quiet:
		return destination{}
	case len(candidates) == 1:
		return destination{verdict: reached, service: candidates[0], rung: rung, certain: match.Exact}
	}
	return w.ask(g, candidates, rung)
}

func (w *Web) ask(g *group, candidates []*service, rung graph.Rung) destination {
	var signals []chart.Signal
	for _, r := range g.requests {
		if !r.guess {
			signals = append(signals, g.signal(r))
		}
	}
	if len(g.requests) == 0 {
		signals = append(signals, g.signal(nil))
	}
	for _, s := range signals {
		if chosen, declared := w.chart.Choose(s, candidates); declared {
			return destination{verdict: reached, service: chosen, rung: graph.ByDeclared}
		} else if chosen != nil {
			return destination{verdict: reached, service: chosen, rung: rung}
		}
	}
	return destination{verdict: asked}
}

// repeats says that a request's one word is in the name of its variable too, as in TENURE_API and /tenures.
func (a *aim) repeats(r *request) bool {
	telling := route.Telling(r.path)
	return len(telling) == 1 && slices.ContainsFunc(a.names(false), func(name string) bool {
		return slices.ContainsFunc(words.Split(name), func(word string) bool { return words.Singular(word) == words.Singular(telling[0]) })
	})
}
