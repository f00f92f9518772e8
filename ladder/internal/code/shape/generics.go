package shape

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// A type with more ancestors than this is followed no further.
const mostAncestors = 32

var unfixed = &value{generic: true}

// typeArgument returns what a type parameter of a scope stands for, or nil if it has none of that name.
func (r *reader) typeArgument(scope trace.Scope, name string, env *frame) *value {
	if scope.ID == 0 {
		// An alias's parameters are the arguments of a frame of the file.
		if call := env.of(scope); call != nil {
			if at := slices.IndexFunc(call.args, func(arg argument) bool { return arg.name == name }); at >= 0 {
				return call.args[at].known
			}
		}
		return nil
	}
	c := scope.Class()
	if c != nil {
		scope = c.Home()
	}
	at := slices.Index(r.typeParameters(scope), name)
	switch {
	case at < 0:
		return nil
	case c != nil:
		if own := r.ancestor(r.self(scope, env), c); own != nil && at < len(own.parts) {
			return own.parts[at]
		}
		return unfixed
	}
	call := env.of(scope)
	if call == nil {
		return unfixed
	}
	if at < len(call.types) {
		return call.types[at]
	}
	return r.inferred(scope, name, call)
}

// typeParameters returns their names. Where types are values, a class lists them as the arguments of a base such as Generic[T].
func (r *reader) typeParameters(scope trace.Scope) (names []string) {
	f := scope.File
	for _, param := range f.ArgsOf(r.declarationOf(scope).Params) {
		names = append(names, f.Strings[param.Name])
	}
	if names != nil || !scope.At().IsType() || !r.outline(f).KeysAreValues {
		return names
	}
	for _, base := range r.outline(f).within[scope.ID] {
		if base.Kind != signal.DeclaresBase || f.Nodes[base.Type].Op != signal.OpType {
			continue
		}
		for _, arg := range f.ArgsOf(f.Nodes[base.Type].Args) {
			name := f.Strings[f.Nodes[arg.Node].Name]
			if bound := f.Bound(0, name); len(bound) == 1 && r.isTypeVariable(trace.Expr{File: f, Node: bound[0]}) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// isTypeVariable says whether a name is bound to something unknown that a call made, as by TypeVar("T").
func (r *reader) isTypeVariable(bound trace.Expr) bool {
	return bound.At().Op == signal.OpCall && r.eval(bound, nil).sort == isUnknown
}

// inferred finds a function's type parameter in the argument whose declared type has it.
func (r *reader) inferred(function trace.Scope, name string, call *frame) *value {
	for _, d := range r.outline(function.File).within[function.ID] {
		if d.Kind != signal.DeclaresParam {
			continue
		}
		written := trace.Expr{File: function.File, Node: d.Type}
		if given := call.argument(function, function.File.Strings[d.Name]); given != nil && mentions(written, name, 0) {
			if found := r.matched(written, name, r.force(given)); found.sort != isUnknown && found.sort != isFunction {
				return found
			}
		}
	}
	return unfixed
}

func mentions(written trace.Expr, name string, depth int) bool {
	const deepest = 4
	if written.At().Op == signal.OpName {
		return written.Name() == name
	}
	return depth < deepest && slices.ContainsFunc(written.File.ArgsOf(written.At().Args), func(arg signal.Arg) bool {
		return mentions(written.With(arg.Node), name, depth+1)
	})
}

// matched returns the part of a value that stands where a name does in a written type.
func (r *reader) matched(written trace.Expr, name string, given *value) *value {
	if written.At().Op == signal.OpName {
		return given.asValue()
	}
	args := r.exprs(written, "")
	at := slices.IndexFunc(args, func(arg trace.Expr) bool { return mentions(arg, name, 0) })
	switch {
	case at < 0:
		return unknown
	case given.sort == isFunction && at == len(args)-1:
		return r.matched(args[at], name, r.invoke(given, nil, nil))
	case given.sort == isList || given.sort == isMap:
		return r.matched(args[at], name, given.part(0))
	case given.sort == isInstance && at < len(given.parts):
		return r.matched(args[at], name, given.parts[at])
	}
	return r.matched(args[at], name, given)
}

// bases returns what an instance extends or embeds, with their type arguments. One from outside is unknown, and has those for parts.
func (r *reader) bases(instance *value) []*value {
	if known, found := r.plainBases[instance.class]; found && len(instance.parts) == 0 {
		return known
	}
	if len(instance.parts) == 0 {
		r.plainBases[instance.class] = nil
	}
	var all []*value
	for _, part := range instance.class.Parts() {
		// The arguments of a base are read on an object that has no bases yet.
		env := &frame{scope: part, self: instance}
		for _, d := range r.outline(part.File).within[part.ID] {
			if d.Kind == signal.DeclaresBase {
				all = append(all, r.base(declared{d, part.File}, env))
			}
		}
	}
	for _, c := range instance.class.Bases() {
		if !slices.ContainsFunc(all, func(v *value) bool { return v.name() == c.Name() }) {
			all = append(all, instanceOf(c))
		}
	}
	if len(instance.parts) == 0 {
		if r.plainBases[instance.class] = all; r.exhausted() {
			delete(r.plainBases, instance.class)
		}
	}
	return all
}

func (r *reader) base(d declared, env *frame) *value {
	written := d.expr(d.Type)
	base := r.typeOf(written, env)
	switch {
	case base.sort == isInstance && base.class == env.self.class:
		return &value{text: d.name()}
	case base.sort != isInstance && d.Value != 0 && !d.file.Shared && r.hasFields(r.eval(d.expr(d.Value), nil).asValue()):
		// A function makes the base.
		return r.eval(d.expr(d.Value), nil).asValue()
	case base.sort == isUnknown && written.At().Op == signal.OpType:
		return &value{text: d.name(), parts: r.typesOf(r.exprs(written, ""), env)}
	case base.sort == isUnknown || base.sort == isScalar:
		return base.with(func(v *value) { v.text = d.name() })
	}
	return base
}

// lineage returns the instance and then its ancestors, nearest first.
func (r *reader) lineage(instance *value) []*value {
	all := []*value{instance}
	for i := 0; i < len(all) && len(all) < mostAncestors; i++ {
		if all[i].class == nil || all[i].sort == isUnknown {
			continue
		}
		for _, base := range r.bases(all[i]) {
			if base.class == nil || !slices.ContainsFunc(all, func(known *value) bool { return known.class == base.class }) {
				all = append(all, base)
			}
		}
	}
	return all
}

// ancestor returns the instance as one of a class, or nil if it is none.
func (r *reader) ancestor(instance *value, c *trace.Class) *value {
	if instance.class == nil || instance.class == c {
		if instance.class == nil {
			return nil
		}
		return instance
	}
	for _, ancestor := range r.lineage(instance) {
		if ancestor.class == c {
			return ancestor
		}
	}
	return nil
}

func (r *reader) isAbstract(v *value) bool {
	return v.sort == isInstance && r.declarationOf(v.class.Home()).is(signal.MarkAbstract)
}
