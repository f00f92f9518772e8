package deploy

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// build is Kubernetes objects on their way through kustomizations. What its items refer to is shared, and is copied before a change.
type build struct {
	pods     []pod
	hosts    []builtHost
	maps     []builtMap
	rules    []Rule
	releases []Release
	feeds    []Feed
	// vars are filled in last, when names have all their prefixes.
	vars []signal.FieldCopy
	// named holds the places of the first so many pods under their names, while patches are applied.
	named map[string][]int
	filed int
}

// pod is one container of an object.
type pod struct {
	Workload
	identity
	// place is that among the object's containers, and variables are the names of all its variables, in order.
	place     int
	variables []string
	written   *signal.Workload
}

type builtHost struct {
	Host
	identity
}

type builtMap struct {
	ConfigMap
	identity
	values  []signal.Values
	written *signal.ConfigMap
}

func (b *build) size() int {
	return len(b.pods) + len(b.hosts) + len(b.maps) + len(b.rules) + len(b.releases)
}

func (b *build) add(more build) {
	b.pods, b.hosts, b.maps = append(b.pods, more.pods...), append(b.hosts, more.hosts...), append(b.maps, more.maps...)
	b.rules, b.releases, b.feeds = append(b.rules, more.rules...), append(b.releases, more.releases...), append(b.feeds, more.feeds...)
	b.vars = append(b.vars, more.vars...)
}

// load reads the objects of a file as they are written.
func (p *planner) load(file signal.File) (b build) {
	s := site{env: envOfPath(file.Path)}
	outer := p.Plan
	p.Plan = Plan{}
	if p.addRules(file, s); file.Deployment != nil {
		p.addFunctions(file.Deployment, p.inWorkspace(file.Path), s)
	}
	b.rules, b.feeds, p.Plan = p.Rules, p.Feeds, outer
	d := file.Deployment
	if d == nil {
		return b
	}
	for i := range d.Workloads {
		from := &d.Workloads[i]
		next := pod{Workload: p.workload(file, *from, s), variables: from.EnvNames, written: from}
		next.identity = identity{from.Kind, []string{next.Name}, s.labels(from.ObjectLabels)}
		if i > 0 && b.pods[i-1].Name == next.Name && b.pods[i-1].kind == next.kind {
			next.place = b.pods[i-1].place + 1
		}
		b.pods = append(b.pods, next)
	}
	for _, service := range d.Services {
		host := p.host(file, service, s)
		b.hosts = append(b.hosts, builtHost{host, identity{kind: "Service", names: []string{host.Name}}})
	}
	for i := range d.ConfigMaps {
		m, values := p.configMap(file, d.ConfigMaps[i], s)
		b.maps = append(b.maps, builtMap{m, identity{kind: "ConfigMap", names: []string{m.Name}}, values, &d.ConfigMaps[i]})
	}
	b.releases = p.releasesIn(file, s)
	return b
}

// generate adds what a kustomization makes itself. A ConfigMap may be merged into one of a base, or replace it.
func (b *build) generate(made build) {
	inBases := len(b.maps)
	for _, m := range made.maps {
		i := slices.IndexFunc(b.maps[:inBases], func(base builtMap) bool { return slices.Contains(base.names, m.Name) })
		switch {
		case i >= 0 && m.written.Behavior == "merge":
			b.maps[i].layOver(m)
		case i >= 0 && m.written.Behavior == "replace":
			b.maps[i].Layers, b.maps[i].Rules, b.maps[i].values = m.Layers, m.Rules, m.values
		default:
			b.maps = append(b.maps, m)
		}
	}
	b.releases = append(b.releases, made.releases...)
}

func (m *builtMap) layOver(by builtMap) {
	m.Layers = slices.Concat(by.Layers, withoutKeys(m.Layers, setOf(by.written.Keys)))
	if len(by.Rules) > 0 {
		m.Rules = by.Rules
	}
	if len(by.values) > 0 {
		m.values = by.values
	}
}

// transform gives the objects a kustomization's namespace, labels, images and names. References to an object follow its name.
func (b *build) transform(overlay *signal.Overlay) {
	b.named = nil
	selectors := site{}.labels(overlay.Selectors)
	labels := append(site{}.labels(overlay.Labels), selectors...)
	change := func(id *identity, scope *Scope) {
		if id.labels = withLabels(id.labels, labels); overlay.NamePrefix+overlay.NameSuffix != "" {
			id.names = append(slices.Clip(id.names), overlay.NamePrefix+id.name()+overlay.NameSuffix)
		}
		scope.Namespace = Namespace(first(overlay.Namespace, scope.Namespace))
	}
	services, configMaps := map[string]string{}, map[string]string{}
	for i := range b.hosts {
		host := &b.hosts[i]
		if change(&host.identity, &host.Scope); len(host.Selector) > 0 {
			host.Selector = withLabels(host.Selector, selectors)
		}
		for _, name := range host.names {
			services[name] = host.name()
		}
	}
	for i := range b.maps {
		change(&b.maps[i].identity, &b.maps[i].Scope)
		for _, name := range b.maps[i].names {
			configMaps[name] = b.maps[i].name()
		}
	}
	for i := range b.pods {
		p := &b.pods[i]
		change(&p.identity, &p.Scope)
		p.Labels, p.ConfigMaps = withLabels(p.Labels, selectors), slices.Clone(p.ConfigMaps)
		for j := range p.ConfigMaps {
			p.ConfigMaps[j].Name = first(configMaps[p.ConfigMaps[j].Name], p.ConfigMaps[j].Name)
		}
		if j := slices.IndexFunc(overlay.Images, func(image signal.ImageRename) bool { return path.Base(image.From) == p.Image }); j >= 0 {
			p.Image, p.Publisher = path.Base(overlay.Images[j].To), ""
		}
	}
	for i := range b.rules {
		rule := &b.rules[i]
		rule.Scope.Namespace = Namespace(first(overlay.Namespace, rule.Scope.Namespace))
		if name, _, _ := strings.Cut(rule.Upstream.String(), ":"); services[name] != "" {
			rule.Upstream = signal.Plain(services[name] + rule.Upstream.String()[len(name):])
		}
	}
	for i := range b.releases {
		b.releases[i].Namespace = first(b.releases[i].Namespace, overlay.Namespace)
	}
}
