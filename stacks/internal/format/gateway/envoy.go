package gateway

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// Envoy reads the routes and clusters of a static Envoy configuration.
func Envoy(f *format.File, root *tree.Node) {
	clusters := map[string][]*tree.Node{}
	for _, cluster := range root.Each("static_resources", "clusters") {
		clusters[cluster.Text("name")] = cluster.Find("socket_address")
	}
	for _, hosts := range root.Find("virtual_hosts") {
		for _, host := range hosts.Each() {
			for _, route := range host.Each("routes") {
				rule := envoyRule(route)
				rule.Hosts = Hosts(host.Texts("domains"))
				names := route.Texts("route", "cluster")
				for _, weighted := range route.Each("route", "weighted_clusters", "clusters") {
					names = append(names, weighted.Text("name"))
				}
				for _, name := range names {
					for _, socket := range clusters[name] {
						rule.Upstream = upstream(hostPort(socket.Text("address"), socket.Text("port_value")))
						Add(f, rule)
					}
				}
			}
		}
	}
}

func envoyRule(route *tree.Node) signal.Forward {
	match, action := route.Get("match"), route.Get("route")
	prefix := cmp.Or(match.Text("prefix"), match.Text("path_separated_prefix"), match.Text("path"))
	rule := signal.Forward{Path: prefix, GRPC: match.Get("grpc") != nil, Line: cmp.Or(action, route).Line}
	switch {
	case match.Get("path") != nil:
		rule.Match = signal.MatchExact
	case match.Get("path_separated_prefix") != nil:
		rule = matching(rule, prefix+"/**")
	case match.Get("safe_regex") != nil:
		rule.Match, rule.Path = signal.MatchRegexp, "^(?:"+match.Text("safe_regex", "regex")+")$"
	}
	for _, header := range match.Each("headers") {
		if verb := cmp.Or(header.Text("exact_match"), header.Text("string_match", "exact")); header.Text("name") == ":method" && verb != "" {
			rule.Methods = Methods([]string{verb})
		}
	}
	if replacement := action.Text("prefix_rewrite"); replacement != "" {
		rule.Rewrites = []signal.Rewrite{ReplacePrefix(prefix, replacement)}
	} else if rewrite := action.Get("regex_rewrite"); rewrite != nil {
		rule.Rewrites = []signal.Rewrite{Substitute(rewrite.Text("pattern", "regex"), rewrite.Text("substitution"), false)}
	}
	return rule
}

// Kong reads Kong's declarative configuration.
func Kong(f *format.File, root *tree.Node) {
	for _, service := range root.Each("services") {
		origin, base := splitAddress(cmp.Or(service.Text("url"), hostPort(service.Text("host"), service.Text("port"))+service.Text("path")))
		for _, route := range service.Each("routes") {
			for _, path := range route.Texts("paths") {
				rule := signal.Forward{Path: path, Priority: len(path), Upstream: upstream(origin), Line: cmp.Or(service.Get("url"), service).Line}
				rule.Methods, rule.Hosts = Methods(route.Texts("methods")), Hosts(route.Texts("hosts"))
				strip := ReplacePrefix(path, "")
				if pattern, ok := strings.CutPrefix(path, "~"); ok {
					rule.Match, rule.Path, rule.Priority = signal.MatchRegexp, "^"+strings.TrimPrefix(pattern, "^"), orderWeight
					strip.Pattern = rule.Path + "/?"
				}
				if route.Text("strip_path") != "false" {
					rule.Rewrites = append(rule.Rewrites, strip)
				}
				rule.Rewrites = append(rule.Rewrites, AddPrefix(base)...)
				Add(f, rule)
			}
		}
	}
}

// DevProxy reads proxy.conf.json, which an Angular or webpack development server follows.
func DevProxy(f *format.File) error {
	root, err := tree.JSON(f.Text)
	DevProxyTable(f, root)
	return err
}

// DevProxyTable reads a development server's proxy: one address, or a map or list of rules.
func DevProxyTable(f *format.File, table *tree.Node) {
	for _, entry := range table.Each() {
		origin, base := splitAddress(cmp.Or(entry.Value, entry.Text("target")))
		rule := signal.Forward{Env: "dev", Upstream: upstream(origin), Line: cmp.Or(entry.Get("target"), entry).Line}
		for _, rewrite := range entry.Each("pathRewrite") {
			rule.Rewrites = append(rule.Rewrites, Substitute(rewrite.Key, rewrite.Value, false))
		}
		rule.Rewrites = append(rule.Rewrites, AddPrefix(base)...)
		contexts := entry.Texts("context")
		if table.Is(tree.Map) {
			contexts = []string{entry.Key}
		} else if table.Is(tree.Scalar) {
			contexts = []string{"/"}
		}
		for _, context := range contexts {
			rule.Path = strings.TrimRight(context, "*")
			Add(f, rule)
		}
	}
}
