package deploy

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

const valuesPrefix = ".Values."

type chart struct {
	file, dir, name string
	subcharts       []signal.Release
	templates       []signal.File
	released        bool
}

// installer renders the charts of a repository once for each of their releases.
type installer struct {
	*planner
	charts []*chart
	// used holds the values files that a release has taken.
	used       map[string]bool
	loopRounds int
}

func (p *planner) addReleases() {
	h := installer{planner: p, used: map[string]bool{}}
	h.findCharts()
	for _, file := range p.files {
		if file.Deployment == nil {
			continue
		}
		for _, release := range file.Deployment.Releases {
			h.declared(file, release)
		}
	}
	for _, c := range h.charts {
		if !c.released {
			h.undeclared(c)
		}
	}
	for _, file := range p.files {
		if !h.used[file.Path] && valuesOf(file) != nil {
			name := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
			if strings.HasPrefix(name, "values") || environments.Has(name) {
				name = path.Base(p.inWorkspace(path.Dir(file.Path)))
			}
			h.install(nil, site{release: name, env: first(valuesOf(file).Env, envOfPath(file.Path)), values: h.merged(values{}, file.Path)}, 0)
		}
	}
}

func (h *installer) findCharts() {
	byDir := map[string]*chart{}
	for _, file := range h.files {
		if file.Deployment != nil && file.Deployment.Chart != nil {
			c := &chart{file: file.Path, dir: path.Dir(file.Path), name: file.Deployment.Chart.Name, subcharts: file.Deployment.Chart.Subcharts}
			h.charts, byDir[c.dir] = append(h.charts, c), c
		}
	}
	// Helm installs what lies in a chart's own charts folder, listed or not.
	for _, c := range h.charts {
		isListed := func(sub signal.Release) bool {
			return path.Base(first(sub.Chart, sub.Name)) == c.name || sub.Name == c.name
		}
		holder := path.Dir(c.dir)
		if parent := byDir[path.Dir(holder)]; parent != nil && path.Base(holder) == "charts" && !slices.ContainsFunc(parent.subcharts, isListed) {
			parent.subcharts = append(slices.Clip(parent.subcharts), signal.Release{Name: c.name, Chart: c.dir})
		}
	}
	for _, file := range h.files {
		if file.Deployment == nil || file.Deployment.Platform != signal.HelmTemplate {
			continue
		}
		dir := path.Dir(file.Path)
		for byDir[dir] == nil && dir != "." {
			dir = path.Dir(dir)
		}
		if c := byDir[dir]; c != nil {
			c.templates = append(c.templates, file)
		}
	}
	// A parent comes before its subcharts, so that they are known to be released.
	slices.SortStableFunc(h.charts, func(a, b *chart) int { return cmp.Compare(len(b.subcharts), len(a.subcharts)) })
}

func (h *installer) chart(from, reference string) *chart {
	reference = strings.TrimPrefix(reference, "file://")
	for _, fits := range []func(*chart) bool{
		func(c *chart) bool { return c.dir == path.Join(from, reference) || c.dir == path.Clean(reference) },
		func(c *chart) bool { return c.name == path.Base(reference) && layout.Within(c.dir, from) },
		func(c *chart) bool { return c.name == path.Base(reference) },
	} {
		if i := slices.IndexFunc(h.charts, fits); i >= 0 {
			return h.charts[i]
		}
	}
	return nil
}

func (h *installer) declared(file signal.File, release signal.Release) {
	dir := path.Dir(file.Path)
	c := h.chart(dir, release.Chart)
	given := h.defaults(c)
	env := first(file.Deployment.Env, envOfPath(file.Path))
	for _, name := range release.ValueFiles {
		if _, ok := h.byPath[path.Join(dir, name)]; !ok && c != nil {
			given = h.merged(given, path.Join(c.dir, name))
		}
		given = h.merged(given, path.Join(dir, name))
	}
	given.addValues(h.inWorkspace(file.Path), release.Values)
	s := site{release: release.Name, env: env, values: given, scope: Scope{Namespace: Namespace(release.Namespace)}}
	if kind := address.KindNamed(path.Base(release.Chart)); c == nil && kind != "" {
		h.Workloads = append(h.Workloads, Workload{Scope: s.scope, Env: env, Name: release.Name, Store: kind, File: h.inWorkspace(file.Path), Line: release.Line})
		return
	}
	h.install(c, s, 0)
}

// undeclared installs a chart under its own name: with its defaults, and with each other values file in it.
func (h *installer) undeclared(c *chart) {
	h.install(c, site{release: c.name, values: h.defaults(c)}, 0)
	for _, file := range h.byDir[c.dir] {
		if config := valuesOf(file); config != nil && !h.used[file.Path] {
			h.install(c, site{release: c.name, env: config.Env, values: h.merged(h.defaults(c), file.Path)}, 0)
		}
	}
}

func (h *installer) defaults(c *chart) values {
	if c == nil {
		return values{}
	}
	return h.merged(h.merged(values{}, path.Join(c.dir, "values.yml")), path.Join(c.dir, "values.yaml"))
}

func (h *installer) merged(into values, name string) values {
	if file, ok := h.byPath[name]; ok {
		h.used[name] = true
		for _, config := range file.Configs {
			into.addValues(h.inWorkspace(name), config.Settings)
		}
	}
	return into
}

func (v values) addValues(file string, settings []signal.Setting) {
	for _, setting := range settings {
		v[valuesPrefix+setting.Key] = value{setting, file}
	}
}

func valuesOf(file signal.File) *signal.Config {
	if len(file.Configs) > 0 && file.Configs[0].Kind == signal.HelmValues {
		return &file.Configs[0]
	}
	return nil
}

// install renders a chart. Where its templates show no workload, the values themselves are read.
func (h *installer) install(c *chart, s site, depth int) {
	s.installed = first(s.installed, s.release)
	s.values[".Release.Name"], s.values[".Release.Instance"] = literal(s.installed), literal(s.release)
	s.values[".Release.Namespace"] = literal(first(s.scope.Namespace, "default"))
	chartName := s.release
	if c != nil && depth == 0 {
		chartName = c.name
	}
	s.fullname = s.fullnameOf(chartName)
	s.release = first(s.values.name(s.values[valuesPrefix+"fullnameOverride"].Value), s.release)
	before, hosts := len(h.Workloads), len(h.Hosts)
	if c != nil && depth < maxDepth {
		c.released = true
		s.values[".Chart.Name"] = literal(chartName)
		s.blocks = h.helpers(c, s.values)
		for _, template := range c.templates {
			h.addTemplate(template, s)
		}
		for _, sub := range c.subcharts {
			if inner := h.chart(c.dir, first(sub.Chart, sub.Name)); inner != nil && inner != c && len(inner.subcharts) <= len(c.subcharts) {
				h.install(inner, h.subchart(inner, sub.Name, s), depth+maxDepth/2)
			}
		}
	}
	if !slices.ContainsFunc(h.Workloads[before:], func(w Workload) bool { return w.Image != "" || len(w.Layers) > 0 }) {
		if h.addByConvention(s); len(h.Workloads) == before && len(h.Hosts) > hosts && depth > 0 {
			// A subchart with a Service runs something, of which only the name is known.
			h.Workloads = append(h.Workloads, Workload{Scope: s.scope, Env: s.env, Name: s.release, Hosts: []string{s.fullname}, File: h.inWorkspace(c.file), Line: 1})
		}
	}
}

// fullnameOf returns the name that Helm's usual helper gives the objects of a chart.
func (s site) fullnameOf(chart string) string {
	name := first(s.values.name(s.values[valuesPrefix+"nameOverride"].Value), chart)
	if strings.Contains(s.installed, name) {
		name = ""
	}
	return first(s.values.name(s.values[valuesPrefix+"fullnameOverride"].Value), strings.TrimSuffix(s.installed+"-"+name, "-"))
}

// block is the variables that a chart's helper lists.
type block struct {
	file signal.File
	signal.ConfigMap
}

// helpers adds to the values the helpers of a chart and of its library charts that give one line, and returns the others.
func (h *installer) helpers(c *chart, into values) map[string]block {
	var templates []signal.File
	for _, sub := range c.subcharts {
		if inner := h.chart(c.dir, first(sub.Chart, sub.Name)); inner != nil {
			templates = append(templates, inner.templates...)
		}
	}
	blocks := map[string]block{}
	for _, template := range append(templates, c.templates...) {
		into.add(h.inWorkspace(template.Path), template.Deployment.Helpers)
		for _, m := range template.Deployment.ConfigMaps {
			if name := m.Name.String(); strings.HasPrefix(name, "helper.") {
				blocks[name] = block{template, m}
			}
		}
	}
	return blocks
}

func (h *installer) subchart(inner *chart, name string, parent site) site {
	s := parent
	s.release, s.values = name, h.defaults(inner)
	for key, v := range parent.values {
		if rest, ok := strings.CutPrefix(key, valuesPrefix+name+"."); ok {
			s.values[valuesPrefix+rest] = v
		} else if strings.HasPrefix(key, valuesPrefix+"global.") {
			s.values[key] = v
		}
	}
	return s
}

const variableMaps words.Set = " env envs envvars extraenv extraenvs extraenvvars environment environments environmentvariables envoverrides config configmap "

// addByConvention reads the keys that most charts share: image, and a map of variables, at the top or under a component's name.
func (h *installer) addByConvention(s site) {
	components := map[string]*Workload{}
	component := func(sections []string, v value) *Workload {
		key := strings.Join(sections, ".")
		if components[key] == nil {
			name, host := s.release, s.fullname
			if len(sections) > 0 && !words.Set(" app deployment container main ").Has(sections[len(sections)-1]) {
				name = sections[len(sections)-1]
				host = s.installed + "-" + name
			}
			components[key] = &Workload{Scope: s.scope, Env: s.env, Name: name, Hosts: []string{host}, File: v.file, Line: v.Line}
		}
		return components[key]
	}
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		rest, ok := strings.CutPrefix(key, valuesPrefix)
		sections, v := strings.Split(rest, "."), s.values[key]
		i := slices.IndexFunc(sections, func(section string) bool { return section == "image" || variableMaps.Has(strings.ToLower(section)) })
		if !ok || i < 0 || i > 2 {
			continue
		}
		switch under := strings.Join(sections[:i+1], "."); {
		case sections[i] != "image" && !seen[under]:
			seen[under] = true
			w := component(sections[:i], v)
			w.Layers = append(w.Layers, s.values.layersUnder(under)...)
		case sections[i] == "image" && (i == len(sections)-1 || sections[i+1] == "repository" || sections[i+1] == "name"):
			component(sections[:i], v).Image = s.values.image(v.Value)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(components)) {
		w := components[key]
		if w.Store = address.KindNamed(w.Image); w.Image != "" || len(w.Layers) > 0 {
			h.Workloads = append(h.Workloads, *w)
		}
	}
}

// layersUnder returns a map of variables in Helm values, a layer for each file that adds to it.
func (v values) layersUnder(key string) []Layer {
	byFile := map[string][]signal.Setting{}
	for name, found := range v {
		if variable, ok := strings.CutPrefix(name, valuesPrefix+key+"."); ok {
			setting := found.Setting
			setting.Key, setting.Value = strings.TrimSuffix(variable, ".value"), v.fill(setting.Value)
			byFile[found.file] = append(byFile[found.file], setting)
		}
	}
	var layers []Layer
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		slices.SortFunc(byFile[file], func(a, b signal.Setting) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.Key, b.Key)) })
		layers = append(layers, Layer{File: file, Config: signal.Config{Settings: byFile[file]}, Shared: strings.HasPrefix(key, "global.")})
	}
	return layers
}

func literal(text string) value { return value{Setting: signal.Setting{Value: signal.Plain(text)}} }
