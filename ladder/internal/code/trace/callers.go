package trace

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// callers finds the calls of a function among those kept.
type callers struct {
	// byName files calls under the name they are made by; under "" if by none.
	byName map[string][]callSite
	found  map[scopeRef][]caller
	// resolved remembers what the calls of each name were seen to reach.
	resolved map[string]*resolvedCalls
	// overloads counts the methods of one type and name whose callers were looked for.
	overloads map[memberRef]int
}

// resolvedCalls is in the order of sitesNamed.
type resolvedCalls struct {
	callees []callee
	// byTarget files their places under each function and class that they may reach.
	byTarget map[scopeRef][]int
	// unknown are the places of those that reach nothing known, and byReceiver files these by what they are made on.
	unknown    []int
	byReceiver map[string][]int
}

type caller struct {
	callSite
	// class is that of the object that it is made on or builds, if known.
	class *class
}

func (s *service) sitesNamed(name string) []callSite {
	if s.callers.byName == nil {
		s.callers = callers{map[string][]callSite{}, map[scopeRef][]caller{}, map[string]*resolvedCalls{}, map[memberRef]int{}}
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
	if method := (memberRef{scope.parent(), scope.name()}); method.name != "" && method.owner.scope().IsType() && scope.isFunction() {
		if s.callers.overloads[method]++; s.callers.overloads[method] > mostBindings {
			return nil
		}
	}
	for _, name := range namesOf(scope) {
		calls := s.resolve(name)
		others := calls.unknown
		if owner := scope.owner(); owner != nil && scope.builds() {
			others = calls.byTarget[owner.parts[0]]
		} else if s.functions[name] != 1 {
			others = calls.byReceiver[scope.home()]
		}
		places := slices.Concat(calls.byTarget[scope], others)
		slices.Sort(places)
		for _, i := range slices.Compact(places) {
			site := s.sitesNamed(name)[i]
			if scope.holds(site.scope()) && scope.isFunction() {
				continue
			}
			if class, ok := s.reaches(site, calls.callees[i], scope); ok {
				found = append(found, caller{site, class})
			}
		}
	}
	return found
}

func (s *service) resolve(name string) *resolvedCalls {
	if calls := s.callers.resolved[name]; calls != nil {
		return calls
	}
	calls := &resolvedCalls{byTarget: map[scopeRef][]int{}, byReceiver: map[string][]int{}}
	for i, site := range s.sitesNamed(name) {
		c := s.briefRun().callee(site.thunk(), site.call())
		calls.callees = append(calls.callees, c)
		file := func(under scopeRef) { calls.byTarget[under] = append(calls.byTarget[under], i) }
		if !slices.ContainsFunc(c.targets, func(v *value) bool { return v.kind != isUnknown }) {
			calls.unknown, calls.byReceiver[c.receiver()] = append(calls.unknown, i), append(calls.byReceiver[c.receiver()], i)
		}
		for _, target := range c.targets {
			if target.kind == isFunction {
				file(target.at)
			}
			if target.class != nil {
				for _, ancestor := range target.class.lineage() {
					file(ancestor.parts[0])
				}
			}
		}
	}
	s.callers.resolved[name] = calls
	return calls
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
	aliases := scope.f.aliasesByTarget()
	names = slices.Concat(names, aliases[aliased{scope: scope.id}], aliases[aliased{name: scope.scope().Name}])
	slices.Sort(names)
	return slices.Compact(names)
}

// aliased is a function that is written in place, or named.
type aliased struct{ scope, name int32 }

func (f *file) aliasesByTarget() map[aliased][]string {
	if f.aliases != nil {
		return f.aliases
	}
	f.aliases = map[aliased][]string{}
	note := func(name, id int32) {
		var target aliased
		if node := f.Nodes[id]; node.Op == signal.OpScope {
			target.scope = node.X
		} else if node.Op == signal.OpName {
			target.name = node.Name
		}
		if name != 0 && target != (aliased{}) {
			f.aliases[target] = append(f.aliases[target], f.Strings[name])
		}
	}
	for _, b := range f.Bindings {
		note(b.Name, b.Node)
	}
	for _, arg := range f.Args {
		note(arg.Name, arg.Node)
	}
	return f.aliases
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

// home is the folded name of a function's type, or else of its file.
func (s scopeRef) home() string {
	if owner := s.owner(); owner != nil {
		return folded(owner.name)
	}
	return folded(stem(path.Base(s.f.path)))
}

// receiver is the folded name of what a call is made on.
func (c callee) receiver() string {
	if len(c.receivers) == 0 {
		return ""
	}
	return folded(c.receivers[0].lastName())
}

func folded(name string) string { return strings.ToLower(signal.FoldKey(name)) }

// meansByName decides a call whose receiver is not known: by the receiver's name, or by a name that only one function has.
func (s *service) meansByName(site callSite, c callee, scope scopeRef) bool {
	if !site.f.canSee(scope.f) || !takes(scope, c.args) || c.name != scope.name() {
		return false
	}
	for _, v := range append(slices.Clone(c.receivers), c.targets...) {
		if v.kind != isUnknown || v.module != "" {
			return false
		}
	}
	if len(c.receivers) > 0 && c.receivers[0].at.f != nil && scope.parent().id == 0 && c.receiver() != scope.home() && !scope.scope().Extends {
		// A method of a parameter is no function of a file.
		return false
	}
	if len(c.receivers) > 0 && c.receiver() == scope.home() {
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
