package trace

import (
	"slices"

	"estate/stacks/signal"
)

// A function may be called by a name that is none of its own: that of an object which is called as a whole, or of what another returned.

// asFunctions puts the method that runs when an object is called in the object's place.
func (r *run) asFunctions(targets values) (all values) {
	if !targets.hasKind(isInstance) {
		return targets
	}
	for _, v := range targets {
		if name := v.class.invoker(); v.kind == isInstance && name != "" {
			all = all.or(r.member(v, name))
		} else {
			all = append(all, v)
		}
	}
	return all
}

func (c *class) invoker() string {
	if c == nil {
		return ""
	}
	for _, ancestor := range c.lineage() {
		if at := slices.IndexFunc(ancestor.functions, scopeRef.isInvoker); at >= 0 {
			return ancestor.functions[at].name()
		}
	}
	return ""
}

func (s scopeRef) isInvoker() bool {
	return !s.f.BareCalls && s.owner() != nil && signal.SenseOfWhole(s.name())&signal.SenseInvoke != 0
}

// borrowedNames returns those names of a function.
func (s *service) borrowedNames(function scopeRef) (names []string) {
	if function.isInvoker() {
		for _, c := range function.owner().lineage() {
			names = append(names, s.declaredAs(c.name)...)
		}
		return names
	}
	maker := function.parent()
	if result := function.f.Nodes[maker.scope().Result]; !maker.isFunction() || maker.name() == "" || result.Op != signal.OpScope ||
		result.X != function.id {
		return nil
	}
	for _, name := range s.renamed(maker.f, append(maker.aliases(), "", maker.name())) {
		for _, i := range s.meaningsOf(name).byTarget[maker] {
			if u := s.usesOf(name)[i]; u.how == called {
				names = append(names, u.f.aliasesByTarget()[aliased{call: u.Node}]...)
			}
		}
	}
	return names
}

// declaredAs returns the names of the fields and parameters of a type.
func (s *service) declaredAs(typ string) []string {
	if s.namesByType == nil {
		s.namesByType = map[string][]string{}
		for _, f := range s.files {
			for _, d := range f.Declarations {
				of := f.Strings[f.Nodes[d.Type].Name]
				if (d.Kind == signal.DeclaresField || d.Kind == signal.DeclaresParam) && s.classes[of] != nil {
					s.namesByType[of] = append(s.namesByType[of], f.Strings[d.Name])
				}
			}
		}
	}
	return s.namesByType[typ]
}
