package deploy

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Chart reads Chart.yaml.
func Chart(f *format.File) error {
	root, err := tree.YAML(f.Text)
	chart := &signal.Chart{Name: value.Plain(root.Text("name"))}
	for _, dependency := range root.Each("dependencies") {
		subchart := signal.Release{Name: cmp.Or(dependency.Text("alias"), dependency.Text("name")), Chart: dependency.Text("name"), Line: dependency.Line}
		if folder, local := strings.CutPrefix(dependency.Text("repository"), "file://"); local {
			subchart.Chart = folder
		}
		chart.Subcharts = append(chart.Subcharts, subchart)
	}
	f.Deploys(signal.Helm).Chart = chart
	return err
}

// HelmValues reads a values file.
func HelmValues(f *format.File, root *tree.Node) {
	if f.Has("{{") && !f.Has("<%") && !strings.Contains(strings.TrimPrefix(f.Text, "---"), "\n---") {
		if written, err := tree.YAML(f.Text); err == nil {
			root = written
			root.Walk(evaluateTemplate)
		}
	}
	f.Configure(signal.Config{Kind: signal.HelmValues, Env: config.EnvOf(f), Settings: values(root)})
}

// evaluateTemplate reads a value that a chart passes through tpl.
func evaluateTemplate(node *tree.Node) {
	if !strings.Contains(node.Value, "{{") || strings.Contains(strings.TrimSpace(node.Value), "\n") {
		return
	}
	template, _, err := parseTemplate(node.Value)
	r := newRenderer(node.Value)
	if node.Value = hole; err == nil {
		if text, ok := r.line(template.Root, ""); ok {
			node.Value = text
		}
	}
}

// values flattens values, with each list of names and values as a map.
func values(root *tree.Node) []signal.Setting {
	root.Walk(func(node *tree.Node) {
		if !node.Is(tree.List) || len(node.Items) == 0 || node.Items[0].Text("name") == "" || cmp.Or(node.Items[0].Get("value"), node.Items[0].Get("valueFrom")) == nil {
			return
		}
		node.Kind = tree.Map
		for i, item := range node.Items {
			node.Items[i] = &tree.Node{Kind: tree.Scalar, Key: item.Text("name"), Value: item.Text("value"), Line: cmp.Or(item.Get("value"), item).Line}
		}
	})
	entries := root.Flatten()
	settings := value.Braces.Settings(entries)
	for _, entry := range entries {
		// A template's conditions ask for these.
		if entry.Value == "true" || entry.Value == "false" {
			settings = append(settings, signal.Setting{Key: value.Plain(entry.Key), Value: signal.Plain(entry.Value), Line: entry.Line})
		}
	}
	return settings
}

// Helmfile reads the releases of a helmfile.
func Helmfile(f *format.File) error {
	docs, err := tree.Templated(f.Text, nil)
	for _, doc := range docs {
		for _, item := range doc.Each("releases") {
			release := signal.Release{Name: item.Text("name"), Namespace: item.Text("namespace"), Chart: value.Plain(item.Text("chart")), ValueFiles: item.Texts("values"), Line: item.Line}
			for _, inline := range item.Each("values") {
				release.Values = append(release.Values, values(inline)...)
			}
			release.Values = append(release.Values, values(item.Get("set"))...)
			f.Deploys(signal.Helm).Releases = append(f.Deploys(signal.Helm).Releases, release)
		}
	}
	return err
}

// release reads a Flux HelmRelease or an Argo CD Application.
func (o objects) release(object *tree.Node, chart string, spec *tree.Node) {
	o.deployment().Releases = append(o.deployment().Releases, signal.Release{
		Name:       cmp.Or(spec.Text("releaseName"), object.Text("metadata", "name")),
		Namespace:  cmp.Or(spec.Text("targetNamespace"), object.Text("spec", "destination", "namespace"), object.Text("metadata", "namespace")),
		Chart:      value.Plain(chart),
		ValueFiles: spec.Texts("valueFiles"),
		Values:     append(values(cmp.Or(spec.Get("valuesObject"), spec.Get("values"))), values(spec.Get("parameters"))...),
		Line:       object.Line,
	})
}
