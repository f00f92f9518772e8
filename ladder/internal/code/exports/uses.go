package exports

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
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
