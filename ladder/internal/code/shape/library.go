package shape

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// libraryCall returns what the profiles' words say of a call whose function the service does not declare.
func (r *reader) libraryCall(c call) *value {
	if c.receiver == nil {
		return r.libraryFunction(c, unknown)
	}
	return c.receiver.each(func(receiver *value) *value {
		if receiver.sort == isUnknown && !receiver.schema && receiver.class == nil {
			return r.libraryFunction(c, receiver)
		}
		return r.libraryMethod(receiver, c)
	})
}

// libraryFunction reads a call that is made on nothing, or on what is not known.
func (r *reader) libraryFunction(c call, receiver *value) *value {
	dialect := r.outline(c.expr.File)
	words, name := &dialect.Calls, c.name
	if c.target.text != "" && c.receiver == nil {
		name = c.target.text
	}
	qualified := receiver.text + "." + name
	has := func(list signal.Vocabulary) bool { return list.Has(qualified) || list.Has(name) }
	if types := r.exprs(c.expr, signal.TypeArgument); words.Maps.Has(name) && len(types) > 0 {
		return r.typeOf(types[len(types)-1], c.env)
	}
	switch {
	case words.Maps.Has(name) && c.receiver != nil:
		return r.mapped(receiver, c)
	case words.Selects.Has(name) && c.receiver != nil && r.argument(c, 0).sort == isLiteral:
		return r.selected(receiver, c)
	case words.Picks.Has(name) && c.receiver != nil && words.Bare && r.argument(c, 0).texts() != nil:
		return r.kept(receiver, c)
	case has(words.Lists):
		return r.listed(c)
	case has(words.Passes):
		return r.passed(c)
	case has(words.Merges) && len(c.args) > 1:
		return r.merged(r.placedValues(c)...)
	case dialect.Request.Parameter.Has(name) && r.request != nil && c.receiver == nil:
		return r.at(r.request.query.value(), r.argument(c, 0), c.expr)
	}
	if made := r.made(name, c); made != nil {
		return made
	}
	if made := r.made(qualified, c); made != nil {
		return made
	}
	if words.Builds.Has(name) {
		name = receiver.text
	}
	if made := r.generated(name, c.expr.File); made != nil {
		return made
	}
	if built := r.builtOutside(name, c); built != nil {
		return built
	}
	if words.Same.Has(name) && receiver.text != "" {
		return receiver
	}
	return r.reachedFrom(receiver, c)
}

// builtOutside returns the object that a library's type is given by name, which may have more fields, or nil.
func (r *reader) builtOutside(name string, c call) *value {
	if name == "" || !isUpper(name[0]) || len(c.args) == 0 || c.args[len(c.args)-1].name == "" || !c.expr.At().New && c.expr.File.Shared {
		return nil
	}
	built := &value{sort: isObject, open: true}
	for _, arg := range c.args {
		if arg.name != "" {
			built.entries = append(built.entries, entry{name: arg.name, at: arg.at, value: arg.lazy})
		}
	}
	built.foreign = c.expr.File.Shared
	return built
}

// reachedFrom returns the unknown result of a call, with the class that it is made on or given, as a query is.
func (r *reader) reachedFrom(receiver *value, c call) *value {
	result := receiver.derived(c.name)
	if first := c.placed(0); result.class == nil && first != nil && first.expr.Node != 0 && first.expr.At().Op != signal.OpObject {
		if given := r.force(first); given.sort == isType || given.sort == isUnknown && given.class != nil {
			return given.derived(c.name)
		}
	}
	return result
}

func (r *reader) placedValues(c call) (all []*value) {
	for _, arg := range c.args {
		if arg.name == "" {
			all = append(all, r.whole(r.force(arg.lazy)))
		}
	}
	return all
}

func (r *reader) listed(c call) *value {
	items := r.placedValues(c)
	for i, item := range items {
		if item.sort == isList {
			items[i] = item.part(0)
		}
	}
	if types := r.exprs(c.expr, signal.TypeArgument); len(types) == 1 {
		return listOf(r.narrowed(r.typeOf(types[0], c.env), either(items...)))
	}
	return listOf(either(items...))
}

// kept returns the fields of a table that a call names. What is not known is taken to have them.
func (r *reader) kept(v *value, c call) *value {
	var names []*value
	for _, given := range r.placedValues(c) {
		names = append(names, given.items()...)
		names = append(names, given)
	}
	whole, known := &value{sort: isObject}, r.asObject(v)
	entries := known.entriesByName()
	for _, name := range names {
		if e := entries[name.text]; e != nil && name.sort == isLiteral {
			whole.entries = append(whole.entries, entry{name: e.name, at: name.at, value: e.value, optional: e.optional})
		} else if known.open && name.sort == isLiteral {
			whole.entries = append(whole.entries, namedBy(name).entries...)
		}
	}
	return whole
}

// selected returns the rows of a query that names its columns. A call that only adds some needs rows that are known.
func (r *reader) selected(rows *value, c call) *value {
	row := &value{sort: isObject}
	if c.placed(0) == nil {
		if row = rows.part(0); row.sort != isObject {
			return rows
		}
		row = row.with(func(row *value) { row.entries = slices.Clone(row.entries) })
	}
	for _, arg := range c.args {
		if arg.name != "" {
			row.entries = append(row.entries, entry{name: arg.name, at: arg.at, value: ready(unknown)})
			continue
		}
		columns := r.force(arg.lazy).texts()
		for _, column := range columns {
			row.entries = append(row.entries, entry{name: column.text, at: column.at, value: ready(unknown)})
		}
		row.open = row.open || columns == nil
	}
	return listOf(row)
}

// passed returns the first argument, or an object of the named ones.
func (r *reader) passed(c call) *value {
	named := &value{sort: isObject}
	for _, arg := range c.args {
		if arg.name != "" {
			named.entries = append(named.entries, entry{name: arg.name, at: arg.at, value: arg.lazy})
		}
	}
	switch spread := c.placed(0); {
	case spread == nil && (named.entries != nil || r.outline(c.expr.File).Types.Map.Has(c.name)):
		return named
	case spread == nil:
		return nothing
	case named.entries != nil && (c.args[0].name != "" || r.outline(c.expr.File).Types.Map.Has(c.name)):
		return r.merged(append(r.placedValues(c), named)...)
	}
	return r.argument(c, 0)
}

// libraryMethod reads a call on something known, or a member of it that the service does not declare.
func (r *reader) libraryMethod(v *value, c call) *value {
	words := &r.outline(c.expr.File).Calls
	if v.schema {
		if refined := r.refined(v, c); refined != nil {
			return refined
		}
	}
	if found := r.methodOfSort(v, c); found != nil {
		return found
	}
	switch {
	case words.Maps.Has(c.name):
		return r.mapped(v, c)
	case words.Gets.Has(c.name) && c.placed(0) != nil && v.sort != isUnknown && v.sort != isType:
		return r.at(v, r.argument(c, 0), c.expr)
	case words.Demands.Has(c.name) && v.sort == isInput:
		field := r.at(v, r.argument(c, 0), c.expr)
		if field.sort == isInput {
			field.input.required = true
		}
		return field
	case words.Picks.Has(c.name) && words.Bare && r.argument(c, 0).texts() != nil:
		return r.kept(v, c)
	case (words.Omits.Has(c.name) || words.Merges.Has(c.name)) && v.sort == isInput:
		return v
	case words.Omits.Has(c.name) && v.sort == isObject:
		return r.picked(v, listOf(either(r.placedValues(c)...)).texts(), false)
	case words.Flattens.Has(c.name) && v.sort == isList && v.part(0).sort == isList:
		return v.part(0)
	case words.Selects.Has(c.name) && len(c.args) > 0 && (v.sort == isUnknown || v.sort == isList):
		return r.selected(v, c)
	case words.Item.Has(c.name) && v.sort == isList:
		return v.part(0)
	case words.Otherwise.Has(c.name):
		return either(v, r.resultOf(r.argument(c, 0), nil))
	case words.Same.Has(c.name), words.Item.Has(c.name), v.sort == isReply, v.sort == isDefined &&
		!strings.HasPrefix(strings.ToLower(c.name), "get"):
		return v
	case words.Counts.Has(c.name):
		return scalar(graph.KindInteger)
	case v.sort == isObject && (words.Puts.Has(c.name) || words.Merges.Has(c.name)):
		return r.change(v, c, false)
	case words.Passes.Has(c.name) && c.placed(0) != nil && v.sort != isInput:
		return r.passed(c)
	case v.sort == isInput:
		return unknown
	}
	return v.derived(c.name)
}

// methodOfSort reads what only a request, a type or an object of the service's own class has, or returns nil.
func (r *reader) methodOfSort(v *value, c call) *value {
	dialect := r.outline(c.expr.File)
	switch v.sort {
	case isExchange:
		if dialect.Request.Parameter.Has(c.name) && c.placed(0) != nil && r.request != nil {
			return r.at(r.request.query.value(), r.argument(c, 0), c.expr)
		}
		if dialect.Calls.Rules.Has(c.name) && r.request != nil {
			return r.ruled(r.argument(c, 0))
		}
		if part := r.partOfRequest(c.name, c.expr); part == nil || c.placed(0) == nil || !dialect.Calls.Gets.Has(c.name) {
			return part
		}
		return r.at(r.partOfRequest(c.name, c.expr), r.argument(c, 0), c.expr)
	case isInput:
		if dialect.Calls.Picks.Has(c.name) {
			r.permitted(v.input, c)
			return v
		}
	case isType:
		if dialect.Calls.Builds.Has(c.name) {
			return r.constructed(v.class, c)
		}
		if dialect.Calls.Dumps.Has(c.name) && r.flagOfType(v.class, "exposes") {
			return v.asValue()
		}
	case isInstance:
		return r.generatedMethod(v, c)
	default:
	}
	return nil
}

// generatedMethod reads the methods that a library gives a class: getters, a builder's steps, a repository's queries, a schema's dump.
func (r *reader) generatedMethod(v *value, c call) *value {
	words := &r.outline(c.expr.File).Calls
	if name, isGetter := accessed(c.name, "get", "is"); isGetter && len(c.args) == 0 {
		for _, field := range []string{name, strings.ToLower(c.name[3:min(4, len(c.name))]) + c.name[min(4, len(c.name)):]} {
			if found := r.field(v, field); found != nil {
				return found
			}
		}
	}
	if r.outline(c.expr.File).Views.Pages.Has(c.name) && r.request != nil && c.placed(0) != nil {
		return reply(r.page(v, r.argument(c, 0)), nil)
	}
	if words.Dumps.Has(c.name) {
		return r.withOptions(v, c)
	}
	if all := words.FindsAll.Has(c.name); all || words.Finds.Has(c.name) {
		lineage := r.lineage(v)
		if at := slices.IndexFunc(lineage, func(base *value) bool { return base.sort == isUnknown && len(base.parts) > 0 }); at >= 0 && all {
			return listOf(lineage[at].parts[0])
		} else if at >= 0 {
			return lineage[at].parts[0]
		}
	}
	if len(c.args) == 1 && r.outline(c.expr.File).Getters && r.field(v, strings.TrimPrefix(c.name, "with")) != nil {
		return v
	}
	return nil
}

// mapped applies a function to each item of a list, or to the one value that an option or promise holds.
func (r *reader) mapped(v *value, c call) *value {
	if len(c.args) == 0 {
		return v
	}
	function := r.whole(r.force(c.args[len(c.args)-1].lazy))
	if first := r.argument(c, 0); first.has(isFunction) {
		function = first
	}
	if function.sort == isUnknown && r.outline(c.expr.File).Calls.Passes.Has(function.text) {
		return v
	}
	if v.sort == isObject && len(v.parts) == 1 {
		// A library's page of items, which only the profile declares.
		return v.with(func(page *value) { page.entries = r.withItems(v, r.resultOf(function, v.parts[0])) })
	}
	words := &r.outline(c.expr.File).Calls
	isMany := v.sort == isList || (v.sort == isUnknown || v.sort == isInput) && words.MapsItems.Has(c.name)
	if !isMany {
		return r.resultOf(function, v)
	}
	result := r.resultOf(function, v.item())
	if result.sort == isList && strings.Contains(strings.ToLower(c.name), "flat") {
		return result
	}
	return listOf(result)
}

func (r *reader) withItems(page, item *value) []entry {
	entries := slices.Clone(page.entries)
	for i, e := range entries {
		if held := e.value.known; held.sort == isList && held.part(0) == page.parts[0] {
			entries[i].value = ready(listOf(item))
		}
	}
	return entries
}

// resultOf returns what a function or constructor gives for an argument. Anything else stands for itself.
func (r *reader) resultOf(function, given *value) *value {
	var args []argument
	if given != nil {
		args = []argument{{lazy: ready(given)}}
	}
	return overloads(function, len(args)).each(func(function *value) *value {
		switch {
		case function.sort == isFunction:
			return r.invoke(function, args, nil)
		case function.sort == isLiteral && given != nil && r.field(given, function.text) != nil:
			return r.resultOf(r.field(given, function.text), nil)
		case function.sort == isLiteral && given != nil:
			return unknown
		}
		return function.asValue()
	})
}
