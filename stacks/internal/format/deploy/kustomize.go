package deploy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Kustomization reads kustomization.yaml.
func Kustomization(f *format.File) error {
	root, err := tree.YAML(f.Text)
	overlay := &signal.Overlay{
		Component: root.Text("kind") == "Component",
		Namespace: root.Text("namespace"), NamePrefix: root.Text("namePrefix"), NameSuffix: root.Text("nameSuffix"),
	}
	d := f.Deploys(signal.Kustomize)
	d.Overlay = overlay
	for _, resource := range slices.Concat(root.Texts("bases"), root.Texts("resources"), root.Texts("components")) {
		overlay.Resources = append(overlay.Resources, value.Plain(resource))
	}
	for _, image := range root.Each("images") {
		if name := config.ImageName(textAt(image, "newName")); name != nil {
			overlay.Images = append(overlay.Images, signal.ImageRename{From: value.Plain(image.Text("name")), To: name.String()})
		}
	}
	for _, generator := range root.Each("configMapGenerator") {
		d.ConfigMaps = append(d.ConfigMaps, generatedConfigMap(generator))
	}
	for _, patch := range slices.Concat(root.Each("patchesStrategicMerge"), root.Each("patches"), root.Each("patchesJson6902")) {
		if inline := cmp.Or(patch.Get("patch"), patch); strings.Contains(inline.Value, "\n") {
			err = cmp.Or(err, inlinePatch(f, inline, patch.Get("target")))
		} else if file := cmp.Or(patch.Value, patch.Text("path")); file != "" {
			overlay.Patches = append(overlay.Patches, value.Plain(file))
		}
	}
	return err
}

func generatedConfigMap(generator *tree.Node) signal.ConfigMap {
	configMap := signal.ConfigMap{
		Name: textAt(generator, "name"), Namespace: textAt(generator, "namespace"),
		Settings: value.Braces.Settings(pairs(generator.Get("literals"))), Line: generator.Line,
	}
	for _, file := range slices.Concat(generator.Each("envs"), generator.Each("env"), generator.Each("files")) {
		name := file.Value[strings.IndexByte(file.Value, '=')+1:]
		configMap.From = append(configMap.From, signal.EnvSource{Kind: signal.FromFile, Name: value.Braces.Text("", name), Line: file.Line})
	}
	return configMap
}

// inlinePatch reads a strategic merge patch, or the operations of a JSON patch that give a variable.
func inlinePatch(f *format.File, patch, target *tree.Node) error {
	docs, err := tree.Embedded(patch)
	for _, doc := range docs {
		if doc.Is(tree.List) {
			jsonPatch(f.Deployment, doc.Items, target, patch.Line)
		} else {
			objects{f, signal.Kustomize}.read(doc)
		}
	}
	return err
}

func jsonPatch(d *signal.Deployment, operations []*tree.Node, target *tree.Node, line int) {
	w := signal.Workload{Name: textAt(target, "name"), Line: line}
	variables, data := &tree.Node{Kind: tree.List, Key: "env"}, []tree.Entry(nil)
	for _, operation := range operations {
		at, added := operation.Text("path"), operation.Get("value")
		switch key, isData := strings.CutPrefix(at, "/data/"); {
		case added == nil || operation.Text("op") == "test":
		case isData:
			data = append(data, tree.Entry{Key: key, Value: added.Value, Line: added.Line})
		case strings.HasSuffix(at, "/env"):
			variables.Items = append(variables.Items, added.Each()...)
		case strings.Contains(at, "/env/") && added.Is(tree.Map):
			variables.Items = append(variables.Items, added)
		default:
			w.Replacements = append(w.Replacements, replacements(at, added)...)
		}
	}
	if settings := value.Braces.Settings(data); settings != nil && target.Text("kind") == "ConfigMap" {
		d.ConfigMaps = append(d.ConfigMaps, signal.ConfigMap{Name: w.Name, Settings: settings, Line: line})
	}
	if readEnv(&w, &tree.Node{Items: []*tree.Node{variables}}); w.Name != nil && len(variables.Items)+len(w.Replacements) > 0 {
		d.Workloads = append(d.Workloads, w)
	}
}

// replacements reads a value for a variable that is named by its place. With no name to tell a
// password by, only what is plainly an address is kept.
func replacements(at string, added *tree.Node) []signal.Replacement {
	_, rest, _ := strings.Cut(at, "/containers/0/env/")
	place, err := strconv.Atoi(strings.TrimSuffix(rest, "/value"))
	if err != nil || place < 0 || !format.HasAnyPrefix(added.Value, "http://", "https://") && !strings.Contains(added.Value, ".svc") {
		return nil
	}
	return []signal.Replacement{{Place: place, Value: value.Parens.Text("", added.Value), Line: added.Line}}
}
