package shape

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// This file reads the classes whose fields are values and not declarations: serializers, schemas, and objects of a language without types.

// declaredByCalls returns the fields that a class binds without declaring them.
func (r *reader) declaredByCalls(c *trace.Class, instance *value, s side) (entries []entry) {
	home := c.Home()
	dialect, f := r.outline(home.File), home.File
	if !dialect.Assigned && dialect.Options.Listing == nil {
		return nil
	}
	env := r.frameOn(home, instance)
	for _, b := range r.bindingsOf(home) {
		name, bound := f.Strings[b.Name], trace.Expr{File: f, Node: b.Node}
		if strings.HasPrefix(name, "_") || bound.At().Op == signal.OpScope || r.declaredIn(home, signal.DeclaresField, name).Line != 0 {
			continue
		}
		at := place{f, cmp.Or(bound.At().Line, home.At().Line)}
		if dialect.Assigned {
			entries = append(entries, entry{name: name, at: at, value: &lazy{expr: bound, env: env}, optional: true})
			continue
		}
		if bound.At().Op != signal.OpCall {
			continue
		}
		v := r.fieldValue(r.eval(bound, env), name, instance, bound)
		if !v.schema && v.only == 0 && v.sort != isInstance && v.sort != isList {
			continue
		}
		if s.isTaken() && v.only&notTaken != 0 || !s.isTaken() && v.only&notSent != 0 {
			// It stays, so that a listing knows to leave it out.
			entries = append(entries, entry{name: name, at: at, value: ready(nothing)})
			continue
		}
		required := v.required || !v.optional && cmp.Or(r.saidOfType(r.lineage(instance), "required"), nothing).isTrue()
		entries = append(entries, entry{name: name, at: at, value: ready(v.with(func(v *value) { v.required = required })), optional: !required})
	}
	slices.Reverse(entries)
	return entries
}

func (r *reader) bindingsOf(scope trace.Scope) []signal.Binding {
	o := r.outline(scope.File)
	if o.bindings == nil {
		o.bindings = map[int32][]signal.Binding{}
		for _, b := range scope.File.Bindings {
			if b.On == 0 && scope.File.Scopes[b.Scope].IsType() {
				o.bindings[b.Scope] = append(o.bindings[b.Scope], b)
			}
		}
	}
	return o.bindings[scope.ID]
}

// fieldValue looks through a field class of the service's own, and calls the method that a field is computed by.
func (r *reader) fieldValue(v *value, name string, instance *value, bound trace.Expr) *value {
	dialect := r.outline(bound.File)
	if callee, _ := bound.File.CalleeName(bound.At()); dialect.Options.Method.Has(callee) {
		computed := unknown
		if method := r.field(instance, "get_"+name); method != nil && method.sort == isFunction {
			computed = r.invoke(method, nil, nil)
		}
		return computed.with(func(computed *value) { computed.traits = traits{optional: true, only: notTaken} })
	}
	if v.sort == isInstance {
		for _, base := range r.lineage(v) {
			if base.sort == isScalar || base.sort == isUnknown && dialect.Types.Any.Has(base.text) {
				return base.with(func(base *value) { base.traits = v.traits })
			}
		}
	}
	return v
}

// listedFields applies the inner class that names a serializer's model and lists its fields, and gives each field its name on the wire.
func (r *reader) listedFields(whole *value, lineage []*value, s side) *value {
	words := &r.outline(lineage[0].class.Home().File).Options
	if words.Listing == nil {
		return whole
	}
	if listing := r.memberAmong(lineage[0], words.Listing); listing.sort == isType {
		whole = r.applyListing(whole, listing, words, s)
	}
	nearest := whole.entriesByName()
	whole.entries = slices.DeleteFunc(slices.Clone(whole.entries), func(e entry) bool { return nearest[e.name].value.known == nothing })
	for i, e := range whole.entries {
		if v := r.force(e.value); v.rename != "" {
			whole.entries[i].name = v.rename
		}
	}
	return whole
}

func (r *reader) memberAmong(object *value, names signal.Vocabulary) *value {
	for _, name := range names {
		if found := r.field(object, name); found != nil {
			return found
		}
	}
	return nothing
}

func (r *reader) applyListing(declared, listing *value, words *signal.OptionWords, s side) *value {
	fields, model := r.memberAmong(listing, words.Fields), r.memberAmong(listing, words.Model)
	columns := &value{sort: isObject, open: model.sort != isNothing}
	if model.sort == isType {
		columns = r.columnsOf(model)
	}
	listed := &value{sort: isObject, traits: declared.traits}
	if fields.sort == isList {
		listed.open = slices.ContainsFunc(fields.items(), func(v *value) bool { return v.sort != isLiteral })
		declaredByName, columnsByName := declared.entriesByName(), columns.entriesByName()
		for _, name := range fields.items() {
			e := entry{name: name.text, at: name.at, value: ready(unknown), optional: true}
			if own := declaredByName[name.text]; own != nil {
				e = *own
			} else if column := columnsByName[name.text]; column != nil {
				e.value = column.value
			}
			if name.sort == isLiteral {
				listed.entries = append(listed.entries, e)
			}
		}
	} else {
		listed.entries = slices.Concat(columns.entries, declared.entries)
		listed.open = columns.open || fields.sort != isNothing && !words.All.Has(fields.text) || model.sort == isNothing && declared.open
	}
	left := r.memberAmong(listing, words.Exclude).texts()
	if s.isTaken() {
		left = append(left, r.memberAmong(listing, words.OnlySent).texts()...)
	} else {
		left = append(left, r.memberAmong(listing, words.OnlyTaken).texts()...)
	}
	return r.picked(listed, left, false)
}

// columnsOf returns the fields of a model. None is required, and one that leads to another model is of no known kind.
func (r *reader) columnsOf(model *value) *value {
	columns := &value{sort: isObject}
	for _, ancestor := range slices.Backward(r.lineage(model.asValue())) {
		if ancestor.sort != isInstance {
			columns.open = columns.open || !r.outline(model.class.Home().File).Types.Plain.Has(ancestor.text)
			continue
		}
		for _, e := range r.declaredByCalls(ancestor.class, ancestor, inResponse) {
			v := r.force(e.value)
			if v.sort == isInstance && !r.isEnum(v.class) {
				continue
			}
			e.value, e.optional = ready(v.with(func(v *value) { v.traits = traits{schema: v.schema} })), true
			columns.entries = append(columns.entries, e)
		}
	}
	return columns
}

// viewMember returns the class that a view holds under one of the names, or that a method of such a name gives.
func (r *reader) viewMember(view *value, names signal.Vocabulary) *value {
	found := r.memberAmong(view, names)
	if found.sort == isFunction {
		return r.invoke(found, nil, nil)
	}
	return found
}
