package directory

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/survey"
)

// Library is a service's dependency on a repository of the estate that is a library.
type Library struct {
	Service *Service
	At      string
}

// addLibraries tells libraries from services, and gives each service the settings, contracts and dependencies of those that it uses.
// What their code does for it is among its own findings already.
func (d *Directory) addLibraries() {
	type place struct{ repo, dir string }
	parts, nodes := map[place]Part{}, map[place]*Service{}
	for _, repo := range d.Repos {
		for i := range repo.Units {
			if unit := &repo.Units[i]; unit.Library {
				parts[place{repo.Path, unit.Dir}] = Part{repo, unit}
			}
		}
	}
	for _, s := range d.Services {
		if s.Ship == graph.ShipService && len(s.Workloads) == 0 && s.Unit.CouldBeLibrary() {
			parts[place{s.Repo.Path, s.Unit.Dir}], nodes[place{s.Repo.Path, s.Unit.Dir}] = s.Part, s
			if s.Unit.Traits.Library && len(s.Unit.Findings.Routes) == 0 {
				s.Ship = graph.ShipLibrary
			}
		}
	}
	catalog := survey.CatalogOf(d.Repos)
	d.catalog = catalog
	var used []*Service
	for _, s := range d.Services {
		loans, _ := catalog.LoansTo(s.Repo.Path, s.Unit)
		for _, loan := range loans {
			at := place{loan.Repo, loan.Dir}
			if part, ok := parts[at]; ok {
				s.Parts = append(s.Parts, part.withoutFindings())
			}
			if node := nodes[at]; node != nil && loan.Direct != nil && (node.servesNothing() || s.servesRoutesOf(node)) {
				s.Libraries, used = append(s.Libraries, Library{node, s.Cite(loan.Direct.At)}), append(used, node)
			}
		}
	}
	for _, library := range used {
		library.Ship, library.Parts = graph.ShipLibrary, nil // its calls are those of its users
	}
}

// Holds says whether the code of a dependency is in the estate.
func (d *Directory) Holds(dependency survey.Dependency) bool {
	return d.catalog.Find(dependency) != nil
}

func (s *Service) servesNothing() bool {
	return s.Unit.Traits.Library || len(s.Unit.Findings.Routes)+len(s.Unit.Findings.RPCServers) == 0
}

// servesRoutesOf says whether a service starts a framework, and so serves the routes that it registers.
func (s *Service) servesRoutesOf(library *Service) bool {
	return slices.ContainsFunc(s.Unit.Findings.Routes, func(r trace.Route) bool { return strings.HasPrefix(r.At.File, "/"+library.Path+"/") })
}

func (p Part) withoutFindings() Part {
	unit := *p.Unit
	unit.Findings = trace.Findings{}
	return Part{p.Repo, &unit}
}
