package shape

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// over returns these traits, with those of others where these say nothing.
func (t traits) over(under traits) traits {
	t.optional, t.required = t.optional || under.optional && !t.required, t.required || under.required && !t.optional
	t.rename, t.from, t.only, t.schema = cmp.Or(t.rename, under.rename), cmp.Or(t.from, under.from), t.only|under.only, under.schema
	t.supplier = cmp.Or(t.supplier, under.supplier)
	return t
}

// made returns what a call of a library's type makes: a value of it, or a schema for it. It is nil if the name is no type's.
func (r *reader) made(name string, c call) *value {
	dialect := r.outline(c.expr.File)
	words := &dialect.Types
	first := func() *value {
		if given := c.placed(0); given != nil {
			return r.schemaIn(given)
		}
		return unknown
	}
	var v *value
	switch types := r.exprs(c.expr, signal.TypeArgument); {
	case words.Map.Has(name) && c.expr.At().New:
		return r.newTable(c)
	case words.List.Has(name) && c.expr.At().New && len(types) == 0:
		return listOf(r.argument(c, 0).item())
	case len(types) > 0 && (words.List.Has(name) || dialect.Declares[name] != nil):
		return r.libraryType(c.expr.File, name, types, c.env)
	case dialect.Declares[name] != nil:
		return r.described(dialect.Dialect, name, []*value{first().item()}, 0)
	case words.Literal.Has(name):
		v = r.allowed(first())
	case words.List.Has(name):
		if v = first(); v.sort != isList {
			v = listOf(v)
		}
	case words.Map.Has(name):
		v = mapOf(unknown)
	case words.Union.Has(name):
		v = union(r.argument(c, len(c.args)-1).items())
	case words.Optional.Has(name):
		v = first().orMissing()
	case words.Partial.Has(name):
		v = r.partial(first())
	case words.Pick.Has(name), words.Omit.Has(name):
		v = r.picked(first(), r.argument(c, 1).texts(), words.Pick.Has(name))
	case words.Both.Has(name):
		v = r.merged(r.placedValues(c)...)
	case words.Supplied.Has(name):
		v = &value{traits: traits{from: fromElsewhere, supplier: r.argument(c, 0)}}
	case words.Wrapper.Has(name) && c.placed(0) == nil:
		v = &value{sort: isObject, open: true}
	case words.Wrapper.Has(name):
		v = first()
	case words.Body.Has(name):
		v = &value{traits: traits{from: fromBody, optional: r.givesDefault(c)}}
	case words.Query.Has(name):
		v = &value{traits: traits{from: fromQuery, optional: r.givesDefault(c)}}
	default:
		if v = plainType(words, name); v.sort == isUnknown && !v.schema && v.from == "" || v.sort == isExchange || v.sort == isNothing {
			return nil
		}
		if v.sort == isUnknown && dialect.Options.DefaultFirst.Has(name) {
			v = v.with(func(v *value) { v.optional = r.givesDefault(c) })
		}
	}
	return r.withOptions(v.with(func(v *value) { v.schema = true }), c)
}

// givesDefault says whether a call that declares a field has a first argument other than the mark for none.
func (r *reader) givesDefault(c call) bool {
	first := c.placed(0)
	return first != nil && (first.expr.Node == 0 || first.expr.At().Op != signal.OpHole || first.expr.Name() != signal.Rest)
}

// schemaIn reads an argument that is a schema, a type, or a function that gives one.
func (r *reader) schemaIn(given *lazy) *value {
	v := r.whole(r.force(given))
	switch {
	case v.sort == isUnknown && !v.schema && !v.generic && given.expr.Node != 0:
		return r.typeOf(given.expr, given.env)
	case v.sort == isFunction:
		return r.invoke(v, nil, nil).asValue()
	case v.sort == isLiteral && r.outline(given.expr.File).KeysAreValues && len(r.program.ClassesNamed(v.text)) == 1:
		return instanceOf(r.program.ClassesNamed(v.text)[0])
	}
	return v.asValue()
}

// newTable reads the construction of a map, which is an object for as long as its keys are written out.
func (r *reader) newTable(c call) *value {
	if len(c.args) > 0 && c.args[0].name != "" {
		return r.object(c.expr, c.env)
	}
	if first := r.argument(c, 0); first.sort == isObject || first.sort == isMap {
		return first
	}
	return &value{sort: isObject, open: len(c.args) > 0}
}

// allowed returns the values that a list, an enum or a literal allows.
func (r *reader) allowed(v *value) *value {
	switch {
	case v.sort == isInstance:
		return v
	case v.sort == isUnknown && v.class != nil && r.isEnum(v.class):
		return instanceOf(v.class)
	case v.sort == isList:
		items := slices.Clone(v.items())
		for i, item := range items {
			if item.sort == isList {
				// A value and its label.
				items[i] = nth(item.items(), 0)
			}
		}
		if v = union(items); v.schema {
			return v
		}
	case v.sort == isLiteral:
		return union([]*value{v})
	}
	return unknown
}

// refined reads a method of a schema. It is nil for one that gives the data.
func (r *reader) refined(v *value, c call) *value {
	words := &r.outline(c.expr.File).Calls
	keep := func(made *value) *value {
		return made.with(func(made *value) { made.traits = v.traits })
	}
	switch first := r.argument(c, 0); {
	case words.Optional.Has(c.name):
		return v.with(func(v *value) { v.optional, v.required = true, false })
	case words.Required.Has(c.name):
		return v.with(func(v *value) { v.optional, v.required = false, true })
	case words.Partial.Has(c.name):
		return keep(r.partial(v))
	case words.Picks.Has(c.name), words.Omits.Has(c.name):
		names := first.texts()
		for _, e := range first.entries {
			names = append(names, literal(e.name, e.at))
		}
		return keep(r.picked(v, names, words.Picks.Has(c.name)))
	case words.Allows.Has(c.name):
		if first.sort != isList {
			first = &value{sort: isList, parts: append([]*value{unknown}, r.placedValues(c)...)}
		}
		if allowed := r.allowed(first); allowed.sort != isUnknown {
			return keep(allowed)
		}
	case words.Holds.Has(c.name) && v.sort == isList:
		return keep(listOf(first.asValue()))
	case words.Holds.Has(c.name) && c.placed(0) == nil:
		return listOf(v).with(func(list *value) { list.schema = true })
	case (words.Holds.Has(c.name) || words.Merges.Has(c.name)) && v.sort == isObject:
		return keep(r.merged(v.with(func(v *value) { v.open = v.open && len(v.entries) > 0 }), first))
	case words.Maps.Has(c.name), words.Counts.Has(c.name) && c.args == nil, words.Gets.Has(c.name), words.Item.Has(c.name):
		return nil
	case v.sort == isObject && c.expr.At().Op != signal.OpCall && !words.Same.Has(c.name):
		return nil
	}
	return v
}

// withOptions gives a field what the named arguments of the call that declares it say.
func (r *reader) withOptions(v *value, c call) *value {
	words := &r.outline(c.expr.File).Options
	if words.Required == nil {
		return v
	}
	t := v.traits
	for _, arg := range c.args {
		isTrue := func() bool { return r.force(arg.lazy).isTrue() }
		switch name := arg.name; {
		case name == "":
		case words.Name.Has(name) && v.schema:
			t.rename = r.force(arg.lazy).text
		case words.Data.Has(name) && v.sort == isInstance && r.flagOfType(v.class, "required"):
			if given := r.force(arg.lazy); given.sort == isInput {
				r.take(given.input, v.with(func(v *value) { v.env, v.schema = nil, true }))
			}
		case words.Required.Has(name):
			t.required, t.optional = isTrue(), !isTrue()
		case words.Default.Has(name):
			t.optional = true
		case words.Many.Has(name) && isTrue():
			v = listOf(v)
		case words.Items.Has(name) && v.sort == isList:
			v = listOf(r.schemaIn(arg.lazy))
		case words.Values.Has(name) && v.schema && v.sort != isList:
			if allowed := r.allowed(r.force(arg.lazy)); allowed.sort != isUnknown {
				v = allowed
			}
		case words.OnlySent.Has(name) && isTrue():
			t.only |= notTaken
		case words.OnlyTaken.Has(name) && isTrue():
			t.only |= notSent
		}
	}
	if t == v.traits {
		return v
	}
	return v.with(func(v *value) { v.traits = t })
}

// jsonSchema returns what an object describes if it is a JSON Schema, and else the object.
func (r *reader) jsonSchema(v *value, depth int) *value {
	get := func(key string) *value {
		if found := v.entry(key); found != nil {
			return r.whole(r.force(found.value))
		}
		return nothing
	}
	if v.sort != isObject || v.schema || depth > deepestShape {
		return v
	}
	kinds, properties := get("type").texts(), get("properties")
	switch kind := nth(kinds, 0).text; {
	case properties.sort == isObject:
		required := get("required").texts()
		object := &value{sort: isObject, open: properties.open || v.open, traits: traits{schema: true}}
		for _, e := range properties.entries {
			isRequired := slices.ContainsFunc(required, func(name *value) bool { return name.text == e.name })
			typ := r.jsonSchema(r.whole(r.force(e.value)), depth+1).with(func(v *value) { v.required = isRequired })
			object.entries = append(object.entries, entry{name: e.name, at: e.at, value: ready(typ), optional: !isRequired})
		}
		return object
	case get("enum").sort == isList:
		return r.allowed(get("enum"))
	case kind == "array":
		return listOf(r.jsonSchema(get("items"), depth+1))
	case kind == "object":
		return &value{sort: isObject, open: true}
	case slices.Contains([]graph.Kind{graph.KindString, graph.KindInteger, graph.KindNumber, graph.KindBoolean}, graph.Kind(kind)):
		return scalar(graph.Kind(kind))
	}
	return unknown
}
