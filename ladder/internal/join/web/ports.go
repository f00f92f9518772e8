package web

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
)

// commonPorts are used by so many programs that they alone name none.
var commonPorts = [...]int{80, 443, 3000, 4000, 4200, 5000, 8000, 8080, 8443, 9000, 9090}

// aloneOnPort returns the one service that listens on an address's port, if that is a rare one.
func (w *Web) aloneOnPort(a *aim) *service {
	if listening := w.directory.OnPort(a.from, a.base.Port); len(listening) == 1 && !slices.Contains(commonPorts[:], a.base.Port) {
		return listening[0]
	}
	return nil
}

func (w *Web) byPortOverName(a *aim) destination {
	if !a.isOnDevelopersMachine() || !a.hasPaths() || len(a.names(false)) == 0 {
		return destination{}
	}
	quiet, silent := *a, *a.group
	quiet.group, silent.quiet = &silent, true
	named := w.byVariableName(&quiet).service
	listening := w.directory.OnPort(a.from, a.base.Port)
	fitting := w.bestFitting(a.group, listening)
	if named == nil || slices.Contains(listening, named) || len(fitting) != 1 {
		return destination{}
	}
	onPort, byName := w.answered(a.group, fitting[0]), w.answered(a.group, named)
	answersAll := onPort == len(a.requests) && fitting[0] != a.from && !w.isOpaque(named)
	if onPort > byName && (answersAll || w.aloneOnPort(a) != nil) {
		return destination{verdict: reached, service: fitting[0], rung: a.base.Rung()}
	}
	return destination{}
}

func (w *Web) byGatewayOnPort(a *aim) destination {
	if !a.isOnDevelopersMachine() {
		return destination{}
	}
	switch fitting := w.bestFitting(a.group, w.directory.OnPort(a.from, a.base.Port)); {
	case len(fitting) == 0:
		if front := w.gateways.byHost[survey.LocalHost(a.base.Port)]; front != nil && w.countFitting(a.group, destination{stock: front}, "") > 0 {
			return destination{verdict: reached, stock: front, rung: a.base.Rung()}
		}
	case len(fitting) == 1 && fitting[0] != a.from && 2*w.answered(a.group, fitting[0]) < len(a.requests):
		for _, front := range w.gateways.inFront[fitting[0]] {
			if front.service != nil && front.service != a.from && w.fitsMost(a.group, front.service) {
				return destination{verdict: reached, service: front.service, rung: graph.ByPath}
			}
		}
	}
	return destination{}
}

func (w *Web) byPort(a *aim) destination {
	if !a.isOnDevelopersMachine() {
		return destination{}
	}
	fitting, rung := w.bestFitting(a.group, w.directory.OnPort(a.from, a.base.Port)), a.base.Rung()
	var found *service
	switch others, alone := directory.Without(fitting, a.from), w.aloneOnPort(a); {
	case len(others) < len(fitting) && (len(others) == 0 || rung == graph.ByHost):
		found = a.from
	case len(others) == 1:
		found = others[0]
	case len(fitting) == 0 && alone != nil && (a.kind == local && (!a.hasPaths() || w.isOpaque(alone)) || w.isNamedAfter(a.group, alone)):
		found = alone
	default:
		return destination{}
	}
	return destination{verdict: reached, service: found, rung: rung}
}

// isNamedAfter says whether a variable of a group's address has a name of a service, if only a short one.
func (w *Web) isNamedAfter(g *group, s *service) bool {
	return slices.ContainsFunc(g.names(false), func(name string) bool {
		return slices.Contains(w.directory.Variable(g.from, name).Services, s)
	})
}
