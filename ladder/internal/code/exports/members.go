package exports

import (
	"cmp"
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// useFields reads the fields that a construction sets by name. It returns the place without its call if they are no arguments.
func (x *finder) useFields(at place, c *trace.Class) place {
	given := at.arguments()
	if given == nil || given.ByName == nil {
		return at
	}
	if c == nil {
		for _, thing := range x.Program.Named(at.expr()) {
			c = cmp.Or(c, thing.Class)
		}
	}
	if c == nil || slices.ContainsFunc(c.Lineage(), func(a *trace.Class) bool { return constructorsOf(a) != nil }) && at.rules.Inherits {
		return at
	}
	field := at
	field.call = 0
	for _, arg := range at.ArgsOf(at.Nodes[at.call].Args) {
		if field.line = cmp.Or(arg.Line, at.line); x.useMemberOf(field, c, at.Strings[arg.Name]) && at.Nodes[at.call].New {
			at.call = 0
		}
	}
	return at
}

func (x *finder) useMember(at place, name string) {
	if to := x.spelledByImport(at, name); to.library != nil && name >= "a" {
		x.add(at, to, false, true)
		return
	}
	receiver := at.expr().With(at.Nodes[at.node].X)
	if name == "new" && at.call != 0 {
		at.node = receiver.Node
		x.useNamed(at)
		return
	}
	classes, isDeclared := x.declared[name]
	other := x.otherName(at, name)
	if !isDeclared && other == "" || name < "a" && !at.Structural && len(x.Program.ClassesNamed(name)) > 0 && x.useNamed(at) {
		return
	}
	things := x.receivers(at, receiver)
	known := false
	for _, thing := range things {
		if thing.Class == nil {
			continue
		}
		has := x.useMemberOf(at, thing.Class, name)
		// A field may be private, and read through its getter.
		known = other != "" && (!has || at.call == 0) && x.useAccessor(at, thing.Class, name, other) || has || known
	}
	if known || x.useExtension(at, name) {
		return
	}
	mayBe := func(t trace.Thing) bool { return t.IsUnknown || t.Class != nil && t.Class.IsInterface() }
	if len(classes) > 0 && slices.ContainsFunc(things, mayBe) {
		x.guesses = append(x.guesses, at)
	}
}

// receivers prefers the type that a receiver is declared with, since that is the one that its code depends on.
func (x *finder) receivers(at place, receiver trace.Expr) []trace.Thing {
	if receiver.At().Op == signal.OpTyped {
		if c := x.Program.DeclaredClass(receiver); c != nil {
			return []trace.Thing{{Class: c}}
		}
	}
	return x.Program.Receivers(at.expr())
}

// useMemberOf says whether a class has a member, and notes the use if a library declares it.
func (x *finder) useMemberOf(at place, c *trace.Class, name string) bool {
	part, found := x.declarer(c, name)
	if !found {
		return false
	}
	if x.file(part.File).library == nil {
		return !c.IsInterface() || !at.Structural
	}
	isInPart := func(s trace.Scope) bool { return s.Parent() == part }
	if part.At().IsType() && slices.ContainsFunc(x.Program.Extensions(at.File, name), isInPart) {
		at.call = 0
		return x.useExtension(at, name)
	}
	x.add(at, x.through(c, name, x.file(part.File).library), false, false)
	return true
}

// through names a member by the nearest type of the library that has it. One that users can name comes first.
func (x *finder) through(c *trace.Class, name string, library *Library) (found export) {
	for _, ancestor := range c.Lineage() {
		named := x.ofClass(ancestor)
		if _, has := x.declarer(ancestor, name); named.library != library || !has {
			continue
		}
		member := export{library, named.memberName(name)}
		if x.isClassVisible(ancestor) {
			return member
		}
		found = cmp.Or(found, member)
	}
	return found
}

func (x *finder) useExtension(at place, name string) bool {
	all := x.Program.Extensions(at.File, name)
	isOwn := slices.ContainsFunc(all, func(s trace.Scope) bool { return x.file(s.File).library == nil })
	var names []export
	for _, function := range all {
		if x.file(function.File).library != nil && !slices.Contains(names, x.ofExtension(function)) {
			names = append(names, x.ofExtension(function))
		}
	}
	if receiver := at.Nodes[at.Nodes[at.node].X]; receiver.Op == signal.OpTyped {
		onIt := func(to export) bool { return to.name == join(at.Strings[receiver.Name], name) }
		if exact := slices.IndexFunc(names, onIt); exact >= 0 {
			names = names[exact : exact+1]
		}
	}
	for _, to := range names {
		x.add(at, to, isOwn || len(names) > 1, false)
	}
	return len(all) > 0
}

// overrides reads a method that takes the place of a library's, or that an interface asks of a library's type.
func (x *finder) overrides(f *file, s trace.Scope, scope signal.Scope) {
	owner, name := s.Parent().Class(), s.Name()
	if scope.Kind != signal.ScopeFunction || owner == nil || len(x.declared[name]) == 0 {
		return
	}
	at := place{file: f, line: scope.Line}
	if f.Structural {
		if owner.IsInterface() {
			at.scope = s.ID
			x.guesses = append(x.guesses, at)
		}
		return
	}
	for _, base := range owner.Bases() {
		if part, found := x.declarer(base, name); found && x.file(part.File).library != nil {
			// Where a compiler checks it, the build fails. Elsewhere it is only never called again.
			x.add(at, x.through(base, name, x.file(part.File).library), f.rules.Inherits, false)
		}
	}
}
