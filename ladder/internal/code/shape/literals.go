package shape

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// object reads an object that is written out. What is spread into it comes in its place.
func (r *reader) object(e trace.Expr, env *frame) *value {
	v := &value{sort: isObject}
	for _, arg := range e.File.ArgsOf(e.At().Args) {
		given := &lazy{expr: e.With(arg.Node), env: env}
		name, at := e.File.Strings[arg.Name], place{e.File, arg.Line}
		switch {
		case name == signal.TypeArgument:
			continue
		case name == "":
			v = r.merged(v, r.whole(r.force(given)))
			continue
		case !arg.Quoted && arg.Line != 0 && r.outline(e.File).KeysAreValues:
			scope := r.scopeOf(e, env)
			key := r.lookup(scope, name, env)
			if call := env.of(scope); call != nil && scope.ID != 0 && key.sort != isLiteral && call.argument(scope, name) != nil {
				key = r.force(call.argument(scope, name))
			}
			if key.sort != isLiteral {
				return mapOf(r.force(given))
			}
			name, at = key.text, key.at
		}
		v.entries = append(v.entries, entry{name: name, at: at, value: given})
	}
	return v
}

func (r *reader) scopeOf(e trace.Expr, env *frame) trace.Scope {
	if env != nil && env.scope.File == e.File {
		return env.scope
	}
	return trace.Scope{File: e.File}
}

func (r *reader) list(e trace.Expr, env *frame) *value {
	if e.Name() == signal.EmptyBraces {
		return &value{sort: isObject}
	}
	const mostItems = 200
	var items []*value
	for _, arg := range e.File.ArgsOf(e.At().Args)[:min(e.At().Args.Count, mostItems)] {
		item := r.whole(r.eval(e.With(arg.Node), env))
		if item.sort == isList && e.File.Nodes[arg.Node].Op != signal.OpList {
			// It is spread, or made by a loop.
			item = item.part(0)
		}
		items = append(items, item)
	}
	list := listOf(either(items...))
	// A list keeps its first item apart, since a handler may give a body and a status so.
	if list.parts = append(list.parts, items...); len(items) > mostAlternatives {
		list.parts[0] = nth(items, 0).with(func(v *value) { v.sort = min(v.sort, isScalar) })
	}
	return list
}

// items returns the items of a list that is written out, or else the one that stands for all.
func (v *value) items() []*value {
	if v.sort == isList && len(v.parts) > 1 {
		return v.parts[1:]
	}
	return v.part(0).alternatives()
}

// merged returns an object with the fields of all the values. It is open if one of them has none that can be told.
func (r *reader) merged(all ...*value) *value {
	whole := &value{sort: isObject}
	has := map[string]bool{}
	for _, v := range all {
		parts, holders := slices.Clone(v.alternatives()), map[string]int{}
		for i, one := range parts {
			parts[i] = r.asObject(one)
			for name := range parts[i].entriesByName() {
				holders[name]++
			}
		}
		for _, part := range parts {
			whole.open, whole.schema = whole.open || part.open, whole.schema || part.schema
			for _, e := range part.entries {
				if e.optional = e.optional || v.optional || holders[e.name] < len(parts); !e.optional || !has[e.name] {
					whole.entries, has[e.name] = append(whole.entries, e), true
				}
			}
		}
	}
	return whole
}

// asObject returns a value's fields under their names on the wire.
func (r *reader) asObject(v *value) *value {
	switch v = v.asValue(); v.sort {
	case isObject:
		if !v.foreign {
			return v
		}
	case isNothing:
		return &value{sort: isObject}
	case isInstance:
		if r.depth += deepestEvaluation / 8; !r.exhausted() {
			v = r.onWire(v, r.side)
		}
		if r.depth -= deepestEvaluation / 8; v.sort == isObject {
			return v
		}
	case isInput:
		v.input.open = true
	default:
	}
	return &value{sort: isObject, open: true}
}

// extended reads the assignment of a field of a local variable.
func (r *reader) extended(e trace.Expr, env *frame) *value {
	return r.eval(e.With(e.At().X), env).each(func(v *value) *value {
		for _, arg := range arguments(e, env) {
			if arg.name == signal.Second && isStatus(r.force(arg.lazy)) {
				return reply(v, r.force(arg.lazy))
			} else if arg.name == signal.Second {
				return v
			}
			key := &value{sort: isLiteral, kind: graph.KindString, text: arg.name, at: arg.at}
			if arg.name == signal.AnyKey {
				pair := arguments(arg.expr, env)
				if len(pair) != 2 {
					return unknown
				}
				key, arg.lazy = r.force(pair[0].lazy), pair[1].lazy
			}
			v = r.put(v, key, arg.lazy, false)
		}
		return v
	})
}

// put returns a table or list with one more entry.
func (r *reader) put(v, key *value, given *lazy, optional bool) *value {
	named := key.sort == isLiteral && key.kind == graph.KindString
	added := entry{name: key.text, at: key.at, value: given, optional: optional}
	switch {
	case v.sort == isList:
		return listOf(r.narrowed(v.part(0), r.force(given)))
	case v.sort == isInstance && named && r.outline(v.class.Home().File).Calls.Dumps != nil && r.field(v, key.text) == nil:
		// What a schema has dumped is a plain table.
		return r.merged(v, &value{sort: isObject, entries: []entry{added}})
	case v.sort == isInstance && named, v.sort == isObject && named:
		return v.with(func(v *value) { v.entries = append(slices.Clip(v.entries), added) })
	case v.sort == isObject && len(v.entries) == 0 && !v.open:
		return mapOf(r.force(given))
	case v.sort == isObject:
		return v.with(func(v *value) { v.open = true })
	case named && (v.sort == isMap || v.sort == isUnknown && v.class == nil && key.at.file != nil && !key.at.file.Shared):
		return &value{sort: isObject, entries: []entry{added}, open: true}
	}
	return v
}

// changed gives a new list or table what is later put into it, anywhere in its function.
func (r *reader) changed(v *value, e trace.Expr, env *frame) *value {
	if v.sort != isList && v.sort != isObject && v.sort != isMap || v.schema {
		return v
	}
	for _, node := range r.outline(e.File).additions[e.Node] {
		if v.sort == isObject {
			v = r.merged(v, r.whole(r.eval(e.With(node), env)).orMissing())
		}
	}
	for _, node := range r.changesOf(e) {
		c := call{expr: e.With(node), env: env, args: arguments(e.With(node), env)}
		c.name, _ = e.File.CalleeName(c.expr.At())
		v = r.change(v, c, true)
	}
	return v
}

// change applies one call. One that stands apart from the value's own expression may not be made at all.
func (r *reader) change(v *value, c call, optional bool) *value {
	words := &r.outline(c.expr.File).Calls
	switch {
	case v.sort == isList && (words.Adds.Has(c.name) || words.Merges.Has(c.name)) && c.placed(0) != nil:
		item := r.argument(c, 0)
		if item.sort == isList {
			item = item.part(0)
		}
		if v.part(0).sort == isNothing || v.part(0).isVague() {
			return listOf(item)
		}
		return listOf(either(v.part(0), r.narrowed(v.part(0), item)))
	case v.sort == isList:
	case words.Puts.Has(c.name) && c.placed(1) != nil:
		return r.put(v, r.argument(c, 0), c.placed(1), optional)
	case words.Merges.Has(c.name):
		more := r.passed(c)
		if optional {
			more = more.orMissing()
		}
		return r.merged(v, more)
	case words.Drops.Has(c.name) && v.sort == isObject:
		return r.picked(v, r.argument(c, 0).texts(), false)
	}
	return v
}

// picked returns an object with only, or without, the fields that are named.
func (r *reader) picked(v *value, names []*value, keep bool) *value {
	return r.asObject(v).with(func(v *value) {
		v.entries = slices.DeleteFunc(slices.Clone(v.entries), func(e entry) bool {
			return slices.ContainsFunc(names, func(name *value) bool { return name.text == e.name }) != keep
		})
	})
}

func (r *reader) partial(v *value) *value {
	return r.asObject(v).with(func(v *value) {
		v.entries = slices.Clone(v.entries)
		for i, e := range v.entries {
			v.entries[i].value, v.entries[i].optional = ready(r.force(e.value).with(func(v *value) { v.required = false })), true
		}
	})
}
