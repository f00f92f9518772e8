package deploy

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// exactRank puts an exact path before any prefix.
const exactRank = 10_000

func clusterRule(object *tree.Node, hosts []string) signal.Forward {
	rule := signal.Forward{Path: "/", Cluster: true, Namespace: textAt(object, "metadata", "namespace"), Hosts: gateway.Hosts(hosts)}
	for _, host := range hosts {
		if isHelmValue(host) {
			rule.Hosts = append(rule.Hosts, value.Plain(host))
		}
	}
	return rule
}

func isHelmValue(text string) bool { return strings.Contains(text, "${.Values.") }

func addBackend(f *format.File, rule signal.Forward, name *tree.Node, port string) {
	if name.Text() == "" || strings.Contains(rule.Path, "${") && (!isHelmValue(rule.Path) || len(rule.Rewrites) > 0) {
		return
	}
	rule.Upstream, rule.Line = textAt(name), name.Line
	if port != "" && strings.Trim(port, "0123456789") == "" {
		rule.Upstream = value.Join(rule.Upstream, signal.Plain(":"+port))
	}
	gateway.Add(f, rule)
}

// withPath sets a path of one of Kubernetes' types, whose prefixes end at a segment's end.
func withPath(rule signal.Forward, kind, path string) signal.Forward {
	rule.Path, rule.Priority = cmp.Or(path, "/"), len(path)
	switch {
	case isHelmValue(path):
		rule.Priority = 1
	case kind == "RegularExpression" || strings.ContainsAny(path, "(["):
		rule.Match, rule.Path = signal.MatchRegexp, "^"+strings.TrimPrefix(path, "^")
	case kind == "Exact":
		rule.Match, rule.Priority = signal.MatchExact, exactRank
	default:
		rule.Match, rule.Path = signal.MatchTemplate, strings.TrimRight(path, "/.*")+"/{rest...}"
	}
	return rule
}

func ingress(f *format.File, object *tree.Node) {
	target := ""
	for _, annotation := range object.Each("metadata", "annotations") {
		if strings.HasSuffix(annotation.Key, "/rewrite-target") {
			target = annotation.Value
		}
	}
	add := func(rule signal.Forward, backend *tree.Node) {
		addBackend(f, rule, cmp.Or(backend.Get("service", "name"), backend.Get("serviceName")), cmp.Or(backend.Text("service", "port", "number"), backend.Text("servicePort")))
	}
	for _, host := range object.Each("spec", "rules") {
		for _, path := range host.Each("http", "paths") {
			rule := withPath(clusterRule(object, host.Texts("host")), path.Text("pathType"), path.Text("path"))
			if strings.Contains(target, "$") {
				rule.Rewrites = []signal.Rewrite{gateway.Substitute("^"+path.Text("path"), target, true)}
			} else if target != "" {
				rule.Rewrites = []signal.Rewrite{gateway.ReplacePrefix(path.Text("path"), target)}
			}
			add(rule, path.Get("backend"))
		}
	}
	add(clusterRule(object, nil), cmp.Or(object.Get("spec", "defaultBackend"), object.Get("spec", "backend")))
}

// matchesOf gives a rule without matches the one that takes everything.
func matchesOf(rule *tree.Node, key string) []*tree.Node {
	if matches := rule.Each(key); len(matches) > 0 {
		return matches
	}
	return []*tree.Node{nil}
}

func httpRoute(f *format.File, object *tree.Node) {
	for _, route := range object.Each("spec", "rules") {
		for _, match := range matchesOf(route, "matches") {
			path := match.Text("path", "value")
			rule := withPath(clusterRule(object, object.Texts("spec", "hostnames")), match.Text("path", "type"), path)
			rule.Methods = gateway.Methods(match.Texts("method"))
			for _, filter := range route.Each("filters") {
				if prefix := filter.Get("urlRewrite", "path", "replacePrefixMatch"); prefix != nil {
					rule.Rewrites = append(rule.Rewrites, gateway.ReplacePrefix(strings.TrimSuffix(path, "/"), strings.TrimSuffix(prefix.Value, "/")))
				} else if whole := filter.Text("urlRewrite", "path", "replaceFullPath"); whole != "" {
					rule.Rewrites = append(rule.Rewrites, gateway.SetPath(whole))
				}
			}
			for _, backend := range route.Each("backendRefs") {
				addBackend(f, rule, backend.Get("name"), backend.Text("port"))
			}
		}
	}
}

func virtualService(f *format.File, object *tree.Node) {
	for _, route := range object.Each("spec", "http") {
		for _, match := range matchesOf(route, "match") {
			rule := clusterRule(object, object.Texts("spec", "hosts"))
			rule.Path = cmp.Or(match.Text("uri", "prefix"), match.Text("uri", "exact"), "/")
			rule.Methods = gateway.Methods(match.Texts("method", "exact"))
			if uri := route.Text("rewrite", "uri"); uri != "" {
				rule.Rewrites = []signal.Rewrite{gateway.ReplacePrefix(rule.Path, strings.TrimSpace(uri))}
			}
			if match.Get("uri", "exact") != nil {
				rule.Match = signal.MatchExact
			} else if pattern := match.Text("uri", "regex"); pattern != "" {
				rule.Match, rule.Path, rule.Rewrites = signal.MatchRegexp, "^(?:"+pattern+")$", nil
			}
			for _, target := range route.Each("route") {
				addBackend(f, rule, target.Get("destination", "host"), target.Text("destination", "port", "number"))
			}
		}
	}
}
