package survey

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// unownedRules returns the rules in gateway files that belong to no service. They lead on as an
// ingress does, under their own hosts and under the name and ports of a workload that mounts them.
func (s surveyor) unownedRules(workloads []deploy.Workload) []deploy.Rule {
	var rules []deploy.Rule
	for _, file := range s.divided.Unowned {
		if len(file.Forwards) == 0 || s.isLoose(file) {
			continue
		}
		name := path.Join(s.repo.Path, file.Path)
		scope, hosts := mountedAs(name, workloads)
		for _, rule := range file.Forwards {
			own := slices.DeleteFunc(slices.Clone(rule.Hosts), func(host string) bool {
				return !strings.Contains(host, ".") || address.IsLocal(host)
			})
			if rule.Hosts = append(own, hosts...); !rule.Cluster && len(rule.Hosts) > 0 {
				rules = append(rules, deploy.Rule{Scope: scope, Forward: rule, File: name})
			}
		}
	}
	return rules
}

func mountedAs(file string, workloads []deploy.Workload) (scope deploy.Scope, hosts []string) {
	for _, w := range workloads {
		if w.Context == "" &&
			slices.ContainsFunc(w.Mounts, func(mount string) bool { return layout.Within(file, mount) && !layout.Within(w.File, mount) }) {
			scope, hosts = w.Scope, append(hosts, w.Name)
			for _, port := range w.Ports {
				hosts = append(hosts, LocalHost(port.Outer))
			}
		}
	}
	return scope, hosts
}

// LocalHost is the host under which the rules of a gateway are filed that is published on a port.
func LocalHost(port int) string { return "localhost:" + strconv.Itoa(port) }

// isToolsTemplate says whether a gateway's config is one that a program fills in for another to run:
// it is written for a template engine, and the unit has code of its own and runs no web server.
func isToolsTemplate(file signal.File, unit *Unit, images []signal.File) bool {
	if len(file.Forwards) == 0 || !words.Set(" .jinja .jinja2 .j2 .hbs .erb .ejs .mustache ").Has(path.Ext(file.Path)) {
		return false
	}
	return unit.HasMain && !slices.ContainsFunc(images, func(f signal.File) bool { return layout.WebServer(f.Image) != "" })
}
