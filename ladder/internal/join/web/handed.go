package web

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// delivery is a file from which a request with a body reaches a service.
type delivery struct {
	file string
	to   *service
}

func (w *Web) noteDelivery(from *service, r *request, to *service) {
	if d := (delivery{r.file, to}); len(r.part.Unit.Findings.Handed) > 0 && r.method != "GET" && !slices.Contains(w.deliveries[from.ID], d) {
		w.deliveries[from.ID] = append(w.deliveries[from.ID], d)
	}
}

// ConnectHanded follows the addresses that a service sends in a request's body, such as a callback. The receiver
// depends on what they name if it makes a request to nothing but a field of the same name, and a route there fits.
func (w *Web) ConnectHanded(sender *service) {
	for _, d := range w.deliveries[sender.ID] {
		for _, part := range sender.Parts {
			for _, handed := range part.Unit.Findings.Handed {
				if handed.At.File == d.file {
					w.connectField(sender, d.to, handed,
						graph.Step{Evidence: part.Cite(handed.At), Note: sender.Name + " sends the address as " + handed.Name})
				}
			}
		}
	}
}

func (w *Web) connectField(sender, receiver *service, handed trace.Assignment, sent graph.Step) {
	requests := w.requestsToField(receiver, handed.Name)
	if len(requests) == 0 {
		return
	}
	for _, base := range w.resolvers[sender.ID].Addresses(handed.Value, false) {
		to := w.decide(&group{from: sender, base: base, quiet: true})
		if to.service == nil || to.service == receiver {
			continue
		}
		to.rule, to.rung, to.trail = sentAddress, graph.ByPath, append([]graph.Step{sent}, to.trail...)
		for _, made := range requests {
			made.base, made.path = &base, pathOf(base)
			if arrived := w.follow(to, &made, ""); arrived.fits() {
				w.add(receiver, &made, to, arrived)
			}
		}
	}
}

// requestsToField returns copies of the requests whose whole address is a field of that name.
func (w *Web) requestsToField(s *service, name string) (found []request) {
	key := signal.FoldKey(name)
	for _, g := range w.groups[s.ID] {
		for _, r := range g.requests {
			if signal.FoldKey(r.field) == key {
				found = append(found, *r)
			}
		}
	}
	return found
}
