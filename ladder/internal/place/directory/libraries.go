package directory

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/survey"
)

// Library is a service's dependency on a repository of the estate that is a library.
type Library struct {
	Service *Service
	At      string
}

// published is a unit that others can depend on; node is nil for a library inside a monorepo.
type published struct {
	Part
	node *Service
}

// addLibraries tells libraries from services, and gives each service the code of those that it uses.
func (d *Directory) addLibraries() {
	packages := map[string]published{}
	for _, repo := range d.Repos {
		for i := range repo.Units {
			if repo.Units[i].Library {
				publish(packages, published{Part: Part{repo, &repo.Units[i]}})
			}
		}
	}
	for _, s := range d.Services {
		if s.couldBeLibrary() {
			publish(packages, published{s.Part, s})
			if s.Unit.Traits.Library && len(s.Unit.Findings.Routes) == 0 {
				s.Ship = graph.ShipLibrary
			}
		}
	}
	delete(packages, "")
	var used []*Service
	for _, s := range d.Services {
		s.addLibraries(packages)
		for _, library := range s.Libraries {
			used = append(used, library.Service)
		}
	}
	for _, library := range used {
		library.Ship, library.Parts = graph.ShipLibrary, nil // its calls are those of its users
	}
}

func publish(packages map[string]published, p published) {
	for _, name := range p.Unit.Packages {
		packages[packageKey(name)] = p
	}
	if p.Unit.Dir == "." {
		packages[packageKey(p.Repo.Remote)] = p
	}
}

func packageKey(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "git+"), "https://"), ".git")
}

func (s *Service) couldBeLibrary() bool {
	u := s.Unit
	// A helper may listen for whoever calls it.
	serves := len(u.Findings.Routes)+len(u.Findings.RPCServers) > 0 || len(u.Findings.Listens) > 0 && u.HasMain
	return s.Ship == graph.ShipService && len(s.Workloads) == 0 && !u.Traits.Runnable && (u.Traits.Library && len(u.Findings.Listens) == 0 || !serves && len(u.Dockerfiles) == 0)
}

// maxLibraries bounds how much code one service takes over from other repositories.
const maxLibraries = 64

func (s *Service) addLibraries(packages map[string]published) {
	taken := slices.Clone(s.Parts)
	for i := 0; i < len(s.Parts) && len(s.Parts) < maxLibraries; i++ {
		user := s.Parts[i]
		for _, dependency := range user.Unit.Dependencies {
			library, ok := lookUp(packages, dependency)
			if !ok || library.Repo == user.Repo && i == 0 || slices.Contains(taken, library.Part) {
				continue
			}
			taken, s.Parts = append(taken, library.Part), append(s.Parts, library.usedBy(user))
			if library.node != nil && i == 0 {
				s.Libraries = append(s.Libraries, Library{library.node, user.Cite(dependency.At)})
			}
		}
	}
}

// usedBy returns the library without the calls that the user never reaches.
func (p published) usedBy(user Part) Part {
	if p.Unit.LibraryFiles == nil {
		return p.Part
	}
	unit := *p.Unit
	unit.Findings = unit.Findings.UsedBy(user.Unit.Mentions, unit.LibraryFiles)
	unit.Findings.Calls = survey.WithoutUnnamed(unit.Findings.Calls, unit.Listed, user.Unit.Mentions)
	return Part{p.Repo, &unit}
}

func lookUp(packages map[string]published, dependency survey.Dependency) (published, bool) {
	if len(packages) == 0 {
		return published{}, false
	}
	if library, ok := packages[packageKey(dependency.Name)]; ok {
		return library, true
	}
	library, ok := packages[packageKey(dependency.URL)]
	return library, ok
}
