package deploy

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/helm"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

var (
	ownName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?:\\{\\{ *`)?\\{\\{-? *\\.Release\\.Name *-?\\}\\}(?:` *\\}\\})?")
	})
	// openPart is what a tool fills in: a hole, or a variable of a template.
	openPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[^{}]*\}|\{\{.*?\}\}`) })
)

// Helmfile reads the releases of a helmfile.
func Helmfile(f *format.File) error {
	const mark = "RELEASE-NAME"
	docs, err := tree.Templated(ownName().ReplaceAllString(f.Text, mark), nil)
	for _, doc := range docs {
		for _, item := range doc.Each("releases") {
			for _, inherited := range item.Each("inherit") {
				item.Items = slices.Concat(doc.Each("templates", inherited.Text("template")), item.Items)
			}
			name := item.Text("name")
			item.Walk(func(node *tree.Node) { node.Value = strings.ReplaceAll(node.Value, mark, name) })
			if item.Text("installed") == "false" {
				continue
			}
			release := signal.HelmRelease{
				Name: known(name), Namespace: known(item.Text("namespace")), Chart: location("", item.Text("chart")), Line: item.Line,
			}
			for _, given := range slices.Concat(item.Each("valuesTemplate"), item.Each("values")) {
				release.Sources = append(release.Sources, valuesSource(given))
			}
			release.Sources = append(release.Sources, assigned(item.Each("set"))...)
			f.Deploys(signal.Helm).Releases = append(f.Deploys(signal.Helm).Releases, release)
		}
	}
	return err
}

// known returns a name unless a tool fills a part of it in.
func known(name string) string {
	if strings.Contains(name, "{") {
		return ""
	}
	return value.Plain(name)
}

func location(repository, name string) signal.Location {
	repo := strings.TrimSuffix(repository[strings.LastIndexAny(strings.TrimRight(repository, "/"), "/:")+1:], "/")
	name = value.Plain(format.Slashed(openPart().ReplaceAllString(name, signal.Wildcard)))
	return signal.Location{Repo: known(strings.TrimSuffix(repo, ".git")), Path: name}
}

// valuesSource reads the name of a file, or a map of values.
func valuesSource(node *tree.Node) signal.ValuesSource {
	if node.Is(tree.Scalar) {
		return signal.ValuesSource{File: location("", node.Value)}
	}
	return inline(node)
}

// inline reads values that are given as a map, or as a string of YAML.
func inline(node *tree.Node) signal.ValuesSource {
	if node.Is(tree.Scalar) {
		block := node
		docs, _ := helm.Documents(block.Value, nil)
		node = append(docs, nil)[0]
		// The lines of a block start below its key, and a quoted string may have several on one.
		last := block.Line + strings.Count(block.Value, "\n")
		node.Walk(func(inner *tree.Node) { inner.Line = min(block.Line+inner.Line, last) })
	}
	return signal.ValuesSource{Inline: signal.Values{Root: helm.Data(node)}}
}

// assigned reads names and values that are given as to --set.
func assigned(items []*tree.Node) (sources []signal.ValuesSource) {
	for _, item := range items {
		if given := item.Get("value"); given != nil {
			sources = append(sources, valueAt(item.Text("name"), given))
		} else if item.Key != "" {
			sources = append(sources, valueAt(item.Key, item))
		}
	}
	return sources
}

// valueAt gives one value, under a path such as env.PAY_URL, in which \. is a dot within a key.
func valueAt(dotted string, given *tree.Node) signal.ValuesSource {
	keys := strings.SplitN(strings.ReplaceAll(dotted, `\.`, "\x00"), ".", format.MaxDepth)
	for i := range keys {
		keys[i] = strings.ReplaceAll(keys[i], "\x00", ".")
	}
	return nested(keys, given)
}

func nested(keys []string, given *tree.Node) signal.ValuesSource {
	inner := *given
	inner.Quoted = false
	node := &inner
	for _, key := range slices.Backward(keys) {
		// An item of a list cannot be given alone: a list of variables would lose the others, and its value the name that shows a secret.
		if strings.HasSuffix(key, "]") {
			return signal.ValuesSource{}
		}
		node.Key = key
		node = &tree.Node{Kind: tree.Map, Items: []*tree.Node{node}, Line: given.Line}
	}
	return inline(node)
}

func (o objects) release(object *tree.Node, release signal.HelmRelease) {
	release.Object, release.Line = known(object.Text("metadata", "name")), object.Line
	o.deployment().Releases = append(o.deployment().Releases, release)
}

// fluxRelease reads a HelmRelease of Flux, in which values outrank valuesFrom, and those the chart's files.
func (o objects) fluxRelease(object *tree.Node) {
	spec, chart := object.Get("spec"), object.Get("spec", "chart", "spec")
	repo, name := chart.Text("sourceRef", "name"), cmp.Or(chart.Text("chart"), spec.Text("chartRef", "name"), spec.Text("chart", "name"))
	if chart.Text("sourceRef", "kind") == "GitRepository" && name != "" {
		name = path.Join("/", name)
	}
	release := signal.HelmRelease{
		Name:      known(spec.Text("releaseName")),
		Namespace: known(cmp.Or(spec.Text("targetNamespace"), object.Text("metadata", "namespace"))),
		Chart:     location(repo, name),
	}
	if name != "" && release.Name == "" {
		release.Name = known(strings.TrimPrefix(spec.Text("targetNamespace")+"-"+object.Text("metadata", "name"), "-"))
	}
	for _, file := range slices.Concat(chart.Texts("valuesFile"), chart.Texts("valuesFiles")) {
		release.Sources = append(release.Sources, signal.ValuesSource{File: location(repo, path.Join("/", file))})
	}
	for _, from := range spec.Each("valuesFrom") {
		if from.Text("kind") == "ConfigMap" && from.Get("targetPath") == nil {
			release.Sources = append(release.Sources, signal.ValuesSource{ConfigMap: known(from.Text("name"))})
		}
	}
	release.Sources = append(release.Sources, inline(spec.Get("values")))
	o.release(object, release)
}

// argoApplication reads an Application of Argo CD, in which parameters outrank values, and those the files.
func (o objects) argoApplication(object *tree.Node) {
	spec := object.Get("spec")
	sources := spec.Each("sources")
	if len(sources) == 0 {
		sources = []*tree.Node{spec.Get("source")}
	}
	references := map[string]string{}
	for _, source := range sources {
		references["$"+source.Text("ref")] = source.Text("repoURL")
	}
	for _, source := range sources {
		given, repo, folder := source.Get("helm"), source.Text("repoURL"), path.Join("/", source.Text("path"))
		if source.Text("chart")+source.Text("path") == "" && given == nil {
			continue
		}
		release := signal.HelmRelease{
			Name:      known(cmp.Or(given.Text("releaseName"), object.Text("metadata", "name"))),
			Namespace: known(spec.Text("destination", "namespace")),
		}
		if source.Text("chart")+source.Text("path") != "" {
			release.Chart = location(repo, cmp.Or(source.Text("chart"), folder))
		}
		for _, file := range given.Texts("valueFiles") {
			at := location(repo, path.Join(folder, file))
			if reference, rest, _ := strings.Cut(file, "/"); strings.HasPrefix(reference, "$") && references[reference] != "" ||
				reference == "" {
				at = location(cmp.Or(references[reference], repo), path.Join("/", rest))
			}
			release.Sources = append(release.Sources, signal.ValuesSource{File: at})
		}
		release.Sources = append(release.Sources, inline(cmp.Or(given.Get("valuesObject"), given.Get("values"))))
		release.Sources = append(release.Sources, assigned(given.Each("parameters"))...)
		o.release(object, release)
	}
}

// maxElements bounds the Applications that one set is read as.
const maxElements = 2000

// applicationSet reads the template once for each element of its lists. What other generators give stays open.
func (o objects) applicationSet(object *tree.Node) {
	elements, whole := generated(object.Each("spec", "generators"))
	if !whole {
		o.file.Problems = append(o.file.Problems, signal.Problem{Line: object.Line, Message: "its applications pass the bound for one set"})
	}
	for _, element := range elements {
		o.argoApplication(rewritten(object.Get("spec", "template"), func(text string) string {
			return openPart().ReplaceAllStringFunc(text, func(written string) string {
				name := strings.Trim(written, "{}-. ")
				if i := slices.IndexFunc(element, func(entry tree.Entry) bool { return entry.Key == name }); i >= 0 {
					return element[i].Value
				}
				if strings.HasPrefix(written, "$") || strings.Contains(name, "Values.") || strings.HasPrefix(name, "Release.") {
					return written
				}
				return "${}"
			})
		}))
	}
}

func generated(generators []*tree.Node) (elements [][]tree.Entry, whole bool) {
	for _, generator := range generators {
		var made [][]tree.Entry
		for _, element := range generator.Each("list", "elements") {
			made = append(made, element.Flatten())
		}
		for _, directory := range generator.Each("git", "directories") {
			if folder := directory.Text("path"); !directory.True("exclude") {
				made = append(made, []tree.Entry{{Key: "path", Value: folder}, {Key: "path.path", Value: folder}})
			}
		}
		if pair := generator.Each("matrix", "generators"); len(pair) == 2 {
			firsts, _ := generated(pair[:1])
			seconds, _ := generated(pair[1:])
			for i := range min(len(firsts)*len(seconds), maxElements+1) {
				made = append(made, slices.Concat(firsts[i/len(seconds)], seconds[i%len(seconds)]))
			}
		}
		if made == nil {
			made = [][]tree.Entry{nil}
		}
		if elements = append(elements, made...); len(elements) > maxElements {
			return elements[:maxElements], false
		}
	}
	return elements, true
}

// rewritten copies a tree, and changes each scalar.
func rewritten(node *tree.Node, change func(string) string) *tree.Node {
	if node == nil {
		return nil
	}
	copied := *node
	if copied.Items = make([]*tree.Node, len(node.Items)); strings.Contains(node.Value, "{") {
		copied.Value = change(node.Value)
	}
	for i, item := range node.Items {
		copied.Items[i] = rewritten(item, change)
	}
	return &copied
}

// skaffoldReleases reads the charts that Skaffold installs.
func (o objects) skaffoldReleases(object *tree.Node) {
	for _, item := range slices.Concat(object.Each("deploy", "helm", "releases"), object.Each("manifests", "helm", "releases")) {
		release := signal.HelmRelease{
			Name: known(item.Text("name")), Namespace: known(item.Text("namespace")),
			Chart: location("", cmp.Or(item.Text("chartPath"), item.Text("remoteChart"))),
		}
		for _, file := range item.Each("valuesFiles") {
			release.Sources = append(release.Sources, valuesSource(file))
		}
		release.Sources = append(append(release.Sources, inline(item.Get("overrides"))), assigned(item.Each("setValues"))...)
		o.release(item, release)
	}
}
