package trace

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// noteDispatch adds the links that go through a mediator, an emitter or a queue of jobs, as the profiles describe them.
func (s *service) noteDispatch() {
	byName, byType := map[string][]handler{}, map[string][]handler{}
	s.each(signal.FactHandles, func(x fact) {
		r := s.newRun(nil)
		if met, _ := r.meets(x); !met {
			return
		}
		handlers := r.withHooks(r.handlersOf(x))
		for _, name := range r.literals(x, "name") {
			byName[name] = append(byName[name], handlers...)
		}
		for _, name := range r.literals(x, "type") {
			byType[name] = append(byType[name], handlers...)
			// Types that are declared within others often share a name.
			if found := r.lookup(x.scope(), name, nil); len(found) == 1 && found[0].class != nil && found[0].class.parts[0].parent().id != 0 {
				key := found[0].class.parts[0].parent().name() + "." + name
				byType[key] = append(byType[key], handlers...)
			}
		}
	})
	if len(byType) > 0 {
		s.dispatchByType(byType)
	}
	s.each(signal.FactPicks, s.notePick)
	s.dispatchLent()
	for _, x := range s.facts[signal.FactRuns] {
		s.guarded(x.place(), func() {
			s.countsDead = true
			s.solveFact(x, func(r *run) *opening { return r.dispatchByName(x, byName) })
			s.countsDead = false
		})
	}
}

// dispatchLent links the code of a library that the service leaves a framework to run: middleware, and what it names in a string.
func (s *service) dispatchLent() {
	if !s.borrows {
		return
	}
	run := func(r *run, at Place, handlers []handler) {
		s.dispatch(at, r.withHooks(slices.DeleteFunc(handlers, func(h handler) bool { return h.f.lender == nil })))
	}
	for _, x := range s.facts[signal.FactMiddleware] {
		if x.has("run") {
			r := s.newRun(nil)
			s.guarded(x.place(), func() { run(r, x.place(), r.handlersOf(x)) })
		}
	}
	s.each(signal.FactProvide, s.linkProvider)
	for _, f := range s.files {
		if f.lender != nil || f.Shared {
			continue
		}
		for _, node := range f.Nodes {
			if node.Op != signal.OpText {
				continue
			}
			if module, member, ok := dottedPath(f.Strings[node.Name]); ok && s.modules.resolve(f, module) != nil {
				r, at := s.newRun(nil), Place{f.path, int(node.Line)}
				s.guarded(at, func() { run(r, at, r.handlersIn(r.members(r.module(f, module), member))) })
			}
		}
	}
}

// linkProvider links a library's function that makes something for a container to the code that asks for its type.
func (s *service) linkProvider(x fact) {
	name := s.newRun(nil).word(x, "type")
	if x.f.lender == nil || x.f.lender.Program || !x.scope().isFunction() || s.classNamed(x.f, name) == nil {
		return
	}
	if slices.ContainsFunc(s.providers.byType[name], func(p provider) bool { return p.f.lender == nil }) {
		return
	}
	for _, u := range s.usesOf(name) {
		if u.how == declared && u.f.lender == nil {
			for _, l := range u.links(link{calls: true}) {
				s.addLink(x.scope().symbol(), l)
			}
		}
	}
}

// dottedPath parts a text such as "auth.backends.Session" into a module and a name in it.
func dottedPath(text string) (module, member string, ok bool) {
	last := strings.LastIndexByte(text, '.')
	if last < 0 || strings.IndexByte(text, '.') == last || text[0] == '.' || strings.ContainsAny(text, "/:- {") {
		return "", "", false
	}
	return strings.ReplaceAll(text[:last], ".", "/"), text[last+1:], true
}

// withHooks puts a type's methods in its place: the mediator calls one of them.
func (r *run) withHooks(handlers []handler) (all []handler) {
	for _, h := range handlers {
		all = append(all, h)
		if c := h.f.classes[h.id]; c != nil {
			for _, method := range c.methods() {
				if c.isHook(method) {
					all = append(all, handler{method.symbol(), c})
				}
			}
		}
	}
	return all
}

// isHook says that no other code in a class names one of its methods.
func (c *class) isHook(method scopeRef) bool {
	for _, site := range method.f.Sites {
		if name, receiver := method.f.calleeName(&method.f.Nodes[site.Node]); name == method.name() &&
			!method.holds(scopeRef{method.f, site.Scope}) &&
			(receiver == 0 || method.f.Nodes[receiver].Op == signal.OpSelf) {
			return false
		}
	}
	return true
}

func (r *run) dispatchByName(x fact, byName map[string][]handler) *opening {
	names := r.optional(x.slot("name"))
	if open := firstOpening(names); open != nil && len(byName) > 0 {
		return open
	}
	var handlers []handler
	if x.has("run") {
		handlers = r.withHooks(r.handlersOf(x))
	}
	for _, name := range names {
		handlers = append(handlers, byName[name.letters()]...)
	}
	_, at, _ := r.trail(x.scope(), x.place())
	r.dispatch(at, handlers)
	return nil
}

// dispatchByType links each handler of a message to the code that builds one, or hands one on.
func (s *service) dispatchByType(byType map[string][]handler) {
	for _, f := range s.files {
		of := func(qualifier int32, name string) []handler {
			handlers := byType[name]
			if handlers != nil && qualifier != 0 {
				if nested := byType[f.Strings[f.Nodes[qualifier].Name]+"."+name]; nested != nil {
					return nested
				}
			}
			return handlers
		}
		for _, site := range f.Sites {
			call := &f.Nodes[site.Node]
			name, receiver := f.calleeName(call)
			handlers := of(receiver, name)
			for _, arg := range f.ArgsOf(call.Args) {
				if node := f.Nodes[arg.Node]; node.Op == signal.OpTyped && f.Strings[arg.Name] != signal.TypeArgument && handlers == nil {
					handlers = of(f.Named(node.Args, signal.Qualifier), f.Strings[node.Name])
				}
			}
			if handlers != nil && !isWithin(scopeRef{f, site.Scope}, handlers) {
				s.dispatch(callSite{f, site}.place(), handlers)
			}
		}
	}
}

func isWithin(scope scopeRef, handlers []handler) bool {
	for _, h := range handlers {
		if h.holds(scope) {
			return true
		}
	}
	return false
}

func (s *service) dispatch(at Place, handlers []handler) {
	for _, from := range s.symbolsAt(at) {
		for _, h := range handlers {
			s.addLink(h.symbol, link{from: from, at: at, calls: true})
		}
	}
}

func (s *service) addLink(to symbol, l link) {
	s.dispatched[to] = append(s.dispatched[to], l)
	if known, ok := s.links[to]; ok {
		s.links[to] = append(known, l)
	}
}

// dispatchOwnMessages links the handlers of a topic to where the service itself publishes on it.
func (s *service) dispatchOwnMessages() {
	key := func(m Message) string {
		if len(m.Topic) > 0 {
			return m.Topic.String()
		}
		return m.Queue.String()
	}
	taking := map[string][]handler{}
	for _, m := range s.found.Messages {
		if o := s.origins[m.Origin]; m.Action == Subscribe && key(m) != "" {
			r := s.newRun(o.assumed)
			taking[key(m)] = append(taking[key(m)], r.withHooks(r.handlersIn(o.code))...)
		}
	}
	for _, m := range s.found.Messages {
		if m.Action == Publish {
			s.dispatch(m.At, taking[key(m)])
		}
	}
}
