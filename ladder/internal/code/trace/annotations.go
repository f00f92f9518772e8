package trace

import (
	"slices"

	"estate/stacks/signal"
)

// application is one use of an annotation that the service composes from a framework's.
type application struct {
	on scopeRef
	at Place
	// env holds the annotation's arguments.
	env *frame
	// path is the argument that stands for the framework's own path, if one is given.
	path thunk
}

func (a *application) gives(slot string) bool {
	return a != nil && a.path.f != nil && (slot == "path" || slot == "prefix")
}

// composer holds the types and functions that are annotations, and the facts that each stands for.
type composer struct {
	*service
	byName map[string][]scopeRef
	stands map[scopeRef][]fact
}

// deepestComposition bounds annotations that are made of others.
const deepestComposition = 4

// applyAnnotations moves the facts of the service's own annotations to the declarations that have them.
func (s *service) applyAnnotations() {
	c := composer{s, map[string][]scopeRef{}, map[scopeRef][]fact{}}
	for _, x := range s.facts[signal.FactDefine] {
		scope := scopeHolder(x.scope()).scopeRef
		if _, known := c.stands[scope]; !known {
			if names, ok := s.definedOn(holder{scopeRef: scope}, "annotation"); ok {
				c.stands[scope] = nil
				for _, name := range slices.Compact([]string{scope.name(), names[0].letters()}) {
					c.byName[name] = append(c.byName[name], scope)
				}
			}
		}
	}
	if len(c.stands) == 0 {
		return
	}
	for _, kind := range []signal.FactKind{signal.FactRoute, signal.FactMount, signal.FactDefine, signal.FactAnnotated} {
		s.facts[kind] = slices.DeleteFunc(s.facts[kind], func(x fact) bool {
			scope := scopeHolder(x.scope()).scopeRef
			_, isAnnotation := c.stands[scope]
			if isAnnotation {
				c.stands[scope] = append(c.stands[scope], x)
			}
			return isAnnotation
		})
	}
	s.each(signal.FactAnnotated, func(use fact) { c.apply(use, application{on: use.scope(), at: use.place()}, 0) })
}

func (c composer) apply(use fact, to application, depth int) {
	written := use.slot("run")
	call := &use.f.Nodes[written.node]
	if call.Op != signal.OpCall || depth > deepestComposition {
		return
	}
	name, _ := use.f.calleeName(call)
	found := nearest(use.f, name, c.byName[name], func(scope scopeRef) *file { return scope.f })
	if len(found) == 0 {
		return
	}
	args := written.arguments(call.Args)
	if found[0].isFunction() {
		to.env = &frame{scope: found[0], args: args}
		c.copyFacts(found[0], to, depth)
		return
	}
	for _, class := range found[0].owner().lineage() {
		to.env = &frame{self: &value{kind: isInstance, class: class, env: &frame{args: args}}}
		args = passedUp(class, args)
		if path, ok := c.aliased(class, args); ok {
			to.path = path
		}
		c.copyFacts(class.parts[0], to, depth)
	}
}

// copyFacts gives a function the routes of an annotation, a type its prefixes, and either its definitions.
func (c composer) copyFacts(from scopeRef, to application, depth int) {
	for _, x := range c.stands[from] {
		x.applied = &to
		switch {
		case x.Kind == signal.FactAnnotated:
			c.apply(x, to, depth+1)
		case x.Kind == signal.FactDefine:
			c.noteDefinition(x)
		case (x.Kind == signal.FactRoute) == to.on.isFunction():
			c.facts[x.Kind] = append(c.facts[x.Kind], x)
		}
	}
}

// aliased returns the argument that an annotation hands on as the path. One without a name is called value.
func (c composer) aliased(annotation *class, args []argument) (thunk, bool) {
	aliases, _ := c.definedOn(scopeHolder(annotation.parts[0]), "alias")
	for i, arg := range args {
		if slices.ContainsFunc(aliases, func(t text) bool {
			return t.letters() == arg.name || t.letters() == "value" && arg.name == "" && i == 0
		}) {
			return arg.thunk, true
		}
	}
	return thunk{}, false
}

// passedUp returns what a construction of a class gives to the constructor of its base.
func passedUp(c *class, args []argument) []argument {
	if len(c.bases) > 0 && !c.constructs() || !slices.ContainsFunc(c.parts, func(p scopeRef) bool { return p.scope().Bases.Count > 0 }) {
		return args
	}
	var passed []argument
	fewest := int32(-1)
	for _, part := range c.parts {
		for _, site := range part.f.Sites {
			scope, call := scopeRef{part.f, site.Scope}, &part.f.Nodes[site.Node]
			name, _ := part.f.calleeName(call)
			isNamed := func(base signal.Arg) bool { return part.f.Strings[base.Name] == name }
			isBase := part.f.Nodes[call.X].Op == signal.OpSuper && scope.parent() == part ||
				scope == part && slices.ContainsFunc(part.f.ArgsOf(part.scope().Bases), isNamed)
			if count := scope.scope().Params.Count; isBase && takes(scope, args) && (fewest < 0 || count < fewest) {
				passed, fewest = thunk{part.f, site.Node, &frame{scope: scope, args: args}}.arguments(call.Args), count
			}
		}
	}
	return passed
}
