package trace

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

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
			c, known := s.callers.targets[site.ref()]
			if !known {
				c = s.briefRun().callee(site.thunk(), site.call())
				s.callers.targets[site.ref()] = c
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
	if len(c.receivers) > 0 && isCapitalised(c.receivers[0].label) && !signal.IsShouted(c.receivers[0].label) {
		// A method of another type.
		return false
	}
	words := 0
	for range signal.Words(c.name) {
		words++
	}
	return s.functions[c.name] == 1 && (words > 1 || len(c.receivers) > 0 && signal.SenseOf(c.receivers[0].lastName())&signal.SenseClient != 0)
}
