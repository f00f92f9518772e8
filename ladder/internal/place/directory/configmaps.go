package directory

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/survey"
)

// maxVariants bounds the ConfigMaps of one name that are taken from other repositories. With more in one namespace,
// the name is each one's own, and the variables stay unknown.
const maxVariants = 32

// ConfigMaps returns those of a name that a workload can be given, the most fitting first.
func (d *Directory) ConfigMaps(w *Workload, name string) []*deploy.ConfigMap {
	if beside := d.hosts.appliedMaps[projectName{w.Origin, name}]; beside != nil {
		return beside
	}
	var found []*deploy.ConfigMap
	own := d.hosts.configMaps[repoName{w.Repo, name}]
	if len(own) == 0 {
		own = d.hosts.configMaps[repoName{nil, name}]
		if len(own) > maxVariants {
			own = d.hosts.configMaps[repoName{nil, name + "." + w.Scope.Namespace}]
		}
		if len(own) > maxVariants {
			return nil
		}
	}
	for _, m := range own {
		if sameNamespace(m.Scope.Namespace, w.Scope.Namespace) && (m.Env == "" || w.Env == "" || m.Env == w.Env) {
			found = append(found, m)
		}
	}
	// A repository may hold several variants of its deployment, each with a map of this name.
	// The one beside or above the workload's file is meant, and failing that the one nearest the top.
	fitness := func(m *deploy.ConfigMap) int {
		if layout.Within(w.File, path.Dir(m.File)) {
			return len(path.Dir(m.File))
		}
		return -strings.Count(m.File, "/")
	}
	slices.SortStableFunc(found, func(a, b *deploy.ConfigMap) int { return cmp.Or(len(b.Env)-len(a.Env), fitness(b)-fitness(a)) })
	return found
}

func sameNamespace(a, b string) bool { return a == b || a == "" || b == "" }

// mountGateways gives the rules in each ConfigMap to the service that mounts it. For a stock image, they hold under its names.
func (d *Directory) mountGateways() {
	mounted := map[*deploy.ConfigMap]bool{}
	var names map[*Workload][]string
	for _, w := range d.Workloads {
		for _, reference := range w.ConfigMaps {
			for _, m := range d.ConfigMaps(w, reference.Name) {
				if len(m.Rules) == 0 || reference.Key != "" {
					continue
				}
				if mounted[m] = true; w.Service != nil {
					w.Service.addMounted(m.Rules)
					continue
				}
				if names == nil {
					names = d.hosts.namesOfWorkloads()
				}
				addRules(w.Repo, m, names[w])
			}
		}
	}
	for _, repo := range d.Repos {
		for i := range repo.Plan.ConfigMaps {
			if m := &repo.Plan.ConfigMaps[i]; !mounted[m] {
				addRules(repo, m, nil)
			}
		}
	}
}

func addRules(repo *survey.Repo, m *deploy.ConfigMap, hosts []string) {
	for _, rule := range m.Rules {
		rule.Hosts, rule.Scope, rule.Env = slices.Concat(rule.Hosts, hosts), m.Scope, cmp.Or(rule.Env, m.Env)
		repo.Plan.Rules = append(repo.Plan.Rules, rule)
	}
}

func (s *Service) addMounted(rules []deploy.Rule) {
	known := map[[3]string]bool{}
	for _, forward := range s.Forwards {
		known[[3]string{forward.At, forward.Path, forward.Upstream.String()}] = true
	}
	for _, rule := range rules {
		if at := deploy.Cite(rule.File, rule.Line); !known[[3]string{at, rule.Path, rule.Upstream.String()}] {
			s.Forwards = append(s.Forwards, Forward{&survey.Forward{Forward: rule.Forward, File: rule.File}, at})
		}
	}
}

func (t hostTables) namesOfWorkloads() map[*Workload][]string {
	names := map[*Workload][]string{}
	for key, entries := range t.anywhere {
		for _, e := range entries {
			if key.repo == nil && !slices.Contains(names[e.workload], key.name) {
				names[e.workload] = append(names[e.workload], key.name)
			}
		}
	}
	for _, list := range names {
		slices.Sort(list)
	}
	return names
}
