// Package helm reads the files of a chart, and renders it as Helm does: values are merged, and its templates go through text/template.
package helm

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// maxTemplate bounds what the recursive template parser is given.
const maxTemplate = 1 << 20

// Chart reads Chart.yaml, or the requirements.yaml of an older chart.
func Chart(f *format.File) error {
	if f.Stem() == "requirements" && !f.HasKey("dependencies:") {
		return nil
	}
	root, err := tree.YAML(f.Text)
	text := func(node *tree.Node, key string) string { return value.Plain(node.Text(key)) }
	chart := &signal.Chart{
		Name: text(root, "name"), Version: text(root, "version"), AppVersion: text(root, "appVersion"),
		Library: root.Text("type") == "library",
	}
	for _, item := range root.Each("dependencies") {
		sub := signal.Subchart{
			Name: text(item, "name"), Alias: text(item, "alias"), Repository: text(item, "repository"), Condition: text(item, "condition"),
			Tags: item.Texts("tags"), Line: item.Line,
		}
		for _, imported := range item.Each("import-values") {
			copied := signal.ValuesImport{Child: text(imported, "child"), Parent: strings.Trim(text(imported, "parent"), ".")}
			if imported.Is(tree.Scalar) {
				copied.Child = "exports." + value.Plain(imported.Value)
			}
			sub.Imports = append(sub.Imports, copied)
		}
		chart.Subcharts = append(chart.Subcharts, sub)
	}
	f.Deploys(signal.Helm).Chart = chart
	return err
}

// IsTemplate reports whether a file outside a templates folder is written for a chart to pass through tpl.
func IsTemplate(f *format.File) bool {
	return f.Has("{{") && f.Has(".Values.", ".Release.Name") && len(f.Text) <= maxTemplate
}

// Template keeps the text of a template, less its secrets, unless all that it makes is of no concern.
func Template(f *format.File) error {
	if len(f.Text) > maxTemplate {
		return format.ErrTooBig
	}
	if !strings.HasPrefix(f.Name, "_") && !f.Has(`define "`) && makesNothingRead(f.Text) {
		return nil
	}
	d := f.Deploys(signal.Helm)
	d.Template = withoutSecrets("", f.Text)
	if f.Has("containers:") {
		d.Runs = writtenNames(d.Template)
	}
	return nil
}

func makesNothingRead(text string) bool {
	kinds := strings.Split("\n"+text, "\nkind:")[1:]
	return len(kinds) > 0 && !slices.ContainsFunc(kinds, func(rest string) bool {
		kind, _, _ := strings.Cut(rest, "\n")
		return IsRead(kind, text)
	})
}

// IsRead reports whether a Kubernetes object of a kind, with this text, may say something of what runs or where requests go.
func IsRead(kind, text string) bool {
	if kind = strings.Trim(kind, ` "'`); kind == "ConfigMap" {
		return !strings.Contains(text, `"panels"`)
	}
	return kind == "Binding" || !format.HasAnySuffix(kind, "Definition", "Role", "Binding",
		"Account", "Policy", "Secret", "Volume", "Claim", "Namespace",
		"Autoscaler", "Budget", "Rule", "Sidecar", "Monitor", "Certificate", "Issuer", "WebhookConfiguration", "Class", "Dashboard")
}

// writtenNames returns the names of objects and images that a template has as plain text.
func writtenNames(template string) (names []string) {
	for line := range strings.Lines(template) {
		name, ok := strings.CutPrefix(line, "  name:")
		if _, image, isImage := strings.Cut(line, " image:"); isImage {
			name, _, _ = strings.Cut(path.Base(image), ":")
		} else if !ok {
			continue
		}
		if name = strings.Trim(name, " \"'\n"); name != "" && !strings.ContainsAny(name, "{}") {
			names = append(names, name)
		}
	}
	return names
}

// Values reads a file of values. One that is doubtful is not reported if it does not parse.
func Values(f *format.File, doubtful bool) error {
	docs, err := Documents(f.Text, nil)
	if root := append(docs, nil)[0]; root.Is(tree.Map) || root == nil && err == nil {
		f.Values = &signal.Values{Env: config.EnvOf(f), Doubtful: doubtful || root == nil, Root: Data(root)}
	}
	if doubtful {
		return nil
	}
	return err
}

// Documents parses YAML whose strings may be templates for tpl, and keeps those. If the file is itself a template, they become holes.
func Documents(text string, wanted func(string) bool) ([]*tree.Node, error) {
	if strings.Contains(text, "{{") && !strings.Contains(text, ": {{") && !strings.Contains(text, "<%") {
		if docs, err := tree.Documents(text, wanted); err == nil {
			return docs, nil
		}
	} else if strings.Contains(text, ": |") {
		if docs, err := tree.Documents(text, wanted); err == nil && !slices.ContainsFunc(docs, hasActionAsMap) {
			return docs, nil
		}
	}
	return tree.Templated(text, wanted)
}

// hasActionAsMap finds an unquoted {{ x }}, which YAML takes for a map with a map as its key.
func hasActionAsMap(node *tree.Node) bool {
	return slices.ContainsFunc(node.Items, func(item *tree.Node) bool {
		return node.Kind == tree.Map && item.Key == "" || hasActionAsMap(item)
	})
}

// Data copies a tree of values through the secret filter.
func Data(root *tree.Node) signal.Data {
	if root == nil {
		return signal.Data{}
	}
	return data(root, "", false)
}

// data copies a node that is bound to name. Below a key that says so, all is secret whatever its own name.
func data(node *tree.Node, name string, amongSecrets bool) signal.Data {
	copied := signal.Data{Key: value.Plain(node.Key), Line: node.Line}
	switch node.Kind {
	case tree.Null:
	case tree.Scalar:
		if amongSecrets {
			name = secretName
		}
		copied.Kind, copied.Text = signal.WordData, cleanScalar(name, node)
		if node.Quoted {
			copied.Kind = signal.StringData
		}
	case tree.List:
		copied.Kind, copied.Items = signal.ListData, make([]signal.Data, len(node.Items))
		bound := name
		for i, item := range node.Items {
			copied.Items[i] = data(item, bound, amongSecrets)
			bound = nameAfter(item.Value, name)
		}
	case tree.Map:
		copied.Kind, copied.Items = signal.MapData, make([]signal.Data, len(node.Items))
		for i, item := range node.Items {
			copied.Items[i] = data(item, boundName(node, item, name), amongSecrets || holdsSecrets(item))
		}
	}
	return copied
}

// secretName is a name that the secret filter takes for a credential's.
const secretName = "password"

func holdsSecrets(node *tree.Node) bool {
	return node.Kind != tree.Scalar &&
		format.HasAnySuffix(signal.FoldKey(node.Key), "secret", "secrets", "credentials", "stringdata", "secretenv", "secretdata",
			"passwords")
}

// boundName returns the name that says what an item of a map is: mostly its parent's and its own.
func boundName(parent, item *tree.Node, parentName string) string {
	switch named := parent.Text("name") + parent.Text("key"); {
	case item.Key == "value" && named != "":
		return named
	case item.Key == "key" && (parent.Key == "configMapKeyRef" || parent.Get("value") != nil):
		return ""
	}
	return parentName[max(0, len(parentName)-40):] + "." + item.Key
}

func cleanScalar(name string, node *tree.Node) string {
	text := node.Value
	if _, isTruth := truthValue(text); isTruth || text == "" {
		return strings.Clone(text)
	}
	if _, err := strconv.Atoi(text); err == nil && !secret.Named(name) && len(text) < 8 {
		return strings.Clone(text)
	}
	if strings.Contains(text, "{{") || strings.Contains(text, "\n") {
		return withoutSecrets(name, text)
	}
	return strings.Clone(cleanLiteral(name, text))
}
