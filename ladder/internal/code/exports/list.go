package exports

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// deepest bounds objects within objects, and names that stand for other names.
const deepest = 3

// lister gathers the exports of one library.
type lister struct {
	*namer
	found   []graph.Export
	modules map[string]bool
	listed  map[*trace.Class]bool
	classes []*trace.Class
}

// Of returns what the library in some code offers, sorted by name, and the types among that.
func Of(code Code) ([]graph.Export, []*trace.Class) {
	l := &lister{namer: newNamer(code), modules: map[string]bool{}, listed: map[*trace.Class]bool{}}
	for _, source := range code.Program.Files() {
		if f := l.file(source); f.library != nil && !f.isHidden && len(f.Scopes) > 0 {
			l.addFile(f)
		}
	}
	slices.SortStableFunc(l.found, func(a, b graph.Export) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(precedence(a), precedence(b)))
	})
	var kept []graph.Export
	for _, x := range l.found {
		last := len(kept) - 1
		if last < 0 || kept[last].Name != x.Name || precedence(kept[last]) == precedence(x) && isOverload(kept[last], x) {
			kept = append(kept, x)
		}
	}
	return kept, l.classes
}

// precedence says which of the exports of one name is meant, the lowest first.
func precedence(x graph.Export) int {
	switch {
	case x.Kind == graph.ExportModule:
		return 4
	case x.Reach != "":
		return 3
	case x.Kind == graph.ExportAlias:
		return 2
	case x.Kind == graph.ExportValue:
		return 1
	}
	return 0
}

func isOverload(a, b graph.Export) bool {
	return (b.Kind == graph.ExportFunction || b.Kind == graph.ExportType) &&
		(a.Open != b.Open || !slices.Equal(a.Parameters, b.Parameters) || !slices.Equal(a.Bases, b.Bases))
}

func (l *lister) add(f *file, line int32, x graph.Export) {
	x.Evidence = l.Cite(trace.Place{File: f.Path(), Line: int(line)})
	l.found = append(l.found, x)
}

func (l *lister) addFile(f *file) {
	for module := f.module; module != "" && !l.modules[module]; {
		l.modules[module] = true
		l.add(f, 1, graph.Export{Name: module, Kind: graph.ExportModule})
		if f.rules.Names == signal.NamesByModule {
			module = module[:max(0, strings.LastIndexByte(module, '.'))]
		}
	}
	for _, m := range f.members[0] {
		switch name := join(f.module, m.name); {
		case m.name == signal.Everything:
			l.addEverything(f, f, m.node, map[*file]bool{f: true})
		case m.name == signal.DefaultExport && f.rules.Visible == signal.VisibleExported:
			l.addValue(f, 0, m, f.wholeName(), 0)
		case f.isImport(m.node) && f.Shared:
		case f.isVisible(0, m):
			l.addValue(f, 0, m, name, 0)
		}
	}
	for id, scope := range f.Scopes {
		if scope.IsType() {
			l.addClass(trace.Scope{File: f.File, ID: int32(id)}.Class())
		}
	}
}

// addEverything gives a file the names of a module that it passes on whole. via is the file that names the module.
func (l *lister) addEverything(f, via *file, node int32, passed map[*file]bool) {
	module := l.Program.Import(via.File, via.Strings[via.Nodes[node].Name])
	if module == nil || via.Nodes[node].Op != signal.OpModule {
		return
	}
	source, isFolder := module.File()
	from := l.file(source)
	if isFolder || from.library != f.library || passed[from] {
		return
	}
	passed[from] = true
	for _, m := range from.members[0] {
		if m.name == signal.Everything {
			l.addEverything(f, from, m.node, passed)
		} else if m.name != signal.DefaultExport && from.isVisible(0, m) && len(f.Bound(0, m.name)) == 0 {
			again := graph.Export{Name: join(f.module, m.name), Kind: graph.ExportAlias, Of: join(from.module, m.name)}
			if from.isImport(m.node) {
				again.Reach = from.reachOfImport(m.name)
			}
			l.add(f, via.Nodes[node].Line, again)
		}
	}
}

// reachOfImport tells a name that a module imports for its own use from one that it means to pass on.
func (f *file) reachOfImport(name string) graph.Reach {
	if f.Entry || f.exported[name] || name == signal.DefaultExport || f.rules.Visible == signal.VisibleExported {
		return ""
	}
	return graph.ReachImported
}

// addValue lists what a member of a scope holds, under a name.
func (l *lister) addValue(f *file, scope int32, m member, name string, depth int) {
	e, line := trace.Expr{File: f.File, Node: untyped(f.File, m.node)}, f.lineOf(scope, m)
	if args := f.ArgsOf(e.At().Args); e.At().Op == signal.OpDefault && len(args) > 0 && f.isImport(args[0].Node) {
		e.Node = args[0].Node
		line = cmp.Or(e.At().Line, line)
	}
	x := graph.Export{Name: name, Kind: graph.ExportValue}
	switch node := e.At(); {
	case node.Op == signal.OpScope:
		l.addScope(f, trace.Scope{File: f.File, ID: node.X}, name, line)
		return
	case f.isImport(e.Node) && !f.Shared:
		x.Kind, x.Reach = graph.ExportAlias, f.reachOfImport(m.name)
		if to := l.chain(f, e.Node, l.ownModule); to.library == f.library && to.name != name {
			x.Of = to.name
		}
	case node.Op == signal.OpName && depth < deepest && !f.Shared && len(f.Bound(0, e.Name())) > 0:
		for _, bound := range f.Bound(0, e.Name()) {
			l.addValue(f, 0, member{name: e.Name(), node: bound}, name, depth+1)
		}
		return
	case node.Op == signal.OpObject && f.objectsHaveMembers && depth < deepest:
		if l.addEntries(f, e, name, depth); name == f.wholeName() {
			return
		}
	case node.Op == signal.OpCall && scope == 0 && !f.Shared:
		x.Bases = l.builtBy(f, e)
	case f.declaration(scope, m.name).Kind == signal.DeclaresAlias:
		x.Kind, x.Open = graph.ExportType, true
	}
	if x.Kind == graph.ExportValue && f.isConstant(scope, m) {
		x.Value = shown(l.Program.Constant(e))
	}
	l.add(f, line, x)
}

func (l *lister) ownModule(from *file, module string) export {
	found, _ := l.imported(from, module)
	return found
}

// chain returns the name that members spell from a module on. moduleOf finds the module.
func (n *namer) chain(f *file, id int32, moduleOf func(*file, string) export) export {
	node := f.Nodes[id]
	switch name := f.Strings[node.Name]; {
	case node.Op == signal.OpModule:
		return moduleOf(f, name)
	case node.Op != signal.OpMember:
		return export{}
	case name == signal.DefaultExport:
		return n.chain(f, node.X, moduleOf)
	default:
		return n.chain(f, node.X, moduleOf).member(name)
	}
}

func (l *lister) addScope(f *file, s trace.Scope, name string, line int32) {
	switch c := s.Class(); {
	case c != nil:
		if declared := l.ofClass(c); declared.name != name && declared.library != nil {
			l.add(f, line, graph.Export{Name: name, Kind: graph.ExportAlias, Of: declared.name})
		}
	case s.At().Kind == signal.ScopeFunction:
		if s.At().Extends {
			name = l.ofExtension(s).name
		}
		x := graph.Export{Name: name, Kind: graph.ExportFunction}
		x.Parameters, x.Open = f.parameters(s)
		l.add(f, s.At().Line, x)
	}
}

func (l *lister) addEntries(f *file, object trace.Expr, name string, depth int) {
	if name == f.wholeName() {
		name = f.module
	}
	for _, entry := range f.ArgsOf(object.At().Args) {
		if key := f.Strings[entry.Name]; key != "" && key[0] != '_' && !strings.ContainsAny(key, "./ ") {
			l.addValue(f, 0, member{name: key, node: entry.Node, line: entry.Line}, join(name, key), depth+1)
		}
	}
}

// builtBy returns the library's type of which a call gives an object.
func (l *lister) builtBy(f *file, call trace.Expr) []string {
	for _, thing := range l.Program.Named(call) {
		if thing.Class != nil && l.ofClass(thing.Class).library == f.library {
			return []string{l.ofClass(thing.Class).name}
		}
	}
	return nil
}

func (f *file) isConstant(scope int32, m member) bool {
	d := f.declaration(scope, m.name)
	return m.node != 0 && (scope == 0 || d.Marks&signal.MarkStatic != 0 || d.Kind == signal.DeclaresCase || signal.IsShouted(m.name))
}

// shown keeps a value that is a path, a topic or a word.
func shown(value string) string {
	const longest = 200
	isLetter := func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
	isOdd := func(r rune) bool {
		return !isLetter(r) && (r < '0' || r > '9') && !strings.ContainsRune("_-./:{}*#+%", r)
	}
	if len(value) > longest || strings.ContainsFunc(value, isOdd) || strings.Contains(value, "://") ||
		!strings.ContainsFunc(value, isLetter) && value != "/" {
		return ""
	}
	return value
}

func (l *lister) addClass(c *trace.Class) {
	if c == nil || l.listed[c] {
		return
	}
	l.listed[c] = true
	named := l.ofClass(c)
	if named.library == nil {
		return
	}
	before := len(l.found)
	for _, part := range c.Parts() {
		f := l.file(part.File)
		for _, m := range f.members[part.ID] {
			if f.isVisible(part.ID, m) {
				l.addValue(f, part.ID, m, named.memberName(m.name), 1)
			} else if f.hasAccessors(part.ID, m) {
				l.addAccessors(f, part.ID, m, named)
			}
		}
	}
	x := graph.Export{Name: named.name, Kind: graph.ExportType}
	for _, base := range c.Bases() {
		if above := l.ofClass(base); above.library == named.library {
			x.Bases = append(x.Bases, above.name)
		}
	}
	if !l.isClassVisible(c) {
		if x.Reach = graph.ReachUnnamed; len(l.found) == before && x.Bases == nil {
			return
		}
	}
	l.classes = append(l.classes, c)
	l.addConstructors(c, x)
}

// memberName gives the members of what the whole package stands for no prefix, as its importers write none.
func (x export) memberName(name string) string {
	if x.name == signal.DefaultExport {
		return name
	}
	return join(x.name, name)
}

// addConstructors lists a type once for each way to build it.
func (l *lister) addConstructors(c *trace.Class, x graph.Export) {
	home := c.Home()
	f := l.file(home.File)
	var ways []trace.Scope
	for _, ancestor := range c.Lineage() {
		if ways = constructorsOf(ancestor); ways != nil || !f.rules.Inherits {
			break
		}
	}
	// Without any, fields may be given by name, or a tool may write one.
	if x.Open = true; ways == nil {
		l.add(f, home.At().Line, x)
	}
	for _, way := range ways {
		x.Parameters, x.Open = l.file(way.File).parameters(way)
		l.add(f, home.At().Line, x)
	}
}

func constructorsOf(c *trace.Class) (ways []trace.Scope) {
	for _, part := range c.Parts() {
		if part.At().Params.Count > 0 && !part.File.Structural {
			ways = append(ways, part)
		}
		// The scopes within one follow it.
		scopes := part.File.Scopes
		for id := part.ID + 1; int(id) < len(scopes) && scopes[id].Parent >= part.ID; id++ {
			if scopes[id].Kind == signal.ScopeConstructor && scopes[id].Parent == part.ID {
				ways = append(ways, trace.Scope{File: part.File, ID: id})
			}
		}
	}
	return ways
}

// parameters returns those of a function, without its receiver. open says that it takes any arguments.
func (f *file) parameters(s trace.Scope) (list []graph.Parameter, open bool) {
	params := f.ArgsOf(s.At().Params)
	if s.At().Extends && len(params) > 0 {
		params = params[1:]
	}
	open = f.library == nil || f.rules.Unchecked.Has(path.Ext(f.Path()))
	for _, param := range params {
		name, fallback := f.Strings[param.Name], f.Nodes[param.Node]
		marks := f.declaration(s.ID, name).Marks
		p := graph.Parameter{Name: name, ByName: marks&signal.MarkByName != 0}
		p.Rest = marks&signal.MarkRest != 0 || fallback.Op == signal.OpList && f.Strings[fallback.Name] == signal.Rest
		p.Required = !open && !p.Rest && param.Node == 0 && marks&(signal.MarkDefaulted|signal.MarkOptional) == 0
		list = append(list, p)
	}
	return list, open
}
