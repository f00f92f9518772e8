package deploy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/cloud"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/helm"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Kubernetes reads a file of Kubernetes objects.
func Kubernetes(f *format.File) error {
	parse := tree.Templated
	if f.Has("kind: HelmRelease", "kind: Application") {
		parse = helm.Documents
	}
	docs, err := parse(pruned(f.Text), worthParsing)
	for _, doc := range docs {
		objects{f, signal.Kubernetes}.read(doc)
	}
	return err
}

// pruned drops the parts of a pod that are not read.
func pruned(text string) string {
	return tree.Prune(text, "resources", "readinessProbe", "livenessProbe", "startupProbe", "securityContext",
		"affinity", "tolerations", "matchLabels", "initContainers")
}

// KubernetesObject reads one object that is already parsed.
func KubernetesObject(f *format.File, root *tree.Node) { objects{f, signal.Kubernetes}.read(root) }

// worthParsing passes over the documents of kinds that are not read, such as the huge ones that define resources.
func worthParsing(doc string) bool {
	_, rest, found := strings.Cut("\n"+doc, "\nkind:")
	kind, _, _ := strings.Cut(rest, "\n")
	return !found || helm.IsRead(kind, doc)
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
	case object.Text("$patch") == "delete":
		o.deployment().Deleted = append(o.deployment().Deleted, signal.Target{
			Kind: kind, Name: value.Plain(object.Text("metadata", "name")),
		})
	case kind == "Template" && object.Get("objects") != nil:
		o.openShiftTemplate(object)
	case kind == "ApplicationSet":
		o.applicationSet(object)
	case kind == "Pod":
		o.pod(object, object)
	case kind == "CronJob":
		o.pod(object, spec.Get("jobTemplate", "spec", "template"))
	case spec.Get("template", "spec", "containers") != nil:
		o.pod(object, spec.Get("template"))
	case kind == "Service":
		o.service(object)
	case kind == "ConfigMap":
		o.configMap(object)
	case routeReader(kind) != nil:
		routeReader(kind)(o.file, object)
	case kind == "Config" && strings.HasPrefix(object.Text("apiVersion"), "skaffold/"):
		o.artifacts(object)
		o.skaffoldReleases(object)
	case kind == "Subscription" && strings.HasPrefix(object.Text("apiVersion"), "dapr.io/"):
		for _, app := range object.Each("scopes") {
			o.deployment().Feeds = append(o.deployment().Feeds,
				signal.Feed{From: textAt(spec, "topic"), To: textAt(app), Into: signal.IntoFunction, Line: app.Line})
		}
	case kind == "Binding" && strings.HasPrefix(object.Text("apiVersion"), "rabbitmq.com/"):
		cloud.RabbitBinding(o.file, spec)
	case kind == "HelmRelease":
		o.fluxRelease(object)
	case kind == "Application" && cmp.Or(spec.Get("source"), spec.Get("sources")) != nil:
		o.argoApplication(object)
	case kind == "Kustomization" && spec.Get("path") != nil:
		o.release(object, signal.HelmRelease{Chart: location(spec.Text("sourceRef", "name"), path.Join("/", spec.Text("path")))})
	case spec.Get("image").Is(tree.Scalar) && (kind == "Application" || spec.Get("env").Is(tree.List)):
		o.application(object)
	case !format.HasAnyPrefix(object.Text("apiVersion"), "tekton.dev/", "kyverno.io/", "admissionregistration."):
		o.customResource(object, spec, object.Text("metadata", "name"))
	}
}

// openShiftTemplate reads the objects of a template, with the defaults of its parameters.
func (o objects) openShiftTemplate(object *tree.Node) {
	defaults := map[string]string{}
	for _, parameter := range object.Each("parameters") {
		defaults[parameter.Text("name")] = value.Braces.Text(parameter.Text("name"), parameter.Text("value")).String()
	}
	for _, item := range object.Each("objects") {
		o.read(rewritten(item, func(text string) string {
			return openPart().ReplaceAllStringFunc(text, func(written string) string {
				return cmp.Or(defaults[strings.Trim(written, "${}")], written)
			})
		}))
	}
}

// customResource finds the pods in the spec of an operator's resource. One in a named item of a list is called after both.
func (o objects) customResource(object, node *tree.Node, name string) {
	if node == nil {
		return
	}
	if own := node.Text("name"); node.Key == "" && own != "" && own != name {
		name += "-" + own
	}
	isContainer := func(node *tree.Node) bool { return node.Get("image").Is(tree.Scalar) }
	switch {
	case slices.ContainsFunc(node.Each("spec", "containers"), isContainer):
		o.containers(object, name, node, node.Get("spec"), node.Each("spec", "containers"))
	case slices.ContainsFunc(node.Each("containers"), isContainer):
		o.containers(object, name, nil, node, node.Each("containers"))
	case isContainer(node) && (node.Key == "podSpec" || node.Key == "container" || node.Get("env").Is(tree.List)):
		o.containers(object, name, nil, node, []*tree.Node{node})
	default:
		for _, item := range node.Items {
			o.customResource(object, item, name)
		}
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
				Image: config.ImageName(textAt(artifact, "image")), Context: value.Braces.Text("", context),
				Dockerfile: dockerfile, Line: artifact.Line,
			})
		}
	}
}

func (o objects) pod(object, template *tree.Node) {
	o.containers(object, object.Text("metadata", "name"), template, template.Get("spec"), template.Each("spec", "containers"))
}

// triggeredImage returns the image that OpenShift puts into a container from a stream.
func triggeredImage(object, container *tree.Node) signal.Text {
	for _, trigger := range object.Each("spec", "triggers") {
		if slices.Contains(trigger.Texts("imageChangeParams", "containerNames"), container.Text("name")) {
			return textAt(trigger, "imageChangeParams", "from", "name")
		}
	}
	return textAt(container, "image")
}

func (o objects) containers(object *tree.Node, name string, template, pod *tree.Node, containers []*tree.Node) {
	for _, container := range containers {
		w := signal.Workload{
			Name:         value.Braces.Text("", name),
			Namespace:    textAt(object, "metadata", "namespace"),
			Container:    value.Plain(container.Text("name")),
			Kind:         value.Plain(object.Text("kind")),
			ObjectLabels: labels(object.Get("metadata", "labels")),
			Image:        config.ImageName(triggeredImage(object, container)),
			Labels:       labels(template.Get("metadata", "labels")),
			Arguments:    len(value.Parens.Command(container.Texts("args"))),
			Command:      value.Parens.Command(slices.Concat(container.Texts("command"), container.Texts("args"))),
			Mounts:       mounts(pod, container),
			Line:         cmp.Or(container.Get("image"), container).Line,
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
		o.deployment().Workloads = append(o.deployment().Workloads, w)
	}
}

func readEnv(w *signal.Workload, container *tree.Node) {
	for _, source := range container.Each("envFrom") {
		if name := textAt(source, "configMapRef", "name"); name != nil {
			w.EnvFrom = append(w.EnvFrom, signal.EnvSource{Kind: signal.FromConfigMap, Name: name, As: source.Text("prefix"), Line: source.Line})
		}
	}
	var entries []tree.Entry
	secrets := map[string]string{}
	for _, variable := range container.Each("env") {
		if reference := variable.Get("valueFrom", "secretKeyRef"); reference != nil {
			secrets[variable.Text("name")] = secretOf(reference, variable.Text("name"))
		}
		name, reference := variable.Text("name"), variable.Get("valueFrom", "configMapKeyRef")
		if w.EnvNames = append(w.EnvNames, value.Plain(name)); reference != nil {
			w.EnvFrom = append(w.EnvFrom, signal.EnvSource{
				Kind: signal.FromConfigMap, Name: textAt(reference, "name"), Key: reference.Text("key"), As: name, Line: variable.Line,
			})
		} else {
			entries = append(entries, tree.Entry{Key: name, Value: variable.Text("value"), Line: cmp.Or(variable.Get("value"), variable).Line})
		}
	}
	w.Env = append(value.Parens.Settings(entries), value.Parens.Settings(properties(container, "command", "args"))...)
	for i := range w.Env {
		w.Env[i].Secret = secrets[w.Env[i].Key]
	}
}

// secretOf returns NAME/KEY of a reference to a Secret. The variable stands in for a key that is withheld.
func secretOf(reference *tree.Node, variable string) string {
	plain := func(key string) string {
		if text := textAt(reference, key); len(text) == 1 && text[0].Kind == signal.Literal {
			return text[0].Name
		}
		return ""
	}
	if plain("name") == "" {
		return ""
	}
	return plain("name") + "/" + cmp.Or(plain("key"), value.Plain(variable))
}

// properties reads the settings among the words under some keys.
func properties(container *tree.Node, keys ...string) (entries []tree.Entry) {
	for _, key := range keys {
		for _, word := range container.Each(key) {
			entries = append(entries, value.Properties([]string{word.Value}, word.Line)...)
		}
	}
	return entries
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
	configMaps := map[string][]signal.Text{}
	for _, volume := range pod.Each("volumes") {
		for _, source := range append(volume.Each("projected", "sources"), volume) {
			if name := textAt(source, "configMap", "name"); name != nil {
				configMaps[volume.Text("name")] = append(configMaps[volume.Text("name")], name)
			}
		}
	}
	var all []signal.Mount
	for _, mount := range container.Each("volumeMounts") {
		for _, name := range configMaps[mount.Text("name")] {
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
