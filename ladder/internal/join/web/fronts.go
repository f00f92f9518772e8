package web

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// runTimeBase returns the folded name of a group's address, if that arrives at run time and has a name of its own.
func (g *group) runTimeBase() string {
	holes := g.names(true)
	if g.base.IsReal() || len(holes) != 1 || len(g.names(false)) > 0 || g.isSuspect() {
		return ""
	}
	if name := words.Last(holes[0], "."); !words.IsGeneric(name) && signal.SenseOf(name)&signal.SenseAddress != 0 {
		return words.Fold(name)
	}
	return ""
}

// fileBehind lists, for each address that arrives at run time, the services whose distinctive paths anybody adds to it.
func (w *Web) fileBehind() map[string][]*service {
	behind := map[string][]*service{}
	for _, g := range slices.Concat(w.groups...) {
		name := g.runTimeBase()
		if name == "" {
			continue
		}
		for _, r := range g.requests {
			if r.guess || route.StrengthOf(r.path) < route.Distinct {
				continue
			}
			var answerers []*service
			for _, e := range w.endpoints.Anywhere(r.method, r.path) {
				if e.Service != g.from && e.Strength >= route.Distinct {
					answerers = directory.Add(answerers, e.Service)
				}
			}
			if len(answerers) == 1 {
				behind[name] = directory.Add(behind[name], answerers[0])
			}
		}
	}
	return behind
}

// servicesBehind returns nil unless a group's address leads to several services, and so is a gateway's.
func (w *Web) servicesBehind(g *group) []*service {
	if behind := w.behind[g.runTimeBase()]; len(behind) > 1 {
		return behind
	}
	return nil
}

func (w *Web) bySharedBase(b *batch) {
	behind := w.servicesBehind(b.group)
	if behind == nil {
		return
	}
	b.take(func(o *open) bool {
		if o.guess {
			return false
		}
		if len(route.Literals(o.pattern())) > 0 || o.method == graph.MethodAny {
			return w.choose(b, o, o.candidates)
		}
		// With no path, it may be for any of them.
		for _, s := range behind {
			if gap := o.gap(b.names(true)[0]); s != b.from {
				gap.Target, gap.Rung, gap.Pattern = s.Name, graph.ByPath, graph.Unknown
				w.chart.Gap(b.from, gap)
			}
		}
		return true
	})
}

// underOwnName returns a request with its client's name before its path, or nil if its address is more than a name.
func underOwnName(r *request) *request {
	if r.base.Rung() != graph.ByDeclared || r.base.Host == "" || r.path == "" || strings.ContainsAny(r.base.Host, ".{") {
		return nil
	}
	other := *r
	other.path = route.Normalize("/" + r.base.Host + r.path)
	return &other
}

func (w *Web) byNameAsPath(b *batch) {
	b.take(func(o *open) bool {
		named := underOwnName(o.request)
		if named == nil {
			return false
		}
		isOther := func(c candidate) bool { return c.dropped > 0 || firstWord(c.route) != firstWord(named.path) }
		return w.choose(b, &open{request: named}, slices.DeleteFunc(w.candidatesFor(b.from, named), isOther))
	})
}
