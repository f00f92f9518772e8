package deploy

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// maxBuilt bounds the objects that the kustomizations of a repository make, since bases and overlays multiply.
const maxBuilt = 500_000

// kustomizer builds the kustomizations of a repository, as Kustomize does.
type kustomizer struct {
	*planner
	// at holds the kustomization of each folder, and built what each file or folder has given.
	at    map[string]signal.File
	dirs  []string
	built map[string]*build
	// takenBy lists the kustomizations that name a file or folder.
	takenBy map[string][]string
	made    int
}

func (p *planner) newKustomizer() *kustomizer {
	k := &kustomizer{planner: p, at: map[string]signal.File{}, built: map[string]*build{}, takenBy: map[string][]string{}}
	for _, file := range p.files {
		if file.Deployment == nil || file.Deployment.Overlay == nil {
			continue
		}
		dir, overlay := path.Dir(file.Path), file.Deployment.Overlay
		k.at[dir], k.dirs = file, append(k.dirs, dir)
		parts := slices.Concat(overlay.Resources, overlay.Components)
		for _, patch := range overlay.Patches {
			parts = append(parts, patch.File)
		}
		for _, part := range parts {
			if part = path.Join(dir, part); part != dir {
				k.takenBy[part] = append(k.takenBy[part], dir)
			}
		}
	}
	return k
}

// takes says whether a file is applied through a kustomization.
func (k *kustomizer) takes(file signal.File) bool {
	_, isListed := k.takenBy[file.Path]
	return isListed || file.Deployment != nil && file.Deployment.Overlay != nil
}

const trials words.Set = " dev development local test testing debug minikube kind e2e ci "

// addBuilds builds each kustomization that is applied as it stands. So a value in a base that its overlays all replace is in no plan.
func (k *kustomizer) addBuilds() {
	named := map[string]bool{}
	for _, file := range k.files {
		if file.Deployment != nil {
			for _, release := range file.Deployment.Releases {
				named[strings.TrimPrefix(release.Chart.Path, "/")] = true
			}
		}
	}
	var tops, spare []string
	for _, dir := range k.dirs {
		switch isForReal := func(user string) bool { return !trials.Has(path.Base(user)) }; {
		case k.at[dir].Deployment.Overlay.Component && len(k.takenBy[dir]) == 0:
			spare = append(spare, dir)
		case !k.at[dir].Deployment.Overlay.Component && (named[dir] || !slices.ContainsFunc(k.takenBy[dir], isForReal)):
			tops = append(tops, dir)
			k.emit(k.build(dir, 0), dir)
		}
	}
	// A component that none lists is there to be added by whoever deploys.
	for _, dir := range spare {
		b := build{}
		if len(tops) > 0 {
			b = k.build(slices.MaxFunc(tops, func(a, b string) int { return nearness(a, dir) - nearness(b, dir) }), 0)
		}
		k.apply(&b, dir, 0)
		k.emit(b, dir)
	}
}

// nearness prefers the folder that shares most with another, and then the shorter.
func nearness(dir, to string) int {
	return strings.Count(to[:sharedPrefix(dir+"/", to)], "/")<<10 - len(dir)
}

// envOf names the environment of an overlay by its folder.
func (k *kustomizer) envOf(dir string) string {
	env := envOfPath(path.Join(dir, "-"))
	if env == "" && slices.ContainsFunc(k.at[dir].Deployment.Overlay.Resources, func(name string) bool {
		return strings.HasPrefix(name, "..")
	}) {
		return strings.ToLower(path.Base(dir))
	}
	return env
}

// build returns what a file or a kustomization gives, in lists that the caller may change.
func (k *kustomizer) build(name string, depth int) build {
	if k.built[name] == nil {
		b := &build{}
		k.built[name] = &build{} // a kustomization that includes itself gets nothing
		if _, ok := k.at[name]; ok {
			k.apply(b, name, depth)
		} else if file, ok := k.byPath[name]; ok {
			*b = k.load(file)
		}
		k.built[name] = b
	}
	var copied build
	if k.made += k.built[name].size(); k.made <= maxBuilt {
		copied.add(*k.built[name])
	} else if k.made-k.built[name].size() <= maxBuilt {
		k.limit(k.inWorkspace(first(k.at[name].Path, name)), 1, "the kustomizations make too many objects")
	}
	return copied
}

// apply adds the resources of a kustomization to a build, and changes all that is then there, in Kustomize's order.
func (k *kustomizer) apply(b *build, dir string, depth int) {
	file := k.at[dir]
	overlay := file.Deployment.Overlay
	for _, resource := range overlay.Resources {
		b.add(k.build(path.Join(dir, resource), depth))
	}
	b.generate(k.load(file))
	for _, component := range overlay.Components {
		if k.made++; depth == maxDepth || k.made > maxBuilt {
			k.limit(k.inWorkspace(file.Path), 1, "components are nested too deeply")
		} else if _, ok := k.at[path.Join(dir, component)]; ok {
			k.apply(b, path.Join(dir, component), depth+1)
		}
	}
	for _, patch := range overlay.Patches {
		from := signal.File{Path: file.Path, Signals: patch.Inline}
		if patch.File != "" {
			from = k.byPath[path.Join(dir, patch.File)]
		}
		if from.Signals != nil {
			b.patch(k.load(from), patch.Target, from.Deployment)
		}
	}
	b.transform(overlay)
	for _, copied := range overlay.Copies {
		if k.made += b.size(); copied.Variable != "" {
			b.vars = append(b.vars, copied)
		} else if k.made <= maxBuilt {
			b.replace(copied, k.inWorkspace(file.Path))
		} else {
			k.limit(k.inWorkspace(file.Path), copied.Line, "the kustomizations make too many objects")
		}
	}
}

// emit puts a build into the plan.
func (k *kustomizer) emit(b build, dir string) {
	env, origin := k.envOf(dir), k.inWorkspace(k.at[dir].Path)
	vars := b.valuesOfVars()
	for _, pod := range b.pods {
		pod.Layers = vars.layers(pod.Layers)
		// The name as written says best which service it is.
		if pod.Env, pod.Origin = first(env, pod.Env), origin; pod.name() != pod.Name {
			pod.Hosts = append(slices.Clip(pod.Hosts), pod.name())
		}
		k.Workloads = append(k.Workloads, pod.Workload)
	}
	for _, host := range b.hosts {
		host.Name, host.Origin = host.name(), origin
		k.Hosts = append(k.Hosts, host.Host)
	}
	for _, m := range b.maps {
		m.Name, m.Env, m.Origin = m.name(), first(env, m.Env), origin
		k.addConfigMap(m.ConfigMap, m.values)
	}
	for _, rule := range b.rules {
		rule.Env = first(env, rule.Env)
		k.Rules = append(k.Rules, rule)
	}
	for _, release := range b.releases {
		release.Env, release.Origin = first(env, release.Env), origin
		k.releases = append(k.releases, release)
	}
	k.Feeds = append(k.Feeds, b.feeds...)
}
