// Package deploy reads the files that say what runs, under which names and with which variables.
package deploy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Compose reads a compose file; in the first version of the format the services stand at the top.
func Compose(f *format.File, root *tree.Node) {
	for _, include := range root.Each("include") {
		for _, name := range cmp.Or(include.Get("path"), include).Texts() {
			f.Deploys(signal.Compose).Includes = append(f.Deploys(signal.Compose).Includes, format.Slashed(value.Plain(name)))
		}
	}
	services := root.Get("services")
	for _, service := range cmp.Or(services, root).Each() {
		if !service.Is(tree.Map) || services == nil && cmp.Or(service.Get("image"), service.Get("build")) == nil || runsTests(service.Key) {
			continue
		}
		d := f.Deploys(signal.Compose)
		d.Project, d.Env = value.Plain(root.Text("name")), config.EnvOf(f)
		d.Workloads = append(d.Workloads, composeService(service))
		gateway.TraefikLabels(f, service.Key, slices.Concat(pairs(service.Get("labels")), pairs(service.Get("deploy", "labels"))))
	}
}

// runsTests knows the services named test, test_unit or e2e-tests, whose settings are no deployment's.
func runsTests(service string) bool {
	before, after, found := strings.Cut(service, "test")
	kind := strings.Trim(before+strings.TrimPrefix(after, "s"), "-_")
	return found && slices.Contains([]string{"", "unit", "integration", "acceptance", "e2e", "smoke"}, kind)
}

func composeService(service *tree.Node) signal.Workload {
	shell := func(raw string) signal.Text { return value.Shell.Text("", format.Slashed(raw)) }
	w := signal.Workload{
		Name:        signal.Plain(service.Key),
		Image:       config.ImageName(shell(service.Text("image"))),
		Env:         value.Shell.Settings(slices.Concat(pairs(service.Get("build", "args")), pairs(service.Get("environment")))),
		Command:     value.Shell.Command(slices.Concat(words(service.Get("entrypoint")), words(service.Get("command")))),
		Extends:     cmp.Or(service.Text("extends"), service.Text("extends", "service")),
		ExtendsFile: service.Text("extends", "file"),
		Profiles:    service.Texts("profiles"),
		Arguments:   len(value.Shell.Command(words(service.Get("command")))),
		Line:        service.Line,
	}
	w.Env = append(w.Env, value.Shell.Settings(properties(service, "entrypoint", "command"))...)
	for _, variable := range pairs(service.Get("environment")) {
		w.EnvNames = append(w.EnvNames, value.Plain(variable.Key))
	}
	for _, item := range service.Items {
		if replaces(item) {
			w.Resets = append(w.Resets, item.Key)
		}
	}
	if build := service.Get("build"); build != nil && (!replaces(build) || build.Text("context") != "") {
		w.Context, w.Dockerfile = shell(cmp.Or(build.Value, build.Text("context"))), shell(build.Text("dockerfile"))
		w.Built = true
	}
	hosts := slices.Concat(service.Texts("container_name"), service.Texts("hostname"))
	for _, network := range service.Each("networks") {
		hosts = append(hosts, network.Texts("aliases")...)
	}
	for _, host := range slices.Compact(hosts) {
		if host != service.Key {
			w.Hosts = append(w.Hosts, shell(host))
		}
	}
	w.Links, w.After = composeLinks(service)
	for _, file := range service.Each("env_file") {
		w.EnvFrom = append(w.EnvFrom,
			signal.EnvSource{Kind: signal.FromFile, Name: shell(cmp.Or(file.Value, file.Text("path"))), Line: file.Line})
	}
	w.Ports, w.Mounts = composePorts(service), composeMounts(service)
	return w
}

// replaces knows the tags that keep a value from being merged with an earlier file's.
func replaces(node *tree.Node) bool { return node.Tag == "!reset" || node.Tag == "!override" }

func composeLinks(service *tree.Node) (links []signal.Link, after []string) {
	for _, link := range service.Texts("links") {
		target, alias, hasAlias := strings.Cut(link, ":")
		if after = append(after, value.Plain(target)); hasAlias {
			links = append(links, signal.Link{Service: target, Alias: alias})
		}
	}
	for _, other := range service.Each("depends_on") {
		after = append(after, value.Plain(cmp.Or(other.Value, other.Key)))
	}
	return links, after
}

// pairs reads a map, or a list of NAME=value. A name with no value passes the variable through.
func pairs(node *tree.Node) []tree.Entry {
	var entries []tree.Entry
	for _, item := range node.Each() {
		entry, given := tree.Entry{Key: item.Key, Value: item.Value, Line: item.Line}, !item.Is(tree.Null)
		if node.Is(tree.List) {
			entry.Key, entry.Value, given = strings.Cut(item.Value, "=")
			entry.Key, entry.Value = strings.TrimSpace(entry.Key), strings.Trim(entry.Value, `"'`)
		}
		if replaces(item) && (item.Value == "" || item.Value == "null") {
			entry.Value = ""
		} else if !given {
			entry.Value = "${" + entry.Key + "}"
		}
		entries = append(entries, entry)
	}
	return entries
}

func words(node *tree.Node) []string {
	if node.Is(tree.Scalar) {
		return value.Words(node.Value)
	}
	return node.Texts()
}

func composePorts(service *tree.Node) []signal.Port {
	var ports []signal.Port
	for _, item := range slices.Concat(service.Each("ports"), service.Each("expose")) {
		port := signal.Port{Outer: item.Int("published"), Inner: item.Int("target")}
		if item.Is(tree.Scalar) {
			mapping, _, _ := strings.Cut(withDefaults(value.Shell.Text("", item.Value)), "/")
			numbers := strings.Split(":"+mapping, ":")
			port.Outer, _ = strconv.Atoi(numbers[len(numbers)-2])
			port.Inner, _ = strconv.Atoi(numbers[len(numbers)-1])
		}
		if port != (signal.Port{}) {
			ports = append(ports, port)
		}
	}
	return ports
}

// withDefaults writes a text as it reads when no variable is set.
func withDefaults(text signal.Text) string {
	var out strings.Builder
	for _, part := range text {
		if part.Kind == signal.Literal {
			out.WriteString(part.Name)
		}
		out.WriteString(withDefaults(part.Default))
	}
	return out.String()
}

func composeMounts(service *tree.Node) []signal.Mount {
	var mounts []signal.Mount
	for _, volume := range service.Each("volumes") {
		parts := append(strings.Split(volume.Value, ":"), "")
		from, to := cmp.Or(parts[0], volume.Text("source")), cmp.Or(parts[1], volume.Text("target"))
		if from = strings.Replace(strings.Replace(from, "${PWD}", ".", 1), "$PWD", ".", 1); strings.HasPrefix(from, ".") {
			mounts = append(mounts, signal.Mount{Path: value.Shell.Text("", format.Slashed(from)), To: value.Plain(to)})
		}
	}
	return mounts
}
