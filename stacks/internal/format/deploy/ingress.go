package deploy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// An exact path comes before any prefix, and a longer prefix before a shorter. Between equals, a rule that names the
// method comes first. One that asks for a header or a query comes last, since a caller is not known to send it.
const (
	exactRank    = 100_000
	perCharacter = 4
)

// routeReader returns the reader of a kind of object that routes requests, or nil.
func routeReader(kind string) func(*format.File, *tree.Node) {
	switch kind {
	case "Ingress":
		return ingress
	case "HTTPRoute":
		return httpRoute
	case "VirtualService":
		return virtualService
	case "Route":
		return openShiftRoute
	case "HTTPProxy":
		return contourProxy
	case "Mapping":
		return emissaryMapping
	}
	return nil
}

func clusterRule(object *tree.Node, hosts []string) signal.Forward {
	return signal.Forward{
		Path: "/", Cluster: true, Namespace: textAt(object, "metadata", "namespace"), Hosts: gateway.Hosts(hosts),
		Object: value.Plain(object.Text("metadata", "name")),
	}
}

func addBackend(f *format.File, rule signal.Forward, name *tree.Node, port string) {
	if name.Text() == "" || strings.Contains(rule.Path, "${") {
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
	rule.Path, rule.Priority = cmp.Or(path, "/"), perCharacter*(1+len(strings.TrimRight(path, "/*")))
	switch {
	case kind == "RegularExpression" || strings.ContainsAny(path, "(["):
		rule.Match, rule.Path = signal.MatchRegexp, "^"+strings.TrimPrefix(path, "^")
	case kind == "Exact":
		rule.Match, rule.Priority = signal.MatchExact, exactRank
	default:
		rule.Match, rule.Path = signal.MatchTemplate, strings.TrimRight(path, "/.*")+"/{rest...}"
	}
	return rule
}

// annotation returns the one whose name ends so, and the controller that it is written for.
func annotation(object *tree.Node, ending string) (controller, text string) {
	for _, item := range object.Each("metadata", "annotations") {
		if controller, ok := strings.CutSuffix(item.Key, "/"+ending); ok {
			return controller, item.Value
		}
	}
	return "", ""
}

func ingress(f *format.File, object *tree.Node) {
	add := func(rule signal.Forward, backend *tree.Node) {
		port := cmp.Or(backend.Text("service", "port", "number"), backend.Text("servicePort"))
		addBackend(f, rule, cmp.Or(backend.Get("service", "name"), backend.Get("serviceName")), port)
	}
	_, protocol := annotation(object, "backend-protocol")
	_, canary := annotation(object, "canary")
	for _, host := range object.Each("spec", "rules") {
		for _, path := range host.Each("http", "paths") {
			written := cmp.Or(path.Text("path"), "/")
			rule := withPath(clusterRule(object, host.Texts("host")), path.Text("pathType"), written)
			rule.Rewrites, rule.GRPC = ingressRewrites(object, written), strings.HasPrefix(protocol, "GRPC")
			if canary == "true" {
				rule.Priority--
			}
			add(rule, path.Get("backend"))
		}
	}
	add(clusterRule(object, nil), cmp.Or(object.Get("spec", "defaultBackend"), object.Get("spec", "backend")))
}

func ingressRewrites(object *tree.Node, path string) []signal.Rewrite {
	controller, target := annotation(object, "rewrite-target")
	_, strips := annotation(object, "strip-path")
	_, prefix := annotation(object, "backend-path-prefix")
	switch {
	case strings.Contains(target, "$"):
		return []signal.Rewrite{gateway.Substitute("^"+strings.TrimPrefix(path, "^"), target, true)}
	// To ingress-nginx the target is the whole path. Before 0.22, and so before Ingress v1, it stood for the prefix.
	case target != "" && path != target && strings.HasPrefix(controller, "nginx.ingress") &&
		!strings.Contains(object.Text("apiVersion"), "beta"):
		return []signal.Rewrite{gateway.SetPath(target)}
	case target != "" || prefix != "" || strips == "true":
		return []signal.Rewrite{gateway.ReplacePrefix(strings.TrimSuffix(path, "*"), cmp.Or(target, prefix))}
	}
	return nil
}

// matchesOf gives a rule without matches the one that takes everything.
func matchesOf(rule *tree.Node, key string) []*tree.Node {
	if matches := rule.Each(key); len(matches) > 0 {
		return matches
	}
	return []*tree.Node{nil}
}

// weighted leaves out the backends that get no traffic.
func weighted(backends []*tree.Node) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(backends), func(backend *tree.Node) bool {
		return len(backends) > 1 && backend.Text("weight") == "0"
	})
}

func isConditional(match *tree.Node) bool {
	return cmp.Or(match.Get("headers"), match.Get("queryParams"), match.Get("sourceLabels")) != nil
}

func httpRoute(f *format.File, object *tree.Node) {
	for _, route := range object.Each("spec", "rules") {
		for _, match := range matchesOf(route, "matches") {
			kind, path := match.Text("path", "type"), match.Text("path", "value")
			rule := withPath(clusterRule(object, object.Texts("spec", "hostnames")), kind, path)
			if kind == "RegularExpression" {
				rule.Path = "^(?:" + path + ")$"
			}
			if rule.Methods = gateway.Methods(match.Texts("method")); rule.Methods != nil {
				rule.Priority += 2
			}
			if isConditional(match) {
				rule.Priority = 1
			}
			for _, backend := range weighted(route.Each("backendRefs")) {
				rule := rule
				rule.Rewrites = urlRewrites(path, slices.Concat(route.Each("filters"), backend.Each("filters")))
				if namespace := textAt(backend, "namespace"); namespace != nil {
					rule.Namespace = namespace
				}
				addBackend(f, rule, backend.Get("name"), backend.Text("port"))
			}
		}
	}
}

func urlRewrites(path string, filters []*tree.Node) (rewrites []signal.Rewrite) {
	for _, filter := range filters {
		if prefix := filter.Get("urlRewrite", "path", "replacePrefixMatch"); prefix != nil {
			rewrites = append(rewrites, gateway.ReplacePrefix(strings.TrimSuffix(path, "/"), strings.TrimSuffix(prefix.Value, "/")))
		} else if whole := filter.Text("urlRewrite", "path", "replaceFullPath"); whole != "" {
			rewrites = append(rewrites, gateway.SetPath(whole))
		}
	}
	return rewrites
}

// virtualService reads Istio's routes, of which the first that fits is taken.
func virtualService(f *format.File, object *tree.Node) {
	for _, route := range object.Each("spec", "http") {
		for _, match := range matchesOf(route, "match") {
			rule := istioMatch(clusterRule(object, object.Texts("spec", "hosts")), match)
			uri, byPattern := route.Text("rewrite", "uri"), route.Get("rewrite", "uriRegexRewrite")
			switch {
			case byPattern != nil:
				rule.Rewrites = []signal.Rewrite{gateway.Substitute(byPattern.Text("match"), byPattern.Text("rewrite"), false)}
			case uri != "" && rule.Match == signal.MatchPrefix:
				rule.Rewrites = []signal.Rewrite{gateway.ReplacePrefix(rule.Path, strings.TrimSpace(uri))}
			case uri != "":
				rule.Rewrites = []signal.Rewrite{gateway.SetPath(uri)}
			}
			if match.True("ignoreUriCase") && rule.Match == signal.MatchPrefix {
				rule.Match, rule.Path = signal.MatchRegexp, "(?i)^"+regexp.QuoteMeta(rule.Path)
			}
			for _, target := range weighted(route.Each("route")) {
				addBackend(f, rule, target.Get("destination", "host"), target.Text("destination", "port", "number"))
			}
		}
	}
}

func istioMatch(rule signal.Forward, match *tree.Node) signal.Forward {
	rule.Path = cmp.Or(match.Text("uri", "prefix"), match.Text("uri", "exact"), "/")
	if match.Get("uri", "exact") != nil {
		rule.Match = signal.MatchExact
	} else if pattern := match.Text("uri", "regex"); pattern != "" {
		rule.Match, rule.Path = signal.MatchRegexp, "^(?:"+pattern+")$"
	}
	verbs := strings.FieldsFunc(match.Text("method", "regex"), func(r rune) bool { return r < 'A' || r > 'Z' })
	rule.Methods = gateway.Methods(append(verbs, match.Texts("method", "exact")...))
	if host := match.Texts("authority", "exact"); host != nil {
		rule.Hosts = gateway.Hosts(host)
	}
	if isConditional(match) {
		rule.Priority = -1
	}
	return rule
}

func openShiftRoute(f *format.File, object *tree.Node) {
	path := cmp.Or(object.Text("spec", "path"), "/")
	rule := withPath(clusterRule(object, object.Texts("spec", "host")), "", path)
	rule.Rewrites = ingressRewrites(object, path)
	addBackend(f, rule, object.Get("spec", "to", "name"), "")
}

func contourProxy(f *format.File, object *tree.Node) {
	for _, route := range object.Each("spec", "routes") {
		path := "/"
		for _, condition := range route.Each("conditions") {
			path = cmp.Or(condition.Text("prefix"), path)
		}
		rule := withPath(clusterRule(object, object.Texts("spec", "virtualhost", "fqdn")), "", path)
		for _, rewrite := range route.Each("pathRewritePolicy", "replacePrefix") {
			rule.Rewrites = append(rule.Rewrites, gateway.ReplacePrefix(cmp.Or(rewrite.Text("prefix"), path), rewrite.Text("replacement")))
		}
		for _, service := range weighted(route.Each("services")) {
			addBackend(f, rule, service.Get("name"), service.Text("port"))
		}
	}
}

// emissaryMapping reads a Mapping, which replaces its prefix by "/" unless it says otherwise.
func emissaryMapping(f *format.File, object *tree.Node) {
	spec := object.Get("spec")
	rule := withPath(clusterRule(object, append(spec.Texts("hostname"), spec.Texts("host")...)), "", spec.Text("prefix"))
	rule.Methods, rule.GRPC = gateway.Methods(spec.Texts("method")), spec.True("grpc")
	if rewrite := spec.Get("rewrite"); rewrite == nil || rewrite.Value != "" {
		rule.Rewrites = []signal.Rewrite{gateway.ReplacePrefix(spec.Text("prefix"), rewrite.Text())}
	}
	addBackend(f, rule, spec.Get("service"), "")
}
