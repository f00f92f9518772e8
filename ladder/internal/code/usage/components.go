package usage

import (
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// This file follows a value from one part of a page to another: macros, partials and components, in templates or in code.

func componentKey(name string) string { return "<" + graph.Loose(name) }
func macroKey(name string) string     { return "(" + name }

// handedInTemplate follows a flow into the macro or part that a template gives it to, and says whether the call is a template's.
func (f *follower) handedInTemplate(v visit, c call) bool {
	t := f.templateAt[c.File.Path()]
	if t == nil || t.asCode[c.File.Language] != c.File {
		return false
	}
	read := t.handed[c.Node]
	if v = v.at(c.Expr); read.To == "" {
		f.escape(v)
		return true
	}
	parts := f.templatesNamed(read.To)
	if f.toMacros(v, read) {
		return true
	}
	// A component's own code may do more with it than its template shows.
	if _, unprefixed, _ := strings.Cut(read.To, "-"); parts == nil ||
		f.fileAt(parts[0].path) != nil && !strings.HasSuffix(parts[0].path, ".html") {
		parts = slices.Concat(f.byStem[componentKey(read.To)], f.byStem[componentKey(unprefixed)])
		f.escape(v)
	}
	name := read.As
	if name == "" {
		name = f.outline(c.File).Usage.Model
	}
	ok := true
	if name != "" {
		v, ok = f.wrapped(v, holder{name: name})
	}
	if ok && !f.toTemplates(v, parts) {
		f.escape(v)
	}
	return true
}

// toMacros gives a flow to the parameter of each macro that has a name, and says whether there is one.
func (f *follower) toMacros(v visit, read signal.PageRead) (found bool) {
	for _, t := range f.byStem[macroKey(read.To)] {
		for _, macro := range t.Macros {
			param := read.As
			if place, err := strconv.Atoi(param); err == nil && place < len(macro.Params) {
				param = macro.Params[place]
			}
			if macro.Name != read.To || !slices.Contains(macro.Params, param) {
				continue
			}
			if given, ok := f.wrapped(v, holder{name: signal.MacroParameter(macro.Name, param)}); ok {
				f.add(visit{Expr: t.context(v.File.Language), flow: given.flow})
			}
			found = true
		}
	}
	return found
}

// toPreparedTemplate gives what a view's method returns to the template that its class names, or to all if it is marked so.
// It says whether it is such a method.
func (f *follower) toPreparedTemplate(v visit, method trace.Scope) bool {
	words := &f.outline(method.File).Usage
	if v.held != nil && len(f.templates) > 0 && isDecoratedBy(method, words.Shown) {
		return f.toTemplates(v, f.templates)
	}
	member := words.Prepares[method.Name()]
	if member == "" || method.Owner() == nil {
		return false
	}
	found := false
	for _, e := range method.Owner().Members(member) {
		found = f.toTemplates(v, f.templatesAmong(f.keysOf(e, nil))) || found
	}
	return found
}

func isDecoratedBy(function trace.Scope, words signal.Vocabulary) bool {
	return slices.ContainsFunc(function.File.Sites, func(site signal.Site) bool {
		return site.Scope == function.ID && site.Line < function.At().Line &&
			callAt(trace.Expr{File: function.File, Node: site.Node}).is(words)
	})
}

// setsState follows a flow from the setter of `[value, setValue] = useState()` to the value, and says whether an expression is such.
func (f *follower) setsState(v visit, setter trace.Expr) bool {
	if setter = bare(setter); setter.At().Op != signal.OpHole || setter.At().X == 0 {
		return false
	}
	state := bare(setter.With(setter.File.Nodes[setter.At().X].X))
	if state.At().Op != signal.OpCall || !callAt(state).is(f.outline(setter.File).Usage.States) {
		return false
	}
	if v.held != nil && v.held.kind == inResult {
		v = v.unwrapped()
	}
	f.wrap(v.at(state), holder{kind: inPlace, name: "0"})
	return true
}

// keptByComponent follows a flow into the state of a class, or into a context that others draw on, and says whether the call does that.
func (f *follower) keptByComponent(v visit, c call) bool {
	words := &f.outline(c.File).Usage
	if field := words.Stores[c.name]; field != "" && bare(c.receiver).At().Op == signal.OpSelf {
		if held, ok := f.wrapped(v, holder{name: field}); ok {
			f.storeIn(held, c.receiver)
		}
		return true
	}
	if v.held == nil || v.held.name == "" || v.held.name != words.Provides[c.name] {
		return false
	}
	context := bare(c.receiver)
	if v = v.unwrapped(); context.At().Op == signal.OpName {
		f.storeIn(v, context)
		return true
	}
	// It is imported, and so known by its name in every file.
	v.frame = nil
	for _, file := range f.filesWith(context.Name()) {
		for _, node := range f.spelling(file, context.Name()) {
			f.add(v.at(trace.Expr{File: file, Node: node}))
		}
	}
	return true
}
