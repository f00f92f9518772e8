package deploy

import (
	"slices"

	"estate/stacks/signal"
)

// applyPatches completes each workload that has no image from the nearest one of the same name that has.
func (p *planner) applyPatches() {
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
		base := slices.MaxFunc(candidates, func(a, b *Workload) int { return nearness(a) - nearness(b) })
		p.replaceByPlace(patch, base)
		patch.inherit(base)
	}
}

// place is where a workload is written.
type place struct {
	file string
	line int
}

func placeOf(w *Workload) place { return place{w.File, w.Line} }

// replaceByPlace gives a patch the variables that it names by their places in its base's list.
func (p *planner) replaceByPlace(patch, base *Workload) {
	var settings []signal.Setting
	names := p.places[placeOf(base)].EnvNames
	for _, r := range p.places[placeOf(patch)].Replacements {
		if r.Place < len(names) {
			settings = append(settings, signal.Setting{Key: names[r.Place], Value: r.Value, Line: r.Line})
		}
	}
	if settings != nil {
		patch.Layers = append(patch.Layers, Layer{File: patch.File, Config: signal.Config{Settings: settings}})
	}
}

func (w *Workload) inherit(base *Workload) {
	w.Image, w.Context, w.Dockerfile, w.Store = base.Image, base.Context, base.Dockerfile, base.Store
	w.Scope.Namespace = first(w.Scope.Namespace, base.Scope.Namespace)
	w.Labels = slices.Concat(w.Labels, base.Labels)
	w.Layers = slices.Concat(w.Layers, base.Layers)
	w.ConfigMaps = slices.Concat(w.ConfigMaps, base.ConfigMaps)
	w.Links = slices.Concat(w.Links, base.Links)
	if len(w.Command) == 0 {
		w.Command, w.Program = base.Command, base.Program
	}
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
