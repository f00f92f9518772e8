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
	aliases []signal.ImportAlias
	// packages gives the folder of each package of the repo by its name.
	packages map[string]string
	known    map[[2]string][]*file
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

func (m *modules) noteAliases(source signal.File) {
	manifest := source.Manifest
	if manifest == nil {
		return
	}
	dir := path.Dir(source.Path)
	for _, alias := range manifest.Aliases {
		m.aliases = append(m.aliases, signal.ImportAlias{Prefix: alias.Prefix, Path: path.Join(dir, alias.Path)})
	}
	if m.packages == nil {
		m.packages = map[string]string{}
	}
	m.packages[manifest.Name] = dir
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
		if rest, ok := strings.CutPrefix(name, alias.Prefix); ok {
			if found := m.at(from, path.Join(alias.Path, rest), true); found != nil {
				return found
			}
		}
	}
	if dir, ok := m.packages[name]; ok {
		for _, folder := range [...]string{"", "src", "lib"} {
			if found := m.at(from, path.Join(dir, folder), true); found != nil {
				return found
			}
		}
	}
	// The start of the name may stand for a folder: an alias, or the module's own name.
	marked := strings.ContainsAny(name[:1], "@~#$") || strings.Contains(name, ":")
	for rest, more := strings.TrimLeft(name, "@~#$/"), true; more; {
		found := m.at(from, rest, false)
		if found != nil && (rest == name || marked || strings.Contains(rest, "/") || from.Shared && !m.isStandard(from, name)) {
			return found
		}
		_, rest, more = strings.Cut(rest, "/")
	}
	return nil
}

// isStandard tells "net/http", which is not the service's own folder "http", from "shop/http" in the module "shop".
func (m *modules) isStandard(from *file, name string) bool {
	first, rest, _ := strings.Cut(name, "/")
	_, isOwn := m.packages[first]
	return len(m.packages) > 0 && !isOwn && !from.NamedModules && first >= "a" && rest >= "a" && !strings.Contains(first, ".") && !strings.Contains(rest, "/")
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
