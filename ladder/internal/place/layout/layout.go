// Package layout finds the services and libraries of one repository, and the files of each.
package layout

import (
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Layout is a repository divided up. Tests, mocks, examples and docs are left out.
type Layout struct {
	// Units is empty for a repository that is only evidence, such as one of deployment files.
	Units []Unit
	// Files are all that count; Unowned are those of them that lie in no unit.
	Files, Unowned []signal.File
}

// Unit is a service, or a library in a repository of several services.
type Unit struct {
	// Dir is relative to the repository; "." for all of it.
	Dir     string
	Library bool
	// Home is the folder of the project that is run, which may lie below Dir.
	Home string
	// Own are the files under Dir, and Borrowed those of the libraries and shared folders that it uses.
	Own, Borrowed []signal.File
	// Images are the Dockerfiles that build it, wherever they lie.
	Images []signal.File
	// Parents are the manifests that its own inherits from.
	Parents []signal.File
}

// Of divides a repository.
func Of(repo signal.Repo) Layout {
	t := newTree(setAside(repo.Files))
	if isHarness(repo, t) {
		return Layout{Files: t.files, Unowned: t.files}
	}
	programs := t.programs()
	if len(programs) > 1 {
		return t.divide(programs)
	}
	if !t.isService(programs) {
		return Layout{Files: t.files, Unowned: t.files}
	}
	whole := Unit{Dir: ".", Home: ".", Own: t.files}
	if len(programs) == 1 {
		whole.Home = programs[0].home()
	}
	for _, file := range t.files {
		if file.Image != nil && !isStoreImage(file.Image) {
			whole.Images = append(whole.Images, file)
		}
	}
	return Layout{Units: []Unit{whole}, Files: t.files}
}

// isService says whether a repository with at most one program is more than evidence about others.
func (t *tree) isService(programs []*folder) bool {
	has := func(is func(signal.File) bool) bool { return slices.ContainsFunc(t.files, is) }
	if len(programs) == 1 && programs[0].mounted && len(programs[0].images) == 0 && !has(isProgramSource) {
		return false
	}
	if len(programs) > 0 || has(func(f signal.File) bool { return f.Manifest != nil && !f.Manifest.Auxiliary }) {
		return true
	}
	if has(func(f signal.File) bool { return f.Deployment != nil }) {
		// The scripts beside deployment files do not make a service.
		return has(func(f signal.File) bool { return f.Image != nil && !isStoreImage(f.Image) }) && has(isSource) ||
			t.count(isProgramSource) >= t.count(func(f signal.File) bool { return f.Deployment != nil }) &&
				has(func(f signal.File) bool { return f.Code != nil && f.Code.Main }) ||
			has(func(f signal.File) bool { return f.Deed != nil && len(f.Deed.Endpoints)+len(f.Deed.Consumes) > 0 })
	}
	return has(isSource) || has(isGatewayConfig) || has(func(f signal.File) bool { return f.Deed != nil && describesCode(f.Deed) })
}

// describesCode tells the deed of a service whose code is not here from that of a repository of documents.
func describesCode(deed *signal.Deed) bool {
	stack := strings.ToLower(deed.Stack)
	return len(deed.Endpoints)+len(deed.Consumes)+len(deed.Contracts) > 0 ||
		stack != "" && !words.Set(" unknown none docs markdown ").Has(stack)
}

func (t *tree) count(is func(signal.File) bool) int {
	return len(slices.DeleteFunc(slices.Clone(t.files), func(file signal.File) bool { return !is(file) }))
}

// divide gives each file to the innermost program or library that holds it.
func (t *tree) divide(programs []*folder) Layout {
	units := map[string]*Unit{}
	for _, program := range programs {
		dir := t.raise(program, programs)
		units[dir] = &Unit{Dir: dir, Home: program.home(), Images: program.images}
	}
	for _, project := range t.sorted {
		owner := innermost(units, project.dir)
		if len(project.manifests) > 0 && project.dir != "." && (owner == nil || (owner.Dir == "." || owner.Library) && project.used) &&
			!holdsAny(project.dir, programs) {
			units[project.dir] = &Unit{Dir: project.dir, Home: project.dir, Library: true}
		}
	}
	found := Layout{Files: t.files}
	for _, file := range t.files {
		if unit := innermost(units, DirOf(file.Path)); unit != nil {
			unit.Own = append(unit.Own, file)
		} else {
			found.Unowned = append(found.Unowned, file)
		}
	}
	lender := newLender(t, units)
	for _, dir := range slices.Sorted(maps.Keys(units)) {
		unit := *units[dir]
		if !unit.Library {
			unit.Borrowed = lender.borrowedBy(units[dir])
			for _, file := range t.folders[unit.Home].manifests {
				unit.Parents = append(unit.Parents, t.parents(file)...)
			}
		}
		found.Units = append(found.Units, unit)
	}
	return found
}

// raise returns the folder that names a program: cart for cart/src.
func (t *tree) raise(program *folder, programs []*folder) string {
	dir := program.dir
	for dir != "." && path.Dir(dir) != "." && (wrapperFolders + "service ").Has(strings.ToLower(path.Base(dir))) {
		parent := path.Dir(dir)
		if slices.ContainsFunc(programs, func(other *folder) bool { return other != program && Within(other.dir, parent) }) {
			break
		}
		dir = parent
	}
	return dir
}

func holdsAny(dir string, programs []*folder) bool {
	return slices.ContainsFunc(programs, func(program *folder) bool { return Within(program.dir, dir) })
}

// innermost returns the entry for dir or the nearest folder above it.
func innermost[T any](byDir map[string]*T, dir string) *T {
	for {
		if found := byDir[dir]; found != nil || dir == "." || dir == "/" {
			return found
		}
		dir = DirOf(dir)
	}
}

// DirOf is path.Dir for a path that is clean already, which saves most of the time for each file of a large repo.
func DirOf(name string) string {
	switch slash := strings.LastIndexByte(name, '/'); slash {
	case -1:
		return "."
	case 0:
		return "/"
	default:
		return name[:slash]
	}
}

// Within says whether a clean relative path is dir or lies below it.
func Within(name, dir string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}
