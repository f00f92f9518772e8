package deploy

import (
	"path"
	"slices"

	"estate/stacks/signal"
)

// overlay is what the kustomizations that include a file do to it, all taken together.
type overlay struct {
	// namespace is empty unless they agree on one.
	namespace string
	applied   []*signal.Overlay
}

// overlays holds, for each file or folder, the kustomizations that include it at any depth.
type overlays map[string][]*signal.Overlay

func (p *planner) overlays() overlays {
	byDir := map[string]*signal.Overlay{}
	var dirs []string
	for _, file := range p.files {
		if file.Deployment != nil && file.Deployment.Overlay != nil {
			byDir[path.Dir(file.Path)] = file.Deployment.Overlay
			dirs = append(dirs, path.Dir(file.Path))
		}
	}
	found := overlays{}
	var include func(name string, by *signal.Overlay)
	include = func(name string, by *signal.Overlay) {
		if slices.Contains(found[name], by) {
			return
		}
		found[name] = append(found[name], by)
		if inner := byDir[name]; inner != nil {
			for _, resource := range slices.Concat(inner.Resources, inner.Patches) {
				include(path.Join(name, resource), by)
			}
		}
	}
	for _, dir := range dirs {
		include(dir, byDir[dir])
	}
	return found
}

func (o overlays) of(file string) overlay {
	found := overlay{applied: o[file]}
	if len(found.applied) == 0 {
		found.applied = o[path.Dir(file)]
	}
	for _, applied := range found.applied {
		if found.namespace != "" && applied.Namespace != "" && applied.Namespace != found.namespace {
			found.namespace = ""
			break
		}
		found.namespace = first(found.namespace, applied.Namespace)
	}
	return found
}

// names returns a name as written and as each overlay changes it.
func (o overlay) names(name string) []string {
	names := []string{name}
	for _, applied := range o.applied {
		if changed := applied.NamePrefix + name + applied.NameSuffix; !slices.Contains(names, changed) {
			names = append(names, changed)
		}
	}
	return names
}

func (o overlay) image(name string) string {
	for _, applied := range o.applied {
		for _, rename := range applied.Images {
			if path.Base(rename.From) == name && rename.To != "" {
				return path.Base(rename.To)
			}
		}
	}
	return name
}
