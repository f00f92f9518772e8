package trace

import (
	"path"
	"slices"

	"estate/stacks/signal"
)

// This file is what other packages see of a Program: its outlines, and what the names in them stand for.

// File is a source file. Its outline is the embedded signal.Code, which must not be changed.
type File = file

// Class is a type of the service's own.
type Class = class

// Expr is a node of a file's outline.
type Expr struct {
	File *File
	Node int32
}

// Scope is a file, a type or a function.
type Scope struct {
	File *File
	ID   int32
}

// Module is what an import gives: a file, or the files of a package.
type Module struct{ v *value }

// Meaning is one thing that a name stands for. One field is set.
type Meaning struct {
	Class  *Class
	Module *Module
	// Bound is the expression that the name is bound to. A function is an OpScope.
	Bound Expr
	// Alias declares the name as another for a type, in the file Bound.File.
	Alias *signal.Declaration
}

// Path is relative to the repo. That of a library's file starts with "/".
func (f *file) Path() string { return f.path }

// Bound returns the nodes that a scope binds to a name.
func (f *file) Bound(scope int32, name string) []int32 { return f.bound(scope, name) }

// Importing returns the import of the file that ends in a name, or "".
func (f *file) Importing(name string) string { return f.importing(name) }

// CalleeName returns the name that a call is made by, and the node of its receiver or 0.
func (f *file) CalleeName(call *signal.Node) (name string, receiver int32) { return f.calleeName(call) }

// At returns the node.
func (e Expr) At() *signal.Node { return &e.File.Nodes[e.Node] }

// Name returns the node's name, or its text.
func (e Expr) Name() string { return e.File.Strings[e.At().Name] }

// With returns another node of the same file.
func (e Expr) With(node int32) Expr { return Expr{e.File, node} }

func (s Scope) ref() scopeRef  { return scopeRef{s.File, s.ID} }
func (s scopeRef) seen() Scope { return Scope{s.f, s.id} }

// At returns the scope's entry in the outline.
func (s Scope) At() *signal.Scope { return s.ref().scope() }

// Name returns the scope's name, or "".
func (s Scope) Name() string { return s.ref().name() }

// Parent returns the scope around this one. That of a file is the file.
func (s Scope) Parent() Scope { return s.ref().parent().seen() }

// Class returns the class that the scope gives members to, or nil.
func (s Scope) Class() *Class { return s.File.classes[s.ID] }

// Owner returns the class that the scope is or lies in, or nil.
func (s Scope) Owner() *Class { return s.ref().owner() }

// Name returns the class's name without its qualifiers.
func (c *class) Name() string { return c.name }

// Parts returns the scopes that give the class members, its declaration first.
func (c *class) Parts() []Scope {
	parts := make([]Scope, len(c.parts))
	for i, part := range c.parts {
		parts[i] = part.seen()
	}
	return parts
}

// Home returns the scope that declares the class.
func (c *class) Home() Scope { return c.parts[0].seen() }

// Bases returns the service's own classes that it extends or implements, and Subs those that do so to it.
func (c *class) Bases() []*Class { return c.bases }

// Subs is the reverse of Bases.
func (c *class) Subs() []*Class { return c.subs }

// Files returns the source files.
func (p *Program) Files() []*File { return p.s.files }

// ClassesNamed returns all the classes of a name.
func (p *Program) ClassesNamed(name string) []*Class { return p.s.classes[name] }

// ClassUnder returns the class that Outer::Name means, or nil.
func (p *Program) ClassUnder(outer, name string) *Class {
	return p.s.classUnder(&value{name: outer}, name)
}

// Import returns the module that a file imports under a name, or nil if that is not the service's own.
func (p *Program) Import(from *File, name string) *Module {
	if found := p.s.briefRun().module(from, name); len(found) > 0 && found[0].kind == isModule {
		return &Module{found[0]}
	}
	return nil
}

// Exported returns what a module offers under a name, itself or from the modules that it passes on.
func (p *Program) Exported(m *Module, name string) []Meaning {
	if found := p.exported(m.v, name, nil); found != nil || name == signal.DefaultExport {
		return found
	}
	return meanings(p.s.briefRun().moduleMember(m.v, name))
}

func (p *Program) exported(module *value, name string, passed []*file) (found []Meaning) {
	for _, f := range module.files {
		if f.Shared || !module.folder {
			found = append(found, f.meanings(name)...)
		}
	}
	if found != nil || module.folder || slices.Contains(passed, module.files[0]) {
		return found
	}
	return p.passedOn(module.files[0], name, passed)
}

func (p *Program) passedOn(f *file, name string, passed []*file) []Meaning {
	const longestChain = 4
	for _, node := range f.bound(0, signal.Everything) {
		for _, v := range p.s.briefRun().eval(thunk{f: f, node: node}) {
			if v.kind != isModule || len(passed) >= longestChain {
				continue
			}
			if found := p.exported(v, name, append(passed, f)); found != nil {
				return found
			}
		}
	}
	return nil
}

// Global returns what a name means at the top of a file: by its own bindings, by its imports, or anywhere in the service.
func (p *Program) Global(from *File, name string) (found []Meaning) {
	if found = from.meanings(name); found != nil {
		return found
	}
	if found = p.passedOn(from, name, nil); found != nil {
		return found
	}
	if c := p.s.classNamed(from, name); c != nil && from.Shared {
		return []Meaning{{Class: c}}
	}
	candidates := p.s.shared[name]
	if candidates == nil && from.Shared && (signal.IsShouted(name) || from.importing(name) != "") {
		candidates = p.s.members[name]
	}
	if owner := path.Base(path.Dir(from.importing(name))); len(candidates) > 1 && owner != "." {
		candidates = importedFrom(owner, candidates)
	}
	for _, b := range nearest(from, name, candidates, func(b binding) *file { return b.f }) {
		found = append(found, Meaning{Bound: Expr{b.f, b.Node}})
	}
	if found == nil && from.NamedModules {
		return meanings(p.s.briefRun().moduleNamed(from, name))
	}
	return found
}

// importedFrom returns the members of the type that an import names, or all if it has none of them.
func importedFrom(owner string, members []binding) []binding {
	own := slices.DeleteFunc(slices.Clone(members), func(b binding) bool { return scopeRef{b.f, b.Scope}.name() != owner })
	if len(own) == 0 {
		return members
	}
	return own
}

// meanings returns what the top of a file binds to a name, and the aliases that it declares.
func (f *file) meanings(name string) (found []Meaning) {
	for _, node := range f.bound(0, name) {
		found = append(found, Meaning{Bound: Expr{f, node}})
	}
	if f.typeAliases == nil {
		f.typeAliases = map[string]*signal.Declaration{}
		for i := range f.Declarations {
			if d := &f.Declarations[i]; d.Kind == signal.DeclaresAlias {
				f.typeAliases[f.Strings[d.Name]] = d
			}
		}
	}
	if alias := f.typeAliases[name]; alias != nil {
		found = append(found, Meaning{Bound: Expr{File: f}, Alias: alias})
	}
	return found
}

// meanings keeps the classes and modules among values.
func meanings(all values) (found []Meaning) {
	for _, v := range all {
		switch v.kind {
		case isClass:
			found = append(found, Meaning{Class: v.class})
		case isModule:
			found = append(found, Meaning{Module: &Module{v}})
		default:
		}
	}
	return found
}

// Source is where a finding was made.
type Source struct {
	// Scope holds the fact, and Slots are its outputs.
	Scope Scope
	Slots signal.Span
	// Callers has, for each function on the way to the fact, the call of it that gave this finding.
	Callers map[Scope]Expr
	// Chain lists those calls, the outermost first.
	Chain []Frame
	// Site is the call that sends or subscribes, if one does. Declares says that the fact stands on the declaration of Scope.
	Site     Expr
	Declares bool
	// Functions and Types are the code that answers a route or takes a message, as far as the evaluator followed it.
	Functions []Scope
	Types     []*Class
	// Class is the type on whose object that code runs, or nil.
	Class *Class
}

// Slot returns an output of the fact. Its Node is 0 if there is none.
func (s Source) Slot(name string) Expr {
	if s.Scope.File == nil {
		return Expr{}
	}
	return Expr{s.Scope.File, s.Scope.File.Named(s.Slots, name)}
}

// SourceOf returns where a finding was made.
func (p *Program) SourceOf(id Origin) Source {
	if id == 0 {
		return Source{}
	}
	o := p.s.origins[id]
	source := Source{Class: o.class, Site: Expr{o.site.f, o.site.Node}}
	if o.fact.f != nil {
		source.Scope, source.Slots = o.fact.scope().seen(), o.fact.Slots
		source.Site.File, source.Declares = o.fact.f, o.fact.Kind == signal.FactRoute ||
			o.fact.Kind == signal.FactSubscribe && o.fact.isDeclared()
	}
	for _, a := range o.assumed {
		if a.site.f != nil {
			if source.Callers == nil {
				source.Callers = map[Scope]Expr{}
			}
			source.Callers[a.scope.seen()] = Expr{a.site.f, a.site.Node}
			source.Chain = slices.Insert(source.Chain, 0, Frame{a.scope.seen(), Expr{a.site.f, a.site.Node}})
		}
	}
	for _, v := range o.code {
		switch v.kind {
		case isFunction:
			source.Functions = append(source.Functions, v.at.seen())
		case isClass, isInstance:
			source.Types = append(source.Types, v.class)
		default:
		}
	}
	return source
}

// CallsOf returns the calls of a function.
func (p *Program) CallsOf(function Scope) (calls []Expr) {
	for _, site := range p.s.sitesOf(&opening{scope: function.ref()}) {
		calls = append(calls, Expr{site.f, site.Node})
	}
	return calls
}
