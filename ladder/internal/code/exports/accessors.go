package exports

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// hasAccessors says whether an annotation has a tool write the getter and setter of a field.
func (f *file) hasAccessors(scope int32, m member) bool {
	d, owner := f.declaration(scope, m.name), f.opens[scope]
	return f.getters && d.Kind == signal.DeclaresField && d.Marks&signal.MarkStatic == 0 &&
		(f.Named(d.Wire, "include") != 0 || owner != nil && f.Named(owner.Wire, "fields") != 0)
}

func (l *lister) addAccessors(f *file, scope int32, m member, owner export) {
	getter := "get"
	if f.Strings[f.Nodes[f.declaration(scope, m.name).Type].Name] == "boolean" {
		getter = "is"
	}
	for _, verb := range []string{getter, "set"} {
		if name := verb + capitalised(m.name); len(f.Bound(scope, name)) == 0 {
			l.add(f, f.lineOf(scope, m), graph.Export{Name: owner.memberName(name), Kind: graph.ExportFunction, Open: true})
		}
	}
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// otherName returns the field that an accessor stands for, or the getter that a field does. It is empty if the libraries declare none.
func (x *finder) otherName(at place, name string) string {
	if !at.getters || name == "" {
		return ""
	}
	other := "get" + capitalised(name)
	if at.call != 0 {
		verbs := []string{"get", "set", "is"}
		verb := slices.IndexFunc(verbs, func(verb string) bool { return strings.HasPrefix(name, verb) && len(name) > len(verb) })
		if verb < 0 {
			return ""
		}
		rest := name[len(verbs[verb]):]
		other = strings.ToLower(rest[:1]) + rest[1:]
	}
	if len(x.declared[other]) == 0 {
		return ""
	}
	return other
}

// useAccessor reads a member that goes by its other name in a class. It says whether the class has that.
func (x *finder) useAccessor(at place, c *trace.Class, name, other string) bool {
	part, found := x.declarer(c, other)
	if !found || x.file(part.File).library == nil {
		return found
	}
	f := x.file(part.File)
	to, field := x.through(c, other, f.library), member{name: other}
	if at.call != 0 && !f.isVisible(part.ID, field) {
		to.name = strings.TrimSuffix(to.name, other) + name
	}
	at.call = 0
	x.add(at, to, false, false)
	return true
}
