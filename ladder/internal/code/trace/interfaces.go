package trace

import (
	"slices"

	"estate/stacks/signal"
)

// methods returns the functions that the class itself declares.
func (c *class) methods() []scopeRef { return c.functions }

// isInterface says that a type has methods, and none with a body.
func (c *class) isInterface() bool {
	if len(c.functions) == 0 {
		return len(c.bases) > 0 && len(c.fieldOrder) <= len(c.bases) && len(c.bases[0].functions) > 0 && c.bases[0].isInterface()
	}
	return !slices.ContainsFunc(c.functions, func(method scopeRef) bool { return !method.scope().Abstract })
}

// implements says whether the class itself gives a method a body, or a field a value.
func (c *class) implements(name string) bool {
	return slices.ContainsFunc(c.own(name), func(t thunk) bool { return !t.isFunction() || !t.f.Scopes[t.f.Nodes[t.node].X].Abstract })
}

// methodOwner returns the class whose code runs when a method is called on an object of c, or nil.
func (c *class) methodOwner(name string) *class {
	for _, ancestor := range c.lineage() {
		if ancestor.implements(name) {
			return ancestor
		}
	}
	return nil
}

// signature is as much of a method as tells whether it fits an interface.
type signature struct {
	name   string
	params int32
}

func (c *class) signatures() map[signature]bool {
	all := map[signature]bool{}
	for _, ancestor := range c.lineage() {
		for _, method := range ancestor.functions {
			all[signature{method.name(), method.scope().Params.Count}] = true
		}
	}
	return all
}

// linkImplementers makes each type that has all the methods of an interface one of its subtypes, in a language where that is enough.
func (s *service) linkImplementers() {
	type candidate struct {
		*class
		has map[signature]bool
	}
	var interfaces []candidate
	having := map[signature][]candidate{}
	for _, f := range s.files {
		for id, c := range f.classes {
			if c == nil || !f.Structural || c.parts[0] != (scopeRef{f, int32(id)}) || len(c.functions)+len(c.bases) == 0 {
				continue
			}
			if one := (candidate{c, c.signatures()}); c.isInterface() {
				interfaces = append(interfaces, one)
			} else {
				for method := range one.has {
					having[method] = append(having[method], one)
				}
			}
		}
	}
	for _, wanted := range interfaces {
		var fewest []candidate
		first := true
		for method := range wanted.has {
			if first || len(having[method]) < len(fewest) {
				fewest, first = having[method], false
			}
		}
		for _, c := range fewest {
			fits := !slices.Contains(c.bases, wanted.class)
			for method := range wanted.has {
				fits = fits && c.has[method]
			}
			if fits && len(wanted.subs) < mostRelatives {
				c.fits, wanted.subs = append(c.fits, wanted.class), append(wanted.subs, c.class)
			}
		}
	}
}

// noteMembers gives each class its functions and fields.
func (f *file) noteMembers() {
	for id, scope := range f.Scopes {
		if c := f.classes[scope.Parent]; c != nil && scope.Kind == signal.ScopeFunction && scope.Name != 0 {
			c.functions = append(c.functions, scopeRef{f, int32(id)})
		}
	}
	for _, d := range f.Declarations {
		if c := f.classes[d.Scope]; c != nil && (d.Kind == signal.DeclaresField || d.Kind == signal.DeclaresBase && f.Structural) &&
			d.Marks&signal.MarkStatic == 0 {
			c.fieldOrder = append(c.fieldOrder, f.Strings[d.Name])
		}
	}
}
