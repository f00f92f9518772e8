package deploy

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Kubernetes reads a file of Kubernetes objects.
func Kubernetes(f *format.File) error {
	docs, err := tree.Templated(pruned(f.Text), worthParsing)
	for _, doc := range docs {
		objects{f, signal.Kubernetes}.read(doc)
	}
	return err
}

// pruned drops the parts of a pod that are not read.
func pruned(text string) string {
	return tree.Prune(text, "resources", "readinessProbe", "livenessProbe", "startupProbe", "securityContext", "affinity", "tolerations", "matchLabels", "initContainers")
}

// KubernetesObject reads one object that is already parsed.
func KubernetesObject(f *format.File, root *tree.Node) { objects{f, signal.Kubernetes}.read(root) }

// worthParsing passes over the documents of kinds that are not read, such as the huge ones that define resources.
func worthParsing(doc string) bool {
	_, rest, found := strings.Cut("\n"+doc, "\nkind:")
	kind, _, _ := strings.Cut(rest, "\n")
	kind = strings.Trim(kind, ` "'`)
	if kind == "ConfigMap" && strings.Contains(doc, `"panels"`) {
		return false
	}
	return !found || !format.HasAnySuffix(kind, "Definition", "Role", "Binding", "Account", "Policy", "Secret", "Volume", "Claim", "Namespace", "Autoscaler", "Budget", "Rule", "Sidecar")
}

// objects reads Kubernetes objects into the deployment of a file.
type objects struct {
	file     *format.File
	platform signal.Platform
}

func (o objects) deployment() *signal.Deployment { return o.file.Deploys(o.platform) }

func textAt(node *tree.Node, keys ...string) signal.Text {
	return value.Braces.Text("", node.Text(keys...))
}

func (o objects) read(object *tree.Node) {
	spec := object.Get("spec")
	switch kind := object.Text("kind"); {
	case strings.HasSuffix(kind, "List") || object.Is(tree.List):
		for _, item := range cmp.Or(object.Get("items"), object).Each() {
			o.read(item)
		}
	case kind == "Pod":
		o.pod(object, object)
	case kind == "CronJob":
		o.pod(object, spec.Get("jobTemplate", "spec", "template"))
	case spec.Get("template", "spec") != nil && kind != "ApplicationSet":
		o.pod(object, spec.Get("template"))
	case kind == "Service":
		o.service(object)
	case kind == "ConfigMap":
		o.configMap(object)
	case kind == "Ingress":
		ingress(o.file, object)
	case kind == "HTTPRoute":
		httpRoute(o.file, object)
	case kind == "VirtualService":
		virtualService(o.file, object)
	case kind == "Config" && strings.HasPrefix(object.Text("apiVersion"), "skaffold/"):
		o.artifacts(object)
	case kind == "Subscription" && strings.HasPrefix(object.Text("apiVersion"), "dapr.io/"):
		for _, app := range object.Each("scopes") {
			o.deployment().Feeds = append(o.deployment().Feeds, signal.Feed{From: textAt(spec, "topic"), To: textAt(app), Into: signal.IntoFunction, Line: app.Line})
		}
	case kind == "HelmRelease":
		o.release(object, spec.Text("chart", "spec", "chart"), spec)
	case kind == "Application" && spec.Get("source", "helm") != nil:
		o.release(object, cmp.Or(spec.Text("source", "chart"), spec.Text("source", "path")), spec.Get("source", "helm"))
	case spec.Get("image").Is(tree.Scalar) && (kind == "Application" || spec.Get("env").Is(tree.List)):
		o.application(object)
	}
}

// application reads a platform's own resource whose spec is written like one container's. Its operator makes the rest.
func (o objects) application(object *tree.Node) {
	spec := object.Get("spec")
	w := signal.Workload{
		Name: textAt(object, "metadata", "name"), Namespace: textAt(object, "metadata", "namespace"),
		Image: config.ImageName(textAt(spec, "image")), Line: spec.Get("image").Line,
	}
	for _, ingress := range spec.Texts("ingresses") {
		// With a path, the host is shared with others.
		if host := strings.TrimSuffix(strings.TrimPrefix(ingress, "https://"), "/"); !strings.Contains(host, "/") {
			w.Hosts = append(w.Hosts, value.Braces.Text("", host))
		}
	}
	readEnv(&w, spec)
	o.deployment().Workloads = append(o.deployment().Workloads, w)
}

// artifacts reads which folder Skaffold builds each image from.
func (o objects) artifacts(object *tree.Node) {
	for _, artifact := range object.Each("build", "artifacts") {
		context, dockerfile := cmp.Or(artifact.Text("context"), "."), textAt(artifact, "docker", "dockerfile")
		if context != "." || dockerfile != nil {
			o.deployment().Builds = append(o.deployment().Builds, signal.Workload{
				Image: config.ImageName(textAt(artifact, "image")), Context: value.Braces.Text("", context), Dockerfile: dockerfile, Line: artifact.Line,
			})
		}
	}
}

func (o objects) pod(object, template *tree.Node) {
	for _, container := range template.Each("spec", "containers") {
		w := signal.Workload{
			Name:      textAt(object, "metadata", "name"),
			Namespace: textAt(object, "metadata", "namespace"),
			Container: value.Plain(container.Text("name")),
			Image:     config.ImageName(textAt(container, "image")),
			Labels:    labels(template.Get("metadata", "labels")),
			Command:   value.Parens.Command(slices.Concat(container.Texts("command"), container.Texts("args"))),
			Mounts:    mounts(template.Get("spec"), container),
			Line:      cmp.Or(container.Get("image"), container).Line,
		}
		// A Knative service is its own host name.
		if object.Text("kind") == "Service" {
			w.Hosts = []signal.Text{w.Name}
		}
		for _, port := range container.Each("ports") {
			if number := port.Int("containerPort"); number > 0 {
				w.Ports = append(w.Ports, signal.Port{Inner: number})
			}
		}
		readEnv(&w, container)
		if o.platform == signal.Kubernetes {
			w.EnvNames = envNames(container)
		}
		o.deployment().Workloads = append(o.deployment().Workloads, w)
	}
}

func envNames(container *tree.Node) (names []string) {
	for _, variable := range container.Each("env") {
		names = append(names, value.Plain(variable.Text("name")))
	}
	return names
}

func readEnv(w *signal.Workload, container *tree.Node) {
	for _, source := range container.Each("envFrom") {
		if name := textAt(source, "configMapRef", "name"); name != nil {
			w.EnvFrom = append(w.EnvFrom, signal.EnvSource{Kind: signal.FromConfigMap, Name: name, As: source.Text("prefix"), Line: source.Line})
		}
	}
	var entries []tree.Entry
	for _, variable := range container.Each("env") {
		name, reference := variable.Text("name"), variable.Get("valueFrom", "configMapKeyRef")
		if source, ok := valuesSource(name, variable.Line); ok {
			w.EnvFrom = append(w.EnvFrom, source)
		} else if reference != nil {
			w.EnvFrom = append(w.EnvFrom, signal.EnvSource{Kind: signal.FromConfigMap, Name: textAt(reference, "name"), Key: reference.Text("key"), As: name, Line: variable.Line})
		} else {
			entries = append(entries, tree.Entry{Key: name, Value: variable.Text("value"), Line: cmp.Or(variable.Get("value"), variable).Line})
		}
	}
	w.Env = value.Parens.Settings(entries)
}

func labels(node *tree.Node) []signal.Label {
	var all []signal.Label
	for _, item := range node.Each() {
		if item.Value != "" && !strings.Contains(item.Key, "$") {
			all = append(all, signal.Label{Key: item.Key, Value: textAt(item)})
		}
	}
	return all
}

func mounts(pod, container *tree.Node) []signal.Mount {
	configMaps := map[string]signal.Text{}
	for _, volume := range pod.Each("volumes") {
		configMaps[volume.Text("name")] = textAt(volume, "configMap", "name")
	}
	var all []signal.Mount
	for _, mount := range container.Each("volumeMounts") {
		if name := configMaps[mount.Text("name")]; name != nil {
			all = append(all, signal.Mount{ConfigMap: name, To: value.Plain(mount.Text("mountPath"))})
		}
	}
	return all
}

func (o objects) service(object *tree.Node) {
	service := signal.NetworkService{
		Name:      textAt(object, "metadata", "name"),
		Namespace: textAt(object, "metadata", "namespace"),
		Selector:  labels(object.Get("spec", "selector")),
		External:  textAt(object, "spec", "externalName"),
		Line:      cmp.Or(object.Get("metadata", "name"), object).Line,
	}
	for _, port := range object.Each("spec", "ports") {
		inner := cmp.Or(port.Get("targetPort"), port.Get("port")).Int()
		service.Ports = append(service.Ports, signal.Port{Outer: port.Int("port"), Inner: inner})
	}
	o.deployment().Services = append(o.deployment().Services, service)
}

func (o objects) configMap(object *tree.Node) {
	configMap := signal.ConfigMap{Name: textAt(object, "metadata", "name"), Namespace: textAt(object, "metadata", "namespace"), Line: object.Line}
	var entries []tree.Entry
	for _, item := range object.Each("data") {
		if source, ok := valuesSource(item.Key, item.Line); ok {
			configMap.From = append(configMap.From, source)
		} else if strings.Contains(item.Value, "\n") || strings.HasSuffix(item.Key, ".properties") {
			entries = append(entries, o.embedded(item, configMap.Namespace)...)
		} else {
			entries = append(entries, tree.Entry{Key: item.Key, Value: item.Value, Line: item.Line})
		}
	}
	if configMap.Settings = value.Braces.Settings(entries); len(configMap.Settings)+len(configMap.From) > 0 {
		o.deployment().ConfigMaps = append(o.deployment().ConfigMaps, configMap)
	}
}

// embedded reads a file within a ConfigMap. One that does not parse is its application's concern.
func (o objects) embedded(item *tree.Node, namespace signal.Text) []tree.Entry {
	inner := format.New(item.Key, []byte(item.Value))
	var entries []tree.Entry
	switch {
	case gateway.IsNginx(inner):
		_ = gateway.Nginx(inner)
	case strings.HasSuffix(inner.Name, ".properties"):
		entries = config.PropertyDocuments(inner.Text)[0]
	case strings.HasSuffix(inner.Name, ".env"):
		entries = config.Assignments(inner.Text)
	case inner.HasKey("static_resources:"):
		root, _ := tree.YAML(inner.Text)
		gateway.Envoy(inner, root)
	case format.HasAnySuffix(inner.Name, ".yaml", ".yml", ".json") && config.Named(inner):
		root, _ := tree.YAML(inner.Text)
		entries = root.Flatten()
	}
	for _, rule := range inner.Forwards {
		rule.Line, rule.Cluster, rule.Namespace = rule.Line+item.Line, true, namespace
		o.file.Forwards = append(o.file.Forwards, rule)
	}
	for i := range entries {
		entries[i].Line += item.Line
	}
	return entries
}
