package web

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/settings"
	"estate/stacks/signal"
)

// given is the address of a service that a caller holds, though no call could be followed to it.
type given struct {
	*settings.Given
	to destination
}

func (w *Web) givenTo(s *service, hasOpenCalls bool) []given {
	weakest := settings.Read
	if hasOpenCalls || w.tallies[s.ID].hasUnknownAddress() || isUnreadable(s) {
		weakest = settings.Deployed
	}
	// The framework uses these, so they are not left over.
	for _, setting := range w.resolvers[s.ID].WithRole(signal.PlatformURL) {
		w.resolvers[s.ID].Resolve(setting.Text())
	}
	var found []given
	unused := w.resolvers[s.ID].Unused(weakest)
	for i := range unused {
		held := &unused[i]
		to := w.decide(&group{from: s, base: held.Located, quiet: true})
		isKnown := func(other given) bool { return other.to.service == to.service }
		if to.service != nil && to.service != s && to.certain && !slices.ContainsFunc(found, isKnown) {
			to.rung, to.trail = graph.ByEnv, append(held.Trail(), to.trail...)
			found = append(found, given{held, to})
		}
	}
	return found
}

func (w *Web) byGivenAddress(b *batch) {
	if len(w.given[b.from.ID]) == 0 || b.base.IsReal() || b.isSuspect() {
		return
	}
	b.take(func(o *open) bool {
		var fitting []destination
		var arrived arrival
		for _, held := range w.given[b.from.ID] {
			if a := w.follow(held.to, o.request, held.Path); o.path != "" && a.fits() {
				fitting, arrived = append(fitting, held.to), a
			}
		}
		return len(fitting) == 1 && (!o.guess || o.path != "/") && w.place(b, o, fitting[0], arrived)
	})
}

// connectHeld is the last resort: an address that a service holds, and that names another, is taken to be called.
func (w *Web) connectHeld(s *service, rule *Rule) {
	for _, held := range w.given[s.ID] {
		if w.chart.Connected(s, held.to.service) || !w.isLikelyCalled(s, held) {
			continue
		}
		via := graph.ViaUnknown
		if held.Scheme == "http" || held.Scheme == "https" {
			via = graph.ViaREST
		}
		call := graph.Call{Method: graph.MethodAny, Rule: rule.Name, Evidence: held.At, Trail: held.to.trail}
		w.chart.Link(chart.Link{From: s, To: held.to.service, Via: via, Rung: rule.Rung, Call: call, Envs: held.Envs})
	}
}

// isLikelyCalled asks for two of three signs: the code takes the address, some call could not
// be read, and the host is one that only the cluster resolves, so that it can be no link.
func (w *Web) isLikelyCalled(s *service, held given) bool {
	isInner := held.Scheme != "https" && (!strings.Contains(held.Host, ".") || strings.Contains(held.Host, ".svc"))
	hasUnread := w.tallies[s.ID].hasUnknownAddress()
	switch held.Hold {
	case settings.Read:
		return isInner || hasUnread
	case settings.Configured:
		return isInner && hasUnread || isUnreadable(s)
	}
	return isUnreadable(s)
}

// isUnreadable says whether most of a service is in a language that no profile reads.
func isUnreadable(s *service) bool { return len(s.Unit.Languages) > 0 && !s.Unit.Languages[0].Covered }
