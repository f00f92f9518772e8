package gateway

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// FromSettings records the gateway rules among an application's settings, and returns the other settings.
func FromSettings(f *format.File, env string, entries []tree.Entry) []tree.Entry {
	if !slices.ContainsFunc(entries, mayRoute) {
		return entries
	}
	rule, before := signal.Forward{Env: env}, len(f.Forwards)
	for _, generation := range []string{"", ".mvc", ".server.webflux", ".server.webmvc"} {
		root := tree.Nest(entries, "spring.cloud.gateway"+generation)
		for _, route := range root.Each("routes") {
			springRoute(f, rule, route, root.Each("default-filters"))
		}
		if locator := root.Get("discovery", "locator", "enabled"); locator != nil && !isOff(locator.Value) {
			f.Forwards = append(f.Forwards,
				signal.Forward{Path: "/", Upstream: upstream("lb://" + signal.AllRegistered), Env: env, Line: locator.Line})
		}
	}
	zuul(f, rule, tree.Nest(entries, "zuul"))
	section := yarpSection(entries)
	yarp(f, rule, tree.Nest(entries, section))
	rule.Hosts = ocelotHosts(tree.Nest(entries, "GlobalConfiguration").Text("BaseUrl"))
	ocelot(f, rule, tree.Nest(entries, "Routes"))
	ocelot(f, rule, tree.Nest(entries, "ReRoutes"))
	if len(f.Forwards) == before {
		return entries
	}
	return slices.DeleteFunc(slices.Clone(entries), func(entry tree.Entry) bool {
		key := strings.ToLower(entry.Key)
		return format.HasAnyPrefix(key, "zuul.routes", strings.ToLower(section)+".routes", "routes[", "reroutes[") ||
			strings.HasPrefix(key, "spring.cloud.gateway") && strings.Contains(key, ".routes[")
	})
}

func mayRoute(entry tree.Entry) bool {
	return strings.HasSuffix(entry.Key, ".ClusterId") ||
		slices.ContainsFunc([]string{"spring.cloud.gateway", "zuul", "reverseproxy", "routes", "reroutes"}, func(root string) bool {
			return len(entry.Key) > len(root) && strings.EqualFold(entry.Key[:len(root)], root)
		})
}

// definition reads a predicate or filter, written Name=a,b or with name and args.
func definition(node *tree.Node) (name string, arguments []string) {
	name, list, _ := strings.Cut(node.Value, "=")
	if node.Is(tree.Map) {
		name = node.Text("name")
		arguments = []string{node.Text("args", "regexp"), node.Text("args", "replacement")}
		if arguments[0] != "" {
			return strings.ToLower(name), arguments
		}
		var values []string
		for _, entry := range node.Get("args").Flatten() {
			values = append(values, entry.Value)
		}
		list = strings.Join(values, ",")
	}
	arguments = strings.Split(list, ",")
	for i := range arguments {
		arguments[i] = strings.TrimSpace(arguments[i])
	}
	return strings.ToLower(strings.TrimSpace(name)), arguments
}

func springRoute(f *format.File, rule signal.Forward, route *tree.Node, defaults []*tree.Node) {
	origin, _ := splitAddress(route.Text("uri"))
	if origin == "" || format.HasAnyPrefix(origin, "no:", "forward:") {
		return
	}
	rule.Upstream, rule.Line, rule.Priority = upstream(origin), route.Get("uri").Line, -route.Int("order")
	patterns := []string{"/**"}
	for _, predicate := range route.Each("predicates") {
		switch name, arguments := definition(predicate); name {
		case "path":
			patterns = slices.DeleteFunc(arguments, func(text string) bool { return strings.EqualFold(text, "true") || isOff(text) })
		case "method":
			rule.Methods = Methods(arguments)
		case "host":
			rule.Hosts = Hosts(arguments)
		}
	}
	for _, pattern := range patterns {
		rule := matching(rule, pattern)
		for _, filter := range slices.Concat(defaults, route.Each("filters")) {
			name, arguments := definition(filter)
			if name == "redirectto" {
				return
			}
			rule.Rewrites = append(rule.Rewrites, springFilter(name, arguments, rule.Path)...)
		}
		Add(f, rule)
	}
}

func springFilter(name string, arguments []string, template string) []signal.Rewrite {
	switch name {
	case "stripprefix":
		if parts, err := strconv.Atoi(cmp.Or(arguments[0], "1")); err == nil && parts > 0 {
			return []signal.Rewrite{{Pattern: "^(?:/[^/]+){" + strconv.Itoa(parts) + "}/?", Replacement: "/"}}
		}
	case "prefixpath":
		return AddPrefix(arguments[0])
	case "setpath":
		return []signal.Rewrite{fromTemplate(template, arguments[0])}
	case "rewritepath":
		if last := len(arguments) - 1; last > 0 {
			return []signal.Rewrite{Substitute(strings.Join(arguments[:last], ","), arguments[last], false)}
		}
	}
	return nil
}

func zuul(f *format.File, rule signal.Forward, root *tree.Node) {
	prefix := strings.TrimSuffix(root.Text("prefix"), "/")
	for _, route := range root.Each("routes") {
		pattern := "/" + strings.TrimPrefix(cmp.Or(route.Value, route.Text("path"), route.Key+"/**"), "/")
		origin, base := splitAddress(cmp.Or(route.Text("url"), "lb://"+cmp.Or(route.Text("serviceId"), route.Text("service-id"), route.Key)))
		if strings.HasPrefix(origin, "forward:") {
			continue
		}
		rule := matching(rule, prefix+pattern)
		rule.Upstream, rule.Line = upstream(origin), route.Line
		if prefix != "" && strips(root) {
			rule.Rewrites = append(rule.Rewrites, ReplacePrefix(prefix, ""))
		}
		if own, _, wild := strings.Cut(pattern, "/*"); wild && own != "" && strips(route) {
			kept := ""
			if !strips(root) {
				kept = prefix
			}
			rule.Rewrites = append(rule.Rewrites, ReplacePrefix(kept+own, kept))
		}
		rule.Rewrites = append(rule.Rewrites, AddPrefix(base)...)
		Add(f, rule)
	}
}

func strips(node *tree.Node) bool {
	return !isOff(cmp.Or(node.Text("stripPrefix"), node.Text("strip-prefix")))
}

// isOff knows the ways to write false in YAML and in Spring's settings.
func isOff(flag string) bool {
	return slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(flag))
}
