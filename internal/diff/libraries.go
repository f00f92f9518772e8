package diff

import (
	"cmp"
	"slices"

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
		if len(exports.Changes()) > 0 {
			set := j.changesTo(report.Subject{Kind: report.KindLibrary, Service: cmp.Or(known.Name, old.Name)}, exports.Changes())
			for _, user := range j.usersOfLibrary(known, old, now) {
				s := &site{from: user.Service, via: graph.ViaUnknown, rung: graph.ByDependency, version: user.Version}
				set.hit(s, exports.Using(user.Uses))
			}
			set.record()
		}
		j.judgeSharedTypes(old, now)
	}
}

// usersOfLibrary takes those within the repo as the change leaves them. A use of what is gone
// may no longer be known for one, so the earlier uses count too, where the change does not touch them.
func (v *view) usersOfLibrary(mapped, old, now *graph.Library) (users []graph.LibraryUser) {
	for _, user := range mapped.Users {
		if !v.isOwn(user.Service) && !v.holds(user.Evidence) {
			users = append(users, user)
		}
	}
	for _, user := range old.Users {
		user.Uses = slices.DeleteFunc(slices.Clone(user.Uses), func(use graph.ExportUse) bool { return v.touches(use.Evidence) })
		user.Service = v.namesBefore.of(user.Service)
		users = append(users, user)
	}
	for _, user := range now.Users {
		user.Service = v.namesAfter.of(user.Service)
		users = append(users, user)
	}
	return users
}

// judgeSharedTypes applies a change of a library's wire types to the services of other repos that send or receive them.
// It breaks those on the other side of the wire, who do not upgrade at the same moment.
func (j *judgement) judgeSharedTypes(old, now *graph.Library) {
	patch := rules.NewPatch(old.Types, now.Types)
	if patch == nil {
		return
	}
	for i := range j.estate.Services {
		s := &j.estate.Services[i]
		if j.isOwn(s.Name) {
			continue
		}
		if types := patch.Apply(s.Types); types != nil {
			upgraded := *s
			upgraded.Types = types
			p := &pair{name: s.Name, mapped: s, before: s, after: &upgraded, served: s.Endpoints}
			j.judgeEndpoints(p)
			j.judgeTopics(p)
		}
	}
}
