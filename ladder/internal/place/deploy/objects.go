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
	scope   Scope
	env     string
	values  values
	overlay overlay
	// release stands in for the names that a chart's helpers compute.
	release string
	// installed is the name of the whole release, of which a subchart is a part, and fullname what the helpers really give.
	installed, fullname string
	blocks              map[string]block
	included            map[string]bool
}

// names returns all that a Service of this name is reached by.
func (s site) names(name string) []string {
	if rest, ok := strings.CutPrefix(name, s.release); ok && s.fullname != s.release && !strings.HasPrefix(name, s.fullname) {
		return []string{name, s.fullname + rest}
	}
	return s.overlay.names(name)
}

func (s site) in(namespace signal.Text) Scope {
	return Scope{Project: s.scope.Project, Namespace: Namespace(first(s.values.name(namespace), s.scope.Namespace))}
}

func (s site) labels(list []signal.Label) []string {
	var labels []string
	for _, label := range list {
		labels = append(labels, label.Key+"="+first(s.values.name(label.Value), s.release))
	}
	return labels
}

// add puts the objects of a file into the plan.
func (p *planner) add(file signal.File, s site) {
	name := p.inWorkspace(file.Path)
	for _, rule := range file.Forwards {
		if rule.Cluster && s.values.fillRule(&rule) {
			rule.Upstream, rule.Env = s.values.fill(rule.Upstream), first(rule.Env, s.env)
			p.Rules = append(p.Rules, Rule{Scope: s.in(rule.Namespace), Forward: rule, File: name})
		}
	}
	d := file.Deployment
	if d == nil {
		return
	}
	for _, workload := range d.Workloads {
		w := p.workload(file, p.extended(file, workload), s)
		if len(workload.EnvNames)+len(workload.Replacements) > 0 {
			p.places[placeOf(&w)] = workload
		}
		p.Workloads = append(p.Workloads, w)
	}
	for _, build := range d.Builds {
		p.Builds = append(p.Builds, p.workload(file, build, s))
	}
	for _, store := range d.Stores {
		p.Workloads = append(p.Workloads, Workload{Scope: s.scope, Env: s.env, Name: s.values.name(store.Name), Store: store.Kind, File: name, Line: store.Line})
	}
	for _, service := range d.Services {
		host := Host{Scope: s.in(service.Namespace), Selector: s.labels(service.Selector), External: s.values.name(service.External), At: Cite(name, service.Line)}
		for _, host.Name = range s.names(first(s.values.name(service.Name), s.release)) {
			p.Hosts = append(p.Hosts, host)
		}
	}
	for _, m := range d.ConfigMaps {
		layers, _ := p.layers(file, m.Settings, m.From, s)
		p.ConfigMaps = append(p.ConfigMaps, ConfigMap{Scope: s.in(m.Namespace), Name: first(s.values.name(m.Name), s.release), Env: s.env, Layers: layers, File: name})
	}
	p.addFunctions(d, name, s)
}

func (p *planner) workload(file signal.File, from signal.Workload, s site) Workload {
	w := Workload{
		Scope: s.in(from.Namespace), Env: s.env, Name: first(s.values.name(from.Name), s.release),
		Container: from.Container, Image: s.overlay.image(s.values.image(from.Image)), Store: from.Store,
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
		return w
	}
	w.Hosts = append(w.Hosts, virtualHosts(from.Env, s.values)...)
	for _, word := range from.Command {
		w.Command = append(w.Command, s.values.fill(word))
	}
	if len(w.Command) > 0 {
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

func (p *planner) layers(file signal.File, own []signal.Setting, sources []signal.EnvSource, s site) (layers []Layer, references []Reference) {
	if len(own) > 0 {
		layers = append(layers, Layer{File: p.inWorkspace(file.Path), Config: signal.Config{Settings: s.values.settings(own)}})
	}
	for _, source := range slices.Backward(sources) {
		name := s.values.name(source.Name)
		switch source.Kind {
		case signal.FromConfigMap:
			references = append(references, Reference{Name: first(name, s.release), Key: source.Key, As: source.As})
		case signal.FromValues:
			layers = append(layers, s.values.layersUnder(name)...)
			if _, isHelper := s.blocks[name]; isHelper {
				more, others := p.listedBy(name, s)
				layers, references = append(layers, more...), append(references, others...)
			}
		case signal.FromFile:
			layers = append(layers, p.envFile(path.Join(path.Dir(file.Path), name))...)
		}
	}
	return layers, references
}

// listedBy returns the variables that a helper lists. Helpers may include each other, and each counts once.
func (p *planner) listedBy(name string, s site) ([]Layer, []Reference) {
	if s.included == nil {
		s.included = map[string]bool{}
	} else if s.included[name] {
		return nil, nil
	}
	s.included[name] = true
	helper := s.blocks[name]
	layers, references := p.layers(helper.file, helper.Settings, helper.From, s)
	if len(helper.Settings) > 0 {
		layers[0].Shared = true
	}
	return layers, references
}

// envFile returns the settings of a file, or of its sample when the file itself is not committed.
func (p *planner) envFile(name string) []Layer {
	var layers []Layer
	for _, file := range p.byDir[path.Dir(name)] {
		for _, config := range file.Configs {
			if file.Path == name || config.Sample && strings.HasPrefix(file.Path, name) {
				config.Env = ""
				layers = append(layers, Layer{File: p.inWorkspace(file.Path), Config: config, Shared: true})
			}
		}
	}
	return layers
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

// extended adds to a compose service what it inherits.
func (p *planner) extended(file signal.File, w signal.Workload) signal.Workload {
	if w.Extends == "" {
		return w
	}
	if w.ExtendsFile != "" {
		file = p.byPath[path.Join(path.Dir(file.Path), w.ExtendsFile)]
	}
	if file.Signals == nil || file.Deployment == nil {
		return w
	}
	for _, base := range p.workloadsByName(file)[w.Extends] {
		if len(w.Image)+len(w.Context) == 0 {
			w.Image, w.Store, w.Dockerfile = base.Image, base.Store, base.Dockerfile
			if len(base.Context) > 0 {
				w.Context = signal.Plain(path.Join(path.Dir(w.ExtendsFile), base.Context.String()))
			}
		}
		inherited := slices.Clone(base.Env)
		for i := range inherited {
			inherited[i].Line = w.Line // the base may stand in another file
		}
		w.Env = append(inherited, w.Env...)
	}
	return w
}
