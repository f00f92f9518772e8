package shape

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// This file reads the responses whose fields are named by calls: in a view that builds JSON, and in the body of a serializer's class.

// built returns what the view of a handler that gives no answer of its own builds, or nothing.
func (r *reader) built(handler trace.Scope) *value {
	words := &r.outline(handler.File).Builder
	root, controller, found := strings.Cut(handler.File.Path(), words.Controllers)
	if words.Controllers == "" || !found {
		return nothing
	}
	views := root + words.Views
	folder := controller[:max(0, strings.LastIndexByte(controller, '_'))]
	if view := r.view(views+folder+"/"+handler.Name(), words); view != nil {
		return r.builtIn(trace.Scope{File: view}, views, 0)
	}
	return nothing
}

func (r *reader) view(stem string, words *signal.BuilderWords) *trace.File {
	if r.files == nil {
		r.files = map[string]*trace.File{}
		for _, f := range r.program.Files() {
			r.files[f.Path()] = f
		}
	}
	for _, ending := range words.Endings {
		if f := r.files[stem+ending]; f != nil {
			return f
		}
	}
	return nil
}

// builtIn returns what the calls on the builder make of a view or of a block in it.
func (r *reader) builtIn(scope trace.Scope, views string, depth int) *value {
	f, words := scope.File, &r.outline(scope.File).Builder
	whole := &value{sort: isObject}
	if r.steps++; depth > deepestShape || r.exhausted() {
		return unknown
	}
	for _, s := range r.stepsOf(scope) {
		name, receiver := f.CalleeName(&f.Nodes[s.node])
		if !s.isCall || f.Strings[f.Nodes[receiver].Name] != words.Name {
			continue
		}
		c := call{name: name, args: arguments(trace.Expr{File: f, Node: s.node}, nil)}
		held, columns := r.heldBy(c, f, views, depth)
		switch first := r.argument(c, 0); {
		case words.Lists.Has(name) && held != nil:
			return listOf(held)
		case words.Lists.Has(name):
			return listOf(columns)
		case words.Extracts.Has(name):
			whole = r.merged(whole, columns)
		case words.Includes.Has(name) && slices.ContainsFunc(c.args, func(arg argument) bool { return arg.name == words.Collection }):
			return listOf(r.included(first, f, views, depth))
		case words.Includes.Has(name):
			whole = r.merged(whole, r.included(first, f, views, depth))
		case words.Sets.Has(name) && first.sort == isLiteral:
			whole.entries = append(whole.entries, entry{name: first.text, at: first.at, value: ready(cmp.Or(held, unknown)), optional: true})
		case strings.HasSuffix(name, "!"):
			whole.open = true
		default:
			if held == nil && columns.sort == isObject {
				held = columns
			} else if held == nil {
				held = first
			} else if first.sort != isFunction {
				held = listOf(held)
			}
			whole.entries = append(whole.entries, entry{name: name, at: place{f, s.line}, value: ready(held), optional: true})
		}
	}
	return whole
}

// heldBy returns what a call's block or partial view builds, or nil, and an object of the names that follow its first argument.
func (r *reader) heldBy(c call, f *trace.File, views string, depth int) (held, columns *value) {
	columns = unknown
	for i, arg := range c.args {
		switch given := r.force(arg.lazy); {
		case given.sort == isFunction:
			held = r.builtIn(given.scope, views, depth+1)
		case arg.name == r.outline(f).Builder.Partial:
			held = r.included(given, f, views, depth)
		case i > 0 && arg.name == "" && given.texts() != nil:
			if columns == unknown {
				columns = &value{sort: isObject}
			}
			columns.entries = append(columns.entries, namedBy(given).entries...)
		}
	}
	return held, columns
}

// included returns what a partial view builds.
func (r *reader) included(name *value, from *trace.File, views string, depth int) *value {
	folder, file := path.Split(name.text)
	if folder = views + folder; folder == views {
		folder = path.Dir(from.Path()) + "/"
	}
	if view := r.view(folder+"_"+file, &r.outline(from).Builder); view != nil && name.sort == isLiteral {
		return r.builtIn(trace.Scope{File: view}, views, depth+1)
	}
	return unknown
}

// namedBy returns an object with a field of no known kind for each literal in a value.
func namedBy(names *value) *value {
	object := &value{sort: isObject}
	for _, name := range names.texts() {
		object.entries = append(object.entries, entry{name: name.text, at: name.at, value: ready(unknown), optional: true})
	}
	return object
}

// exposed returns the fields that the calls in a class's body name, and whether there may be more.
func (r *reader) exposed(c *trace.Class) (entries []entry, open bool) {
	home := c.Home()
	words := &r.outline(home.File).Options
	if words.Exposes == nil {
		return nil, false
	}
	for _, s := range r.stepsOf(home) {
		e := trace.Expr{File: home.File, Node: s.node}
		name, _ := home.File.CalleeName(e.At())
		if !s.isCall || !words.Exposes.Has(name) || !r.flagOfType(c, "exposes") {
			continue
		}
		made := call{args: arguments(e, nil)}
		fields := namedBy(listOf(either(append(r.placedValues(made), nothing)...))).entries
		for _, arg := range made.args {
			given := r.force(arg.lazy)
			switch {
			case len(fields) != 1:
			case words.Name.Has(arg.name) && given.sort == isLiteral:
				fields[0].name, fields[0].at = given.text, given.at
			case words.Name.Has(arg.name):
				fields, open = nil, true
			case words.Items.Has(arg.name) && words.Many.Has(name):
				fields[0].value = ready(listOf(given.asValue()))
			case words.Items.Has(arg.name):
				fields[0].value = ready(given.asValue())
			}
		}
		entries = append(entries, fields...)
	}
	return entries, open
}

func (r *reader) flagOfType(c *trace.Class, slot string) bool {
	said := r.saidOfType(r.lineage(instanceOf(c)), slot)
	return said != nil && said.isTrue()
}
