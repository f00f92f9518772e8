package shape

import (
	"cmp"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// outline is a file's tables, by what they are looked up by. It is made for the files that a shape reaches.
type outline struct {
	*signal.Dialect
	// opens has the declaration of each type and function, and within those that lie in each scope.
	opens  map[int32]*signal.Declaration
	within map[int32][]*signal.Declaration
	named  map[declarationKey]*signal.Declaration
	// facts are those of shapes, by the call or member that they were found at.
	facts map[int32][]*signal.Fact
	// additions are the objects whose fields a call copies into each node.
	additions map[int32][]int32
	// steps are the calls and references of each scope, and changes the calls that are made on each node.
	steps   map[int32][]step
	changes map[int32][]int32
	// bindings are those of each type.
	bindings map[int32][]signal.Binding
}

type declarationKey struct {
	scope int32
	kind  signal.DeclarationKind
	name  string
}

type step struct {
	node, line int32
	isCall     bool
}

func (r *reader) outline(f *trace.File) *outline {
	if f == r.lastFile {
		return r.lastOutline
	}
	o := r.outlines[f]
	if o == nil {
		o = &outline{
			Dialect: r.service.Dialects.Dialect(f.Language), opens: map[int32]*signal.Declaration{},
			within: map[int32][]*signal.Declaration{}, named: map[declarationKey]*signal.Declaration{},
		}
		for i := range f.Declarations {
			if d := &f.Declarations[i]; d.Kind == signal.DeclaresType || d.Kind == signal.DeclaresFunction {
				o.opens[d.Scope] = d
			} else {
				key := declarationKey{d.Scope, d.Kind, f.Strings[d.Name]}
				o.within[d.Scope], o.named[key] = append(o.within[d.Scope], d), cmp.Or(o.named[key], d)
			}
		}
		for i := range f.Facts {
			x := &f.Facts[i]
			if x.Kind.TellsShape() && o.facts == nil {
				o.facts, o.additions = map[int32][]*signal.Fact{}, map[int32][]int32{}
			}
			if into := unwrapped(f, f.Named(x.Slots, "into")); x.Kind == signal.FactForm && into != 0 {
				o.additions[into] = append(o.additions[into], f.Named(x.Slots, "of"))
			} else if x.Kind.TellsShape() && x.Node != 0 {
				o.facts[x.Node] = append(o.facts[x.Node], x)
			}
		}
		r.outlines[f] = o
	}
	r.lastFile, r.lastOutline = f, o
	return o
}

func (r *reader) stepsOf(s trace.Scope) []step {
	o := r.outline(s.File)
	if o.steps == nil {
		o.steps = map[int32][]step{}
		for _, site := range s.File.Sites {
			if !o.Types.Failure.Has(s.File.Strings[site.IfSet]) {
				o.steps[site.Scope] = append(o.steps[site.Scope], step{site.Node, site.Line, true})
			}
		}
		for _, ref := range s.File.Refs {
			if s.File.Nodes[ref.Node].Op != signal.OpName || o.Calls.Bare {
				o.steps[ref.Scope] = append(o.steps[ref.Scope], step{ref.Node, ref.Line, false})
			}
		}
	}
	return o.steps[s.ID]
}

// changesOf returns the calls that add to, or take from, the list or table that an expression makes.
func (r *reader) changesOf(e trace.Expr) []int32 {
	o, f := r.outline(e.File), e.File
	if o.changes == nil {
		o.changes = map[int32][]int32{}
		for _, site := range f.Sites {
			name, receiver := f.CalleeName(&f.Nodes[site.Node])
			if c := &o.Calls; receiver != 0 && (c.Puts.Has(name) || c.Adds.Has(name) || c.Merges.Has(name) || c.Drops.Has(name)) {
				o.changes[unwrapped(f, receiver)] = append(o.changes[unwrapped(f, receiver)], site.Node)
			}
		}
	}
	return o.changes[e.Node]
}

// unwrapped returns the expression that made a variable's value, without its type and what was later assigned to it.
func unwrapped(f *trace.File, node int32) int32 {
	for f.Nodes[node].Op == signal.OpTyped || f.Nodes[node].Op == signal.OpWith {
		node = f.Nodes[node].X
	}
	return node
}

// declared is a declaration and its file. A nil one says nothing.
type declared struct {
	*signal.Declaration
	file *trace.File
}

var undeclared = &signal.Declaration{}

func (r *reader) declarationOf(s trace.Scope) declared {
	if d := r.outline(s.File).opens[s.ID]; d != nil {
		return declared{d, s.File}
	}
	return declared{undeclared, s.File}
}

// declaredIn returns the declaration of a kind and name in a scope.
func (r *reader) declaredIn(s trace.Scope, kind signal.DeclarationKind, name string) declared {
	return declared{cmp.Or(r.outline(s.File).named[declarationKey{s.ID, kind, name}], undeclared), s.File}
}

func (d declared) name() string               { return d.file.Strings[d.Name] }
func (d declared) at() place                  { return place{d.file, d.Line} }
func (d declared) is(mark signal.Marks) bool  { return d.Marks&mark != 0 }
func (d declared) expr(node int32) trace.Expr { return trace.Expr{File: d.file, Node: node} }

// slot returns what the declaration's wire facts say under a name, and whether they say anything.
func (d declared) slot(name string) (trace.Expr, bool) {
	return slotIn(d.file, d.Wire, name)
}

func slotIn(f *trace.File, slots signal.Span, name string) (trace.Expr, bool) {
	for _, arg := range f.ArgsOf(slots) {
		if f.Strings[arg.Name] == name {
			return trace.Expr{File: f, Node: arg.Node}, true
		}
	}
	return trace.Expr{File: f}, false
}

// said returns the value of a slot, or nil.
func (r *reader) said(d declared, slot string) *value {
	if e, found := d.slot(slot); found {
		return r.eval(e, nil)
	}
	return nil
}

func (r *reader) flag(d declared, slot string) bool {
	v := r.said(d, slot)
	return v != nil && v.isTrue()
}

// word returns a slot's literal, or the last name of its value.
func (r *reader) word(d declared, slot string) string {
	e, found := d.slot(slot)
	if !found {
		return ""
	}
	v := r.eval(e, nil)
	if v.sort == isType || v.sort == isFunction {
		return v.name()
	}
	return v.text
}

func (v *value) name() string {
	switch {
	case v.sort == isFunction:
		return v.scope.Name()
	case v.class != nil && v.sort != isUnknown:
		return v.class.Name()
	}
	return v.text
}
