package directory

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Answer is what a host name stands for. It is empty for a host that the estate does not know.
type Answer struct {
	Match
	// Workload is set when a deployment file gives the name. It may run no service.
	Workload *Workload
	// External is the outside host that the name is an alias of.
	External string
	// At is the evidence of the deployment name, if one decided.
	At string
}

// entry is a name that a deployment file gives.
type entry struct {
	scope    deploy.Scope
	repo     *survey.Repo
	workload *Workload
	external string
	at       string
}

type projectName struct{ project, name string }

// repoName is a name in one repository, or in all when repo is nil.
type repoName struct {
	repo *survey.Repo
	name string
}

type hostTables struct {
	projects map[projectName]*entry
	// cluster holds the names in Kubernetes, and anywhere those of any scope.
	cluster, anywhere map[repoName][]*entry
	// stores holds those of each project, by kind.
	stores map[projectName][]*Workload
	// published holds the stores of each repository that can be reached from outside their project, by kind.
	published map[repoName][]*Workload
	// running holds the names of any scope that lead to a service.
	running    map[string][]*entry
	configMaps map[repoName][]*deploy.ConfigMap
	ports      map[int][]*Service
	// applied holds the names that lead to a service, and appliedMaps the ConfigMaps, under the origin of each.
	applied     map[projectName]*entry
	appliedMaps map[projectName][]*deploy.ConfigMap
}

func fileTwice[T any](table map[repoName][]T, repo *survey.Repo, name string, value T) {
	for _, key := range []repoName{{repo, name}, {nil, name}} {
		table[key] = append(table[key], value)
	}
}

func (d *Directory) fileHosts() {
	t := hostTables{
		projects: map[projectName]*entry{}, cluster: map[repoName][]*entry{},
		anywhere: map[repoName][]*entry{}, stores: map[projectName][]*Workload{},
		running: map[string][]*entry{}, configMaps: map[repoName][]*deploy.ConfigMap{},
		ports: map[int][]*Service{}, published: map[repoName][]*Workload{},
		applied: map[projectName]*entry{}, appliedMaps: map[projectName][]*deploy.ConfigMap{},
	}
	labelled := map[repoName][]*Workload{}
	for _, w := range d.Workloads {
		if key := (projectName{w.Scope.Project, w.Store}); key.project != "" && w.Store != "" && w.Parent == "" {
			t.stores[key] = append(t.stores[key], w)
			t.published[repoName{w.Repo, w.Store}] = append(t.published[repoName{w.Repo, w.Store}], w)
		}
		for _, label := range w.Labels {
			if fileTwice(labelled, w.Repo, label, w); w.Origin != "" {
				labelled[repoName{w.Repo, w.Origin + label}] = append(labelled[repoName{w.Repo, w.Origin + label}], w)
			}
		}
	}
	for _, repo := range d.Repos {
		for _, host := range repo.Plan.Hosts {
			if w := selected(labelled, repo, host); w != nil || host.External != "" {
				t.add(host.Name, host.Origin, &entry{host.Scope, repo, w, host.External, host.At})
			}
		}
		for i, m := range repo.Plan.ConfigMaps {
			inNamespace := repoName{nil, m.Name + "." + m.Scope.Namespace}
			t.configMaps[inNamespace] = append(t.configMaps[inNamespace], &repo.Plan.ConfigMaps[i])
			if fileTwice(t.configMaps, repo, m.Name, &repo.Plan.ConfigMaps[i]); m.Origin != "" {
				t.appliedMaps[projectName{m.Origin, m.Name}] = append(t.appliedMaps[projectName{m.Origin, m.Name}],
					&repo.Plan.ConfigMaps[i])
			}
		}
	}
	// Sidecars come last, so that a pod's name leads to its service.
	for _, wanted := range []bool{true, false} {
		for _, w := range d.Workloads {
			if (w.Service != nil || w.Store != "") != wanted {
				continue
			}
			e := &entry{scope: w.Scope, repo: w.Repo, workload: w, at: w.At()}
			t.add(w.Name, w.Origin, e)
			for _, name := range w.Hosts {
				t.add(name, w.Origin, e)
			}
		}
	}
	for _, s := range d.Services {
		for _, port := range s.ports() {
			t.ports[port] = append(t.ports[port], s)
		}
	}
	d.hosts = t
}

func (t hostTables) add(name, origin string, e *entry) {
	if name = strings.ToLower(name); name == "" {
		return
	}
	if key := (projectName{origin, name}); origin != "" && t.applied[key] == nil && (e.workload == nil || e.workload.Service != nil) {
		t.applied[key] = e
	}
	if e.scope.Project == "" {
		fileTwice(t.cluster, e.repo, name, e)
		if inNamespace := (repoName{nil, name + "." + e.scope.Namespace}); e.scope.Namespace != "" {
			t.cluster[inNamespace] = append(t.cluster[inNamespace], e)
		}
	} else if _, taken := t.projects[projectName{e.scope.Project, name}]; !taken {
		t.projects[projectName{e.scope.Project, name}] = e
	}
	fileTwice(t.anywhere, e.repo, name, e)
	if e.workload != nil && e.workload.Service != nil {
		t.running[name] = append(t.running[name], e)
	}
}

// selected returns the workload that a Kubernetes Service leads to.
func selected(labelled map[repoName][]*Workload, repo *survey.Repo, host deploy.Host) *Workload {
	if len(host.Selector) == 0 {
		return nil
	}
	for _, in := range []repoName{{repo, host.Origin}, {repo, ""}, {}} {
		having := func(label string) []*Workload { return labelled[repoName{in.repo, in.name + label}] }
		rarest := slices.MinFunc(host.Selector, func(a, b string) int { return len(having(a)) - len(having(b)) })
		var best *Workload
		bestScore := -1
		for _, w := range having(rarest) {
			lacks := func(label string) bool { return !slices.Contains(w.Labels, label) }
			if !sameNamespace(w.Scope.Namespace, host.Scope.Namespace) || slices.ContainsFunc(host.Selector, lacks) {
				continue
			}
			if score := rank(w.Service != nil, w.Name == host.Name, w.Store != ""); score > bestScore {
				best, bestScore = w, score
			}
		}
		if best != nil {
			return best
		}
	}
	return nil
}

// rank makes a number of conditions, the first of which counts most.
func rank(conditions ...bool) int {
	score := 0
	for _, holds := range conditions {
		if score *= 2; holds {
			score++
		}
	}
	return score
}

// ports are those at which a service can be reached on a developer's machine.
func (s *Service) ports() []int {
	ports := slices.Clone(s.Unit.Ports)
	stated := func(text signal.Text) {
		for item := range strings.FieldsFuncSeq(Stated(text), func(r rune) bool { return r == ';' || r == ',' }) {
			if port, err := strconv.Atoi(strings.TrimSuffix(words.Last(item, ":"), "/")); err == nil {
				ports = append(ports, port)
			}
		}
	}
	for _, listen := range s.Unit.Findings.Listens {
		stated(listen.Address)
	}
	for _, layer := range s.Layers {
		for _, setting := range layer.Settings {
			if !layer.Shared && (setting.Role == signal.ListenPort || setting.Key == "PORT") {
				stated(setting.Value)
			}
		}
	}
	if len(ports) == 0 {
		ports = append(ports, s.Unit.Traits.Port)
	}
	for _, w := range s.Workloads {
		for _, port := range w.Ports {
			ports = append(ports, port.Outer)
		}
	}
	slices.Sort(ports)
	return slices.DeleteFunc(slices.Compact(ports), func(port int) bool { return port == 0 })
}

// OnPort returns the services nearest to from that listen on a port.
func (d *Directory) OnPort(from *Service, port int) []*Service {
	return nearestFiled(from.Repo.Path, d.hosts.ports[port])
}

// OnlyStore returns the store of a kind in a project, or nil unless there is exactly one.
func (d *Directory) OnlyStore(project, kind string) *Workload {
	stores := d.hosts.stores[projectName{project, kind}]
	if len(stores) == 0 || slices.ContainsFunc(stores, func(other *Workload) bool { return other.Name != stores[0].Name }) {
		return nil
	}
	return stores[0]
}

// PublishedStore returns the store that a compose file of a service's repository publishes on a port, for the
// service to use from outside the project. The project nearest above the service is meant; others must agree.
func (d *Directory) PublishedStore(s *Service, kind string, port int) *Workload {
	var found *Workload
	best, tied := -1, false
	for _, w := range d.hosts.published[repoName{s.Repo, kind}] {
		project := w.Scope.Project
		if !slices.ContainsFunc(w.Ports, func(p signal.Port) bool { return p.Outer == port }) {
			continue
		}
		nearness := 0
		if layout.Within(s.Path, project) {
			nearness = len(project)
		} else if slices.ContainsFunc(s.Repo.Units, func(u survey.Unit) bool {
			return u.Dir != "." && layout.Within(project, path.Join(s.Repo.Path, u.Dir))
		}) {
			continue // another service's own
		}
		if nearness > best {
			found, best, tied = w, nearness, false
		} else if nearness == best && w.Name != found.Name {
			tied = true
		}
	}
	if found == nil || tied || slices.ContainsFunc(s.Workloads, func(w *Workload) bool { return w.Scope.Project == found.Scope.Project }) {
		return nil
	}
	return found
}

// Host says what a host means to a service that runs as w, which may be nil.
func (d *Directory) Host(host string, from *Service, w *Workload) Answer {
	if w != nil {
		if e := d.hosts.applied[projectName{w.Origin, linked(w, host)}]; e != nil && e.scope == w.Scope {
			return d.answer(e, host)
		}
		if answer, ok := d.Scoped(linked(w, host), w.Scope, w.Repo); ok {
			return answer
		}
	}
	for _, other := range from.Workloads {
		if answer, ok := d.Scoped(linked(other, host), other.Scope, other.Repo); ok {
			return answer
		}
	}
	return d.Unscoped(host, from.Repo)
}

func linked(w *Workload, host string) string {
	for _, link := range w.Links {
		if strings.EqualFold(link.Alias, host) {
			return strings.ToLower(link.Service)
		}
	}
	return host
}

// Scoped looks a host up among the names of one compose project or namespace.
func (d *Directory) Scoped(host string, scope deploy.Scope, repo *survey.Repo) (Answer, bool) {
	if scope.Project != "" {
		if e := d.hosts.projects[projectName{scope.Project, host}]; e != nil {
			return d.answer(e, host), true
		}
		return Answer{}, false
	}
	name, rest, _ := strings.Cut(host, ".")
	namespace := deploy.Namespace(cmp.Or(address.Label(rest), scope.Namespace))
	for _, in := range []*survey.Repo{repo, nil} {
		entries := d.hosts.cluster[repoName{in, name}]
		// A name with no namespace, in the files of many other repositories, is each one's own.
		if in == nil && slices.ContainsFunc(entries, func(e *entry) bool { return e.repo != entries[0].repo }) {
			entries = d.hosts.cluster[repoName{nil, name + "." + namespace}]
		}
		var best *entry
		bestScore := -1
		for _, e := range entries {
			same := e.scope.Namespace == namespace
			if !same && (!sameNamespace(e.scope.Namespace, namespace) || !address.IsPrivate(host)) {
				continue
			}
			if score := rank(same, e.workload == nil || e.workload.Service != nil || e.workload.Store != ""); score > bestScore {
				best, bestScore = e, score
			}
		}
		if best != nil {
			return d.answer(best, name), true
		}
	}
	return Answer{}, false
}

func (d *Directory) answer(e *entry, name string) Answer {
	answer := Answer{Workload: e.workload, External: e.external, At: e.at}
	switch w := e.workload; {
	case w == nil || w.Store != "":
	case w.Service != nil:
		answer.Match = Match{Services: []*Service{w.Service}, Exact: true}
	case !isStockImage(w.Image):
		// The image may be ours under a name that we cannot tell.
		answer.Services = d.named(e.repo.Path, name).Services
	}
	return answer
}

// Unscoped looks a host up for someone in repo whose deployment does not know it.
func (d *Directory) Unscoped(host string, repo *survey.Repo) Answer {
	if strings.Contains(host, ".") {
		if found := d.names.own[words.Fold(host)]; len(found) > 0 {
			return Answer{Match: Match{Services: found, Exact: true}}
		}
		for _, in := range []*survey.Repo{repo, nil} {
			if entries := d.hosts.anywhere[repoName{in, host}]; len(entries) > 0 {
				return d.answer(entries[0], host)
			}
		}
		if answer, ok := d.Scoped(host, deploy.Scope{}, repo); ok {
			return answer
		}
	}
	if !d.IsOurs(host) || address.IsNumeric(host) || address.Domain(host) == host && !address.IsPrivate(host) {
		return Answer{}
	}
	label := address.Label(host)
	if entries := d.hosts.anywhere[repoName{repo, label}]; len(entries) > 0 && label == host {
		return d.answer(entries[0], label)
	}
	match := d.named(repo.Path, label)
	if match.Exact || words.IsGeneric(label) {
		return Answer{Match: match}
	}
	deployed := Answer{Match: Match{Exact: true}}
	for _, e := range d.hosts.running[label] {
		if deployed.Services, deployed.At = Add(deployed.Services, e.workload.Service),
			cmp.Or(deployed.At, e.at); len(deployed.Services) > maxNamesakes {
			return Answer{}
		}
	}
	if deployed.Services = Nearest(repo.Path, deployed.Services); len(deployed.Services) > 0 {
		return deployed
	}
	if len(match.Services) == 0 {
		match = d.named(repo.Path, WithoutEnvironment(label))
		match.Exact = false
	}
	return Answer{Match: match}
}

// WithoutEnvironment returns orders for orders-staging, prod-orders and orders-pr-41.
func WithoutEnvironment(label string) string {
	const environments = " prod production preprod staging stage stg dev test qa uat aat sit int sandbox preview internal headless "
	list := words.Split(label)
	for i, word := range list {
		number, ok := strings.CutPrefix(word, "pr")
		end := i + 1
		if number == "" && end < len(list) {
			number, end = list[end], end+1
		}
		if ok && address.IsNumeric(number) {
			list = slices.Delete(list, i, end)
			break
		}
	}
	return strings.Join(words.Set(environments).Without(list), "-")
}
