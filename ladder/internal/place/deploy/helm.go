package deploy

import (
	"slices"
	"strconv"
	"strings"

	"estate/stacks/signal"
)

// Installed is a release and what it deploys.
type Installed struct {
	Release
	// Used lists its charts and files of values. Open says that the whole estate may give it others.
	Used []string
	Open bool
	// Plan has one item, or none if it deploys nothing.
	Plan []Plan
}

// installCharts renders each release with what its own repository holds.
func (p *planner) installCharts(renderer signal.Renderer) {
	if len(p.Charts.Bundles)+len(p.Charts.Values)+len(p.releases) == 0 {
		return
	}
	c := newCatalog()
	c.add(&p.Charts)
	installed := c.install(p.declared(c), renderer)
	implied := c.install(c.implied(&p.Charts, usedBy(installed)), renderer)
	// A chart that only declares applications uses other charts, whose own defaults then deploy nothing.
	installed = append(installed, implied...)
	used := usedBy(installed)
	p.Charts.Installed = slices.DeleteFunc(installed, func(one Installed) bool { return one.isReplaced(used) })
	markShared(workloadsOf(p.Charts.Installed), 2, true)
}

// usedBy returns the charts and files that declared releases use, and the subcharts of all.
func usedBy(installed []Installed) map[string]bool {
	used := map[string]bool{}
	for _, one := range installed {
		for i, name := range one.Used {
			used[name] = used[name] || !one.Implied || i > 0 && i < len(one.Used)-len(one.Sources)
		}
	}
	return used
}

func (one *Installed) isReplaced(used map[string]bool) bool {
	if !one.Implied || len(one.Used) == 0 {
		return false
	}
	if len(one.Sources) == 0 {
		return used[one.Used[0]]
	}
	return used[one.Used[len(one.Used)-1]]
}

// maxReleases bounds the releases that the templates of other releases declare.
const maxReleases = 20_000

// install renders releases, and then those that they declare.
func (c *catalog) install(releases []Release, renderer signal.Renderer) (installed []Installed) {
	declared, seen := 0, map[string]bool{}
	for depth := 0; len(releases) > 0 && renderer != nil; depth++ {
		installations, assemblies := make([]signal.Installation, len(releases)), make([]assembly, len(releases))
		for i, r := range releases {
			assemblies[i].catalog = c
			installations[i] = assemblies[i].installation(r)
		}
		var next []Release
		for i, rendering := range renderer.Render(installations) {
			r, a := releases[i], &assemblies[i]
			p := c.planOf(r, &installations[i], rendering)
			for _, inner := range p.releases {
				// An application that keeps itself up to date declares itself.
				if key := inner.Name + " " + inner.Env + " " + inner.Chart.Path + " " + inner.Chart.File; !seen[key] {
					next, seen[key] = append(next, c.expanded(inner)...), true
				}
			}
			if declared += len(p.releases); len(p.releases) > 0 && (depth == maxDepth || declared > maxReleases) {
				next, a.gaps = nil, append(a.gaps, limit(r.Chart.File, r.Line, "its templates declare too many releases"))
			}
			p.Gaps = append(p.Gaps, a.gaps...)
			for j := range p.Gaps {
				p.Gaps[j].Origin, p.Gaps[j].Name = p.origin, installations[i].Name
			}
			installed = append(installed, Installed{r, a.used, a.open, []Plan{p.Plan}})
		}
		releases = next
	}
	return installed
}

// rendered is the planner of one release.
type rendered struct {
	*planner
	origin string
}

func (c *catalog) planOf(r Release, in *signal.Installation, rendering signal.Rendering) rendered {
	p := newPlanner(".")
	p.byPath = c.attached
	origin := strings.Join([]string{r.Chart.File, strconv.Itoa(r.Line), in.Name, r.Env}, " ")
	s := site{scope: Scope{Namespace: Namespace(r.Namespace)}, env: r.Env, origin: origin, root: r.Chart.Root}
	for _, name := range rendering.Plain {
		p.add(c.attached[name], s)
	}
	for _, file := range rendering.Files {
		p.add(file, s)
		p.addProblems(file)
	}
	p.wireFunctions()
	for i := range p.Workloads {
		p.Workloads[i].Layers = traced(p.Workloads[i].Layers, rendering)
	}
	for i := range p.ConfigMaps {
		p.ConfigMaps[i].Layers = traced(p.ConfigMaps[i].Layers, rendering)
	}
	return rendered{p, origin}
}

func workloadsOf(installed []Installed) (all []*Workload) {
	for _, one := range installed {
		for i := range one.Plan[0].Workloads {
			all = append(all, &one.Plan[0].Workloads[i])
		}
	}
	return all
}

// traced cites each setting where the values write it, if they do, and not where a template passes it on.
func traced(layers []Layer, rendering signal.Rendering) (all []Layer) {
	for _, layer := range layers {
		if layer.Shared {
			all = append(all, layer)
			continue
		}
		start := len(all)
		// Of two settings with one key the later counts, and of two layers the earlier.
		for _, setting := range slices.Backward(layer.Settings) {
			text := setting.Value.String()
			at, ok := rendering.Origins[setting.Key+"="+text]
			if !ok {
				at, ok = rendering.Origins[text]
			}
			if ok = ok && text != ""; !ok {
				at = signal.Origin{File: layer.File, Line: setting.Line}
			}
			own := !ok && rendering.Repeated[setting.Key+"="]
			if last := len(all) - 1; last < start || all[last].File != at.File || all[last].Own != own {
				all = append(all, Layer{File: at.File, Own: own})
			}
			setting.Line = at.Line
			all[len(all)-1].Settings = append(all[len(all)-1].Settings, setting)
		}
		for i := start; i < len(all); i++ {
			slices.Reverse(all[i].Settings)
		}
	}
	return all
}
