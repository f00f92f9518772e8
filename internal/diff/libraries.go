package diff

import (
	"cmp"
	"path"
	"strings"

	"estate/internal/diff/report"
	"estate/internal/diff/rules"
	"estate/ladder/graph"
)

// librariesOf picks the repo's libraries from a map.
func (c *change) librariesOf(g *graph.Graph) (libraries []*graph.Library) {
	for i := range g.Libraries {
		if g.Libraries[i].Repo == c.repo {
			libraries = append(libraries, &g.Libraries[i])
		}
	}
	return libraries
}

// libraryFinder finds a library by its folder, or else by its name.
func libraryFinder(libraries []*graph.Library) func(*graph.Library) *graph.Library {
	byPath, byName := map[string]*graph.Library{}, map[string]*graph.Library{}
	for _, library := range libraries {
		byPath[library.Path], byName[library.Name] = library, library
	}
	return func(like *graph.Library) *graph.Library {
		return cmp.Or(byPath[like.Path], byName[like.Name], &graph.Library{})
	}
}

func (j *judgement) judgeLibraries() {
	after, mapped := libraryFinder(j.librariesOf(j.after)), libraryFinder(j.librariesOf(j.estate))
	for _, old := range j.librariesOf(j.before) {
		now, known := after(old), mapped(old)
		exports := rules.CompareExports(old.Exports, now.Exports)
		listed := exports.Changes()
		if old.InService {
			// Nearly all that a service's code exports is for its own use.
			listed = nil
		}
		set := j.changesTo(report.Subject{Kind: report.KindLibrary, Service: cmp.Or(known.Name, old.Name)}, listed)
		for _, user := range j.usersOfLibrary(known, old, now) {
			s := &site{from: user.Service, via: graph.ViaUnknown, rung: graph.ByDependency, version: user.Version}
			set.hit(s, exports.Using(user.Uses))
		}
		set.record()
		if node := j.mapped[old.Name]; known.Path == "" && len(listed) > 0 && node != nil && len(j.inbound[node.Name]) > 0 {
			doubt := "The map does not say which exports of " + old.Name + " its users need: make it again with this version."
			j.Doubts = append(j.Doubts, doubt)
		}
		j.judgeUpgrade(known, old, now)
	}
}

// usersOfLibrary takes those within the repo as the change leaves them. A use of what is gone may no longer be known
// for one, so the earlier uses count too, where the change does not touch them and gives their names no other meaning.
func (v *view) usersOfLibrary(mapped, old, now *graph.Library) (users []graph.LibraryUser) {
	for _, user := range mapped.Users {
		if !v.isOwn(user.Service) && !v.holds(user.Evidence) {
			users = append(users, user)
		}
	}
	stillMeant := v.usesThatResolve()
	for _, user := range old.Users {
		user.Service = v.namesBefore.of(user.Service)
		isEdited, earlier := v.editsCodeOf(user.Service), user.Uses
		user.Uses = nil
		for _, use := range earlier {
			if use.Maybe = use.Maybe || isEdited; !v.touches(use.Evidence) && !stillMeant[useAt(use)] && v.isAlive(user.Service) {
				user.Uses = append(user.Uses, use)
			}
		}
		users = append(users, user)
	}
	for _, user := range now.Users {
		user.Service = v.namesAfter.of(user.Service)
		users = append(users, user)
	}
	return users
}

// useAt is a use's line and last name.
func useAt(use graph.ExportUse) string {
	return use.Evidence + " " + use.Export[strings.LastIndexByte(use.Export, '.')+1:]
}

// usesThatResolve holds the uses that lead to some library's export after the change.
func (v *view) usesThatResolve() map[string]bool {
	if v.resolving == nil {
		v.resolving = map[string]bool{}
		for _, library := range v.librariesOf(v.after) {
			index := graph.IndexExports(library.Exports)
			for _, user := range library.Users {
				for _, use := range user.Uses {
					if index.Find(use.Export) != nil {
						v.resolving[useAt(use)] = true
					}
				}
			}
		}
	}
	return v.resolving
}

// editsCodeOf says whether the change touches a file of a service, which may then declare what a library did.
func (v *view) editsCodeOf(service string) bool {
	s := v.services[service]
	for file := range v.differs {
		if s != nil && strings.HasPrefix(path.Join(v.repo, file), s.Path+"/") {
			return true
		}
	}
	return false
}
