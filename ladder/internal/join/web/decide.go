package web

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
)

type verdict uint8

const (
	// undecided leaves it to the paths.
	undecided verdict = iota
	reached
	outside
	// asked says that a question was recorded, or that there is nothing to record.
	asked
)

// destination is where a group's requests are sent: to a service, or to a gateway that is none.
type destination struct {
	verdict verdict
	service *service
	stock   *gateway
	rung    graph.Rung
	trail   []graph.Step
	// certain says that the address names it exactly.
	certain bool
	// alias is the outside host that a deployment name stands for.
	alias string
}

// decide finds a group's destination: by the value of its address first, and then by the variable's name.
func (w *Web) decide(g *group) destination {
	switch told := w.told(g); {
	case told.verdict != undecided:
		return told
	case g.base.IsReal():
		return w.byHost(g, g.base.Host)
	case address.IsLocal(g.base.Host):
		return w.byPort(g, false)
	}
	return w.byName(g, false)
}

// told returns what the workspace's config says of a group's variable or host.
func (w *Web) told(g *group) destination {
	for _, value := range append(g.names(false), g.signal(nil).Value) {
		if to := w.chart.Told(g.from, value); to != nil {
			return destination{verdict: reached, service: to, rung: graph.ByDeclared, certain: true}
		} else if w.chart.IsExternal(g.from, value) {
			return destination{verdict: outside}
		}
	}
	return destination{}
}

func (w *Web) byHost(g *group, host string) destination {
	rung := g.base.Rung()
	answer := w.directory.Host(host, g.from, g.base.Workload())
	if answer.External != "" {
		host = strings.ToLower(answer.External)
		answer = w.directory.Unscoped(host, g.from.Repo)
	}
	if front := w.gateways.byHost[host]; front != nil && (answer.Workload == nil || answer.Workload.Service == nil) {
		if other := w.gateways.shadowed[host]; other != nil && g.hasPaths() && w.countFitting(g, destination{stock: front}, "") == 0 {
			front = other
		}
		return destination{verdict: reached, service: front.service, stock: front.stock(), rung: rung, certain: true}
	}
	found := w.among(g, answer.Match, rung, false)
	if answer.At != "" {
		found.trail = []graph.Step{{Evidence: answer.At, Note: "gives the name " + address.Label(host)}}
	}
	isSample := slices.ContainsFunc(g.base.HostSources(), func(s settings.Source) bool { return s.Sample })
	switch {
	case found.verdict != undecided:
		return found
	case answer.Workload != nil && w.gateways.byProject[answer.Workload.Scope.Project] != nil && answer.Workload.Store == "" && isProxyImage(answer.Workload.Image):
		return destination{verdict: reached, stock: w.gateways.byProject[answer.Workload.Scope.Project], rung: rung}
	case answer.Workload != nil:
		return destination{verdict: outside}
	case strings.HasPrefix(address.Domain(host), "example."), isSample && w.directory.IsOurs(host):
		return w.byName(g, false)
	case strings.HasPrefix(host, "192.168.") && g.base.Port != 0:
		// A developer's machine, as a phone or a virtual machine sees it.
		return w.byPort(g, true)
	case w.directory.IsOurs(host) || address.IsNumeric(host):
		return w.byName(g, true)
	case address.IsHosted(host):
		if fitting := w.bestFitting(g, w.directory.Hinted(g.from, address.Label(host))); len(fitting) == 1 {
			return destination{verdict: reached, service: fitting[0], rung: rung}
		}
		return w.byName(g, true)
	}
	return destination{verdict: outside, alias: host}
}

func isProxyImage(image string) bool {
	return strings.Contains(image, "traefik") || strings.Contains(image, "proxy")
}

// byName finds the service that a variable is named after. strict asks for a route that confirms it.
func (w *Web) byName(g *group, strict bool) destination {
	names := g.names(false)
	rung := graph.ByEnv
	if g.base.Rung() == graph.ByDeclared {
		rung = graph.ByDeclared
	}
	for _, name := range names {
		if found := w.among(g, w.directory.Variable(g.from, name), rung, strict); found.verdict != undecided {
			found.certain = false
			return found
		}
	}
	for i, name := range append(names, g.names(true)...) {
		if i == len(names) {
			rung = graph.ByPath
		}
		if address.Vendors.HasAny(words.Split(name)) {
			continue
		}
		if fitting := w.bestFitting(g, w.directory.Hinted(g.from, name)); len(fitting) == 1 && w.fitsMost(g, fitting[0]) {
			return destination{verdict: reached, service: fitting[0], rung: rung}
		}
	}
	return destination{}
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

// isOpaque says whether nothing is known of the paths that a service answers.
func (w *Web) isOpaque(s *service) bool {
	return len(w.endpoints.Routes(s)) == 0 && len(s.Forwards) == 0 && s.Ship == graph.ShipService && !s.Unit.Traits.Browser
}

// commonPorts are used by so many programs that they alone name none.
var commonPorts = [...]int{80, 443, 3000, 4000, 4200, 5000, 8000, 8080, 8443, 9000, 9090}

// byPort resolves a developer's machine: by who listens on the port, and by the variable's name. strict is for a host
// that may be another machine, where the port alone says nothing.
func (w *Web) byPort(g *group, strict bool) destination {
	listening := w.directory.OnPort(g.from, g.base.Port)
	isCommon := slices.Contains(commonPorts[:], g.base.Port)
	named := w.byName(g, strict)
	if rival := w.betterOnPort(g, named.service, listening); rival != nil {
		return destination{verdict: reached, service: rival, rung: g.base.Rung()}
	}
	if named.verdict != undecided && (isCommon || len(listening) != 1 || w.answered(g, listening[0]) <= w.answered(g, named.service)) {
		return named
	}
	rung := g.base.Rung()
	fitting, front := w.bestFitting(g, listening), w.gateways.byHost[survey.LocalHost(g.base.Port)]
	portSuffices := func(s *service) bool { return !strict && (!g.hasPaths() || w.isOpaque(s)) || w.isNamedAfter(g, s) }
	switch {
	case slices.Contains(fitting, g.from) && (len(fitting) == 1 || rung == graph.ByHost):
		return destination{verdict: reached, service: g.from, rung: rung}
	case len(directory.Without(fitting, g.from)) == 1:
		return w.onPortOrInFront(g, directory.Without(fitting, g.from)[0])
	case len(fitting) == 0 && front != nil && w.countFitting(g, destination{stock: front}, "") > 0:
		return destination{verdict: reached, stock: front, rung: rung}
	case len(fitting) == 0 && len(listening) == 1 && !isCommon && portSuffices(listening[0]):
		return destination{verdict: reached, service: listening[0], rung: rung}
	}
	return destination{}
}

// betterOnPort returns the one service on a group's port that answers all its requests, where the
// service that its variable is named after listens elsewhere and does not.
func (w *Web) betterOnPort(g *group, named *service, listening []*service) *service {
	if named == nil || !g.hasPaths() || w.isOpaque(named) || slices.Contains(listening, named) || w.answered(g, named) == len(g.requests) {
		return nil
	}
	if fitting := w.bestFitting(g, listening); len(fitting) == 1 && fitting[0] != g.from && w.answered(g, fitting[0]) == len(g.requests) {
		return fitting[0]
	}
	return nil
}

// onPortOrInFront returns the service on a group's port, unless it answers few of the requests and a gateway before it answers most.
func (w *Web) onPortOrInFront(g *group, s *service) destination {
	if 2*w.answered(g, s) < len(g.requests) {
		for _, front := range w.gateways.inFront[s] {
			if front.service != nil && front.service != g.from && w.fitsMost(g, front.service) {
				return destination{verdict: reached, service: front.service, rung: graph.ByPath}
			}
		}
	}
	return destination{verdict: reached, service: s, rung: g.base.Rung()}
}

// isNamedAfter says whether a variable of a group's address has a name of a service, if only a short one.
func (w *Web) isNamedAfter(g *group, s *service) bool {
	return slices.ContainsFunc(g.names(false), func(name string) bool { return slices.Contains(w.directory.Variable(g.from, name).Services, s) })
}

// answered counts the requests of a group that a service answers.
func (w *Web) answered(g *group, s *service) int {
	if s == nil {
		return 0
	}
	to := destination{service: s}
	return w.countFitting(g, to, w.hiddenPrefix(g, to))
}

func (w *Web) countFitting(g *group, to destination, prefix string) int {
	count := 0
	for _, r := range g.requests {
		if w.follow(to, r, prefix).fits() {
			count++
		}
	}
	return count
}

func (w *Web) fitsMost(g *group, s *service) bool {
	return g.hasPaths() && 2*w.answered(g, s) > len(g.requests)
}

// bestFitting returns the candidates that answer the most requests of a group, if they answer any.
func (w *Web) bestFitting(g *group, candidates []*service) []*service {
	var best []*service
	most := 1
	for _, s := range candidates {
		if count := w.answered(g, s); count > most {
			best, most = []*service{s}, count
		} else if count == most {
			best = append(best, s)
		}
	}
	return best
}
