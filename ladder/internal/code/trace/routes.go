package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// routes finds what the service serves. The rows of tables come last, since a loop may have added them.
func (s *service) routes() {
	s.routing.looped, s.calls.routed = map[nodeRef]bool{}, map[nodeRef]bool{}
	isRow := func(x fact) bool {
		router := x.f.Nodes[x.slot("router").node]
		return router.Op == signal.OpHandle && x.f.Named(router.Args, "row") != 0
	}
	for _, rows := range []bool{false, true} {
		s.each(signal.FactRoute, func(x fact) {
			if isRow(x) == rows && (!rows || !s.routing.looped[nodeRef{x.f, x.slot("router").node}]) {
				s.route(x)
			}
		})
	}
	for _, m := range s.routing.unread {
		for _, prefix := range combine(s.prefixesOf(m.parent), m.prefixes, joinRoute) {
			for _, full := range s.allFilled(s.underService(prefix, "", m.parent, nil), m.parent) {
				s.servingGap(graph.GapRoutes, "", full.join(unknownStretch), m.at)
			}
		}
	}
}

func (s *service) servingGap(reason graph.GapReason, method string, full text, at Place) {
	pattern := patternOf(full)
	if pattern != nil && s.first("unread", at.File, strconv.Itoa(at.Line), method, pattern.String()) {
		s.found.Gaps = append(s.found.Gaps, Gap{Side: graph.SideServes, Method: method, Text: pattern, Reason: reason, At: at})
	}
}

// registration is a route as one line adds it.
type registration struct {
	fact
	holder holder
	// path is what the line itself gives, and nil if that could not be read.
	path text
	at   Place
	// by is the class that serves it, which may have inherited it.
	by *class
	answer
}

// class returns the type on whose object the route's code runs, if that is known.
func (g registration) class() *class {
	if g.controller != nil {
		return g.controller.class
	}
	return g.by
}

func (s *service) route(x fact) {
	finished := s.solveRows(x, func(r *run) *opening {
		holders, open := r.holders(x)
		if open != nil || len(holders) == 0 {
			return open
		}
		paths, answers := r.optional(x.slot("path")), r.answersOf(x)
		if open = firstOpening(paths); open != nil || r.awaitsRow() || !r.allows(x, holders[0]) {
			return open
		}
		if x.has("path") && (x.slot("path").node == 0 || len(paths[0]) > 0 && paths[0].isBlank() && paths[0].letters() == "") {
			if !r.isSurelyRoute(x, holders[0]) {
				return nil
			}
			paths = []text{nil}
		} else {
			s.calls.routed[nodeRef{x.f, x.Node}] = x.Node != 0
			r.claimRows()
		}
		for _, h := range holders {
			if len(paths) >= mostTexts || len(s.prefixesOf(h)) >= mostTexts {
				s.servingGap(graph.GapLimit, "", unknownStretch, x.place())
			}
			for _, path := range paths {
				for _, a := range answers {
					r.register(registration{fact: x, holder: h, path: path, at: r.placeOf(x, a, path), answer: a})
				}
			}
		}
		return nil
	})
	if !finished && s.calls.routed[nodeRef{x.f, x.Node}] {
		s.servingGap(graph.GapLimit, "", unknownStretch, x.place())
	}
}

// isSurelyRoute says that a line adds a route though its path is not known, and is no get or put on a map.
func (r *run) isSurelyRoute(x fact, h holder) bool {
	switch {
	case x.has("outgoing"):
		return false
	case x.has("router") && h.node != 0 && x.has("run"), x.has("controller"), !x.has("router") && x.Node == 0 && x.has("method"):
		return true
	}
	return r.flat(r.whole(x.slot("run"))).hasKind(isFunction)
}

// placeOf returns the line that gives a route its path.
func (r *run) placeOf(x fact, a answer, path text) Place {
	isSpelled := func() bool { return x.f.spellsPath(x.slot("path").node, 0) && len(r.loops.chosen) == 0 }
	if x.applied != nil || path == nil || !x.has("path") || isSpelled() {
		return cmp.Or(a.at, x.place())
	}
	if at, ok := r.rowPlace(); ok && x.f.Nodes[x.slot("path").node].Op != signal.OpText {
		return at
	}
	_, at, _ := r.trail(x.scope(), x.place())
	return cmp.Or(a.at, at)
}

// allows applies the only and except of a resource's routes, which its line or a later call on it gives.
func (r *run) allows(x fact, h holder) bool {
	lists := func(slot string) (listed, given bool) {
		names, given := r.definedOn(h, slot)
		if x.has(slot) {
			names, given = r.optional(x.slot(slot)), true
		}
		return slices.ContainsFunc(names, func(t text) bool {
			// One name beside a setting that has no value has become its default.
			for len(t) == 1 && t[0].fallback != nil {
				t = t[0].fallback
			}
			return t.letters() == r.word(x, "action")
		}), given
	}
	if !x.has("action") {
		return true
	}
	kept, limited := lists("only")
	excepted, _ := lists("except")
	return (kept || !limited) && !excepted
}

// register adds a route for each class that serves it, and the call that it describes if it is a client's.
func (r *run) register(g registration) {
	if verb, _, spaced := strings.Cut(g.path.letters(), " "); spaced && signal.Verb(verb) != "" {
		g.methods, g.path = []string{signal.Verb(verb)}, g.path.trimPrefix(verb+" ")
	}
	outgoing, servers := r.sidesOf(g.fact)
	for _, method := range g.methods {
		if outgoing && g.path != nil {
			for _, full := range r.pathsOf(g) {
				r.addDeclaredCall(g.fact, method, full)
			}
		}
		for _, by := range servers {
			g := g
			g.by = by
			for _, own := range r.pathsOf(g) {
				for _, full := range r.underService(own, method, g.holder, by) {
					r.addRoute(g, method, full)
				}
			}
		}
	}
}

// pathsOf returns a route's paths with the prefixes of all that it hangs on.
func (r *run) pathsOf(g registration) (all []text) {
	prefixes, scope := r.prefixesOf(g.holder), g.scope()
	if owner := scope.owner(); g.by != nil && g.by != owner && !g.has("router") {
		switch prefixes = r.prefixesOf(scopeHolder(g.by.parts[0])); {
		case scope.f.classes[scope.id] != nil:
		case scope.f.classes[scope.parent().id] != nil && scope.name() != "":
			prefixes = combine(prefixes, r.ownPrefixes(g.holder), joinRoute)
		default:
			prefixes = r.prefixesOf(g.holder)
		}
	}
	path := g.path
	if path == nil {
		path = unknownStretch
	} else if len(path) == 0 && g.has("otherwise") && len(prefixes) == 1 && len(prefixes[0]) == 0 {
		path = r.optional(g.slot("otherwise"))[0]
	}
	for _, full := range combine(prefixes, []text{path}, joinRoute) {
		filled, _ := r.filled(withParameters(full), g.holder, g.by, 0)
		all = append(all, filled...)
	}
	return all
}

func (r *run) addRoute(g registration, method string, full text) {
	r.fruitful = true
	if g.path == nil || g.unread {
		r.servingGap(graph.GapRoutes, method, full.join(unknownStretch), g.at)
		return
	}
	if patternOf(withParameters(g.path)) == nil || g.path[0].kind == signal.Hole {
		r.servingGap(graph.GapPrefix, method, full, g.at)
	} else {
		r.servingGap(graph.GapRoutes, method, full, g.at)
	}
	for _, template := range templatesOf(full) {
		found := Route{Method: method, Handler: g.handler, At: g.at}
		var versioned bool
		if found.Path, versioned = r.withVersion(template); versioned {
			found.Also = append(found.Also, template.String())
		}
		if suffix, ok := r.defined(g.holder, g.by, "suffix"); ok {
			found.Also = append(found.Also, "{path}"+suffix[0].letters())
		}
		if at := g.place(); r.first("route", at.File, strconv.Itoa(at.Line), method, found.Path.String()) {
			found.Origin = r.keep(origin{fact: g.fact, code: r.codeOf(g), class: g.class(), holder: g.holder})
			r.found.Routes = append(r.found.Routes, found)
		}
	}
}

func (r *run) addDeclaredCall(x fact, method string, path text) {
	bases := r.baseOf(x.scope().owner())
	if bases == nil {
		bases = []text{{{kind: signal.Hole, name: "base"}}}
	}
	join := text.join
	if x.has("outgoing") && r.word(x, "outgoing") == "resolves" {
		join = resolved
	}
	for _, url := range requestURLs(combine(bases, []text{path}, join)) {
		call := Call{Method: method, URL: url.export(), At: x.place(), Origin: r.keep(origin{fact: x})}
		r.calls.all = append(r.calls.all, foundCall{Call: call, scope: x.scope(), declared: true})
	}
}
