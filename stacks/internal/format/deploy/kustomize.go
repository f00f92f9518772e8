package deploy

import (
	"cmp"
	"path"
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
	if f.Has("toolkit.fluxcd.io") && f.HasKey("spec:") {
		return Kubernetes(f) // Flux has a resource of this name
	}
	root, err := tree.YAML(f.Text)
	overlay := &signal.Overlay{
		Component: root.Text("kind") == "Component",
		Namespace: root.Text("namespace"), NamePrefix: root.Text("namePrefix"), NameSuffix: root.Text("nameSuffix"),
		Resources: paths(slices.Concat(root.Texts("bases"), root.Texts("resources"))), Components: paths(root.Texts("components")),
		Selectors: labels(root.Get("commonLabels")),
	}
	d := f.Deploys(signal.Kustomize)
	d.Overlay = overlay
	for _, item := range root.Each("labels") {
		if item.True("includeSelectors") {
			overlay.Selectors = append(overlay.Selectors, labels(item.Get("pairs"))...)
		} else {
			overlay.Labels = append(overlay.Labels, labels(item.Get("pairs"))...)
		}
	}
	for _, image := range root.Each("images") {
		if name := config.ImageName(textAt(image, "newName")); name != nil {
			overlay.Images = append(overlay.Images, signal.ImageRename{
				From: config.ImageName(textAt(image, "name")).String(), To: name.String(),
			})
		}
	}
	for _, generator := range root.Each("configMapGenerator") {
		d.ConfigMaps = append(d.ConfigMaps, generatedConfigMap(generator))
	}
	for _, chart := range root.Each("helmCharts") {
		d.Releases = append(d.Releases, inflatedChart(chart, cmp.Or(root.Text("helmGlobals", "chartHome"), "charts")))
	}
	overlay.Copies = fieldCopies(root)
	for _, item := range slices.Concat(root.Each("patchesStrategicMerge"), root.Each("patches"), root.Each("patchesJson6902")) {
		patch, fault := readPatch(item)
		overlay.Patches, err = append(overlay.Patches, patch), cmp.Or(err, fault)
	}
	return err
}

func paths(written []string) []string {
	for i := range written {
		written[i] = format.Slashed(value.Plain(written[i]))
	}
	return written
}

func generatedConfigMap(generator *tree.Node) signal.ConfigMap {
	literals := pairs(generator.Get("literals"))
	m := signal.ConfigMap{
		Name: textAt(generator, "name"), Namespace: textAt(generator, "namespace"), Behavior: generator.Text("behavior"),
		Settings: value.Braces.Settings(literals), Line: generator.Line,
	}
	for _, literal := range literals {
		m.Keys = append(m.Keys, value.Plain(literal.Key))
	}
	for _, file := range slices.Concat(generator.Each("envs"), generator.Each("env"), generator.Each("files")) {
		name := file.Value[strings.IndexByte(file.Value, '=')+1:]
		m.From = append(m.From, signal.EnvSource{Kind: signal.FromFile, Name: value.Braces.Text("", name), Line: file.Line})
	}
	return m
}

func inflatedChart(chart *tree.Node, home string) signal.HelmRelease {
	release := signal.HelmRelease{
		Name: known(cmp.Or(chart.Text("releaseName"), chart.Text("name"))), Namespace: known(chart.Text("namespace")),
		Chart: location("", path.Join(home, chart.Text("name"))), Line: chart.Line,
	}
	for _, given := range slices.Concat(chart.Each("valuesFile"), []*tree.Node{chart.Get("valuesInline")},
		chart.Each("additionalValuesFiles")) {
		release.Sources = append(release.Sources, valuesSource(given))
	}
	return release
}

func targetOf(node *tree.Node) signal.Target {
	return signal.Target{Kind: node.Text("kind"), Name: value.Pattern(node.Text("name")), Selector: node.Text("labelSelector")}
}

// fieldCopies reads the vars, and those replacements that lead to a variable or to an entry of a ConfigMap.
func fieldCopies(root *tree.Node) (copies []signal.FieldCopy) {
	from := func(source *tree.Node, field string) (signal.FieldCopy, bool) {
		key, isEntry := strings.CutPrefix(field, "data.")
		if !isEntry {
			key = ""
		}
		copied := signal.FieldCopy{From: targetOf(source), FromKey: value.Plain(strings.Trim(key, "[]"))}
		return copied, source != nil && (isEntry || field == "" || field == "metadata.name")
	}
	for _, item := range root.Each("vars") {
		if copied, ok := from(item.Get("objref"), item.Text("fieldref", "fieldpath")); ok {
			copied.Variable, copied.Line = value.Plain(item.Text("name")), item.Line
			copies = append(copies, copied)
		}
	}
	for _, item := range root.Each("replacements") {
		copied, ok := from(item.Get("source"), item.Text("source", "fieldPath"))
		for _, target := range item.Each("targets") {
			copied.To, copied.Delimiter, copied.Index = targetOf(target.Get("select")), target.Text("options", "delimiter"),
				target.Int("options", "index")
			for _, field := range target.Each("fieldPaths") {
				key, isEntry := strings.CutPrefix(field.Value, "data.")
				_, variable, isVariable := strings.Cut(field.Value, ".env.[name=")
				if isVariable {
					key = strings.TrimSuffix(variable, ".value")
				}
				if copied.ToKey, copied.Line = value.Plain(strings.Trim(key, "[]")), field.Line; ok && (isEntry || isVariable) {
					copies = append(copies, copied)
				}
			}
		}
	}
	return copies
}

func readPatch(item *tree.Node) (signal.Patch, error) {
	patch := signal.Patch{Line: item.Line}
	if target := item.Get("target"); target != nil {
		patch.Target = new(targetOf(target))
		if target.Get("annotationSelector") != nil {
			return signal.Patch{}, format.Faultf(target.Line, "a patch that is aimed by annotations is not applied")
		}
	}
	text := cmp.Or(item.Get("patch"), item)
	if !strings.ContainsAny(text.Value, "\n{") {
		patch.File = format.Slashed(value.Plain(cmp.Or(item.Value, item.Text("path"))))
		return patch, nil
	}
	f := &format.File{}
	docs, err := tree.Embedded(text)
	for _, doc := range docs {
		if !strings.Contains(text.Value, "\n") {
			doc.Walk(func(node *tree.Node) { node.Line = text.Line })
		}
		if doc.Is(tree.List) {
			JSONPatch(f, doc)
		} else {
			objects{f, signal.Kubernetes}.read(doc)
		}
	}
	patch.Inline = &f.Signals
	return patch, err
}

// JSONPatch reads operations as objects with no name: a workload for each container, a ConfigMap and a release.
func JSONPatch(f *format.File, operations *tree.Node) {
	if !operations.Is(tree.List) {
		return
	}
	var data []*tree.Node
	var release signal.HelmRelease
	for _, operation := range operations.Items {
		at, added := operation.Text("path"), cmp.Or(operation.Get("value"), &tree.Node{Line: operation.Line})
		steps := strings.Split(at, "/")
		for i := range steps {
			steps[i] = strings.ReplaceAll(steps[i], "~1", "/")
		}
		switch _, inContainer, isPod := strings.Cut(at, "/spec/containers/"); {
		case !slices.Contains([]string{"add", "replace", "remove"}, operation.Text("op")) || len(steps) > format.MaxDepth:
		case isPod:
			if w, ok := containerOperation(inContainer, added); ok {
				f.Deploys(signal.Kustomize).Workloads = append(f.Deploys(signal.Kustomize).Workloads, w)
			}
		case at == "/data":
			data = append(data, added.Each()...)
		case strings.HasPrefix(at, "/data/"):
			added.Key = steps[2]
			data = append(data, added)
		case strings.HasPrefix(at, "/spec/values"):
			release.Sources = append(release.Sources, nested(steps[3:], added))
		case strings.HasSuffix(at, "/host") && !strings.Contains(at, "/destination/"), strings.HasPrefix(at, "/spec/host"):
			f.Deploys(signal.Kustomize).Hosts = append(f.Deploys(signal.Kustomize).Hosts, paths(added.Texts())...)
		}
	}
	if data != nil {
		m := signal.ConfigMap{Line: operations.Line}
		readData(&m, data)
		f.Deploys(signal.Kustomize).ConfigMaps = append(f.Deploys(signal.Kustomize).ConfigMaps, m)
	}
	if release.Sources != nil {
		f.Deploys(signal.Kustomize).Releases = append(f.Deploys(signal.Kustomize).Releases, release)
	}
}

// containerOperation reads an operation at a path such as 0/env/-. The workload's Container is that number after a #.
func containerOperation(at string, added *tree.Node) (signal.Workload, bool) {
	steps := append(strings.Split(at, "/"), "", "", "")
	w := signal.Workload{Container: "#" + steps[0], Line: added.Line}
	items := &tree.Node{Kind: tree.List, Key: steps[1], Items: []*tree.Node{added}}
	if added.Is(tree.List) {
		items.Items = added.Items
	}
	place, err := strconv.Atoi(steps[2])
	switch field := steps[1]; {
	case field == "env" && err == nil && place >= 0 && !added.Is(tree.Map):
		// With no name to tell a password by, only what is plainly an address is kept.
		w.Replacements = []signal.Replacement{{Place: place, Line: added.Line}}
		if format.HasAnyPrefix(added.Value, "http://", "https://") || strings.Contains(added.Value, ".svc") {
			w.Replacements[0].Value = value.Parens.Text("", added.Value)
		}
	case field == "env", field == "envFrom":
		readEnv(&w, &tree.Node{Items: []*tree.Node{items}})
	case field == "image":
		w.Image = config.ImageName(textAt(added))
	case field == "args" && steps[2] == "":
		w.Command = value.Parens.Command(items.Texts())
		w.Arguments = len(w.Command)
	case field == "args" && strings.HasPrefix(added.Value, "-"):
		w.MoreArguments = value.Parens.Command(items.Texts())
	default:
		return w, false
	}
	if steps[1] == "args" {
		readEnv(&w, &tree.Node{Items: []*tree.Node{items}})
	}
	return w, true
}
