package survey

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// contractsOf returns a unit's contracts, with its side where the code, the build or the deed tells.
// They include those elsewhere in the repository that one of the three names.
func (s surveyor) contractsOf(unit *Unit, files []signal.File) []Contract {
	found := s.contracts(files)
	for i := range found {
		found[i].Side = side(unit, files, found[i])
		for _, served := range unit.Findings.Serves {
			if served.Prefix != "" && loads(served, found[i].File) {
				found[i].BasePaths = []string{path.Join("/", served.Prefix)}
			}
		}
	}
	for _, contract := range s.contracts(s.divided.Unowned) {
		isHeld := func(held Contract) bool { return held.File == contract.File }
		if contract.Side = side(unit, files, contract); contract.Side == Serves && !slices.ContainsFunc(found, isHeld) {
			found = append(found, contract)
		}
	}
	return found
}

func loads(served trace.Served, contract string) bool {
	return strings.HasSuffix("/"+contract, "/"+strings.TrimLeft(served.File, "./"))
}

// implementable returns the HTTP contracts that a unit's build may generate a server from.
func (s surveyor) implementable(unit *Unit, files []signal.File) (found []trace.Contract) {
	for _, contract := range slices.Concat(s.contracts(files), s.contracts(s.divided.Unowned)) {
		if contract.Kind != signal.OpenAPI {
			continue
		}
		if side := side(unit, files, contract); side != Consumes {
			found = append(found, trace.Contract{Contract: &contract.Contract, File: contract.File, Served: side == Serves})
		}
	}
	return found
}

// implementsMost says whether a unit's code implements most operations of a contract.
func (u *Unit) implementsMost(contract Contract) bool {
	count := 0
	for i := range u.Findings.Routes {
		if u.Findings.Routes[i].Stated.File == contract.File {
			count++
		}
	}
	return 2*count > len(contract.Routes)
}

func side(unit *Unit, files []signal.File, stated Contract) Side {
	contract := stated.File
	isLoaded := func(served trace.Served) bool { return loads(served, contract) }
	provides := func(name string) bool { return path.Join(unit.Dir, name) == contract }
	if slices.ContainsFunc(unit.Findings.Serves, isLoaded) || slices.ContainsFunc(unit.Deed.Contracts, provides) ||
		unit.implementsMost(stated) {
		return Serves
	}
	found := Undecided
	for _, file := range files {
		if file.Manifest == nil {
			continue
		}
		for _, use := range file.Manifest.Contracts {
			// A bad pattern matches nothing.
			if matched, _ := doublestar.Match(path.Join(path.Dir(file.Path), use.Path), contract); matched && use.Server {
				return Serves
			} else if matched && use.Client {
				found = Consumes
			}
		}
	}
	return found
}

func (s surveyor) contracts(files []signal.File) []Contract {
	parts := map[string]bool{} // files that hold some paths of another, whose base path they lack
	for _, file := range files {
		if file.Contract != nil {
			for _, ref := range file.Contract.Refs {
				parts[path.Join(path.Dir(file.Path), ref.File)] = true
			}
		}
	}
	var found []Contract
	for _, file := range files {
		if file.Contract == nil || parts[file.Path] && file.Contract.Title == "" {
			continue
		}
		contract := Contract{Contract: *file.Contract, File: file.Path}
		contract.Routes = slices.DeleteFunc(slices.Clone(contract.Routes), func(r signal.Route) bool { return r.Path == "" })
		for _, ref := range contract.Refs {
			contract.Routes = append(contract.Routes, s.referred(file, ref)...)
		}
		contract.Refs = nil
		found = append(found, contract)
	}
	return found
}

// referred returns the operations that a reference leads to, placed at the reference.
func (s surveyor) referred(from signal.File, ref signal.PathRef) []signal.Route {
	i, ok := slices.BinarySearchFunc(s.repo.Files, signal.File{Path: path.Join(path.Dir(from.Path), ref.File)}, byPath)
	if !ok || s.repo.Files[i].Contract == nil {
		return nil
	}
	var routes []signal.Route
	for _, operation := range s.repo.Files[i].Contract.Routes {
		if operation.Path == ref.Pointer {
			operation.Path, operation.Line = ref.Path, ref.Line
			routes = append(routes, operation)
		}
	}
	return routes
}
