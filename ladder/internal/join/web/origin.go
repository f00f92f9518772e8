package web

import (
	"cmp"
	"path"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// mayGoToOrigin says whether a request could be for the server that its page came from.
func (b *batch) mayGoToOrigin(o *open) bool {
	return b.base.Host == "" && o.path != "" && (!b.base.Unknown || b.isVague()) && hasOrigin(b.from, o.request)
}

// hasOrigin says whether a request could be made by a page. In a server's own code, a bare path is for a client whose address was not
// found.
func hasOrigin(s *service, r *request) bool {
	return s.Unit.Traits.Browser || !words.Set(" .cs .java .kt .scala .groovy ").Has(path.Ext(r.file))
}

func (w *Web) byOwnOrigin(b *batch) {
	isRelative, elsewhere := !b.base.Unknown, w.clientsOfOthers(b)
	b.take(func(o *open) bool {
		if !b.mayGoToOrigin(o) || elsewhere[o.file] {
			return false
		}
		own := destination{service: b.from, rung: graph.ByPath}
		switch arrived := w.follow(own, o.request, ""); {
		case arrived.first != nil && (arrived.fits() || isRelative && !o.guess && len(route.Literals(arrived.first.Path)) > 0):
			own.rung = arrived.first.rung
			return w.place(b, o, own, arrived)
		case arrived.fits() && (isRelative || b.from.Unit.Traits.Browser && len(b.names(false)) == 0):
			return w.place(b, o, own, arrived)
		}
		return false
	})
}

// clientsOfOthers returns the files of a server whose paths fit other services better than its own routes.
// Their address was not found, and a path that both serve is for the other too.
func (w *Web) clientsOfOthers(b *batch) map[string]bool {
	if b.from.Unit.Traits.Browser || w.gateways.of[b.from] != nil || len(w.endpoints.Routes(b.from)) == 0 {
		return nil
	}
	leads := map[string]int{}
	for _, o := range b.left {
		if !b.mayGoToOrigin(o) || o.isFromPage() {
			continue
		}
		own, other := 0, 0
		if arrived := w.follow(destination{service: b.from}, o.request, ""); arrived.fits() {
			own = len(route.Literals(arrived.endpoint.Path))
		}
		if candidates := w.candidatesFor(b.from, o.request); len(candidates) > 0 {
			other = candidates[0].literals
		}
		leads[o.file] += cmp.Compare(other, own)
	}
	files := map[string]bool{}
	for file, lead := range leads {
		files[file] = lead > 0
	}
	return files
}

func (w *Web) byGatewayInFront(b *batch) {
	isRelative := !b.base.Unknown
	if len(w.gateways.inFront[b.from]) == 0 || !isRelative && !b.from.Unit.Traits.Browser {
		return
	}
	b.take(func(o *open) bool {
		return b.mayGoToOrigin(o) && slices.ContainsFunc(w.gateways.inFront[b.from], func(front *gateway) bool {
			to := destination{service: front.service, stock: front.stock()}
			arrived := w.follow(to, o.request, "")
			return (arrived.first != nil || isRelative) && arrived.last() != b.from && arrived.fits() && w.place(b, o, to, arrived)
		})
	})
}
