package gateway

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// orderWeight puts a stated order before the specificity of a path.
const orderWeight = 1000

// yarpSection returns the section that holds YARP's routes, which a program may call anything.
func yarpSection(entries []tree.Entry) string {
	for _, entry := range entries {
		if strings.HasSuffix(entry.Key, ".ClusterId") {
			if section, _, found := strings.Cut(entry.Key, ".Routes"); found {
				return section
			}
		}
	}
	return "ReverseProxy"
}

func yarp(f *format.File, rule signal.Forward, root *tree.Node) {
	for _, route := range root.Each("Routes") {
		rule := matching(rule, cmp.Or(route.Text("Match", "Path"), "/**"))
		rule.Methods, rule.Hosts = Methods(route.Texts("Match", "Methods")), Hosts(route.Texts("Match", "Hosts"))
		rule.Priority = specificity(rule.Path) - orderWeight*route.Int("Order")
		var rewrites []signal.Rewrite
		for _, transform := range route.Each("Transforms") {
			rewrites = append(rewrites, yarpTransform(transform, rule.Path)...)
		}
		for _, address := range root.Get("Clusters", route.Text("ClusterId")).Find("Address") {
			origin, base := splitAddress(address.Value)
			rule.Upstream, rule.Line = upstream(origin), address.Line
			rule.Rewrites = append(rewrites[:len(rewrites):len(rewrites)], AddPrefix(base)...)
			Add(f, rule)
		}
	}
}

func yarpTransform(transform *tree.Node, template string) []signal.Rewrite {
	switch {
	case transform.Get("PathRemovePrefix") != nil:
		return []signal.Rewrite{ReplacePrefix("/"+strings.TrimPrefix(transform.Text("PathRemovePrefix"), "/"), "")}
	case transform.Get("PathSet") != nil:
		return []signal.Rewrite{SetPath(transform.Text("PathSet"))}
	case transform.Get("PathPattern") != nil:
		return []signal.Rewrite{fromTemplate(template, transform.Text("PathPattern"))}
	}
	return AddPrefix(transform.Text("PathPrefix"))
}

// ocelotHosts gives the public name in the address that the gateway says it is reached at.
func ocelotHosts(baseURL string) []string {
	origin, _ := splitAddress(baseURL)
	host, _, _ := strings.Cut(origin[strings.LastIndexAny(origin, "/@")+1:], ":")
	if !strings.Contains(strings.Trim(host, "0123456789."), ".") {
		return nil
	}
	return Hosts([]string{host})
}

func ocelot(f *format.File, rule signal.Forward, routes *tree.Node) {
	for _, route := range routes.Each() {
		from, _, _ := strings.Cut(route.Text("UpstreamPathTemplate"), "?")
		to, _, _ := strings.Cut(route.Text("DownstreamPathTemplate"), "?")
		if from == "" {
			continue
		}
		rule := matching(rule, from)
		// Ocelot's last placeholder takes the rest of the path.
		if open, ok := strings.CutSuffix(rule.Path, "}"); ok && !strings.HasSuffix(open, "...") {
			rule.Path = open + "...}"
		}
		rule.Methods = Methods(route.Texts("UpstreamHttpMethod"))
		if hosts := Hosts(route.Texts("UpstreamHost")); hosts != nil {
			rule.Hosts = hosts
		}
		rule.Priority = specificity(rule.Path) + orderWeight*route.Int("Priority")
		rule.Rewrites = []signal.Rewrite{fromTemplate(rule.Path, to)}
		if name := route.Get("ServiceName"); name != nil {
			rule.Upstream, rule.Line = upstream("lb://"+name.Value), name.Line
			Add(f, rule)
			continue
		}
		for _, host := range route.Each("DownstreamHostAndPorts") {
			rule.Upstream, rule.Line = upstream(hostPort(host.Text("Host"), host.Text("Port"))), host.Line
			Add(f, rule)
		}
	}
}

func hostPort(host, port string) string {
	if host == "" || port == "" {
		return host
	}
	return host + ":" + port
}
