package trace

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// AbsentCall is a method called on a client whose code is not at hand, as that of one which the build generates is not.
type AbsentCall struct {
	Method string
	// Client is the name of the receiver's type, else its own name. Typed says that it is a type that nothing declares.
	Client string
	Typed  bool
	// Imports are those of the service's own that lead to no file, and that the client may come from.
	Imports []string
	At      Place
}

// absentCall notes a call that could be named after another service's operation, and that leads to no code.
func (s *service) absentCall(site callSite) {
	method, receiver := site.f.calleeName(site.call())
	if !site.OnClient || receiver == 0 || site.f.Generated || site.f.isSink(site.Node) || len(words.Split(method)) < 2 {
		return
	}
	c := s.briefRun().callee(site.thunk(), site.call())
	hasCode := func(v *value) bool { return v.kind != isUnknown }
	isNoClient := func(v *value) bool { return v.kind == isText || v.kind == isHandle && v.name != signal.HandleHTTP }
	if len(c.receivers) == 0 || slices.ContainsFunc(c.receivers, isNoClient) || slices.ContainsFunc(c.targets, hasCode) {
		return
	}
	client, made := c.receivers[0], site.f
	if client.call.f != nil {
		made = client.call.f
	} else if client.kind == isHandle {
		made = client.made.f
	}
	call := AbsentCall{Method: method, Client: site.f.Strings[site.f.Nodes[site.f.untyped(receiver)].Name], At: site.place()}
	if client.kind == isUnknown && signal.SenseOf(client.typ)&signal.SenseClient != 0 {
		call.Client, call.Typed = client.typ, true
	}
	if module := s.importOf(made, client); module == "" {
		call.Imports = s.absentImports(made)
	} else if rest, isOwn := s.ownPart(made, module); isOwn {
		call.Imports = []string{rest}
	} else {
		return
	}
	if (s.generates || call.Typed || call.Imports != nil) && s.first("absent", site.f.path, method, strconv.Itoa(int(site.Line))) {
		s.found.AbsentCalls = append(s.found.AbsentCalls, call)
	}
}

// importOf returns the import that an unknown value or its type comes from, if one is known.
func (s *service) importOf(f *file, v *value) string {
	if v.module != "" || v.kind != isUnknown || v.typ == "" {
		return v.module
	}
	for _, node := range f.bound(0, v.typ) {
		if found := s.briefRun().eval(thunk{f: f, node: node}); len(found) > 0 {
			return found[0].module
		}
	}
	return f.importing(v.typ)
}

// absentImports returns the folders of the relative imports of a file that lead to no code.
func (s *service) absentImports(f *file) (absent []string) {
	for _, module := range f.Imports {
		isCode := !strings.Contains(path.Base(module), ".") || strings.HasSuffix(module, ".js") || strings.HasSuffix(module, ".gen")
		if !isCode || !strings.HasPrefix(module, ".") && !strings.HasPrefix(module, "@/") || s.modules.resolve(f, module) != nil {
			continue
		}
		module = strings.TrimLeft(module, "./@")
		if strings.Count(module, "/") > 1 {
			module = path.Dir(module)
		}
		if !slices.Contains(absent, module) {
			absent = append(absent, module)
		}
	}
	return absent
}

// ownPart says whether an import starts as the service's own do, or says that it is generated, and returns the rest of it.
func (s *service) ownPart(f *file, module string) (string, bool) {
	const marks words.Set = " generated gen "
	for start := path.Dir(module); strings.Trim(start, "./") != ""; start = path.Dir(start) {
		if s.modules.packages[start] != "" || strings.Contains(start, "/") && strings.Contains("/"+f.dir+"/", "/"+start+"/") {
			return module[len(start)+1:], true
		}
	}
	isAlias := strings.HasPrefix(module, "@/") || strings.HasPrefix(module, "~/")
	return strings.TrimLeft(module, "@~/"), isAlias || marks.HasAny(words.Split(module))
}

// mayGenerate says whether a file is, or names, a contract from which a build could make a client.
func mayGenerate(source signal.File) bool {
	return source.Contract != nil && source.Contract.Kind == signal.OpenAPI || source.Manifest != nil && len(source.Manifest.Fetched) > 0
}
