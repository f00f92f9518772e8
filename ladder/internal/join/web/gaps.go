package web

import (
	"estate/ladder/graph"
	"estate/stacks/signal"
)

// Gap records a request that could not be followed, with the target and the path that its address gives.
func (w *Web) Gap(from *service, gap graph.Gap, address signal.Text) {
	if len(address) == 0 {
		w.chart.Gap(from, gap)
		return
	}
	for _, base := range w.resolvers[from.ID].Addresses(address, false) {
		gap.Pattern, gap.Target = base.Path, ""
		if to := w.decide(&group{from: from, base: base, quiet: true}); to.service != nil {
			gap.Target = to.service.Name
		}
		w.chart.Gap(from, gap)
	}
}
