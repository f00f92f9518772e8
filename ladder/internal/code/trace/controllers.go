package trace

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// handlerOf returns the name of the function that answers a route, or "".
func (r *run) handlerOf(x fact) string {
	return cmp.Or(r.word(x, "handler"), r.word(x, "action"), x.scope().namedFunction().name())
}

// controllerOf returns the type that a route's controller slot gives or names, or nil.
// A name may be in any letter case, and have the folders of its modules before it.
func (r *run) controllerOf(x fact) *class {
	for _, v := range r.whole(x.slot("controller")) {
		if v.class != nil {
			return v.class
		}
		written, _ := r.substituted(v.text, x.scope())
		name := strings.NewReplacer(`\`, "/", "::", "/", ".", "/").Replace(written.letters())
		for scope := x.scope(); scope.id != 0; scope = scope.parent() {
			if module, ok := r.routing.definitions[definition{scope, "module"}]; ok {
				name = path.Join(module.letters(), name)
			}
		}
		if c := r.classAt(name); c != nil {
			return c
		}
	}
	return nil
}

// classAt returns the class named like the end of a path, whose file's folders end most like the rest.
func (s *service) classAt(name string) (best *class) {
	if s.routing.byFoldedName == nil {
		s.routing.byFoldedName = map[string][]*class{}
		for _, f := range s.files {
			for id, c := range f.classes {
				if c != nil && c.name != "" && c.parts[0] == (scopeRef{f, int32(id)}) {
					s.routing.byFoldedName[folded(c.name)] = append(s.routing.byFoldedName[folded(c.name)], c)
				}
			}
		}
	}
	modules, most := strings.Split(path.Dir(name), "/"), -1
	for _, c := range s.routing.byFoldedName[folded(path.Base(name))] {
		alike, dir := 0, c.parts[0].f.dir
		for _, module := range slices.Backward(modules) {
			if folded(path.Base(dir)) != folded(module) {
				break
			}
			alike, dir = alike+1, path.Dir(dir)
		}
		if alike > most || alike == most && len(c.parts[0].f.dir) < len(best.parts[0].f.dir) {
			best, most = c, alike
		}
	}
	return best
}
