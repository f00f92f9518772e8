package trace

import (
	"slices"
	"strings"

	"estate/ladder/route"
)

// middleware is code that runs before the handlers of some routes.
type middleware struct {
	fact
	handlers []handler
	// holder is what those routes hang on. Without one, they are all the service's.
	holder holder
	// prefixes are the starts of their paths, and only and except the names of their handlers, where that is limited.
	prefixes, only, except []string
}

func (s *service) middlewareOf(x fact) (found []middleware) {
	s.solveFact(x, func(r *run) *opening {
		holders := []holder{{}}
		if x.has("router") {
			var open *opening
			if holders, open = r.holders(x); open != nil {
				return open
			}
		}
		m := middleware{fact: x, only: r.literals(x, "only"), except: r.literals(x, "except"), prefixes: r.literals(x, "prefix")}
		if m.handlers = r.handlersOf(x); len(m.handlers) > 0 {
			for _, m.holder = range holders {
				found = append(found, m)
			}
		}
		return nil
	})
	return found
}

// literals returns those of a slot's texts that are known whole.
func (r *run) literals(x fact, slot string) (all []string) {
	for _, t := range r.optional(x.slot(slot)) {
		if len(t) > 0 && t.isLiteral() {
			all = append(all, t.letters())
		}
	}
	return all
}

func (s *service) runsFor(m middleware, o origin, served Route) bool {
	isUnder := func(prefix string) bool {
		stem, _, _ := strings.Cut(prefix, "*")
		return strings.Contains(route.Key(served.Path.String())+"/", strings.TrimSuffix(route.Key(route.Normalize(stem)), "/")+"/")
	}
	switch {
	case m.prefixes != nil && !slices.ContainsFunc(m.prefixes, isUnder), slices.Contains(m.except, served.Handler):
		return false
	case m.only != nil && !slices.Contains(m.only, served.Handler):
		return false
	case m.holder == holder{}:
		return true
	}
	if c := m.holder.f.classes[m.holder.id]; c != nil && m.holder.node == 0 {
		if slices.ContainsFunc(s.newRun(o.assumed).handlersIn(o.code), func(h handler) bool { return h.on != nil && h.on.descendsFrom(c) }) {
			return true
		}
	}
	return o.holder.f != nil && s.hangsOn(o.holder, o.fact.place(), m, 0)
}

// hangsOn says whether a holder, to which something was added at a line, lies under the middleware's.
func (s *service) hangsOn(h holder, added Place, m middleware, depth int) bool {
	const deepestMount = 12
	if h.everyOrder() == m.holder.everyOrder() {
		isBeside := added.File == m.f.path && m.f.scopeAt(int32(added.Line)).namedFunction() == m.scope().namedFunction()
		return !m.has("ordered") || !isBeside || added.Line >= int(m.Line)
	}
	mounts := s.routing.mounts[h.everyOrder()]
	switch {
	case depth > deepestMount:
		return false
	case mounts == nil && h.node != 0:
		return s.hangsOn(scopeHolder(h.scopeRef), added, m, depth+1)
	case mounts == nil:
		return h.id != 0 && s.hangsOn(scopeHolder(h.parent()), added, m, depth+1)
	}
	return slices.ContainsFunc(mounts, func(on mount) bool { return s.hangsOn(on.parent, on.at, m, depth+1) })
}
