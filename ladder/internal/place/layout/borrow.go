package layout

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// lender finds the files outside a service's folder that are built into it.
type lender struct {
	tree  *tree
	units map[string]*Unit
	// shared holds the source files that lie in no service, by folder and by path without extension.
	shared  map[string][]signal.File
	aliases map[string][]signal.ImportAlias
	// found remembers each import, since every user of a library follows the library's own.
	found map[importIn][]signal.File
}

type importIn struct{ dir, module string }

func newLender(t *tree, units map[string]*Unit) *lender {
	l := &lender{tree: t, units: units, shared: map[string][]signal.File{},
		aliases: map[string][]signal.ImportAlias{}, found: map[importIn][]signal.File{}}
	for _, file := range t.files {
		if file.Manifest != nil {
			l.aliases[DirOf(file.Path)] = append(l.aliases[DirOf(file.Path)], file.Manifest.Aliases...)
		}
		if file.Code != nil && l.isShared(file) {
			stem := strings.TrimSuffix(file.Path, path.Ext(file.Path))
			l.shared[stem] = append(l.shared[stem], file)
			l.shared[DirOf(file.Path)] = append(l.shared[DirOf(file.Path)], file)
		}
	}
	return l
}

func (l *lender) isShared(file signal.File) bool {
	owner := innermost(l.units, DirOf(file.Path))
	return owner == nil || owner.Library
}

// borrowedBy follows a service's Dockerfiles, project references and imports, to any depth.
func (l *lender) borrowedBy(unit *Unit) []signal.File {
	// Many imports give the same list, which may be a whole library.
	seen, added := map[string]bool{}, map[*signal.File]int{}
	var borrowed []signal.File
	add := func(files []signal.File) {
		if len(files) == 0 || added[&files[0]] >= len(files) {
			return
		}
		added[&files[0]] = len(files)
		for _, file := range files {
			if !seen[file.Path] && l.isShared(file) {
				seen[file.Path] = true
				borrowed = append(borrowed, file)
			}
		}
	}
	for _, image := range unit.Images {
		for _, copied := range image.Image.Copies {
			add(l.copied(path.Dir(image.Path), copied.From, unit))
		}
	}
	hasManifest := slices.ContainsFunc(unit.Own, func(file signal.File) bool {
		return file.Manifest != nil && !file.Manifest.Auxiliary && !file.Manifest.Shares
	})
	if module := l.enclosingProject(unit); module != nil && !hasManifest && l.tree.folders[unit.Home].main {
		add(module.manifests)
	}
	follow := func(file signal.File) {
		// A manifest that several programs share does not say which of them uses what.
		if dir := DirOf(file.Path); file.Manifest != nil && (dir == unit.Dir || !Within(unit.Dir, dir)) {
			for _, project := range l.tree.dependencies(file) {
				if library := l.units[project.dir]; library != nil {
					add(library.Own)
				}
			}
		}
		if file.Code != nil && len(l.shared) > 0 {
			for _, module := range file.Code.Imports {
				key := importIn{DirOf(file.Path), module}
				files, known := l.found[key]
				if !known {
					files = l.imported(key.dir, module)
					l.found[key] = files
				}
				add(files)
			}
		}
	}
	for _, file := range unit.Own {
		follow(file)
	}
	for i := 0; i < len(borrowed); i++ {
		follow(borrowed[i])
	}
	slices.SortFunc(borrowed, func(a, b signal.File) int { return strings.Compare(a.Path, b.Path) })
	return borrowed
}

func (l *lender) enclosingProject(unit *Unit) *folder {
	for dir := unit.Dir; dir != "."; {
		dir = path.Dir(dir)
		if project := l.tree.folders[dir]; project != nil && len(project.manifests) > 0 {
			return project
		}
	}
	return nil
}

// copied returns what a COPY takes. The build context is the Dockerfile's folder or one above it.
// Libraries are left out: a Dockerfile often copies all of them, and the manifest says which are used.
func (l *lender) copied(dir, from string, unit *Unit) []signal.File {
	for {
		source := path.Join(dir, from)
		if files := l.tree.under(source); len(files) > 0 {
			if Within(unit.Dir, source) {
				return nil
			}
			return slices.DeleteFunc(slices.Clone(files), func(file signal.File) bool {
				return file.Manifest != nil || innermost(l.units, DirOf(file.Path)) != nil
			})
		}
		if dir == "." {
			return nil
		}
		dir = path.Dir(dir)
	}
}

// imported returns the shared files that an import names: by a relative path, by a
// project's name and a path within it, or by a path from a folder above the importer.
func (l *lender) imported(from, module string) []signal.File {
	if strings.HasPrefix(module, "./") || strings.HasPrefix(module, "../") {
		target := path.Join(from, module)
		return slices.Concat(l.shared[target], l.sharedFile(target))
	}
	for name := module; name != "." && name != "/"; name = path.Dir(name) {
		if project := l.tree.packages[strings.ToLower(name)]; project != nil {
			if files := l.shared[path.Join(project.dir, module[len(name):])]; len(files) > 0 || l.units[project.dir] == nil {
				return files
			}
			return l.units[project.dir].Own
		}
	}
	if !strings.Contains(module, "/") {
		module = strings.ReplaceAll(module, ".", "/")
	}
	within := path.Clean(module)
	for dir := from; ; dir = DirOf(dir) {
		if files := l.sharedUnder(dir, within); len(files) > 0 {
			return files
		}
		if files := l.aliased(dir, module); len(files) > 0 || dir == "." {
			return files
		}
	}
}

// sharedUnder takes a clean path, as to clean it again for each folder would cost more than all else here.
func (l *lender) sharedUnder(dir, within string) []signal.File {
	if dir == "." || within[0] == '.' || within[0] == '/' {
		return l.shared[path.Join(dir, within)]
	}
	var room [256]byte
	return l.shared[string(append(append(append(room[:0], dir...), '/'), within...))]
}

// sharedFile finds an import that is written with an extension.
func (l *lender) sharedFile(target string) []signal.File {
	if path.Ext(target) == "" {
		return nil
	}
	return l.shared[strings.TrimSuffix(target, path.Ext(target))]
}

// aliased follows the import aliases that the manifests in dir define.
func (l *lender) aliased(dir, module string) []signal.File {
	for _, alias := range l.aliases[dir] {
		if rest, ok := strings.CutPrefix(module, alias.Prefix); ok && alias.Prefix != "" {
			target := path.Join(dir, alias.Path, rest)
			if library := innermost(l.units, target); library != nil && library.Library {
				return library.Own
			}
			return slices.Concat(l.shared[target], l.sharedFile(target))
		}
	}
	return nil
}
