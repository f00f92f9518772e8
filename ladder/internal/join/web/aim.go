package web

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

type verdict uint8

const (
	// undecided leaves it to the next rule.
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
	// rule is the name of the one that found it.
	rule  string
	trail []graph.Step
	// certain says that the address names it exactly.
	certain bool
	// alias is the outside host that a deployment name stands for.
	alias string
}

// hostKind says what a host can tell of a request's target.
type hostKind uint8

const (
	// standIn is no host, a placeholder or a sample.
	standIn hostKind = iota
	// local is the caller's own machine, and nearby a developer's as a phone or a virtual machine sees it.
	local
	nearby
	// private is the company's, and hosted a hosting platform's.
	private
	hosted
	// unlisted is not known to be the company's, but is used as no third party's is.
	unlisted
	foreign
)

// aim is a group's address, with what the estate knows of its host.
type aim struct {
	*group
	// host is the address's own, or the outside one that it is an alias of. It is empty unless it is real.
	host   string
	kind   hostKind
	answer directory.Answer
}

// decide finds a group's destination by its address alone.
func (w *Web) decide(g *group) destination {
	a := w.aimOf(g)
	for _, rule := range w.rules {
		if rule.byAddress == nil {
			break
		}
		found := rule.byAddress(w, &a)
		if found.service == g.from && a.isOnDevelopersMachine() && g.hasPaths() && !w.fitsMost(g, g.from) && w.gateways.of[g.from] == nil {
			continue // many programs have one port, each when it runs alone
		}
		if found.verdict != undecided {
			found.rule = rule.Name
			return found
		}
	}
	return destination{}
}

func (w *Web) aimOf(g *group) aim {
	a := aim{group: g}
	if !g.base.IsReal() {
		if address.IsLocal(g.base.Host) {
			a.kind = local
		}
		return a
	}
	a.host = g.base.Host
	if a.answer = w.directory.Host(a.host, g.from, g.base.Workload()); a.answer.External != "" {
		a.host = strings.ToLower(a.answer.External)
		a.answer = w.directory.Unscoped(a.host, g.from.Repo)
	}
	isSample := slices.ContainsFunc(g.base.HostSources(), func(s settings.Source) bool { return s.Sample })
	switch isOurs := w.directory.IsOurs(a.host); {
	case a.answer.Workload != nil:
		a.kind = foreign // if it runs a service, its name has settled the matter before the kind counts
	case strings.HasPrefix(address.Domain(a.host), "example."), isSample && isOurs:
		a.kind = standIn
	case strings.HasPrefix(a.host, "192.168.") && g.base.Port != 0:
		a.kind = nearby
	case isOurs || address.IsNumeric(a.host):
		a.kind = private
	case address.IsHosted(a.host):
		a.kind = hosted
	case w.isRunByDevelopers(&a):
		a.kind = unlisted
	default:
		a.kind = foreign
	}
	return a
}

// isRunByDevelopers knows a host with a port of its own and no encryption, and one for which some configuration has localhost.
func (w *Web) isRunByDevelopers(a *aim) bool {
	if address.Vendors.HasAny(strings.Split(a.host, ".")) {
		return false
	}
	if a.base.Scheme == "http" && a.base.Port > 1024 {
		return true
	}
	isLocal := func(value settings.Value) bool { return address.IsLocal(address.Parse(value.Text, true).Host) }
	return a.base.Rung() == graph.ByEnv && len(a.written) > 0 && slices.ContainsFunc(w.resolvers[a.from.ID].Peek(a.written), isLocal)
}

// isOnDevelopersMachine says that the port tells more than the host.
func (a *aim) isOnDevelopersMachine() bool { return a.kind == local || a.kind == nearby }

// needsRoute says that the host may be anybody's, so that a name counts only where a route bears it out.
func (a *aim) needsRoute() bool { return a.kind != standIn && a.kind != local }

func hasVendor(name string) bool { return address.Vendors.HasAny(words.Split(name)) }

// isOpaque says whether nothing is known of the paths that a service answers.
func (w *Web) isOpaque(s *service) bool {
	return len(w.endpoints.Routes(s)) == 0 && len(s.Forwards) == 0 && s.Ship == graph.ShipService && !s.Unit.Traits.Browser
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
		if w.arrive(to, r, prefix).fits() {
			count++
		}
	}
	return count
}

func (w *Web) fitsMost(g *group, s *service) bool {
	return g.hasPaths() && 2*w.answered(g, s) > len(g.requests)
}

// fitsPlainly says that two routes of a service, each with words of its own, answer requests of a group. Its other routes may be unread.
func (w *Web) fitsPlainly(g *group, s *service) bool {
	var first *endpoints.Endpoint
	return slices.ContainsFunc(g.requests, func(r *request) bool {
		arrived := w.arrive(destination{service: s}, r, "")
		if !arrived.fits() || arrived.endpoint.Strength < route.Strong {
			return false
		}
		first = cmp.Or(first, arrived.endpoint)
		return first != arrived.endpoint
	})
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
