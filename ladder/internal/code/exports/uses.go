package exports

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Use is a line that names something of a library. The join drops what only looks so, such as a method of a constant's text.
type Use struct {
	Library *Library
	graph.ExportUse
	// Imported says that it is taken straight from a module, and so is meant even if the library lacks it.
	Imported bool
}

// finder gathers the uses in one program.
type finder struct {
	*namer
	// declared holds each name that a library's file or type declares, with the types that do.
	declared map[string][]*trace.Class
	// own holds the names of the functions that the service itself gives a body.
	own map[string]bool
	// packages finds a library by the name that it is published under, and modules by that of a module or package in it.
	packages, modules map[string]*Library
	imports           map[importIn]export
	// touched holds the modules and types of which something is surely used.
	touched map[export]bool
	guesses []place
	seen    map[useKey]bool
	found   []Use
}

type importIn struct{ dir, module string }

// place is where a node is used. call is the call of it, or 0.
type place struct {
	*file
	node, call, scope, line int32
}

func (p place) expr() trace.Expr { return trace.Expr{File: p.File, Node: p.node} }

// One use of an export is kept for each file and way of calling it.
type useKey struct {
	export
	file       *file
	positions  int
	named      string
	call, sure bool
}

// UsesIn returns what each file of a program uses of the libraries that it does not belong to. counts picks the files.
func UsesIn(code Code, counts func(file string) bool) []Use {
	x := &finder{
		namer: newNamer(code), declared: map[string][]*trace.Class{}, own: map[string]bool{}, imports: map[importIn]export{},
		packages: map[string]*Library{}, modules: map[string]*Library{}, touched: map[export]bool{}, seen: map[useKey]bool{},
	}
	for _, source := range code.Program.Files() {
		x.learn(source)
	}
	for _, source := range code.Program.Files() {
		if counts(source.Path()) && len(source.Scopes) > 0 && x.file(source).rules.Visible != "" {
			x.read(x.file(source))
		}
	}
	for _, at := range x.guesses {
		x.guess(at)
	}
	return x.found
}

func (x *finder) learn(source *trace.File) {
	library := x.LibraryOf(source.Path())
	if library == nil {
		for _, scope := range source.Scopes {
			if scope.Kind == signal.ScopeFunction && !scope.Abstract {
				x.own[source.Strings[scope.Name]] = true
			}
		}
		return
	}
	for _, name := range library.Packages {
		x.packages[withoutMajor(name)] = library
	}
	switch rules := &x.Dialects.Dialect(source.Language).Exports; rules.Names {
	case signal.NamesByModule:
		top, _, _ := strings.Cut(moduleName(rules, library.inner(source.Path()), source.Entry), ".")
		x.modules[top] = library
	case signal.NamesByPackage:
		x.modules[moduleName(rules, library.inner(source.Path()), false)] = library
	default:
	}
	note := func(scope int32, name string) {
		if c := (trace.Scope{File: source, ID: scope}).Class(); c != nil {
			x.declared[name] = append(x.declared[name], c)
		} else if scope == 0 && x.declared[name] == nil {
			x.declared[name] = []*trace.Class{}
		}
	}
	for _, b := range source.Bindings {
		note(b.Scope, source.Strings[b.Name])
	}
	for _, d := range source.Declarations {
		if d.Kind == signal.DeclaresCase {
			note(d.Scope, source.Strings[d.Name])
		}
	}
	if len(x.Dialects.Dialect(source.Language).Exports.Attributes) > 0 {
		for scope := range source.Scopes {
			for _, m := range x.file(source).members[int32(scope)] {
				if m.node == 0 {
					note(int32(scope), m.name)
				}
			}
		}
	}
}

// withoutMajor drops the /v2 of a module's name.
func withoutMajor(module string) string {
	if isMajor(path.Base(module)) {
		return path.Dir(module)
	}
	return module
}

func isMajor(part string) bool {
	return len(part) > 1 && part[0] == 'v' && strings.Trim(part[1:], "0123456789") == ""
}

// module returns what an import leads to in a library, whether or not the library has it.
func (x *finder) module(from *file, name string) export {
	key := importIn{path.Dir(from.Path()), name}
	found, known := x.imports[key]
	if !known {
		if found, known = x.imported(from, name); !known {
			found = x.lacking(from, name)
		}
		x.imports[key] = found
	}
	return found
}

func (x *finder) lacking(from *file, name string) export {
	if from.rules.Names == signal.NamesByModule {
		top, _, _ := strings.Cut(name, "/")
		return export{x.modules[top], dotted(name)}
	}
	for owner := name; owner != "." && owner != "/"; owner = path.Dir(owner) {
		if library := x.packages[owner]; library != nil {
			inner := strings.TrimPrefix(name[len(owner):], "/")
			if first, rest, _ := strings.Cut(inner, "/"); isMajor(first) && from.Structural {
				inner = rest
			}
			return export{library, folderName(from.rules, inner)}
		}
	}
	return export{}
}

func (x *finder) read(f *file) {
	done := make([]bool, len(f.Nodes))
	visit := func(at place) {
		// What a member is taken from is named too.
		for ; at.node != 0; at.node, at.call = f.Nodes[at.node].X, 0 {
			if at.node = untyped(f.File, at.node); done[at.node] && at.call == 0 {
				return
			}
			done[at.node] = true
			if x.use(at); f.Nodes[at.node].Op != signal.OpMember {
				return
			}
		}
	}
	for id, node := range f.Nodes {
		if node.Op == signal.OpMember && f.Nodes[node.X].Op == signal.OpModule && node.Line != 0 {
			x.use(place{file: f, node: int32(id), line: node.Line})
		}
	}
	for _, site := range f.Sites {
		visit(place{f, f.Nodes[site.Node].X, site.Node, site.Scope, site.Line})
	}
	for _, ref := range f.Refs {
		node := ref.Node
		if op := f.Nodes[node].Op; op == signal.OpIndex || op == signal.OpCompare {
			node = f.Nodes[node].X
		}
		visit(place{f, node, 0, ref.Scope, ref.Line})
	}
	// A call that a rule has rewritten is no site, but its parts are still there.
	for id, node := range f.Nodes {
		if node.Op == signal.OpMember && node.Line != 0 {
			visit(place{file: f, node: int32(id), line: node.Line})
		}
	}
	for id, scope := range f.Scopes {
		x.overrides(f, trace.Scope{File: f.File, ID: int32(id)}, scope)
	}
}

func (x *finder) add(at place, to export, maybe, imported bool) {
	if to.library == nil || to.library == at.library || to.name == "" {
		return
	}
	use := Use{to.library, graph.ExportUse{Export: to.name, Arguments: at.arguments(), Maybe: maybe}, imported}
	key := useKey{export: to, file: at.file, sure: !maybe}
	if given := use.Arguments; given != nil {
		key.call, key.positions, key.named = true, given.ByPosition, strings.Join(given.ByName, ",")
	}
	if !x.seen[key] {
		use.Evidence = x.Cite(trace.Place{File: at.Path(), Line: int(at.line)})
		x.seen[key], x.found = true, append(x.found, use)
	}
	if !maybe {
		x.touched[to] = true
		x.touched[export{to.library, to.name[:max(0, strings.LastIndexByte(to.name, '.'))]}] = true
	}
}

// arguments returns what a call gives, or nil if that is not known.
func (p place) arguments() *graph.Arguments {
	if p.call == 0 {
		return nil
	}
	given, args := &graph.Arguments{}, p.ArgsOf(p.Nodes[p.call].Args)
	for i, arg := range args {
		switch name := p.Strings[arg.Name]; {
		case name == signal.TypeArgument:
		case len(p.rules.Attributes) > 0 && i == len(args)-1 && name == "" && p.Nodes[arg.Node].Op == signal.OpScope:
			// A block is no argument.
		case arg.Spread, name == "" && given.ByName != nil:
			return nil
		case name == "":
			given.ByPosition++
		default:
			given.ByName = append(given.ByName, name)
		}
	}
	slices.Sort(given.ByName)
	return given
}

func (x *finder) use(at place) {
	e := at.expr()
	switch node := e.At(); {
	case at.isImport(at.node):
		x.useImport(at)
	case node.Op == signal.OpSuper && at.call != 0:
		x.useBase(at, node.X)
	case node.Op == signal.OpScope && at.call != 0:
		x.useClass(at, trace.Scope{File: at.File, ID: node.X}.Class())
	case node.Op == signal.OpName:
		x.useName(at, e.Name())
	case node.Op != signal.OpMember:
	case at.Nodes[node.X].Op == signal.OpSuper && at.call != 0 && x.isConstructor(at, e.Name()):
		x.useBase(at, at.Nodes[node.X].X)
	default:
		x.useMember(at, e.Name())
	}
}

func (x *finder) isConstructor(at place, name string) bool {
	scope := at.Scopes[at.scope]
	return scope.Kind == signal.ScopeConstructor && at.Strings[scope.Name] == name
}

func (x *finder) useImport(at place) {
	to, node := x.chain(at.file, at.node, x.module), at.Nodes[at.node]
	if to.library != nil && to.library != at.library {
		if to.name == "" && at.call != 0 {
			to.name = signal.DefaultExport
		}
		x.add(x.useFields(at, nil), to, false, node.Op == signal.OpMember && at.Nodes[node.X].Op == signal.OpModule)
		return
	}
	// One of the service's own modules may hold a library's object, or a type that extends one.
	if !x.Program.Holds(at.File, at.node) {
		return
	}
	if at.call != 0 {
		x.useNamed(at)
	}
	if node.Op == signal.OpMember && (at.Nodes[node.X].Op != signal.OpModule || at.call != 0) {
		x.useMember(at, at.Strings[node.Name])
	}
}

// useName reads a name that no import binds.
func (x *finder) useName(at place, name string) {
	if to := x.spelledByImport(at, name); to.library != nil {
		x.add(x.useFields(at, nil), to, false, true)
		return
	}
	_, isDeclared := x.declared[name]
	if at.Structural || at.rules.Names == signal.NamesByPackage && at.Importing(name) != "" && at.call == 0 {
		return
	}
	owner := trace.Scope{File: at.File, ID: at.Nodes[at.node].X}.Owner()
	if isDeclared && at.Shared && owner != nil && x.useMemberOf(at, owner, name) {
		return
	}
	if isDeclared || at.call != 0 && len(x.Program.ClassesNamed(name)) > 0 {
		x.useNamed(at)
	}
}

// spelledByImport returns what an import of a library's type, or of a member of one, gives under a name.
func (x *finder) spelledByImport(at place, name string) export {
	if at.rules.Names != signal.NamesByPackage {
		return export{}
	}
	module := at.Importing(name)
	if module == "" || x.isOwnType(name, module) {
		return export{}
	}
	for owner := path.Dir(module); owner != "."; owner = path.Dir(owner) {
		if library := x.modules[dotted(owner)]; library != nil || path.Base(owner) >= "a" {
			return export{library, dotted(module)}
		}
	}
	return export{}
}

// isOwnType tells a service's own type in a package that a library has too.
func (x *finder) isOwnType(name, module string) bool {
	return slices.ContainsFunc(x.Program.ClassesNamed(name), func(c *trace.Class) bool {
		home := c.Home().File.Path()
		return x.LibraryOf(home) == nil && strings.HasSuffix(path.Dir(home), path.Dir(module))
	})
}

// useNamed reads a name or member that stands for a type or for a function at the top of a file. It says whether it does.
func (x *finder) useNamed(at place) (found bool) {
	for _, thing := range x.Program.Named(at.expr()) {
		switch s := thing.Function; {
		case thing.Class != nil && !thing.IsObject && (at.call != 0 || thing.Class.Name() == at.expr().Name()):
			x.useClass(at, thing.Class)
			found = true
		case s.File != nil && s.At().Parent == 0 && x.file(s.File).library != nil:
			x.add(at, export{x.file(s.File).library, x.file(s.File).topName(s)}, false, false)
			found = true
		}
	}
	return found
}

// useClass reads the naming or building of a type. One of the service's own may leave that to a library's.
func (x *finder) useClass(at place, c *trace.Class) {
	if c == nil {
		return
	}
	for _, ancestor := range c.Lineage() {
		if to := x.ofClass(ancestor); to.library != nil {
			if module := at.Importing(c.Name()); module == "" || at.rules.Names != signal.NamesByPackage || ancestor != c {
				x.add(x.useFields(at, ancestor), to, false, false)
			}
			return
		}
		if at.call == 0 || !at.rules.Inherits || constructorsOf(ancestor) != nil {
			return
		}
	}
}

func (x *finder) useBase(at place, scope int32) {
	owner := trace.Scope{File: at.File, ID: scope}.Owner()
	if owner == nil || len(owner.Bases()) == 0 {
		return
	}
	// Without a member, it may be the base's method of the same name.
	if s := (trace.Scope{File: at.File, ID: at.scope}); s.At().Kind == signal.ScopeFunction {
		return
	}
	x.useClass(at, owner.Bases()[0])
}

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

// guess reads a member whose receiver is not known, or the method of an interface, by the library's types that the service uses.
func (x *finder) guess(at place) {
	name, owner := at.expr().Name(), (*trace.Class)(nil)
	if at.node == 0 {
		method := trace.Scope{File: at.File, ID: at.scope}
		name, owner = method.Name(), method.Parent().Class()
	} else if things := x.receivers(at, at.expr().With(at.Nodes[at.node].X)); len(things) > 0 {
		owner = things[0].Class
	}
	const mostNamesakes = 64
	var fitting, others []export
	for _, c := range x.declared[name][:min(len(x.declared[name]), mostNamesakes)] {
		named := x.ofClass(c)
		if named.library == nil || !x.isTouched(c) {
			continue
		}
		to := export{named.library, named.memberName(name)}
		isBelow := func(sub *trace.Class) bool { return slices.Contains(sub.Lineage(), c) }
		switch fits := owner != nil && slices.ContainsFunc(owner.Subs(), isBelow); {
		case fits && !slices.Contains(fitting, to):
			fitting = append(fitting, to)
		case !fits && !slices.Contains(others, to) && (isPhrase(name) && at.call != 0 || x.isNamedLike(at, c)):
			others = append(others, to)
		}
	}
	isSure := len(fitting) == 1 && (isPhrase(name) || !x.own[name])
	if fitting == nil && at.node != 0 {
		fitting, isSure = others, len(others) == 1 && isPhrase(name) && at.call != 0 && !x.own[name]
	}
	for _, to := range fitting {
		x.add(at, to, !isSure, false)
	}
}

// isTouched says whether the service surely uses a type, one below it, or something of their modules.
func (x *finder) isTouched(c *trace.Class) bool {
	is := func(c *trace.Class) bool {
		f := x.file(c.Home().File)
		return x.touched[x.ofClass(c)] || f.module != "" && x.touched[export{f.library, f.module}]
	}
	return is(c) || slices.ContainsFunc(c.Subs(), is)
}

func isPhrase(name string) bool { return signal.LastWord(name) != name }

// isNamedLike says whether a receiver's name ends as a type's does.
func (x *finder) isNamedLike(at place, c *trace.Class) bool {
	if at.node == 0 {
		return false
	}
	receiver := words.Split(at.expr().With(untyped(at.File, at.Nodes[at.node].X)).Name())
	return len(receiver) > 0 && strings.EqualFold(receiver[len(receiver)-1], signal.LastWord(c.Name()))
}
