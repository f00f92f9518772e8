package trace

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// modules finds the files that an import means, knowing only how paths end.
type modules struct {
	// byEnd files each file under its own name and under its folder's.
	byEnd   map[string][]*file
	aliases []alias
	// packages gives the folder of each package of the repo and its libraries by its name, and entries the file that stands for it.
	packages, entries map[string]string
	// installed are the packages that are imported by the very name that a manifest lists.
	installed map[string]bool
	known     map[[2]string][]*file
}

// alias is a short name for a folder, among the files of the service's own or of one library.
type alias struct {
	signal.ImportAlias
	lender *Library
}

func (m *modules) add(f *file) {
	if m.byEnd == nil {
		m.byEnd, m.known = map[string][]*file{}, map[[2]string][]*file{}
	}
	name, folder := path.Base(stem(f.path)), path.Base(f.dir)
	m.byEnd[name] = append(m.byEnd[name], f)
	if folder != name {
		m.byEnd[folder] = append(m.byEnd[folder], f)
	}
}

func (m *modules) noteAliases(source signal.File, lender *Library) {
	manifest := source.Manifest
	if manifest == nil {
		return
	}
	dir := path.Dir(source.Path)
	for _, short := range manifest.Aliases {
		m.aliases = append(m.aliases, alias{signal.ImportAlias{Prefix: short.Prefix, Path: path.Join(dir, short.Path)}, lender})
	}
	if m.packages == nil {
		m.packages, m.entries, m.installed = map[string]string{}, map[string]string{}, map[string]bool{}
	}
	for _, dependency := range manifest.Dependencies {
		m.installed[dependency.Name] = m.installed[dependency.Name] || manifest.Ecosystem == "npm" && dependency.Path == ""
	}
	if name := withoutMajor(manifest.Name); lender == nil || m.packages[name] == "" {
		m.packages[name], m.entries[name] = dir, manifest.Entry
	}
}

// withoutMajor drops the /v2 of a module's name. Only one version is at hand, and it stands for all.
func withoutMajor(module string) string {
	if last := path.Base(module); last != module && isVersion(literal(last)) && last[0] == 'v' {
		return path.Dir(module)
	}
	return module
}

// inPackage returns the files that an import means within the package whose name it starts with.
func (m *modules) inPackage(from *file, name string) []*file {
	owner := name
	for ; m.packages[owner] == ""; owner = path.Dir(owner) {
		if !strings.Contains(strings.Trim(owner, "/"), "/") {
			return nil
		}
	}
	dir, inner := m.packages[owner], strings.TrimPrefix(name[len(owner):], "/")
	if first, rest, _ := strings.Cut(inner, "/"); withoutMajor(owner+"/"+first) == owner && m.at(from, path.Join(dir, inner), true) == nil {
		inner = rest
	}
	targets := []string{inner}
	if inner == "" && !from.Shared {
		targets = []string{m.entries[owner], path.Base(owner), ""}
	}
	for _, target := range targets {
		// What is published is often built from sources that lie beside it.
		_, built, _ := strings.Cut(path.Clean(target), "/")
		for _, place := range [...]string{target, "src/" + target, "lib/" + target, "src/" + built, built} {
			found := m.at(from, path.Join(dir, place), true)
			if found != nil && (from.Shared || inner != "" || len(found) == 1 && (found[0].Entry || found[0].dir != path.Join(dir, place))) {
				return found
			}
			if from.Structural {
				break
			}
		}
	}
	return nil
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// resolve returns the file, or the files of the package, that code in from imports by name.
func (m *modules) resolve(from *file, name string) []*file {
	key := [2]string{from.dir, name}
	found, known := m.known[key]
	if !known && name != "" {
		found = m.search(from, name)
		m.known[key] = found
	}
	if len(found) == 1 && found[0] == from && !from.Entry && path.Base(stem(from.path)) == path.Base(name) {
		return nil
	}
	return found
}

func (m *modules) search(from *file, name string) []*file {
	if name[0] == '.' {
		return m.at(from, path.Join(from.dir, name), true)
	}
	for _, alias := range m.aliases {
		if rest, ok := strings.CutPrefix(name, alias.Prefix); ok &&
			(alias.lender == from.lender || !from.isElsewhere() && !path.IsAbs(alias.Path)) {
			if found := m.at(from, path.Join(alias.Path, rest), true); found != nil {
				return found
			}
		}
	}
	if found := m.inPackage(from, name); found != nil {
		return found
	}
	if m.installed[name] && m.packages[name] == "" && !from.Shared && !strings.HasPrefix(name, "@") {
		return nil
	}
	// The start of the name may stand for a folder: an alias, or the module's own name.
	marked := strings.ContainsAny(name[:1], "@~#$") || strings.Contains(name, ":")
	for rest, more := strings.TrimLeft(name, "@~#$/"), true; more; {
		found := m.at(from, rest, false)
		if found != nil && found[0].isElsewhere() && found[0].lender != from.lender && (rest != name || !from.mayImportFrom(found[0], name)) {
			found = nil
		}
		// A build may copy a shared file into one of the service's folders.
		if found != nil && found[0].lender != from.lender && rest != name && m.at(from, path.Dir(name), false) != nil {
			return found
		}
		if found != nil && (rest == name || marked || strings.Contains(rest, "/") || from.Shared && !m.isStandard(from, name)) {
			return found
		}
		_, rest, more = strings.Cut(rest, "/")
	}
	return nil
}

// mayImportFrom says whether a name that is not a package's may still mean a library's file. A name of one part must be at its top.
func (f *file) mayImportFrom(lent *file, name string) bool {
	if f.Structural || strings.Contains(name, "/") {
		return !f.Structural
	}
	top := strings.TrimSuffix(lent.dir, "/"+name)
	return slices.ContainsFunc(lent.lender.Files, func(other signal.File) bool {
		home := path.Dir(other.Path)
		return other.Manifest != nil && (top == home || top == home+"/src" || top == home+"/lib")
	})
}

// isStandard tells "net/http", which is not the service's own folder "http", from "shop/http" in the module "shop".
func (m *modules) isStandard(from *file, name string) bool {
	first, rest, _ := strings.Cut(name, "/")
	_, isOwn := m.packages[first]
	return len(m.packages) > 0 && !isOwn && !from.NamedModules && first >= "a" && rest >= "a" &&
		!strings.Contains(first, ".") && !strings.Contains(rest, "/")
}

// at returns the file whose path, less extension, is or ends with target; else the files of such a folder.
func (m *modules) at(from *file, target string, exact bool) []*file {
	ends := func(whole, end string) bool { return whole == end || !exact && strings.HasSuffix(whole, "/"+end) }
	var named, inFolder []*file
	for _, end := range slices.Compact([]string{target, stem(target)}) {
		for _, f := range m.byEnd[path.Base(end)] {
			if ends(stem(f.path), end) || f.Entry && ends(f.dir, end) {
				named = append(named, f)
			}
			if ends(f.dir, end) {
				inFolder = append(inFolder, f)
			}
		}
		if named != nil || inFolder != nil {
			break
		}
	}
	self := func(f *file) *file { return f }
	if found := nearest(from, "", named, self); len(found) > 0 && (!from.Shared || from.NamedModules || inFolder == nil) {
		return found[:1]
	}
	found := nearest(from, "", inFolder, self)
	if found == nil {
		return nil
	}
	folder := found[0].dir
	return slices.DeleteFunc(inFolder, func(f *file) bool { return f.dir != folder })
}
