package signal

// A chart says what it deploys only once its templates meet values, which lie in other files. So its signals are
// those inputs, after the secret filter. The ladder works out which belong together, and a Renderer does the rest.

// DataKind is the shape of Data.
type DataKind uint8

// The kinds of Data.
const (
	NullData DataKind = iota
	// WordData is a scalar without quotes, which may be a number or a truth value.
	WordData
	StringData
	MapData
	ListData
)

// Data is a tree of Helm values.
type Data struct {
	Kind      DataKind
	Key, Text string
	Line      int
	Items     []Data
}

// Values is one set of values for a chart.
type Values struct {
	// File is empty in the signals of the file that holds them, and relative to the workspace in an Installation.
	File string
	// Env is the environment that the file's name gives.
	Env string
	// Doubtful says that nothing in the file or its name shows it to be values. It counts only if a release names it or a chart
	// knows its keys.
	Doubtful bool
	Root     Data
}

// Chart is a Chart.yaml, or a requirements.yaml, which has only Subcharts.
type Chart struct {
	Name, Version, AppVersion string
	Library                   bool
	Subcharts                 []Subchart
}

// Subchart is a dependency of a chart.
type Subchart struct {
	Name, Alias, Repository string
	// Condition lists paths in the values, with commas. The first that holds a truth value switches it, and else its Tags do.
	Condition string
	Tags      []string
	Imports   []ValuesImport
	Line      int
}

// ValuesImport copies the values at the dotted path Child in a subchart to Parent, which is empty for the top.
type ValuesImport struct {
	Child, Parent string
}

// Wildcard stands in a release's paths for a part that its tool fills in, mostly with an environment's name.
const Wildcard = "*"

// HelmRelease declares an installation of a chart, for helmfile, Argo CD, Flux, Skaffold or Kustomize.
type HelmRelease struct {
	Name, Namespace string
	// Object is the name of the Kubernetes object that declares it, by which a patch finds it.
	Object string
	// Chart is a folder or a chart's name; with neither, this is a patch to another release.
	Chart Location
	// Sources give its values, the weakest first.
	Sources []ValuesSource
	Line    int
}

// Location is a path as a release gives it. Repo is the last element of a repository's address, if one is given.
type Location struct {
	Repo, Path string
}

// ValuesSource is a file of values, or the ConfigMap that holds one, or else the values themselves.
type ValuesSource struct {
	File      Location
	ConfigMap string
	Inline    Values
}

// Template is a file of a chart that is written for Helm's template engine, or only a name by which one can ask for it.
type Template struct {
	// Path is relative to the chart's folder.
	Path, Text string
}

// Bundle is a chart with all that its templates may read.
type Bundle struct {
	Chart
	// Dir, and File which lists its subcharts, are relative to the workspace. They are empty for a chart that is not in the estate.
	Dir, File string
	Defaults  Values
	Templates []Template
	// As is how its parent lists it.
	As    Subchart
	Parts []Bundle
}

// Installation is a chart and the values that it is given, the weakest first.
type Installation struct {
	Name, Namespace string
	Chart           Bundle
	Values          []Values
	// At is where the release is declared, or else its chart or values.
	At Origin
}

// Origin is a line of a file, which is relative to the workspace.
type Origin struct {
	File string
	Line int
}

// Rendering is what an Installation deploys.
type Rendering struct {
	// Files are the objects that each template gives, under its path in the workspace and with its lines.
	// What could not be rendered is among their Problems. An EnvSource names a file by its path in the workspace.
	Files []File
	// Plain are the files among the templates that have no actions, and whose own signals hold.
	Plain []string
	// Origins says where the values write a text, under "KEY=TEXT" and under TEXT. What several keys have is left out.
	Origins map[string]Origin
	// Repeated holds each "KEY=" that the values have more than once.
	Repeated map[string]bool
}

// Renderer installs charts as Helm does. It is safe for concurrent use.
type Renderer interface {
	Render(installations []Installation) []Rendering
}
