package signal

// Platform is the tool that a deployment file is written for.
type Platform uint8

// The platforms.
const (
	Compose Platform = iota
	Kubernetes
	// Kustomize has an Overlay, and its generated ConfigMaps.
	Kustomize
	// Helm is a Chart.yaml, a template, or a file that only declares releases.
	Helm
	// Terraform Texts hold Variables that the folder's TerraformValues define.
	Terraform
	CloudFoundry
	Serverless
)

// Deployment is a file that says what runs, under which names and with which variables.
type Deployment struct {
	Platform Platform
	// Project is the name that a compose file gives its project, if any.
	Project string
	// Env is the environment that the file's name gives, as in compose.prod.yaml.
	Env string
	// Includes are the compose files whose services join this file's project.
	Includes []string
	// Template is the text of a file that Helm renders, and Runs the names and images that it writes out.
	Template string
	Runs     []string
	// Modules are the Terraform modules in folders of the repo that the file uses; Chart is the folder.
	Modules   []Release
	Workloads []Workload
	// Builds only say which folder an image is built from, as Skaffold's artifacts do. They have no Name.
	Builds     []Workload
	Services   []NetworkService
	ConfigMaps []ConfigMap
	Overlay    *Overlay
	Chart      *Chart
	Releases   []HelmRelease
	Functions  []Function
	Feeds      []Feed
	Aliases    []Alias
	// Deleted are the objects that a patch removes.
	Deleted []Target
	// Hosts are those that a JSON patch gives an Ingress or another route.
	Hosts []string
	// Stores are the managed databases, caches and brokers that the file creates.
	Stores []ManagedStore
}

// Workload is one container or function. A pod gives one for each of its
// containers, init containers aside, all with the same Name.
type Workload struct {
	// Name is the compose service, the Kubernetes object, the function or the app.
	Name, Namespace Text
	Container       string
	// Kind and ObjectLabels are those of the Kubernetes object, which a patch is aimed by.
	Kind         string
	ObjectLabels []Label
	// Image has no tag or digest. It is empty in a patch, which adds to the workload of the same Name.
	Image Text
	// Store is the kind of store or broker that Image is known to be.
	Store string
	// Context is the folder that it is built from, and Dockerfile is relative to Context.
	Context, Dockerfile Text
	// Built marks a compose service with a build section. With no Context, it has that of the service it is merged into, or else ".".
	Built bool
	// Chart is the name of the chart that runs it, if that is not in the estate.
	Chart string
	// Hosts are further names that it answers to: container_name, hostname, network aliases, routes.
	Hosts []Text
	// Links are names that only this workload uses for others.
	Links []Link
	// After are the compose services that it depends on or is linked to.
	After []string
	// Labels are those of the pod, which a NetworkService selects by.
	Labels []Label
	Ports  []Port
	// Env holds build arguments too. A variable passed through has itself as its Value.
	Env []Setting
	// EnvNames are those of all the variables that it is given by name, in order, kept in Env or not.
	EnvNames []string
	// Replacements are what a JSON patch gives the variables of its target.
	Replacements []Replacement
	// Resets are the keys of a compose service, such as environment, whose earlier values are dropped and not merged.
	Resets []string
	// Profiles are the compose profiles under which alone it runs.
	Profiles []string
	// EnvFrom is outranked by Env; a later source outranks an earlier one.
	EnvFrom []EnvSource
	// Command is the entry point and then its arguments, a word each.
	Command []Text
	// Arguments is how many words at the end of Command are arguments, which can be replaced apart from the entry point.
	// MoreArguments are those that a JSON patch adds.
	Arguments     int
	MoreArguments []Text
	// Mounts are the files and folders of the repo, or the ConfigMaps, that are put into it.
	Mounts []Mount
	// Extends is the compose service that it starts from, in ExtendsFile or else in this file.
	Extends, ExtendsFile string
	Line                 int
}

// Replacement is a new value for the variable at Place, from 0, in a workload's EnvNames. With no Value, it is not known.
type Replacement struct {
	Place int
	Value Text
	Line  int
}

// Link lets a workload reach Service under the name Alias.
type Link struct {
	Service, Alias string
}

// Label is a Kubernetes label.
type Label struct {
	Key   string
	Value Text
}

// Port leads from the port Outer, of the host or of a NetworkService, to the container's port Inner.
// Either is 0 when it is not given as a number.
type Port struct {
	Outer, Inner int
}

// Mount puts the file or folder Path, or else the ConfigMap, at To.
type Mount struct {
	Path, ConfigMap Text
	To              string
}

// SourceKind says where an EnvSource is found.
type SourceKind uint8

// The kinds of EnvSource.
const (
	// FromFile names a file of Kind EnvFile or AppConfig.
	FromFile SourceKind = iota
	// FromConfigMap names a ConfigMap in the workload's namespace.
	FromConfigMap
)

// EnvSource gives a workload or a ConfigMap variables from elsewhere.
type EnvSource struct {
	Kind SourceKind
	Name Text
	// With Key, only that entry is taken, as the variable As. Without, all are, with As before their names.
	Key, As string
	Line    int
}

// NetworkService is a Kubernetes Service: a host name for the workloads that have all of Selector.
type NetworkService struct {
	Name, Namespace Text
	Selector        []Label
	Ports           []Port
	// External is the host that the name stands for instead.
	External Text
	Line     int
}

// ConfigMap is a named set of variables. The settings of a file embedded in it are among them.
type ConfigMap struct {
	Name, Namespace Text
	Settings        []Setting
	From            []EnvSource
	// Keys are all those that a patch or a generator gives, kept in Settings or not.
	Keys []string
	// Forwards are the rules of a gateway's config in it, and Values those for a chart.
	Forwards []Forward
	Values   Values
	// Behavior is "merge" or "replace" where a generator changes the ConfigMap of a base.
	Behavior string
	Line     int
}

// Overlay is a kustomization.
type Overlay struct {
	// Component says that it applies only where another lists it.
	Component bool
	// Resources are the files and folders of its resources and bases.
	Resources, Components             []string
	Patches                           []Patch
	Namespace, NamePrefix, NameSuffix string
	// Labels are added to all its objects, and Selectors also to their pods and selectors.
	Labels, Selectors []Label
	Images            []ImageRename
	Copies            []FieldCopy
}

// FieldCopy copies an object's name, or an entry of a ConfigMap, into a variable or an entry of other objects.
type FieldCopy struct {
	From, To Target
	// FromKey is empty for the name. With no ToKey, it is one of Kustomize's vars, and fills $(Variable) in all of them.
	FromKey, ToKey, Variable string
	// With a Delimiter, only the piece at Index is replaced.
	Delimiter string
	Index     int
	Line      int
}

// Patch is a patch of a kustomization: the objects in File, or else Inline.
type Patch struct {
	// Without a Target, each object of the patch goes to the one of its name.
	Target *Target
	File   string
	Inline *Signals
	Line   int
}

// Target selects Kubernetes objects. Kind and Name are regular expressions, and Selector is one of labels. What is empty takes all.
type Target struct {
	Kind, Name, Selector string
}

// ImageRename replaces an image's name.
type ImageRename struct {
	From, To string
}

// Release is one use of a Terraform module.
type Release struct {
	Name string
	// Chart is its folder.
	Chart  string
	Values []Setting
	Line   int
}

// ManagedStore is a store that a cloud runs.
type ManagedStore struct {
	Kind string
	Name Text
	Line int
}
