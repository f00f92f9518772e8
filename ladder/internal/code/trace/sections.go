package trace

import (
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// A client library often keeps an object for each resource, as in client.orders.get(id). These are its sections.
// Where the client itself cannot be followed, a section's name and its method's together still say which code is meant.

// sectionsFor returns the sections that a call's receiver may be, if the way to it is named for their library or as a client.
func (r *run) sectionsFor(f *file, receiver int32, method string) values {
	node := f.Nodes[f.untyped(receiver)]
	if !r.borrows || f.lender != nil || node.Op != signal.OpMember {
		return nil
	}
	var named, others values
	for _, b := range r.sectionsNamed(f.Strings[node.Name]) {
		if !f.canSee(b.f) {
			continue
		}
		for _, section := range r.once(thunk{f: b.f, node: b.Node}) {
			switch {
			case section.kind != isInstance || section.class.methodOwner(method) == nil:
			case f.namesLibrary(node.X, b.f.lender):
				named = append(named, section)
			default:
				others = append(others, section)
			}
		}
	}
	isApart := func(v *value) bool { return v.class.parts[0].f.lender != others[0].class.parts[0].f.lender }
	if named == nil && others != nil && !slices.ContainsFunc(others, isApart) && f.importsFrom(r.service, others[0].class.parts[0].f.lender) &&
		r.leadsFromClient(f, node.X, false) {
		return others
	}
	return named
}

// sectionsNamed returns the fields of a name that the libraries' clients fill by a call.
func (s *service) sectionsNamed(name string) []binding {
	if s.sections == nil {
		s.sections = map[string][]binding{}
		for _, f := range s.files {
			for _, b := range f.Bindings {
				owner := scopeRef{f, b.Scope}
				if f.lender != nil && b.On == 0 && f.Nodes[f.untyped(b.Node)].Op == signal.OpCall && owner.scope().IsType() &&
					signal.SenseOf(owner.name())&signal.SenseClient != 0 {
					s.sections[f.Strings[b.Name]] = append(s.sections[f.Strings[b.Name]], binding{f, b})
				}
			}
		}
	}
	return s.sections[name]
}

func (f *file) importsFrom(s *service, library *Library) bool {
	return slices.ContainsFunc(f.Imports, func(module string) bool {
		found := s.modules.resolve(f, module)
		return found != nil && found[0].lender == library
	})
}

// namesLibrary says whether some step of a chain of calls and members has the word that a library is named for.
func (f *file) namesLibrary(id int32, library *Library) bool {
	const packaging words.Set = " python py node js ruby php java go client sdk api lib "
	list := packaging.Without(words.Split(words.Last(library.name(), ":/")))
	if len(list) == 0 {
		return false
	}
	bare := func(word string) string { return strings.TrimSuffix(word, "client") }
	for id != 0 {
		node := f.Nodes[id]
		if slices.ContainsFunc(words.Split(f.Strings[node.Name]), func(word string) bool { return bare(word) == bare(list[len(list)-1]) }) {
			return true
		}
		if node.Op != signal.OpCall && node.Op != signal.OpMember && node.Op != signal.OpTyped {
			break
		}
		id = node.X
	}
	return false
}
