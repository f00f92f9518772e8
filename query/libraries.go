package query

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query/internal/suggest"
	"estate/query/mapdb"
)

// findLibrary takes a library's name, folder or package. It gives nil, and no error, if the map has none by that name.
func findLibrary(m mapdb.Map, name string) (*graph.Library, error) {
	g, err := m.Graph()
	if err != nil {
		return nil, err
	}
	same := func(other string) bool { return fold(other) == fold(name) }
	for _, fits := range []func(*graph.Library) bool{
		func(l *graph.Library) bool { return l.Name == name },
		func(l *graph.Library) bool {
			return same(l.Name) || same(l.Path) || slices.ContainsFunc(l.Packages, same)
		},
		func(l *graph.Library) bool { return same(path.Base(l.Path)) },
	} {
		var found *graph.Library
		var names []string
		for i := range g.Libraries {
			if fits(&g.Libraries[i]) {
				found, names = &g.Libraries[i], append(names, g.Libraries[i].Name)
			}
		}
		if len(names) > 1 {
			return nil, fmt.Errorf("%q is a name of several libraries: did you mean %s?", name, suggest.Or(names[:min(len(names), 10)]))
		} else if found != nil {
			return found, nil
		}
	}
	return nil, nil
}

// askedLibrary returns the library whose consumers are asked for, or nil if the query is about something else.
func (r *request) askedLibrary() (*graph.Library, error) {
	q := r.query
	if q.Export != nil && (q.Service == nil || q.Path != nil) {
		return nil, q.Errorf(q.Export, "an export belongs to a library: name just that first")
	} else if q.Service == nil || q.Path != nil || q.Field != nil {
		return nil, nil
	}
	service, err := findService(r.m, q.Service.Text)
	_, isUnknown := errors.AsType[*UnknownError](err)
	if err != nil && !isUnknown || err == nil && service.Ship != graph.ShipLibrary && q.Export == nil {
		return nil, err
	}
	library, libraryErr := findLibrary(r.m, cmp.Or(service.Name, q.Service.Text))
	if library == nil && q.Export != nil && err == nil && libraryErr == nil {
		return nil, q.Errorf(q.Export, "the map lists no exports of %s", service.Name)
	} else if library == nil {
		return nil, cmp.Or(libraryErr, err)
	}
	return library, nil
}

func (r *request) libraryConsumers(library *graph.Library) error {
	subject, isMeant := library.Name, func(string) bool { return true }
	if r.query.Export != nil {
		name, err := findExport(library, r.query.Export.Text)
		if err != nil {
			return err
		}
		subject, isMeant = subject+" export "+name, namesOfExport(library, name)
	}
	var rows, maybe []Consumer
	for _, user := range r.usersOfLibrary(library) {
		brief, err := r.m.Brief(user.Service)
		if err != nil {
			return err
		}
		brief.Owners = orEmpty(brief.Owners)
		sure, guessed := user.use, user.use
		for _, u := range user.Uses {
			if into := map[bool]*use{false: &sure, true: &guessed}[u.Maybe]; isMeant(u.Export) {
				if into.calls = append(into.calls, u.Export); r.query.Export != nil {
					into.evidence = append(into.evidence, u.Evidence)
				}
			}
		}
		row := func(u use) Consumer {
			u.calls, u.evidence = union(u.calls), union(u.evidence)
			c := consumerOf(u, brief)
			c.Version = user.Version
			return c
		}
		if r.query.Export == nil || sure.calls != nil {
			rows = append(rows, row(sure))
		} else if guessed.calls != nil {
			maybe = append(maybe, row(guessed))
		}
	}
	r.subject = subject
	r.Title, r.Gateways = "Consumers of "+subject, tabulate([]Gateway{})
	r.MaybeTitle = "Maybe: they use its name on an object whose type is not known"
	kept, err := refine(r.query, maybe)
	r.Maybe = tabulate(kept)
	return cmp.Or(err, setRows(r, rows, nobodyUses(subject, nil, len(maybe))))
}

type libraryUser struct {
	graph.LibraryUser
	use use
}

// usersOfLibrary adds to those that the library lists the services that have an edge to it for any other reason.
func (r *request) usersOfLibrary(library *graph.Library) (users []libraryUser) {
	edges := map[string]use{}
	if f, err := find(r.m, Target{Service: library.Name}); err == nil && r.query.Export == nil {
		for _, u := range f.uses.with(calls) {
			edges[u.from] = u
		}
	}
	for _, user := range library.Users {
		u, isLinked := edges[user.Service]
		if delete(edges, user.Service); !isLinked {
			u = use{via: graph.ViaUnknown, rung: graph.ByDependency}
		}
		if r.query.Export == nil {
			u.evidence = append(slices.Clip(u.evidence), user.Evidence)
		}
		u.calls = slices.Clip(u.calls)
		users = append(users, libraryUser{user, u})
	}
	for name, u := range edges {
		users = append(users, libraryUser{graph.LibraryUser{Service: name}, u})
	}
	slices.SortFunc(users, func(a, b libraryUser) int { return cmp.Compare(a.Service, b.Service) })
	return users
}

// findExport takes an export's whole name, or as many of its last parts as fit no other.
func findExport(library *graph.Library, asked string) (string, error) {
	index, name := graph.IndexExports(library.Exports), strings.NewReplacer("::", ".", "#", ".").Replace(asked)
	if index.Find(name) != nil {
		return name, nil
	}
	var fitting, known []string
	for _, x := range library.Exports {
		if strings.HasSuffix(x.Name, "."+name) || strings.HasSuffix(x.Name, "/"+name) {
			fitting = append(fitting, index.Find(x.Name)[0].Name)
		}
		known = append(known, lastParts(x.Name, strings.Count(name, ".")+1))
	}
	switch fitting = union(fitting); len(fitting) {
	case 0:
		hint := "`estate export json` lists them"
		return "", &UnknownError{Kind: "export", Name: asked + " of " + library.Name, Near: suggest.Nearest(name, union(known)), Hint: hint}
	case 1:
		return fitting[0], nil
	}
	return "", fmt.Errorf("%q is a name of several exports: did you mean %s?", asked, suggest.Or(fitting[:min(len(fitting), 10)]))
}

func lastParts(name string, count int) string {
	parts := strings.Split(name, ".")
	return strings.Join(parts[max(0, len(parts)-count):], ".")
}

// namesOfExport returns a test for the names by which an export, or a member of it, is used.
func namesOfExport(library *graph.Library, export string) func(string) bool {
	index := graph.IndexExports(library.Exports)
	declared := index.Find(export)[0].Name
	return func(name string) bool {
		for ; name != ""; name = graph.OwnerOf(name) {
			if found := index.Find(name); name == export || found != nil && strings.HasPrefix(found[0].Name+".", declared+".") {
				return true
			}
		}
		return false
	}
}

func libraryNames(g *graph.Graph) (names []string) {
	for i := range g.Libraries {
		names = append(names, g.Libraries[i].Name)
	}
	return names
}

func (s Source) exportWords(library string) (names []string) {
	if service, err := findService(s.Map, library); err == nil {
		library = service.Name
	}
	if found, _ := findLibrary(s.Map, library); found != nil {
		for _, x := range found.Exports {
			names = append(names, x.Name)
		}
	}
	return names
}
