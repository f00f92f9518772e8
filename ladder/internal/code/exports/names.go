// Package exports reads what a library offers, and what a service's code uses of the libraries that it is built with.
//
// Both sides work a name out from the library's own files, by the same rules, so the join needs only to compare texts.
package exports

import (
	"cmp"
	"path"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Library is one whose files a program holds.
type Library struct {
	// Root is its folder, as the program's paths have it.
	Root string
	// Packages are the names that it is published under.
	Packages []string
}

// Code is a program, and what is needed to read it.
type Code struct {
	Program  *trace.Program
	Dialects signal.Dialects
	// Cite writes a place as evidence.
	Cite func(trace.Place) string
	// LibraryOf returns the library that a file belongs to, or nil.
	LibraryOf func(file string) *Library
}

// namer gives the declarations of libraries the names that users reach them by.
type namer struct {
	Code
	files map[*trace.File]*file
}

func newNamer(code Code) *namer { return &namer{code, map[*trace.File]*file{}} }

// moduleName returns what stands before the names that a file or folder declares. Its path is relative to the library.
func moduleName(rules *signal.ExportRules, inner string, isEntry bool) string {
	switch rules.Names {
	case signal.NamesByPath, signal.NamesByModule:
		if inner = strings.TrimSuffix(inner, path.Ext(inner)); isEntry {
			inner = path.Dir(inner)
		}
	case signal.NamesByFolder, signal.NamesByPackage:
		inner = path.Dir(inner)
	default:
		return ""
	}
	return folderName(rules, inner)
}

func folderName(rules *signal.ExportRules, inner string) string {
	for _, root := range rules.Roots {
		if before, after, found := strings.Cut("/"+inner+"/", "/"+root+"/"); found {
			if rules.Names == signal.NamesByPackage {
				before = ""
			}
			inner = strings.Trim(before+"/"+after, "/")
			break
		}
	}
	switch {
	case inner == ".":
		return ""
	case rules.Names == signal.NamesByModule, rules.Names == signal.NamesByPackage:
		return dotted(inner)
	}
	return inner
}

func dotted(module string) string { return strings.ReplaceAll(module, "/", ".") }

func join(owner, member string) string {
	if owner == "" || member == "" {
		return owner + member
	}
	return owner + "." + member
}

func (l *Library) inner(file string) string {
	if l.Root == "." {
		return file
	}
	return strings.TrimPrefix(file[min(len(l.Root), len(file)):], "/")
}

// moduleOf returns the name of a library's file as a module. The file that its package leads to has none.
func (n *namer) moduleOf(f *file) string {
	if f.rules.Names == signal.NamesByPath && len(f.library.Packages) > 0 {
		if main := n.Program.Import(f.File, f.library.Packages[0]); main != nil {
			if entry, isFolder := main.File(); entry == f.File && !isFolder {
				return ""
			}
		}
	}
	return moduleName(f.rules, f.library.inner(f.Path()), f.Entry)
}

// export is a name within a library. It is zero for what belongs to none.
type export struct {
	library *Library
	name    string
}

func (x export) member(name string) export { return export{x.library, join(x.name, name)} }

// imported returns the module that an import leads to, if the program holds it and it is a library's.
func (n *namer) imported(from *file, module string) (found export, isHeld bool) {
	m := n.Program.Import(from.File, module)
	if m == nil {
		return export{}, false
	}
	target, isFolder := m.File()
	f := n.file(target)
	if f.library != nil && isFolder {
		return export{f.library, folderName(f.rules, cmp.Or(f.library.inner(path.Dir(f.Path())), "."))}, true
	}
	return export{f.library, f.module}, true
}

// ofClass returns the name of a type, which is zero if it is no library's or lies in a function.
func (n *namer) ofClass(c *trace.Class) export {
	home := c.Home()
	f := n.file(home.File)
	switch parent := home.Parent(); {
	case f.library == nil, f.isHidden, c.Name() == "" && f.defaultScope != home.ID:
		return export{}
	case parent.ID == 0:
		return export{f.library, f.topName(home)}
	case parent.Class() != nil && parent.Class() != c:
		if outer := n.ofClass(parent.Class()); outer.library != nil {
			return outer.member(c.Name())
		}
	}
	return export{}
}

// topName returns the name of a function or type at the top of a file. What a module stands for goes by the module's name.
func (f *file) topName(s trace.Scope) string {
	if f.defaultScope == s.ID && !f.exported[s.Name()] {
		return f.wholeName()
	}
	return join(f.module, s.Name())
}

func (f *file) wholeName() string { return cmp.Or(f.module, signal.DefaultExport) }

// ofExtension names a function that is called on its first argument after that argument's type, since users never name its own.
func (n *namer) ofExtension(function trace.Scope) export {
	f, receiver := n.file(function.File), ""
	if params := f.ArgsOf(function.At().Params); len(params) > 0 {
		typ := f.Nodes[f.declaration(function.ID, f.Strings[params[0].Name]).Type]
		if typ.Op == signal.OpType {
			typ = f.Nodes[typ.X]
		}
		receiver = f.Strings[typ.Name]
	}
	return export{f.library, join(receiver, function.Name())}
}
