package deploy

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/place/layout"
	"estate/stacks/signal"
)

// site is the circumstances in which a deployment file is applied.
type site struct {
	scope  Scope
	env    string
	values values
	// origin is that of the objects. For those that a chart has rendered, root is the repository of its release.
	origin, root string
}

func (s site) in(namespace signal.Text) Scope {
	return Scope{Project: s.scope.Project, Namespace: Namespace(first(s.values.name(namespace), s.scope.Namespace))}
}

func (s site) labels(list []signal.Label) []string {
	var labels []string
	for _, label := range list {
		labels = append(labels, label.Key+"="+s.values.name(label.Value))
	}
	return labels
}

// add puts the objects of a file into the plan.
func (p *planner) add(file signal.File, s site) {
	name := p.inWorkspace(file.Path)
	p.addRules(file, s)
	d := file.Deployment
	if d == nil {
		return
	}
	for _, workload := range d.Workloads {
		p.Workloads = append(p.Workloads, p.workload(file, workload, s))
	}
	for _, build := range d.Builds {
		p.Builds = append(p.Builds, p.workload(file, build, s))
	}
	for _, store := range d.Stores {
		p.Workloads = append(p.Workloads,
			Workload{Scope: s.scope, Env: s.env, Name: s.values.name(store.Name), Store: store.Kind, File: name, Line: store.Line})
	}
	for _, service := range d.Services {
		p.Hosts = append(p.Hosts, p.host(file, service, s))
	}
	p.releases = append(p.releases, p.releasesIn(file, s)...)
	for _, m := range d.ConfigMaps {
		p.addConfigMap(p.configMap(file, m, s))
	}
	p.addFunctions(d, name, s)
}

func (p *planner) addRules(file signal.File, s site) {
	for _, rule := range file.Forwards {
		if rule.Cluster {
			rule.Upstream, rule.Env = s.values.fill(rule.Upstream), first(rule.Env, s.env)
			p.Rules = append(p.Rules, Rule{Scope: s.in(rule.Namespace), Forward: rule, File: p.inWorkspace(file.Path)})
		}
	}
}

func (p *planner) host(file signal.File, from signal.NetworkService, s site) Host {
	return Host{
		Scope: s.in(from.Namespace), Name: s.values.name(from.Name), Selector: s.labels(from.Selector),
		External: s.values.name(from.External),
		Origin:   s.origin, At: Cite(p.inWorkspace(file.Path), from.Line),
	}
}

// configMap also returns the Helm values in it.
func (p *planner) configMap(file signal.File, from signal.ConfigMap, s site) (m ConfigMap, held []signal.Values) {
	m = ConfigMap{Scope: s.in(from.Namespace), Name: s.values.name(from.Name), Env: s.env, Origin: s.origin, File: p.inWorkspace(file.Path)}
	m.Layers, _ = p.layers(file, from.Settings, from.From, s)
	add := func(file string, rules []signal.Forward, values *signal.Values) {
		for _, rule := range rules {
			m.Rules = append(m.Rules, Rule{Scope: m.Scope, Forward: rule, File: p.inWorkspace(file)})
		}
		if values != nil && len(values.Root.Items) > 0 {
			held = append(held, signal.Values{File: p.inWorkspace(file), Root: values.Root})
		}
	}
	add(file.Path, from.Forwards, &from.Values)
	for _, source := range from.From {
		if inner, ok := p.byPath[s.fileOf(file, source)]; ok {
			add(inner.Path, inner.Forwards, inner.Values)
		}
	}
	return m, held
}

func (p *planner) addConfigMap(m ConfigMap, held []signal.Values) {
	if p.ConfigMaps = append(p.ConfigMaps, m); held != nil {
		p.heldValues[[2]string{m.Origin, m.Name}] = held
	}
}

// fileOf returns the path of a file that another names. A chart's templates give the whole path.
func (s site) fileOf(file signal.File, source signal.EnvSource) string {
	if s.root != "" {
		return s.values.name(source.Name)
	}
	return path.Join(path.Dir(file.Path), s.values.name(source.Name))
}

func (p *planner) workload(file signal.File, from signal.Workload, s site) Workload {
	w := Workload{
		Scope: s.in(from.Namespace), Env: s.env, Origin: s.origin, Name: s.values.name(from.Name),
		Container: from.Container, Image: s.values.image(from.Image), Publisher: s.values.publisher(from.Image), Store: from.Store,
		Links: from.Links, After: from.After, Labels: s.labels(from.Labels), Ports: from.Ports, File: p.inWorkspace(file.Path), Line: from.Line,
	}
	w.Function = file.Deployment.Platform == signal.Serverless
	dir := path.Dir(file.Path)
	if context := s.values.name(from.Context); strings.Contains(context, "://") || strings.HasPrefix(context, "git@") {
		remote, _, _ := strings.Cut(context, "#")
		w.Image = strings.TrimSuffix(path.Base(remote), ".git")
	} else if context != "" {
		dockerfile := path.Join(dir, context, first(s.values.name(from.Dockerfile), "Dockerfile"))
		w.Context, w.Dockerfile = p.inWorkspace(path.Join(dir, context)), p.inWorkspace(dockerfile)
		if built, ok := p.byPath[dockerfile]; ok && built.Image != nil {
			w.Store = layout.StoreKind(built.Image)
		}
	}
	for _, host := range from.Hosts {
		if name := s.values.name(host); name != "" {
			w.Hosts = append(w.Hosts, name)
		}
	}
	if w.Store != "" {
		// The usual charts of stores put these after the release's name.
		if from.Chart != "" && len(w.Hosts) > 0 {
			w.Hosts = append(w.Hosts, w.Hosts[0]+"-master", w.Hosts[0]+"-primary", w.Hosts[0]+"-headless")
		}
		return w
	}
	w.Hosts = append(w.Hosts, virtualHosts(from.Env, s.values)...)
	for _, word := range from.Command {
		w.Command = append(w.Command, s.values.fill(word))
	}
	if w.Arguments = min(from.Arguments, len(w.Command)); len(w.Command) > 0 {
		w.Program = s.values.image(w.Command[0])
	}
	w.Layers, w.ConfigMaps = p.layers(file, from.Env, from.EnvFrom, s)
	for _, mount := range from.Mounts {
		p.mount(&w, dir, mount, s)
	}
	return w
}

// virtualHosts returns the names under which a container asks the proxy in front of it to be reached.
func virtualHosts(env []signal.Setting, given values) []string {
	for _, setting := range env {
		if setting.Key == "VIRTUAL_HOST" {
			return strings.FieldsFunc(given.name(setting.Value), func(r rune) bool { return r == ',' || r == ' ' })
		}
	}
	return nil
}

// mount gives a workload the settings in what is mounted, and takes a stock gateway's rules from there.
func (p *planner) mount(w *Workload, dir string, mount signal.Mount, s site) {
	if name := s.values.name(mount.ConfigMap); name != "" {
		w.ConfigMaps = append(w.ConfigMaps, Reference{Name: name})
	}
	source := s.values.name(mount.Path)
	if source != "" {
		w.Mounts = append(w.Mounts, p.inWorkspace(path.Join(dir, source)))
	}
	file, ok := p.byPath[path.Join(dir, source)]
	if source == "" || !ok {
		return
	}
	for _, config := range file.Configs {
		w.Layers = append(w.Layers, Layer{File: p.inWorkspace(file.Path), Config: config, Shared: true})
	}
	if path.Dir(file.Path) == dir && w.Context == "" {
		for _, rule := range file.Forwards {
			rule.Hosts = append(slices.Clone(rule.Hosts), w.Name)
			p.Rules = append(p.Rules, Rule{Scope: w.Scope, Forward: rule, File: p.inWorkspace(file.Path)})
		}
	}
}

func (p *planner) layers(
	file signal.File, own []signal.Setting, sources []signal.EnvSource, s site,
) (layers []Layer, references []Reference) {
	if len(own) > 0 {
		layers = append(layers, Layer{File: p.inWorkspace(file.Path), Config: signal.Config{Settings: s.values.settings(own)}})
	}
	for _, source := range slices.Backward(sources) {
		if source.Kind == signal.FromConfigMap {
			references = append(references, Reference{Name: s.values.name(source.Name), Key: source.Key, As: source.As})
		} else {
			layers = append(layers, p.envFile(s.fileOf(file, source))...)
		}
	}
	return layers, references
}

// envFile returns the settings of a file, or of its sample when the file itself is not committed. That may lie in another folder.
func (p *planner) envFile(name string) (layers []Layer) {
	files := p.samples[path.Base(name)]
	if file, ok := p.byPath[name]; ok {
		files = []signal.File{file}
	} else if len(files) > 1 {
		files = slices.DeleteFunc(slices.Clone(files), func(file signal.File) bool { return path.Dir(file.Path) != path.Dir(name) })
	} else if len(files) == 1 && path.Base(name) == ".env" && path.Dir(files[0].Path) != path.Dir(name) {
		return nil
	}
	for _, file := range files {
		for _, config := range file.Configs {
			config.Env = ""
			layers = append(layers, Layer{File: p.inWorkspace(file.Path), Config: config, Shared: true})
		}
	}
	return layers
}
