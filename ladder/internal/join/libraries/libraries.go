// Package libraries puts the exports of each library beside the services that use them.
package libraries

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
)

type library struct {
	graph.Library
	index graph.ExportIndex
}

// Drawn returns the libraries as the map lists them. Unless whole is set, it leaves out what is only incidentally exported and unused.
func Drawn(d *directory.Directory, whole bool) []graph.Library {
	byPath, all := map[string]*library{}, []*library{}
	for _, repo := range d.Repos {
		for _, offer := range repo.Offers {
			at := path.Join(repo.Path, offer.Dir)
			byPath[at] = &library{index: graph.IndexExports(offer.Exports), Library: graph.Library{
				Name: at, Path: at, Repo: repo.Path, Packages: offer.Packages, InService: offer.InService,
				Exports: offer.Exports, Types: offer.Types, Requests: offer.Requests, Users: []graph.LibraryUser{},
			}}
			all = append(all, byPath[at])
		}
	}
	if len(all) == 0 {
		return nil
	}
	catalog := survey.CatalogOf(d.Repos)
	for _, s := range d.ByName() {
		if node := byPath[s.Path]; node != nil {
			node.Name = s.Name
		}
		addUser(s, catalog, byPath)
	}
	var drawn []graph.Library
	for _, l := range all {
		if !whole {
			l.trim()
		}
		if len(l.Exports)+len(l.Users) > 0 {
			l.Exports = append([]graph.Export{}, l.Exports...)
			drawn = append(drawn, l.Library)
		}
	}
	slices.SortFunc(drawn, func(a, b graph.Library) int { return cmp.Compare(a.Name, b.Name) })
	return drawn
}

func addUser(s *directory.Service, catalog *survey.Catalog, byPath map[string]*library) {
	userOf := func(l *library) *graph.LibraryUser {
		if last := len(l.Users) - 1; last < 0 || l.Users[last].Service != s.Name {
			l.Users = append(l.Users, graph.LibraryUser{Service: s.Name})
		}
		return &l.Users[len(l.Users)-1]
	}
	for _, dependency := range s.Unit.Dependencies {
		published := catalog.Find(dependency)
		if published == nil {
			continue
		}
		if l := byPath[path.Join(published.Repo, published.Dir)]; l != nil && l.Path != s.Path {
			if user := userOf(l); user.Version == "" && (user.Evidence == "" || dependency.Version != "") {
				user.Version, user.Evidence = dependency.Version, s.Cite(dependency.At)
			}
		}
	}
	for _, borrowing := range s.Unit.Borrowings {
		if l := byPath[borrowing.Path]; l != nil {
			if uses := l.meant(borrowing); uses != nil {
				user := userOf(l)
				user.Uses, user.Evidence = uses, cmp.Or(user.Evidence, uses[0].Evidence)
			}
		}
	}
}

// meant keeps the uses of what the library has, and of what a user asks its modules for in vain.
func (l *library) meant(b survey.Borrowing) (uses []graph.ExportUse) {
	for _, use := range b.Uses {
		_, isImported := slices.BinarySearch(b.Imported, use.Export)
		owner := l.index.Find(graph.OwnerOf(use.Export))
		if isImported || l.index.Find(use.Export) != nil || owner != nil && owner[0].Kind == graph.ExportModule {
			uses = append(uses, use)
		}
	}
	return uses
}

// trim drops the names that a module only imports, the types that users cannot name and the folders of a service, where nobody uses them.
func (l *library) trim() {
	needed, folders := map[string]bool{}, map[string]bool{}
	var need func(name string)
	need = func(name string) {
		for ; name != "" && !needed[name]; name = graph.OwnerOf(name) {
			needed[name] = true
			for _, x := range slices.Concat(l.index.Listed(name), l.index.Find(name)) {
				folders[folderOf(x)] = true
				for _, other := range append([]string{x.Name, x.Of}, x.Bases...) {
					need(other)
				}
			}
		}
	}
	for _, user := range l.Users {
		for _, use := range user.Uses {
			need(use.Export)
		}
	}
	for _, x := range l.Exports {
		if x.Reach == "" && !l.InService {
			for _, other := range append([]string{x.Of}, x.Bases...) {
				need(other)
			}
		}
	}
	l.Exports = slices.DeleteFunc(slices.Clone(l.Exports), func(x graph.Export) bool {
		owner := l.index.Listed(graph.OwnerOf(x.Name))
		isIncidental := x.Reach != "" || owner != nil && owner[0].Reach != "" && !needed[owner[0].Name]
		return !needed[x.Name] && (isIncidental || l.InService && !folders[folderOf(x)])
	})
}

func folderOf(x graph.Export) string {
	return x.Evidence[:max(0, strings.LastIndexByte(x.Evidence, '/'))]
}

// MarkTypes tells each type of a service that a library declares which one that is.
func MarkTypes(g *graph.Graph) {
	names := make(map[string]string, len(g.Libraries))
	for _, l := range g.Libraries {
		names[l.Path] = l.Name
	}
	for i := 0; i < len(g.Services) && len(names) > 0; i++ {
		s := &g.Services[i]
		s.Types = slices.Clone(s.Types)
		for k, t := range s.Types {
			for dir := path.Dir(t.Evidence); dir != "." && dir != "/" && dir != s.Path && s.Types[k].Library == ""; dir = path.Dir(dir) {
				s.Types[k].Library = names[dir]
			}
		}
	}
}
