package deploy

import (
	"maps"
	"path"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// defaultFiles are those that compose looks for, the preferred first.
var defaultFiles = []string{"compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"}

func isCompose(file signal.File) bool {
	return file.Signals != nil && file.Deployment != nil && file.Deployment.Platform == signal.Compose
}

// piece is what one file says of a compose service.
type piece struct {
	file signal.File
	signal.Workload
}

// defaultProject returns the files that compose merges when it is started in a folder with none named.
func (p *planner) defaultProject(dir string) []signal.File {
	if files, ok := p.projects[dir]; ok {
		return files
	}
	var files []signal.File
	add := func(name string) {
		if file := p.byPath[path.Join(dir, name)]; isCompose(file) {
			files = append(files, file)
		}
	}
	for _, name := range listed(p.valuesIn(dir, signal.EnvFile, ""), "COMPOSE_FILE") {
		add(name)
	}
	for _, name := range defaultFiles {
		if len(files) > 0 {
			break
		}
		if add(name); len(files) > 0 {
			stem := strings.TrimSuffix(name, path.Ext(name))
			add(stem + ".override.yaml")
			add(stem + ".override.yml")
		}
	}
	p.projects[dir] = files
	return files
}

func listed(given values, name string) []string {
	return strings.FieldsFunc(given[name].Value.String(), func(r rune) bool { return strings.ContainsRune(":;, ", r) })
}

// crowd is how many services must have a variable alike, and half of all, for it to be everybody's, as in a generated file.
const crowd = 10

// addCompose adds the project that a file stands for: the folder's default one, the base with this file over it, or the file alone.
func (p *planner) addCompose(file signal.File, s site) {
	dir := path.Dir(file.Path)
	files, project := []signal.File{file}, p.defaultProject(dir)
	switch i := slices.IndexFunc(project, func(other signal.File) bool { return other.Path == file.Path }); {
	case i > 0:
		return
	case i == 0:
		files = project
	case len(project) > 0 && p.isLaidOver(file, project[0]):
		files = []signal.File{project[0], file}
	}
	s.scope.Project, s.values, s.origin = p.inWorkspace(dir), p.valuesIn(dir, signal.EnvFile, s.env), p.inWorkspace(file.Path)
	if top := p.includer(file.Path); top != file.Path {
		s.scope.Project, s.origin = p.inWorkspace(path.Dir(top)), p.inWorkspace(top)
		maps.Copy(s.values, p.valuesIn(path.Dir(top), signal.EnvFile, s.env))
	}
	var names []string
	pieces := map[string][]piece{}
	for _, file := range files {
		p.addRules(file, s)
		for _, w := range file.Deployment.Workloads {
			name := w.Name.String()
			if p.extended[[2]string{file.Path, name}] && (len(project) == 0 || project[0].Path != file.Path) {
				continue
			}
			if pieces[name] == nil {
				names = append(names, name)
			}
			pieces[name] = append(pieces[name], p.extend(piece{file, w}, 0)...)
		}
	}
	// A service that runs without being asked for comes first, and so keeps a name that another shares.
	active := listed(s.values, "COMPOSE_PROFILES")
	var asked []Workload
	start := len(p.Workloads)
	for _, name := range names {
		w, profiles := p.merged(pieces[name], s)
		if len(profiles) == 0 || slices.ContainsFunc(profiles, func(one string) bool { return slices.Contains(active, one) }) {
			p.Workloads = append(p.Workloads, w)
		} else {
			asked = append(asked, w)
		}
	}
	p.Workloads = append(p.Workloads, asked...)
	var added []*Workload
	for i := start; i < len(p.Workloads) && len(names) >= crowd; i++ {
		added = append(added, &p.Workloads[i])
	}
	markShared(added, max(crowd, len(names)/2), false)
}

// isLaidOver says whether a file is meant to follow the base: it leaves a service incomplete, or is for an environment and has only some.
func (p *planner) isLaidOver(file, base signal.File) bool {
	known, some := p.workloadsByName(base), file.Deployment.Workloads
	isKnown := func(w signal.Workload) bool { return len(known[w.Name.String()]) > 0 }
	if slices.ContainsFunc(some, func(w signal.Workload) bool { return isKnown(w) && len(w.Image)+len(w.Context)+len(w.Extends) == 0 }) {
		return true
	}
	sections := strings.Split(path.Base(file.Path), ".")
	return len(sections) > 2 && (sections[1] == "override" || environments.Has(sections[1]) && len(some) < len(known)) &&
		!slices.ContainsFunc(some, func(w signal.Workload) bool { return !isKnown(w) })
}

func (p *planner) workloadsByName(file signal.File) map[string][]signal.Workload {
	if p.named[file.Path] == nil {
		byName := map[string][]signal.Workload{}
		for _, w := range file.Deployment.Workloads {
			byName[w.Name.String()] = append(byName[w.Name.String()], w)
		}
		p.named[file.Path] = byName
	}
	return p.named[file.Path]
}

// extend returns a service after those that it extends.
func (p *planner) extend(service piece, depth int) []piece {
	if service.Extends == "" {
		return []piece{service}
	}
	file := service.file
	if service.ExtendsFile != "" {
		file = p.byPath[path.Join(path.Dir(file.Path), service.ExtendsFile)]
	}
	if depth == maxDepth || !isCompose(file) || len(p.workloadsByName(file)[service.Extends]) == 0 {
		p.unreadable(p.inWorkspace(service.file.Path), service.Line, "the service that it extends was not found")
		return []piece{service}
	}
	base := piece{file, p.workloadsByName(file)[service.Extends][0]}
	base.Name, base.Hosts, base.Profiles = service.Name, nil, nil
	return append(p.extend(base, depth+1), service)
}

// merged lays the pieces of a service over each other.
func (p *planner) merged(pieces []piece, s site) (w Workload, profiles []string) {
	var built piece
	for i, next := range pieces {
		if next.Built {
			if len(next.Context) == 0 {
				next.Context = signal.Plain(".")
				if built.Built && path.Dir(built.file.Path) == path.Dir(next.file.Path) {
					next.Context = built.Context
				}
			}
			if len(next.Dockerfile) == 0 {
				next.Dockerfile = built.Dockerfile
			}
			built = next
		}
		if len(next.Profiles) > 0 || slices.Contains(next.Resets, "profiles") {
			profiles = next.Profiles
		}
		over := p.workload(next.file, next.Workload, s)
		if i == 0 {
			w = over
			continue
		}
		if pieces[i-1].file.Path == next.file.Path || next.Extends != "" {
			w.File, w.Line = over.File, over.Line
		}
		w = w.without(next.Resets).patched(over, next.EnvNames)
		// What any file gives as environment outranks every env_file.
		w.Layers = slices.Concat(w.without([]string{"env_file"}).Layers, w.without([]string{"environment"}).Layers)
	}
	return w, profiles
}

// without drops what a compose service has under some keys.
func (w Workload) without(keys []string) Workload {
	for _, key := range keys {
		switch key {
		case "environment", "env_file":
			w.Layers = slices.DeleteFunc(slices.Clone(w.Layers), func(l Layer) bool { return l.Shared == (key == "env_file") })
		case "build":
			w.Context, w.Dockerfile = "", ""
		case "ports":
			w.Ports = nil
		case "volumes":
			w.Mounts = nil
		case "command":
			w.Command, w.Arguments = w.Command[:len(w.Command)-w.Arguments], 0
		}
	}
	return w
}
