package gateway

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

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
				if !isOff(route.Text("strip_path")) {
					rule.Rewrites = append(rule.Rewrites, strip)
				}
				rule.Rewrites = append(rule.Rewrites, AddPrefix(base)...)
				Add(f, rule)
			}
		}
	}
}
