package trace

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// EntryPoint is a way in which the service is set to work.
type EntryPoint struct {
	// Kind is empty for a function that no code calls, which is an entry point only if a contract or a deployment names it.
	Kind graph.EntryKind
	// Method and Path are a route's. Name is that of a job, screen or function.
	Method, Path, Name string
	At                 Place
}

// scheduled is a job that a deployment starts.
type scheduled struct {
	EntryPoint
	code values
}

// root ties a symbol to an entry point that runs it.
type root struct {
	entry int32
	on    *class
}

// entryPoints is what the walks end at.
type entryPoints struct {
	all   []EntryPoint
	roots map[symbol][]root
	// loose holds the entry points that were made for functions, and files, that nothing leads to.
	loose map[symbol][]int32
}

func (e *entryPoints) add(entry EntryPoint, handlers []handler) {
	e.all = append(e.all, entry)
	for _, h := range handlers {
		r := root{int32(len(e.all) - 1), h.on}
		e.roots[h.symbol] = append(e.roots[h.symbol], r)
		// What a framework calls on a controller before or around its handlers, it calls for each.
		if c := cmp.Or(h.on, h.memberOf()); c != nil && h.memberOf() != nil && entry.Kind == graph.EntryEndpoint {
			e.roots[c.parts[0].symbol()] = append(e.roots[c.parts[0].symbol()], root{r.entry, c})
		}
	}
}

// addToAllRoutes has middleware run for every route, unless some route is known to have it, or a function that it lies in.
func (e *entryPoints) addToAllRoutes(handlers []handler) {
	for _, h := range handlers {
		for scope := h.scopeRef; scope.id != 0; scope = scope.parent() {
			if e.roots[scope.symbol()] != nil {
				return
			}
		}
	}
	for _, h := range handlers {
		for i := range e.all {
			e.roots[h.symbol] = append(e.roots[h.symbol], root{int32(i), h.on})
		}
	}
}

// findEntryPoints lists the routes, subscriptions and jobs, each with the code that it runs.
func (s *service) findEntryPoints() {
	if s.entries.roots != nil {
		return
	}
	s.entries = entryPoints{roots: map[symbol][]root{}, loose: map[symbol][]int32{}}
	s.dispatchOwnMessages()
	var before []middleware
	s.each(signal.FactMiddleware, func(x fact) { before = append(before, s.middlewareOf(x)...) })
	for _, route := range s.found.Routes {
		s.guarded(route.At, func() {
			o := s.origins[route.Origin]
			handlers := s.newRun(o.assumed).handlersIn(o.code)
			if len(handlers) == 0 && o.fact.f != nil && o.fact.has("run") {
				handlers = s.newRun(o.assumed).makersOf(o.fact.slot("run"))
			}
			for _, m := range before {
				if !m.has("otherwise") && s.runsFor(m, o, route) {
					handlers = append(handlers, m.handlers...)
				}
			}
			s.entries.add(EntryPoint{Kind: graph.EntryEndpoint, Method: route.Method, Path: route.Path.String(), At: route.At}, handlers)
		})
	}
	for _, m := range before {
		if m.has("otherwise") {
			s.entries.addToAllRoutes(m.handlers)
		}
	}
	for _, m := range s.found.Messages {
		if o := s.origins[m.Origin]; m.Action == Subscribe {
			s.guarded(m.At, func() {
				s.entries.add(EntryPoint{Kind: graph.EntryTopic, At: m.At}, s.newRun(o.assumed).handlersIn(o.code))
			})
		}
	}
	for _, job := range s.scheduled {
		s.entries.add(job.EntryPoint, s.newRun(nil).handlersIn(job.code))
	}
	s.each(signal.FactEntry, func(x fact) {
		r := s.newRun(nil)
		if met, _ := r.meets(x); met {
			handlers := r.handlersOf(x)
			kind, name := graph.EntryKind(cmp.Or(r.word(x, "kind"), string(graph.EntryJob))), r.word(x, "name")
			if name == "" && len(handlers) > 0 && kind != graph.EntryMain {
				name = handlers[len(handlers)-1].title()
			}
			s.entries.add(EntryPoint{Kind: kind, Name: name, At: x.place()}, handlers)
		}
	})
}

// handlersOf returns what a fact's run slot holds or, without one, the declaration that it stands on.
func (r *run) handlersOf(x fact) []handler {
	if !x.has("run") {
		return r.handlersIn(scopeValue(x.scope(), nil))
	}
	all := r.flat(r.whole(x.slot("run")))
	if all.hasKind(isText) {
		all = slices.Clone(all)
		for i, v := range all {
			if v.kind == isText && v.text.isLiteral() {
				all[i] = r.codeNamed(x.scope(), v.text.letters())
			}
		}
	}
	return r.handlersIn(all)
}

// codeNamed returns the method of the type around a scope, or else the type, that a text names.
func (r *run) codeNamed(from scopeRef, name string) *value {
	if c := from.owner(); c != nil && c.methodOwner(name) != nil {
		return r.member(r.selfOf(c, from, nil), name)[0]
	}
	if c := r.classAt(strings.NewReplacer(".", "/", `\`, "/").Replace(name)); c != nil {
		return scopeValue(c.parts[0], nil)[0]
	}
	if f := r.modules.resolve(from.f, strings.ReplaceAll(stem(name), ".", "/")); len(f) == 1 {
		if found := r.boundIn(scopeRef{f[0], 0}, name[strings.LastIndexByte(name, '.')+1:], nil); len(found) > 0 {
			return found[0]
		}
	}
	return nothingKnown[0]
}

// title is what people would call a symbol.
func (y symbol) title() string {
	name := y.name()
	if y.holder != (bound{}) {
		return y.f.Strings[y.holder.name]
	} else if aliases := y.aliases(); name == "" && len(aliases) > 0 {
		name = aliases[0]
	}
	if c := y.memberOf(); c != nil && c.name != "" && name != "" {
		return c.name + "." + name
	}
	return name
}

// entriesAt returns the entry points that run a symbol themselves.
func (s *service) entriesAt(v visit) (found []int32) {
	for _, r := range s.entries.roots[v.symbol] {
		if v.on == nil || r.on == nil || r.on.relatedTo(v.on) {
			found = append(found, r.entry)
		}
	}
	if len(s.entries.roots[v.symbol]) > 0 || v.f.lender != nil {
		return found
	}
	found, known := s.entries.loose[v.symbol]
	if !known {
		found = s.addLoose(v.symbol)
		s.entries.loose[v.symbol] = found
	}
	return found
}

// addLoose makes an entry point of a symbol, unless other code calls it.
func (s *service) addLoose(y symbol) []int32 {
	entry := EntryPoint{Name: y.title(), At: y.place()}
	switch isCalled := func(l link) bool { return l.calls && l.how == firm }; {
	case y.id == 0 && y.holder == bound{}, y.f.Main && strings.EqualFold(y.name(), "main"):
		entry.Kind, entry.Name = graph.EntryMain, ""
	case entry.Name == "", !y.isFunction() && y.holder == bound{}, slices.ContainsFunc(s.linksTo(y), isCalled):
		return nil
	}
	s.entries.all = append(s.entries.all, entry)
	return []int32{int32(len(s.entries.all) - 1)}
}
