package trace

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

const (
	// A fact is followed back through at most this many callers in a row.
	mostAssumptions = 10
	// Its attempts may take this many steps, and more for each result that they give.
	stepsForResult = 4000
	// stepsToName is what may be spent on learning what a call calls.
	stepsToName = 200
)

type callSite struct {
	f *file
	signal.Site
}

func (c callSite) place() Place       { return Place{c.f.path, int(c.Line)} }
func (c callSite) scope() scopeRef    { return scopeRef{c.f, c.Scope} }
func (c callSite) call() *signal.Node { return &c.f.Nodes[c.Node] }
func (c callSite) thunk() thunk       { return thunk{f: c.f, node: c.Node} }

// assumption says that a function is called from a site or, with no site, from nowhere that can be seen.
type assumption struct {
	scope scopeRef
	site  callSite
}

// solve calls attempt until it is content. An attempt that returns an opening is
// made again once for each caller of that function, so that the address and the
// verb of one call stay together.
func (s *service) solve(attempt func(*run) *opening) {
	budget := stepsForResult
	var try func(assumed []assumption)
	try = func(assumed []assumption) {
		if budget < 0 {
			return
		}
		r := s.newRun(assumed)
		open := attempt(r)
		if budget -= r.steps; r.fruitful {
			budget += min(stepsForResult, 4*r.steps+100)
		}
		if open == nil || len(assumed) > 2*mostAssumptions {
			return
		}
		var sites []callSite
		if at := slices.IndexFunc(assumed, func(a assumption) bool { return a.scope == open.scope }); at >= 0 {
			// The function calls itself, or its caller could not be worked out.
			assumed = slices.Delete(slices.Clone(assumed), at, at+1)
			if s.newRun(assumed).isClosed(open.scope) {
				return
			}
		} else if len(assumed) < mostAssumptions {
			sites = s.sitesOf(open)
		}
		if len(sites) == 0 {
			sites = []callSite{{}}
		}
		for _, site := range sites {
			try(append(slices.Clip(assumed), assumption{open.scope, site}))
		}
	}
	try(nil)
}

func (s *service) briefRun() *run { return &run{service: s, limit: stepsToName} }

// assumedFrame works out the call that an assumption names.
func (r *run) assumedFrame(i int) *frame {
	if r.frames[i] != nil {
		return r.frames[i]
	}
	a := r.assumed[i]
	f := &frame{scope: a.scope, args: a.site.thunk().arguments(a.site.call().Args)}
	r.frames[i] = f
	active := r.active
	r.active = nil
	c := r.callee(a.site.thunk(), a.site.call())
	r.active, f.args = active, c.args
	for _, target := range c.targets {
		switch {
		case target.kind == isFunction && target.at == a.scope:
			f.outer, f.self = target.env, selfIn(target.env)
		case target.kind == isClass && target.self != nil:
			f.self = target.self
		case target.kind == isClass:
			f.self = &value{kind: isInstance, class: target.class, env: &frame{args: c.args}}
		}
	}
	return f
}

// callers finds the calls of a function among those kept.
type callers struct {
	// byName files calls under the name they are made by; under "" if by none.
	byName map[string][]callSite
	found  map[scopeRef][]caller
	// targets remembers what each call was seen to reach.
	targets map[nodeRef]callee
}

type caller struct {
	callSite
	// class is that of the object that it is made on or builds, if known.
	class *class
}

func (s *service) sitesNamed(name string) []callSite {
	if s.callers.byName == nil {
		s.callers = callers{map[string][]callSite{}, map[scopeRef][]caller{}, map[nodeRef]callee{}}
		for _, f := range s.files {
			for _, site := range f.Sites {
				name, _ := f.calleeName(&f.Nodes[site.Node])
				s.callers.byName[name] = append(s.callers.byName[name], callSite{f, site})
			}
		}
	}
	return s.callers.byName[name]
}

func (s *service) sitesOf(open *opening) (sites []callSite) {
	s.sitesNamed("")
	found, known := s.callers.found[open.scope]
	if !known {
		found = s.findCallers(open.scope)
		s.callers.found[open.scope] = found
	}
	builds := open.scope.builds()
	for _, c := range found {
		if open.class == nil || c.class == nil || c.class.descendsFrom(open.class) || !builds && open.class.descendsFrom(c.class) {
			sites = append(sites, c.callSite)
		}
	}
	return sites
}

func (s *service) findCallers(scope scopeRef) (found []caller) {
	for _, name := range namesOf(scope) {
		for _, site := range s.sitesNamed(name) {
			if scope.holds(site.scope()) && scope.isFunction() {
				continue
			}
			c, known := s.callers.targets[nodeRef{site.f, site.Node}]
			if !known {
				c = s.briefRun().callee(site.thunk(), site.call())
				s.callers.targets[nodeRef{site.f, site.Node}] = c
			}
			if class, ok := s.reaches(site, c, scope); ok {
				found = append(found, caller{site, class})
			}
		}
	}
	return found
}

// namesOf returns the names by which a function or constructor may be called.
func namesOf(scope scopeRef) []string {
	names := []string{"", scope.name()}
	if c := scope.owner(); c != nil && (scope.builds()) {
		names = append(names, "new", "Self")
		for _, sub := range c.family() {
			names = append(names, sub.name)
		}
	}
	// An export may give it another.
	f := scope.f
	isIt := func(id int32) bool {
		node := f.Nodes[id]
		return node.Op == signal.OpScope && node.X == scope.id || node.Op == signal.OpName && node.Name == scope.scope().Name
	}
	for _, b := range f.Bindings {
		if isIt(b.Node) {
			names = append(names, f.Strings[b.Name])
		}
	}
	for _, arg := range f.Args {
		if isIt(arg.Node) {
			names = append(names, f.Strings[arg.Name])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// reaches says whether a call may be one of the function in scope, and on an object of which class.
func (s *service) reaches(site callSite, c callee, scope scopeRef) (*class, bool) {
	builds := scope.builds()
	resolved := false
	for _, target := range c.targets {
		resolved = resolved || target.kind != isUnknown
		switch {
		case target.kind == isFunction && target.at == scope:
			if self := selfIn(target.env); self != nil {
				return self.class, true
			}
			return nil, true
		case builds && target.class != nil && target.class.builtBy(scope.owner()) || builds && !scope.isFunction() && target.class == scope.owner():
			if scope.scope().Params.Count > 0 && !takes(scope, c.args) || target.kind == isInstance && site.f.Nodes[site.call().X].Op != signal.OpSelf {
				continue
			}
			if owner := site.scope().owner(); owner != nil && (target.self != nil || owner != target.class && owner.descendsFrom(target.class)) {
				return owner, true
			}
			return target.class, true
		}
	}
	return nil, !resolved && !builds && c.name != "" && s.meansByName(site, c, scope)
}

// meansByName decides a call whose receiver is not known: by the receiver's name, or by a name that only one function has.
func (s *service) meansByName(site callSite, c callee, scope scopeRef) bool {
	if !site.f.canSee(scope.f) || !takes(scope, c.args) || c.name != scope.name() {
		return false
	}
	home := stem(scope.f.path[strings.LastIndexByte(scope.f.path, '/')+1:])
	if owner := scope.owner(); owner != nil {
		home = owner.name
	}
	for _, v := range append(slices.Clone(c.receivers), c.targets...) {
		if v.kind != isUnknown || v.module != "" {
			return false
		}
	}
	if len(c.receivers) > 0 && strings.EqualFold(signal.FoldKey(c.receivers[0].lastName()), signal.FoldKey(home)) {
		return true
	}
	if len(c.receivers) > 0 && c.receivers[0].label != "" && c.receivers[0].label < "a" && !signal.IsShouted(c.receivers[0].label) {
		// A method of another type.
		return false
	}
	words := 0
	for range signal.Words(c.name) {
		words++
	}
	return s.functions[c.name] == 1 && (words > 1 || len(c.receivers) > 0 && signal.SenseOf(c.receivers[0].lastName())&signal.SenseClient != 0)
}

// trail returns where a value that reached a fact in scope was first given, and the other places on its way.
func (r *run) trail(scope scopeRef, at Place) (origin scopeRef, first Place, rest []Place) {
	for _, a := range r.assumed {
		if a.site.f == nil {
			continue
		}
		if a.scope.isFunction() && a.scope.holds(scope) && a.scope.scope().Kind != signal.ScopeConstructor {
			rest = append([]Place{at}, rest...)
			scope, at = a.site.scope(), a.site.place()
		} else {
			rest = append(rest, a.site.place())
		}
	}
	return scope, at, rest
}

// word returns a slot that should be one literal, or "".
func (r *run) word(x fact, slot string) string {
	if t := r.optional(x.slot(slot))[0]; t.isLiteral() {
		return t.letters()
	}
	return ""
}

// meets says whether the fact's condition, if it has one, has a value; or who could tell.
func (r *run) meets(x fact) (bool, *opening) {
	if !x.has("if") {
		return true, nil
	}
	all := r.forced(x.slot("if"))
	for _, v := range all {
		if v.kind != isUnknown {
			return true, nil
		}
	}
	return false, openingOf(all)
}

func openingOf(all values) *opening {
	for _, v := range all {
		if v.open != nil {
			return v.open
		}
	}
	return nil
}

// solveFact is solve for the attempts that meet the fact's condition.
func (s *service) solveFact(x fact, attempt func(*run) *opening) {
	s.solve(func(r *run) *opening {
		if met, open := r.meets(x); !met {
			return open
		}
		return attempt(r)
	})
}
