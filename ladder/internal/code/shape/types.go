package shape

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// typeOf returns a value of the type that an expression writes or names.
func (r *reader) typeOf(e trace.Expr, env *frame) *value {
	if r.steps++; e.Node == 0 || r.exhausted() {
		return unknown
	}
	r.depth++
	defer func() { r.depth-- }()
	switch node := e.At(); node.Op {
	case signal.OpType:
		return r.composite(e, env)
	case signal.OpName, signal.OpMember:
		return r.namedType(e, nil, env)
	case signal.OpIndex:
		return r.namedType(e.With(node.X), r.exprs(e, ""), env)
	case signal.OpTyped:
		return r.declaredType(e, env)
	case signal.OpObject:
		return r.objectType(e, env)
	case signal.OpText:
		// Where types are values, a literal is the name of a type that is declared later.
		if r.outline(e.File).KeysAreValues {
			return r.typeNamed(trace.Scope{File: e.File}, e.Name(), nil, env)
		}
	case signal.OpList:
		if items := r.exprs(e, ""); len(items) > 0 {
			return listOf(r.typeOf(items[0], env))
		}
	default:
	}
	return r.eval(e, env).asValue()
}

// exprs returns the arguments of a node that have a name, or none.
func (r *reader) exprs(e trace.Expr, name string) (all []trace.Expr) {
	for _, arg := range e.File.ArgsOf(e.At().Args) {
		if e.File.Strings[arg.Name] == name {
			all = append(all, e.With(arg.Node))
		}
	}
	return all
}

func (r *reader) typesOf(written []trace.Expr, env *frame) []*value {
	all := make([]*value, len(written))
	for i, e := range written {
		all[i] = r.typeOf(e, env)
	}
	return all
}

// declaredType reads the type of an OpTyped.
func (r *reader) declaredType(e trace.Expr, env *frame) *value {
	node := e.At()
	if written := e.File.Named(node.Args, signal.Written); written != 0 {
		return r.typeOf(e.With(written), env)
	}
	args := r.exprs(e, signal.TypeArgument)
	if qualifier := e.File.Named(node.Args, signal.Qualifier); qualifier != 0 {
		return r.qualifiedType(e.With(qualifier), e.Name(), args, env)
	}
	scope := trace.Scope{File: e.File}
	if given := e.File.Nodes[node.X]; given.Op == signal.OpParam {
		scope.ID = given.X
	} else if env != nil && env.scope.File == e.File {
		scope = env.scope
	}
	return r.typeNamed(scope, e.Name(), args, env)
}

func (r *reader) composite(e trace.Expr, env *frame) *value {
	written := r.exprs(e, "")
	if e.Name() == "" {
		return r.namedType(e.With(e.At().X), written, env)
	}
	parts := r.typesOf(written, env)
	switch e.Name() {
	case signal.TypeOptional:
		return nth(parts, 0).orMissing()
	case signal.TypeList:
		return r.listType(written, parts)
	case signal.TypeMap:
		return mapOf(nth(parts, 1))
	case signal.TypeUnion:
		return union(parts)
	case signal.TypeBoth:
		return r.merged(parts...)
	}
	if len(parts) == 0 {
		return nothing
	}
	// Of a status and a body, the body is the one that is known.
	if known := slices.DeleteFunc(parts, func(v *value) bool { return v.sort == isUnknown }); len(known) == 1 && known[0].from == fromBody {
		return known[0]
	}
	return unknown
}

// listType takes a list of bytes for text, as serialisers do.
func (r *reader) listType(written []trace.Expr, parts []*value) *value {
	if len(written) == 1 && slices.Contains([]string{"byte", "u8"}, written[0].Name()) {
		return scalar(graph.KindString)
	}
	return listOf(nth(parts, 0))
}

// union is either, for types: one that is only literals has all its values.
func union(parts []*value) *value {
	v := either(parts...)
	if len(v.texts()) == len(v.alternatives()) && v.sort != isList {
		return v.with(func(v *value) { v.schema = true })
	}
	return v
}

func (r *reader) objectType(e trace.Expr, env *frame) *value {
	v := &value{sort: isObject, traits: traits{schema: true}}
	for _, arg := range e.File.ArgsOf(e.At().Args) {
		typ := r.typeOf(e.With(arg.Node), env)
		if arg.Name == 0 && e.At().Args.Count == 1 {
			return mapOf(typ)
		}
		if v.open = v.open || arg.Name == 0; arg.Name != 0 {
			name, at := e.File.Strings[arg.Name], place{e.File, arg.Line}
			v.entries = append(v.entries, entry{name: name, at: at, value: ready(typ), optional: typ.optional})
		}
	}
	return v
}

func (r *reader) namedType(name trace.Expr, args []trace.Expr, env *frame) *value {
	switch node := name.At(); {
	case node.Op == signal.OpName:
		return r.typeNamed(trace.Scope{File: name.File, ID: node.X}, name.Name(), args, env)
	case node.Op == signal.OpMember && r.outline(name.File).Calls.Same.Has(name.Name()) && name.Name() >= "a":
		return r.typeOf(name.With(node.X), env)
	case node.Op == signal.OpMember:
		return r.qualifiedType(name.With(node.X), name.Name(), args, env)
	}
	return r.applied(r.eval(name, env), args, env)
}

func (r *reader) qualifiedType(qualifier trace.Expr, name string, args []trace.Expr, env *frame) *value {
	switch outer := r.eval(qualifier, env); {
	case outer.sort == isModule:
		if found := r.meantType(r.program.Exported(outer.module, name), args, env); found != nil {
			return found
		}
	case outer.sort == isType:
		if inner := r.field(outer, name); inner != nil {
			return r.applied(inner, args, env)
		}
	case qualifier.At().Op == signal.OpMember && qualifier.File.Shared:
		if c := r.program.ClassUnder(qualifier.Name(), name); c != nil {
			return instanceOf(c, r.typesOf(args, env)...)
		}
	}
	if r.outline(qualifier.File).Types.Elsewhere.Has(qualifier.Name() + "." + name) {
		return &value{text: name, traits: traits{from: fromElsewhere}}
	}
	return r.libraryType(qualifier.File, name, args, env)
}

// typeNamed finds a type among the type parameters and types around a scope, the service's own, and then the profiles' words.
func (r *reader) typeNamed(from trace.Scope, name string, args []trace.Expr, env *frame) *value {
	for scope := from; ; scope = scope.Parent() {
		if v := r.typeArgument(scope, name, env); v != nil {
			return v
		}
		if scope.ID == 0 {
			break
		}
		if c := r.typeWithin(scope, name); c != nil {
			return instanceOf(c, r.typesOf(args, env)...)
		}
	}
	own := r.meantType(r.program.Global(from.File, name), args, env)
	if own != nil && (own.sort != isUnknown || own.from != "") && !r.hidesLibrarys(own, from.File, name, len(args)) {
		return own
	}
	return r.libraryType(from.File, name, args, env)
}

// hidesLibrarys says whether a type of the service's own only shares its name with the library's that is meant, or wraps as that does.
func (r *reader) hidesLibrarys(own *value, from *trace.File, name string, args int) bool {
	words := &r.outline(from).Types
	if own.sort != isInstance || !from.Shared {
		return false
	}
	if own.class.Home().At().Parent != 0 && own.class.Home().Parent().Class() != nil && plainType(words, name).sort == isScalar {
		return true
	}
	home := r.declarationOf(own.class.Home())
	if args > 0 && (words.Body.Has(name) || words.Query.Has(name) || home.Params.Count == 0 && home.Line != 0) {
		return true
	}
	imported := from.Importing(name)
	folder := imported[:max(0, len(imported)-len(name))]
	if from.NamedModules || from.Structural || home.file == from {
		return false
	}
	if outer := own.class.Home().Parent(); outer.ID != 0 && outer.Class() != nil && !r.outline(from).Calls.Bare {
		// A type within another is seen only where it is imported.
		return !slices.ContainsFunc(from.Imports, func(module string) bool { return strings.Contains(module, outer.Name()) })
	}
	return strings.Count(folder, "/") > 1 && !strings.Contains("/"+home.file.Path(),
		folder[strings.LastIndexByte(folder[:len(folder)-1], '/'):])
}

// typeWithin returns the type of a name that a scope, or what it inherits from, declares.
func (r *reader) typeWithin(scope trace.Scope, name string) *trace.Class {
	scopes := []trace.Scope{scope}
	if c := scope.Class(); c != nil && scope.File.Shared && r.program.ClassesNamed(name) != nil {
		for _, base := range c.Bases() {
			scopes = append(scopes, base.Home())
		}
	}
	for _, s := range scopes {
		for _, node := range s.File.Bound(s.ID, name) {
			if bound := s.File.Nodes[node]; bound.Op == signal.OpScope && s.File.Scopes[bound.X].IsType() {
				return trace.Scope{File: s.File, ID: bound.X}.Class()
			}
		}
	}
	return nil
}

// meantType returns the type that a name of the service's own is, or nil if it has none.
func (r *reader) meantType(meanings []trace.Meaning, args []trace.Expr, env *frame) *value {
	for _, m := range meanings {
		if m.Alias != nil && !slices.Contains(r.aliases, m.Alias) {
			return r.aliased(declared{m.Alias, m.Bound.File}, r.typesOf(args, env))
		}
	}
	for _, m := range meanings {
		if m.Bound.Node != 0 && m.Bound.At().Op == signal.OpMember {
			// An import, which may be of an alias.
			if from := r.eval(m.Bound.With(m.Bound.At().X), nil); from.sort == isModule && !r.exhausted() {
				r.depth++
				defer func() { r.depth-- }()
				return r.meantType(r.program.Exported(from.module, m.Bound.Name()), args, env)
			}
		}
	}
	meanings = slices.DeleteFunc(slices.Clone(meanings), func(m trace.Meaning) bool { return m.Alias != nil })
	if len(meanings) == 0 {
		return nil
	}
	found := r.whole(r.meant(meanings, true))
	if at := slices.IndexFunc(found.alternatives(), func(v *value) bool { return v.sort == isType }); at >= 0 {
		found = found.alternatives()[at]
	}
	if found.sort == isFunction || found.sort == isModule || found.sort == isLiteral {
		return nil
	}
	return r.applied(found, args, env)
}

func (r *reader) applied(typ *value, args []trace.Expr, env *frame) *value {
	if typ.sort == isType {
		return instanceOf(typ.class, r.typesOf(args, env)...)
	}
	return typ
}

// aliased returns the type that an alias stands for. One that holds itself is unknown within itself.
func (r *reader) aliased(d declared, args []*value) *value {
	if slices.Contains(r.aliases, d.Declaration) {
		return unknown
	}
	r.aliases = append(r.aliases, d.Declaration)
	defer func() { r.aliases = r.aliases[:len(r.aliases)-1] }()
	env := &frame{scope: trace.Scope{File: d.file}}
	for i, param := range d.file.ArgsOf(d.Params) {
		env.args = append(env.args, argument{name: d.file.Strings[param.Name], lazy: ready(nth(args, i))})
	}
	return r.typeOf(d.expr(d.Type), env)
}

// libraryType returns what the profiles say of a type from outside the service.
func (r *reader) libraryType(from *trace.File, name string, written []trace.Expr, env *frame) *value {
	dialect := r.outline(from)
	words := &dialect.Types
	if words.Literal.Has(name) {
		parts := make([]*value, len(written))
		for i, e := range written {
			parts[i] = r.eval(e, env)
		}
		return union(parts)
	}
	args := r.typesOf(written, env)
	switch first := nth(args, 0); {
	case dialect.Declares[name] != nil:
		return r.described(dialect.Dialect, name, args, 0)
	case words.List.Has(name):
		return r.listType(written, args)
	case words.Optional.Has(name):
		return first.orMissing()
	case words.Wrapper.Has(name):
		return annotated(first, args[min(1, len(args)):])
	case words.Union.Has(name):
		return union(args)
	case words.Partial.Has(name):
		return r.partial(first)
	case words.Pick.Has(name), words.Omit.Has(name):
		return r.picked(first, nth(args, 1).texts(), words.Pick.Has(name))
	case words.Body.Has(name):
		return nth(args, len(args)-1).with(func(v *value) { v.from = fromBody })
	case words.Query.Has(name):
		return first.with(func(v *value) { v.from = fromQuery })
	case words.Map.Has(name):
		return mapOf(nth(args, len(args)-1))
	}
	if typ := plainType(words, name); typ.sort != isUnknown || r.generated(name, from) == nil {
		return typ
	}
	return r.generated(name, from)
}

// plainType returns the value of a library's type that takes no arguments.
func plainType(words *signal.TypeWords, name string) *value {
	switch {
	case words.String.Has(name):
		return scalar(graph.KindString)
	case words.Integer.Has(name):
		return scalar(graph.KindInteger)
	case words.Number.Has(name):
		return scalar(graph.KindNumber)
	case words.Boolean.Has(name):
		return scalar(graph.KindBoolean)
	case words.Nothing.Has(name), words.Failure.Has(name):
		return nothing
	case words.Exchange.Has(name):
		return exchange
	case words.Elsewhere.Has(name):
		return &value{text: name, traits: traits{from: fromElsewhere}}
	case words.Any.Has(name):
		return &value{text: name, traits: traits{schema: true}}
	}
	return &value{text: name}
}

// annotated gives a type what the calls after it say, as in Annotated[int, Query(alias="n")].
func annotated(typ *value, notes []*value) *value {
	for _, note := range notes {
		if note.schema || note.from != "" {
			typ = typ.with(func(v *value) { v.traits = note.over(v.traits) })
		}
	}
	return typ
}

// described builds a type that a profile declares. Its fields have no line of their own.
func (r *reader) described(dialect *signal.Dialect, name string, args []*value, depth int) *value {
	const deepest = 4
	if item, isList := strings.CutPrefix(name, signal.TypeList); isList {
		return listOf(r.described(dialect, item, args, depth))
	}
	fields := dialect.Declares[name]
	switch {
	case name == "T":
		return nth(args, 0)
	case fields == nil && slices.Contains([]graph.Kind{graph.KindString, graph.KindInteger, graph.KindNumber, graph.KindBoolean},
		graph.Kind(name)):
		return scalar(graph.Kind(name))
	case fields == nil || depth > deepest:
		return unknown
	}
	v := &value{sort: isObject, parts: args, traits: traits{schema: true}}
	for field, typ := range fields {
		v.entries = append(v.entries, entry{name: field, value: ready(r.described(dialect, typ, args, depth+1)), optional: true})
	}
	return v
}
