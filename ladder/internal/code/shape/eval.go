package shape

import (
	"regexp"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// One endpoint's code is followed no deeper, and for no more steps, than this. What lies beyond is open.
const (
	deepestEvaluation = 120
	mostSteps         = 20000
)

// frame is a call in progress, or an object whose members are being read.
type frame struct {
	scope trace.Scope
	args  []argument
	// types are the call's type arguments.
	types []*value
	self  *value
	outer *frame
	known map[trace.Expr]*value
}

type argument struct {
	name string
	at   place
	*lazy
}

func (f *frame) selfValue() *value {
	for ; f != nil; f = f.outer {
		if f.self != nil {
			return f.self
		}
	}
	return nil
}

func (f *frame) of(scope trace.Scope) *frame {
	for ; f != nil; f = f.outer {
		if f.scope == scope {
			return f
		}
	}
	return nil
}

func (r *reader) force(l *lazy) *value {
	if l.known != nil {
		return l.known
	}
	if l.busy {
		return unknown
	}
	l.busy = true
	v := r.eval(l.expr, l.env)
	if l.busy = false; !r.exhausted() {
		l.known = v
	}
	return v
}

func (r *reader) exhausted() bool { return r.steps > mostSteps || r.depth > deepestEvaluation }

func (r *reader) eval(e trace.Expr, env *frame) *value {
	if r.steps++; e.Node == 0 || r.exhausted() {
		return unknown
	}
	known := &r.known
	if env != nil {
		known = &env.known
	}
	if v := (*known)[e]; v != nil {
		return v
	}
	if *known == nil {
		*known = map[trace.Expr]*value{}
	}
	// A name that is defined by itself is unknown within its own definition.
	(*known)[e] = unknown
	r.depth++
	v := r.evalNode(e, env)
	r.depth--
	if (*known)[e] = v; r.exhausted() {
		delete(*known, e)
	}
	return v
}

func (r *reader) evalNode(e trace.Expr, env *frame) *value {
	node := e.At()
	scope := trace.Scope{File: e.File, ID: node.X}
	switch node.Op {
	case signal.OpText:
		return literal(e.Name(), place{e.File, node.Line})
	case signal.OpName:
		v := r.lookup(scope, e.Name(), env)
		if v.sort == isFunction && v.scope.At().Name != 0 && r.isProperty(v.scope) && e.File.Shared {
			return r.invoke(v, nil, nil)
		}
		return v
	case signal.OpParam:
		return r.parameter(scope, e.Name(), env)
	case signal.OpSelf:
		return r.self(scope, env)
	case signal.OpSuper:
		return r.super(scope, env)
	case signal.OpScope:
		return scopeValue(scope, env)
	case signal.OpModule:
		return r.module(e)
	case signal.OpMember:
		return r.member(r.eval(e.With(node.X), env), e.Name(), e)
	case signal.OpIndex:
		return r.indexed(e, env)
	case signal.OpCall:
		return r.changed(r.called(e, env), e, env)
	case signal.OpObject:
		return r.changed(r.object(e, env), e, env)
	case signal.OpList:
		return r.changed(r.list(e, env), e, env)
	case signal.OpWith:
		return r.extended(e, env)
	case signal.OpEither, signal.OpCases, signal.OpDefault:
		return r.choice(e, env)
	case signal.OpTyped:
		return r.typed(e, env)
	case signal.OpItem:
		return r.looped(e, env)
	case signal.OpType:
		return r.typeOf(e, env)
	case signal.OpEdit:
		return r.edited(e, env)
	case signal.OpConcat:
		return r.concatenated(e, env)
	case signal.OpFormat, signal.OpJoin, signal.OpGlue, signal.OpReplace, signal.OpLower, signal.OpVariable, signal.OpExpand:
		return scalar(graph.KindString)
	default:
		return unknown
	}
}

// looped returns the variable of a loop. Of a key and a value, it knows only the value.
func (r *reader) looped(e trace.Expr, env *frame) *value {
	args := e.File.ArgsOf(e.At().Args)
	if len(args) == 0 {
		return unknown
	}
	item := r.eval(e.With(args[0].Node), env).item()
	switch place := e.With(e.File.Named(e.At().Args, signal.Place)); {
	case place.Node == 0 || place.Name() == "1" && e.File.Strings[args[0].Name] == signal.Pairs:
	case place.Name() > "9":
		item = r.member(item, place.Name(), e)
	default:
		item = unknown
	}
	if item.sort == isUnknown && !item.generic {
		return item.derived(e.Name())
	}
	return item
}

// literal takes digits for a number, since the outline does not keep quotes.
func literal(text string, at place) *value {
	v := &value{sort: isLiteral, kind: graph.KindString, text: text, at: at}
	if text != "" && text[0]-'0' < 10 {
		if _, err := strconv.Atoi(text); err == nil {
			v.kind = graph.KindInteger
		} else if _, err := strconv.ParseFloat(text, 64); err == nil {
			v.kind = graph.KindNumber
		}
	}
	return v
}

func scopeValue(scope trace.Scope, env *frame) *value {
	if c := scope.Class(); c != nil {
		return &value{sort: isType, class: c}
	}
	if scope.ID == 0 {
		return unknown
	}
	return &value{sort: isFunction, scope: scope, env: env}
}

func (r *reader) choice(e trace.Expr, env *frame) *value {
	args := e.File.ArgsOf(e.At().Args)
	all := make([]*value, len(args))
	for i, arg := range args {
		all[i] = r.eval(e.With(arg.Node), env)
	}
	return either(all...)
}

// concatenated gives the text that literals add up to, or the list that lists do.
func (r *reader) concatenated(e trace.Expr, env *frame) *value {
	var text strings.Builder
	var items []*value
	args, literals := e.File.ArgsOf(e.At().Args), 0
	result := unknown
	for _, arg := range args {
		switch part := r.eval(e.With(arg.Node), env); {
		case part.sort == isList:
			items = append(items, part.part(0))
		case part.kind == graph.KindString:
			result = scalar(graph.KindString)
			if part.sort == isLiteral {
				literals++
				text.WriteString(part.text)
			}
		case items != nil:
			items = append(items, part)
		}
	}
	switch {
	case items != nil:
		return listOf(either(items...))
	case literals == len(args):
		return literal(text.String(), place{e.File, e.At().Line})
	}
	return result
}

// edited applies a rule's regular expression to a literal.
func (r *reader) edited(e trace.Expr, env *frame) *value {
	args := r.exprs(e, "")
	if len(args) < 3 {
		return unknown
	}
	given, pattern := r.eval(args[0], env), r.patterns[args[1].Name()]
	if pattern == nil {
		// The profile's expression was checked when it was loaded.
		pattern = regexp.MustCompile(args[1].Name())
		r.patterns[args[1].Name()] = pattern
	}
	if given.sort != isLiteral {
		return unknown
	}
	return literal(pattern.ReplaceAllString(given.text, args[2].Name()), given.at)
}

// typed gives the declared type, unless the value tells more.
func (r *reader) typed(e trace.Expr, env *frame) *value {
	node := e.At()
	typ := r.typeOf(e, env)
	if given := e.File.Nodes[node.X].Op; given == signal.OpHole || given == signal.OpScope && typ.sort != isUnknown {
		return typ
	}
	return r.narrowed(typ, r.eval(e.With(node.X), env))
}

// narrowed returns the better of a declared type and the value that it is given.
func (r *reader) narrowed(typ, given *value) *value {
	switch {
	case given.sort == isInput:
		r.take(given.input, typ)
		return given
	case given.sort == isExchange, given.sort == isFunction, typ == unknown && given.sort == isUnknown:
		return given
	case given.sort == isUnknown && (typ.kind == graph.KindInteger || typ.sort == isUnknown && !typ.generic && fails(given)):
		// The name of a library's constant may be all that tells a status.
		return typ.with(func(v *value) { v.text = given.text })
	case given.foreign && typ.sort != isUnknown, given.sort == isUnknown && (typ.sort != isUnknown || given.class == nil),
		given.sort == isNothing:
		return typ
	case typ.sort == isList && given.sort == isList:
		return listOf(r.narrowed(typ.part(0), given.part(0)))
	case typ.kind == graph.KindString && r.hasFields(given):
		// It has been serialised.
		return given
	case typ.isVague(), given.sort == isLiteral && typ.sort == isScalar:
		return given
	case typ.sort == isInstance:
		return given.each(func(one *value) *value {
			// A subclass has more fields, and a construction has its arguments.
			if one.sort == isInstance && (one.class != typ.class || len(typ.parts) == 0) && r.ancestor(one, typ.class) != nil {
				return one
			}
			return typ
		})
	}
	return typ
}

func (r *reader) indexed(e trace.Expr, env *frame) *value {
	node := e.At()
	object, key := r.eval(e.With(node.X), env), unknown
	if args := e.File.ArgsOf(node.Args); len(args) > 0 {
		key = r.eval(e.With(args[0].Node), env)
	}
	if object.sort == isType || object.sort == isUnknown && (key.sort == isType || key.sort == isList) {
		return r.typeOf(e, env)
	}
	return r.at(object, key, e)
}

// at returns what a list or table holds under a key.
func (r *reader) at(object, key *value, e trace.Expr) *value {
	return object.each(func(object *value) *value {
		switch {
		case key.sort == isLiteral && key.kind == graph.KindString && object.sort != isList:
			return r.keyed(object, key, e)
		case object.sort == isInput && key.kind != graph.KindInteger:
			object.input.open = true
			return unknown
		case object.sort == isInput && object.input.inQuery:
			return object
		case object.sort == isObject:
			return unknown
		}
		return object.item()
	})
}

// keyed is member for a key that may be a constant, which is then the line that a change would touch.
func (r *reader) keyed(object, key *value, e trace.Expr) *value {
	if object.sort == isInput {
		return object.input.field(key.text, key.at)
	}
	return r.member(object, key.text, e)
}
