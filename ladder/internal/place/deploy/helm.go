package deploy

import (
	"path"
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
	markShared(p.Charts.Installed)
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

// markShared finds the settings that one line gives to several images. They say nothing of what any one of those needs.
func markShared(installed []Installed) {
	type given struct {
		file, key, value string
		line             int
	}
	const several = "\x00"
	images := map[given]string{}
	each := func(visit func(*Workload)) {
		for _, one := range installed {
			for i := range one.Plan[0].Workloads {
				visit(&one.Plan[0].Workloads[i])
			}
		}
	}
	keyOf := func(layer Layer, setting signal.Setting) given {
		return given{layer.File, setting.Key, setting.Value.String(), setting.Line}
	}
	each(func(w *Workload) {
		for _, layer := range w.Layers {
			for _, setting := range layer.Settings {
				if key := keyOf(layer, setting); images[key] == "" {
					images[key] = w.Image
				} else if images[key] != w.Image && !layer.Own {
					images[key] = several
				}
			}
		}
	})
	each(func(w *Workload) {
		var layers []Layer
		for _, layer := range w.Layers {
			isShared := func(setting signal.Setting) bool { return images[keyOf(layer, setting)] == several }
			if slices.ContainsFunc(layer.Settings, isShared) && !layer.Shared {
				own := layer
				own.Settings = slices.DeleteFunc(slices.Clone(layer.Settings), isShared)
				layers, layer.Shared = append(layers, own), true
			}
			layers = append(layers, layer)
		}
		w.Layers = layers
	})
}

// Repository is what Settle needs to know of one.
type Repository struct {
	Plan   *Plan
	Remote string
	// HasCode says that it holds a service, whose chart is then its own.
	HasCode bool
}

// Settle returns each repository's plan with what its releases deploy. Those that find a chart or values in another are rendered again.
func Settle(repos []Repository, renderer signal.Renderer) []Plan {
	c := newCatalog()
	var common []signal.Bundle
	for _, repo := range repos {
		if repo.Plan.Charts.Root == "" {
			continue
		}
		if c.add(&repo.Plan.Charts); !repo.HasCode {
			common = append(common, repo.Plan.Charts.Bundles...)
		}
		if name := strings.ToLower(path.Base(repo.Remote)); repo.Remote != "" && c.roots[name] == "" {
			c.roots[name] = repo.Plan.Charts.Root
		}
	}
	keys := newKeyIndex(common)
	var again []Release
	var installed []Installed
	for _, repo := range repos {
		for _, one := range repo.Plan.Charts.Installed {
			if r, changed := c.reconsidered(one, keys); changed {
				again = append(again, r)
			} else {
				installed = append(installed, one)
			}
		}
	}
	fresh := c.install(again, renderer)
	markShared(fresh)
	installed = append(installed, fresh...)
	plans, at := make([]Plan, len(repos)), map[string]*Plan{}
	for i, repo := range repos {
		plans[i] = repo.Plan.clipped()
		at[repo.Plan.Charts.Root] = &plans[i]
	}
	used := usedBy(installed)
	for _, one := range installed {
		if !one.isReplaced(used) {
			at[one.home()].include(&one.Plan[0])
		}
	}
	return plans
}

// home is the repository that says to deploy it.
func (r *Release) home() string {
	if r.Implied && len(r.Sources) > 0 {
		return r.Sources[0].Root
	}
	return r.Chart.Root
}

// reconsidered says whether the whole estate gives a release more than its own repository did.
func (c *catalog) reconsidered(one Installed, keys *keyIndex) (Release, bool) {
	r := one.Release
	if !one.Open {
		return r, false
	}
	if r.Implied && r.Chart.Path == "" {
		values := c.values[one.Used[len(one.Used)-1]]
		if chart := keys.only(values); chart != nil {
			return c.releaseOf(values, r.Chart.Root, chart), true
		}
		return r, false
	}
	a := assembly{catalog: c}
	a.installation(r)
	return r, !slices.Equal(a.used, one.Used)
}

// clipped returns a copy that can be added to.
func (p *Plan) clipped() Plan {
	copied := *p
	copied.Workloads, copied.Hosts, copied.ConfigMaps = slices.Clip(p.Workloads), slices.Clip(p.Hosts), slices.Clip(p.ConfigMaps)
	copied.Rules, copied.Feeds, copied.Gaps = slices.Clip(p.Rules), slices.Clip(p.Feeds), slices.Clip(p.Gaps)
	return copied
}

func (p *Plan) include(more *Plan) {
	p.Workloads, p.Hosts, p.ConfigMaps = append(p.Workloads, more.Workloads...), append(p.Hosts, more.Hosts...), append(p.ConfigMaps, more.ConfigMaps...)
	p.Rules, p.Feeds, p.Gaps = append(p.Rules, more.Rules...), append(p.Feeds, more.Feeds...), append(p.Gaps, more.Gaps...)
}
