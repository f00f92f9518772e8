package gateway

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

var traefikMatcher = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(!?\w+)\(([^()]*)\)`) })

// TraefikLabels reads the routers that a compose service's labels lead to it.
func TraefikLabels(f *format.File, service string, labels []tree.Entry) {
	root := tree.Nest(labels, "traefik.http")
	for _, router := range root.Each("routers") {
		if !strings.HasSuffix(router.Text("service"), "@internal") {
			traefikRouter(f, signal.Forward{Cluster: true, Upstream: signal.Plain(service)}, router, root)
		}
	}
}

// TraefikFile reads Traefik's dynamic configuration.
func TraefikFile(f *format.File, root *tree.Node) {
	for _, router := range root.Each("http", "routers") {
		for _, server := range root.Each("http", "services", router.Text("service"), "loadBalancer", "servers") {
			origin, _ := splitAddress(server.Text("url"))
			traefikRouter(f, signal.Forward{Upstream: upstream(origin)}, router, root.Get("http"))
		}
	}
}

// TraefikFrontends reads the file of Traefik 1, whose rules are written as "Host:a;PathPrefixStrip:/b,/c".
func TraefikFrontends(f *format.File, root *tree.Node) {
	for _, frontend := range root.Each("frontends") {
		for _, server := range root.Each("backends", frontend.Text("backend"), "servers") {
			origin, _ := splitAddress(server.Text("url"))
			traefikFrontend(f, signal.Forward{Upstream: upstream(origin), Line: frontend.Get("backend").Line}, frontend)
		}
	}
}

func traefikFrontend(f *format.File, rule signal.Forward, frontend *tree.Node) {
	paths, strips := []string{"/"}, false
	for _, route := range frontend.Each("routes") {
		rule.Priority += len(route.Text("rule"))
		for matcher := range strings.SplitSeq(route.Text("rule"), ";") {
			name, arguments, _ := strings.Cut(strings.TrimSpace(matcher), ":")
			switch name {
			case "Host":
				rule.Hosts = append(rule.Hosts, Hosts(commaList(arguments))...)
			case "Method":
				rule.Methods = append(rule.Methods, Methods(commaList(arguments))...)
			case "Path":
				paths, rule.Match = commaList(arguments), signal.MatchExact
			case "PathPrefix", "PathPrefixStrip":
				paths, strips = commaList(arguments), name == "PathPrefixStrip"
			}
		}
	}
	for _, rule.Path = range paths {
		if strips {
			rule.Rewrites = []signal.Rewrite{ReplacePrefix(strings.TrimSuffix(rule.Path, "/"), "")}
		}
		Add(f, rule)
	}
}

func traefikRouter(f *format.File, rule signal.Forward, router, root *tree.Node) {
	expression := router.Get("rule")
	if expression == nil {
		return
	}
	rule.Line, rule.Priority = expression.Line, cmp.Or(router.Int("priority"), len(expression.Value))
	var exact, prefixes []string
	for _, matcher := range traefikMatcher().FindAllStringSubmatch(expression.Value, -1) {
		switch arguments := commaList(matcher[2]); matcher[1] {
		case "Host":
			rule.Hosts = append(rule.Hosts, Hosts(arguments)...)
		case "Method":
			rule.Methods = append(rule.Methods, Methods(arguments)...)
		case "Path":
			exact = append(exact, arguments...)
		case "PathPrefix":
			prefixes = append(prefixes, arguments...)
		}
	}
	for _, name := range commaList(router.Texts("middlewares")...) {
		name, _, _ = strings.Cut(name, "@")
		rule.Rewrites = append(rule.Rewrites, traefikMiddleware(root.Get("middlewares", name))...)
	}
	if len(exact)+len(prefixes) == 0 {
		prefixes = []string{"/"}
	}
	for _, rule.Path = range prefixes {
		Add(f, rule)
	}
	rule.Match = signal.MatchExact
	for _, rule.Path = range exact {
		Add(f, rule)
	}
}

func traefikMiddleware(middleware *tree.Node) []signal.Rewrite {
	rewrites := AddPrefix(middleware.Text("addPrefix", "prefix"))
	for _, prefix := range commaList(middleware.Texts("stripPrefix", "prefixes")...) {
		rewrites = append(rewrites, ReplacePrefix(prefix, ""))
	}
	if replace := middleware.Get("replacePathRegex"); replace != nil {
		// A compose file doubles its dollar signs.
		rewrites = append(rewrites, Substitute(replace.Text("regex"), strings.ReplaceAll(replace.Text("replacement"), "$$", "$"), false))
	}
	if path := middleware.Text("replacePath", "path"); path != "" {
		rewrites = append(rewrites, SetPath(path))
	}
	return rewrites
}

func commaList(texts ...string) []string {
	return strings.FieldsFunc(strings.Join(texts, ","), func(r rune) bool { return strings.ContainsRune(", `\"", r) })
}
