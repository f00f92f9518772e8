package gateway

import (
	"cmp"
	"slices"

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
	for _, filters := range root.Find("http_filters") {
		envoyFilters(f, filters, clusters)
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

// envoyFilters reads the calls that filters make, to authorize or limit a request, as rules that no request takes.
func envoyFilters(f *format.File, filters *tree.Node, clusters map[string][]*tree.Node) {
	add := func(cluster *tree.Node, rule signal.Forward) {
		for _, socket := range clusters[cluster.Text()] {
			rule.Upstream, rule.Line = upstream(hostPort(socket.Text("address"), socket.Text("port_value"))), cluster.Line
			Add(f, rule)
		}
	}
	for _, service := range filters.Find("envoy_grpc") {
		add(service.Get("cluster_name"), signal.Forward{Match: signal.MatchExact, GRPC: true})
	}
	for _, service := range slices.Concat(filters.Find("server_uri"), filters.Find("http_uri")) {
		add(service.Get("cluster"), signal.Forward{Match: signal.MatchExact})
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
