package exports

import (
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// StandIn returns files that declare a library's constants and nothing else, with paths relative to its repository.
// blank gives the outline of an empty file of some name, or nil.
func StandIn(library *graph.Library, dialects signal.Dialects, blank func(file string) *signal.Code) (files []signal.File) {
	s := standIn{Library: library, dialects: dialects, blank: blank, files: map[string]*written{}}
	s.index = graph.IndexExports(library.Exports)
	holders := map[string]bool{}
	for _, x := range library.Exports {
		if x.Value != "" {
			s.declare(x, func(w *written) int32 { return w.node(signal.Node{Op: signal.OpText, Name: w.text(x.Value)}) })
			for name := x.Name; name != ""; name = graph.OwnerOf(name) {
				holders[name] = true
			}
		}
	}
	for _, x := range library.Exports {
		if x.Kind != graph.ExportAlias {
			continue
		}
		if to := s.index.Find(x.Name); len(to) > 0 && holders[to[0].Name] {
			s.passOn(x, to[0])
		}
	}
	dir := strings.TrimPrefix(strings.TrimPrefix(library.Path, library.Repo), "/")
	for _, name := range library.Packages[:min(1, len(library.Packages))] {
		manifest := &signal.Manifest{Name: name, Entry: s.entry}
		files = append(files, signal.File{Path: path.Join(dir, "manifest"), Signals: &signal.Signals{Manifest: manifest}})
	}
	for _, inner := range slices.Sorted(maps.Keys(s.files)) {
		if w := s.files[inner]; w != nil {
			files = append(files, signal.File{Path: path.Join(dir, inner), Signals: &signal.Signals{Code: w.Code}})
		}
	}
	return files
}

type standIn struct {
	*graph.Library
	index    graph.ExportIndex
	dialects signal.Dialects
	blank    func(string) *signal.Code
	// files are by their paths within the library, and entry is the one that its package leads to.
	files map[string]*written
	entry string
}

// written is an outline that is being made.
type written struct {
	*signal.Code
	inner, module string
	types         map[string]int32
}

func (s *standIn) fileOf(x graph.Export) *written {
	inner := strings.TrimPrefix(x.Evidence[:max(0, strings.LastIndexByte(x.Evidence, ':'))], s.Path+"/")
	w, known := s.files[inner]
	if known {
		return w
	}
	if code := s.blank(inner); code != nil {
		code.Strings, code.Nodes, code.Scopes = []string{""}, []signal.Node{{}}, []signal.Scope{{Line: 1}}
		w = &written{code, inner, moduleName(&s.dialects.Dialect(code.Language).Exports, inner, code.Entry), map[string]int32{}}
	}
	s.files[inner] = w
	return w
}

// within returns an export's name as its file has it.
func (s *standIn) within(w *written, name string) string {
	if name == w.module {
		return signal.DefaultExport
	}
	rest, isPrefixed := strings.CutPrefix(name, w.module+".")
	if !isPrefixed && !w.Shared {
		s.entry = w.inner
	}
	return rest
}

func (s *standIn) declare(x graph.Export, value func(*written) int32) {
	if w := s.fileOf(x); w != nil {
		name := s.within(w, x.Name)
		scope := w.typeNamed(graph.OwnerOf(name))
		w.bind(scope, name[strings.LastIndexByte(name, '.')+1:], value(w))
	}
}

func (s *standIn) passOn(alias, to graph.Export) {
	from := s.fileOf(to)
	if from == nil {
		return
	}
	s.declare(alias, func(w *written) int32 {
		module := "./" + strings.Repeat("../", strings.Count(w.inner, "/")) + strings.TrimSuffix(from.inner, path.Ext(from.inner))
		node := w.node(signal.Node{Op: signal.OpModule, Name: w.text(module)})
		if to.Name != from.module {
			for name := range strings.SplitSeq(s.within(from, to.Name), ".") {
				node = w.node(signal.Node{Op: signal.OpMember, X: node, Name: w.text(name)})
			}
		}
		return node
	})
}

func (w *written) text(text string) int32 {
	w.Strings = append(w.Strings, text)
	return int32(len(w.Strings) - 1)
}

func (w *written) node(node signal.Node) int32 {
	w.Nodes = append(w.Nodes, node)
	return int32(len(w.Nodes) - 1)
}

func (w *written) bind(scope int32, name string, node int32) {
	w.Bindings = append(w.Bindings, signal.Binding{Scope: scope, Name: w.text(name), Node: node})
}

// typeNamed returns the scope of a type, declaring it if need be. No name stands for the file.
func (w *written) typeNamed(name string) int32 {
	if name != "" && w.types[name] == 0 {
		parent, last := w.typeNamed(graph.OwnerOf(name)), name[strings.LastIndexByte(name, '.')+1:]
		w.Scopes = append(w.Scopes, signal.Scope{Kind: signal.ScopeType, Name: w.text(last), Parent: parent, Line: 1})
		w.types[name] = int32(len(w.Scopes) - 1)
		w.bind(parent, last, w.node(signal.Node{Op: signal.OpScope, X: w.types[name]}))
	}
	return w.types[name]
}
