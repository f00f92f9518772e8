package deploy

import (
	"slices"

	"estate/stacks/signal"
)

// patched returns a workload with a patch laid over it. names are the variables that the patch gives, whether or not their
// values are known.
func (w Workload) patched(by Workload, names []string) Workload {
	if by.Image != "" {
		w.Image, w.Publisher, w.Store = by.Image, by.Publisher, by.Store
	}
	if by.Context != "" {
		w.Context, w.Dockerfile, w.Store = by.Context, by.Dockerfile, by.Store
	}
	if len(by.Command) > 0 {
		entry, arguments := w.Command[:len(w.Command)-w.Arguments], by.Command[len(by.Command)-by.Arguments:]
		if by.Arguments < len(by.Command) {
			entry = by.Command[:len(by.Command)-by.Arguments]
		}
		if by.Arguments < len(by.Command) || len(entry) == 0 {
			w.Program = by.Program
		}
		w.Command, w.Arguments = slices.Concat(entry, arguments), len(arguments)
	}
	given := setOf(names)
	kept := slices.DeleteFunc(slices.Clone(w.ConfigMaps), func(r Reference) bool { return r.Key != "" && given[r.As] })
	w.Layers, w.ConfigMaps = slices.Concat(by.Layers, withoutKeys(w.Layers, given)), slices.Concat(by.ConfigMaps, kept)
	w.Hosts, w.Links, w.After = slices.Concat(w.Hosts, by.Hosts), slices.Concat(by.Links, w.Links), slices.Concat(w.After, by.After)
	w.Labels, w.Ports, w.Mounts = withLabels(w.Labels, by.Labels), slices.Concat(w.Ports, by.Ports), slices.Concat(w.Mounts, by.Mounts)
	if w.Store != "" {
		w.Layers = nil
	}
	return w
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// withoutKeys copies the layers that have to change.
func withoutKeys(layers []Layer, keys map[string]bool) []Layer {
	layers = slices.Clone(layers)
	isGiven := func(setting signal.Setting) bool { return keys[setting.Key] }
	for i := range layers {
		if len(keys) > 0 && slices.ContainsFunc(layers[i].Settings, isGiven) {
			layers[i].Settings = slices.DeleteFunc(slices.Clone(layers[i].Settings), isGiven)
		}
	}
	return layers
}

// completePatches lays each workload that has no image, and that no file applies, over the nearest one of the same name that has.
func (p *planner) completePatches() {
	isPatch := func(w *Workload) bool { return w.Image == "" && w.Context == "" && w.Store == "" }
	bases := map[[2]string][]*Workload{}
	for i := range p.Workloads {
		if w := &p.Workloads[i]; !isPatch(w) {
			key := [2]string{w.Scope.Project, w.Name}
			bases[key] = append(bases[key], w)
		}
	}
	for i := range p.Workloads {
		patch := &p.Workloads[i]
		candidates := bases[[2]string{patch.Scope.Project, patch.Name}]
		if !isPatch(patch) || len(candidates) == 0 {
			continue
		}
		nearness := func(w *Workload) int {
			score := sharedPrefix(w.File, patch.File)
			if w.Env == "" {
				score += 1 << 10
			}
			if w.Container == patch.Container {
				score += 1 << 11
			}
			return score
		}
		whole := slices.MaxFunc(candidates, func(a, b *Workload) int { return nearness(a) - nearness(b) }).patched(*patch, nil)
		whole.Scope.Namespace = first(patch.Scope.Namespace, whole.Scope.Namespace)
		whole.Env, whole.Origin, whole.File, whole.Line = patch.Env, patch.Origin, patch.File, patch.Line
		*patch = whole
	}
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
