package exports

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// file is an outline, with the tables by which its names are looked up. Only a library's has more than its rules.
type file struct {
	*trace.File
	rules *signal.ExportRules
	// objectsHaveMembers says that the keys of an object that is written out are read as members.
	objectsHaveMembers bool
	// getters says that getX and setX stand for a field.
	getters bool

	library *Library
	module  string
	// isHidden says that no other package can import it.
	isHidden bool
	// members are the names that each scope declares, in the order of the text.
	members map[int32][]member
	// opens has the declaration of each type and function, and within those that lie in a scope.
	opens  map[int32]*signal.Declaration
	within map[scopedName]*signal.Declaration
	// exported are the names in its export statements, and defaultScope the function or type that it stands for, or -1.
	exported     map[string]bool
	defaultScope int32
	// hiddenFrom is the line in each type after which its methods are private.
	hiddenFrom map[int32]int32
}

type scopedName struct {
	scope int32
	name  string
}

// member is a name and its value, which is 0 if it has none.
type member struct {
	name       string
	node, line int32
}

func (n *namer) file(source *trace.File) *file {
	f := n.files[source]
	if f != nil {
		return f
	}
	dialect := n.Dialects.Dialect(source.Language)
	f = &file{File: source, rules: &dialect.Exports, objectsHaveMembers: !source.Shared && !dialect.KeysAreValues}
	n.files[source], f.getters = f, dialect.Getters
	if f.rules.Visible == "" {
		return f
	}
	if f.library = n.LibraryOf(source.Path()); f.library != nil {
		f.module = n.moduleOf(f)
		f.isHidden = slices.ContainsFunc(strings.Split(path.Dir(f.library.inner(f.Path())), "/"), f.rules.Hidden.Has)
		f.fileMembers()
	}
	return f
}

func (f *file) fileMembers() {
	f.members, f.exported, f.defaultScope = map[int32][]member{}, map[string]bool{}, -1
	f.opens, f.within, f.hiddenFrom = map[int32]*signal.Declaration{}, map[scopedName]*signal.Declaration{}, map[int32]int32{}
	for _, b := range f.Bindings {
		if name := f.Strings[b.Name]; b.On == 0 && f.Scopes[b.Scope].Kind < signal.ScopeFunction {
			f.members[b.Scope] = append(f.members[b.Scope], member{name: name, node: b.Node})
			if node := f.Nodes[b.Node]; b.Scope == 0 && name == signal.DefaultExport && node.Op == signal.OpScope {
				f.defaultScope = node.X
			}
		}
	}
	for i := range f.Declarations {
		switch d := &f.Declarations[i]; d.Kind {
		case signal.DeclaresType, signal.DeclaresFunction:
			f.opens[d.Scope] = d
		case signal.DeclaresExport:
			f.exported[f.Strings[d.Name]] = true
		case signal.DeclaresField, signal.DeclaresCase, signal.DeclaresAlias:
			if len(f.Bound(d.Scope, f.Strings[d.Name])) == 0 {
				f.members[d.Scope] = append(f.members[d.Scope], member{name: f.Strings[d.Name], line: d.Line})
			}
			fallthrough
		case signal.DeclaresParam:
			f.within[scopedName{d.Scope, f.Strings[d.Name]}] = d
		default:
		}
	}
	if len(f.rules.HidesRest)+len(f.rules.Attributes) > 0 {
		f.fileStatements()
	}
}

// fileStatements reads the calls and bare words that declare or hide a type's members.
func (f *file) fileStatements() {
	for _, ref := range f.Refs {
		if node := f.Nodes[ref.Node]; node.Op == signal.OpName && f.rules.HidesRest.Has(f.Strings[node.Name]) {
			f.hiddenFrom[ref.Scope] = ref.Line
		}
	}
	for _, site := range f.Sites {
		call := &f.Nodes[site.Node]
		if name, _ := f.CalleeName(call); f.rules.Attributes.Has(name) {
			for _, arg := range f.ArgsOf(call.Args) {
				if node := f.Nodes[arg.Node]; node.Op == signal.OpText {
					f.members[site.Scope] = append(f.members[site.Scope], member{name: f.Strings[node.Name], line: site.Line})
				}
			}
		}
	}
}

var undeclared = &signal.Declaration{}

// declaration returns that of a field or parameter. It is never nil.
func (f *file) declaration(scope int32, name string) *signal.Declaration {
	if d := f.within[scopedName{scope, name}]; d != nil {
		return d
	}
	return undeclared
}

// declarationOf returns that of a member, be it a function, a type or a field.
func (f *file) declarationOf(scope int32, m member) *signal.Declaration {
	if node := f.Nodes[m.node]; node.Op == signal.OpScope && f.opens[node.X] != nil && f.declaration(scope, m.name) == undeclared {
		return f.opens[node.X]
	}
	return f.declaration(scope, m.name)
}

// lineOf returns where a member is declared, as near as the outline tells.
func (f *file) lineOf(scope int32, m member) int32 {
	if line := max(m.line, f.declarationOf(scope, m).Line); line != 0 {
		return line
	}
	switch node := f.Nodes[untyped(f.File, m.node)]; {
	case node.Op == signal.OpScope, node.Op == signal.OpParam:
		return f.Scopes[node.X].Line
	case node.Line != 0:
		return node.Line
	}
	return f.Scopes[scope].Line
}

// isVisible says whether other packages can name a member of a scope, if they can name the scope.
func (f *file) isVisible(scope int32, m member) bool {
	d := f.declarationOf(scope, m)
	first, _ := utf8.DecodeRuneInString(m.name)
	from := f.hiddenFrom[scope]
	if d.Marks&signal.MarkPrivate != 0 || first == '#' || m.name == "" || from != 0 && f.lineOf(scope, m) > from {
		return false
	}
	switch f.rules.Visible {
	case signal.VisibleExported:
		if scope != 0 {
			return first != '_'
		}
		return f.exported[m.name] || len(f.exported)+len(f.Bound(0, signal.DefaultExport)) == 0 && !f.isImport(m.node)
	case signal.VisiblePublic:
		const opening = signal.MarkAbstract | signal.MarkEnum
		owner := f.opens[scope]
		return d.Marks&(signal.MarkPublic|signal.MarkHidden) != 0 || owner != nil && owner.Marks&opening != 0 ||
			d.Kind == signal.DeclaresParam || f.Scopes[scope].Kind == signal.ScopeExtension
	case signal.VisibleCapitalised:
		return unicode.IsUpper(first)
	default:
		return first != '_'
	}
}

// isImport says whether a node is a module, or is reached from one by members alone.
func (f *file) isImport(node int32) bool {
	for f.Nodes[node].Op == signal.OpMember {
		node = f.Nodes[node].X
	}
	return f.Nodes[node].Op == signal.OpModule
}

func untyped(f *trace.File, node int32) int32 {
	if f.Nodes[node].Op == signal.OpTyped {
		return f.Nodes[node].X
	}
	return node
}

// isClassVisible says whether other packages can name a library's type.
func (n *namer) isClassVisible(c *trace.Class) bool {
	home := c.Home()
	f, parent := n.file(home.File), home.Parent()
	if parent.ID == 0 && f.defaultScope == home.ID {
		return true
	}
	m := member{name: c.Name()}
	for _, node := range f.Bound(parent.ID, c.Name()) {
		if f.Nodes[node].Op == signal.OpScope && f.Nodes[node].X == home.ID {
			m.node = node
		}
	}
	outer := parent.Class()
	return f.isVisible(parent.ID, m) && (outer == nil || outer == c || n.isClassVisible(outer))
}

// declarer returns the part of a class, or of one above it, that declares a member.
func (n *namer) declarer(c *trace.Class, name string) (part trace.Scope, found bool) {
	for _, ancestor := range c.Lineage() {
		for _, part := range ancestor.Parts() {
			if len(part.File.Bound(part.ID, name)) > 0 || n.file(part.File).declares(part.ID, name) {
				return part, true
			}
		}
	}
	return trace.Scope{}, false
}

// declares says whether a scope has a member without a value.
func (f *file) declares(scope int32, name string) bool {
	return f.declaration(scope, name) != undeclared ||
		len(f.rules.Attributes) > 0 && slices.ContainsFunc(f.members[scope], func(m member) bool { return m.name == name })
}
