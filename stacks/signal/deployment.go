package signal

// Platform is the tool that a deployment file is written for.
type Platform uint8

// The platforms.
const (
	Compose Platform = iota
	Kubernetes
	// Kustomize has an Overlay, and its generated ConfigMaps and inline patches.
	Kustomize
	// Helm is a Chart.yaml, a helmfile, or a file that declares releases.
	Helm
	// HelmTemplate is Kubernetes objects in a chart's templates folder. Their Texts hold
	// the Variables ".Values.KEY", ".Release.Name", ".Release.Namespace" and ".Chart.Name".
	// The Variables "if.Values.KEY" and "unless.Values.KEY" give their Default when KEY is set, or is not,
	// and "if.Values.KEY.is-WORD" when it is WORD. ".Release.Instance" is a subchart's name in its parent.
	// In a loop over KEY, ".Values.KEY[]" is the entry and "key.Values.KEY[]" its key.
	HelmTemplate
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
	// Helpers are a chart's named templates that give one line. Texts refer to them as "helper.NAME".
	Helpers []Setting
	// Modules are the Terraform modules in folders of the repo that the file uses; Chart is the folder.
	Modules   []Release
	Workloads []Workload
	// Builds only say which folder an image is built from, as Skaffold's artifacts do. They have no Name.
	Builds     []Workload
	Services   []NetworkService
	ConfigMaps []ConfigMap
	Overlay    *Overlay
	Chart      *Chart
	Releases   []Release
	Functions  []Function
	Feeds      []Feed
	Aliases    []Alias
	// Stores are the managed databases, caches and brokers that the file creates.
	Stores []ManagedStore
}

// Workload is one container or function. A pod gives one for each of its
// containers, init containers aside, all with the same Name.
type Workload struct {
	// Name is the compose service, the Kubernetes object, the function or the app.
	Name, Namespace Text
	Container       string
	// Image has no tag or digest. It is empty in a patch, which adds to the workload of the same Name.
	Image Text
	// Store is the kind of store or broker that Image is known to be.
	Store string
	// Context is the folder that it is built from, and Dockerfile is relative to Context.
	Context, Dockerfile Text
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
	// EnvNames are those of all the variables of a Kubernetes container, in order, kept in Env or not.
	EnvNames []string
	// Replacements are what a JSON patch gives the variables of the first container of its target.
	Replacements []Replacement
	// EnvFrom is outranked by Env; a later source outranks an earlier one.
	EnvFrom []EnvSource
	// Command is the entry point and then its arguments, a word each.
	Command []Text
	// Mounts are the files and folders of the repo, or the ConfigMaps, that are put into it.
	Mounts []Mount
	// Extends is the compose service that it starts from, in ExtendsFile or else in this file.
	Extends, ExtendsFile string
	Line                 int
}

// Replacement is a new value for the variable at Place, from 0, in a workload's EnvNames.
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
	// FromValues names the key, without ".Values.", of a map of variables in Helm values.
	// A list of name and value pairs is stored as such a map: env.PAY_URL.
	// "helper.NAME" is the ConfigMap of that name instead.
	FromValues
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
// In a chart, one named "helper.NAME" is no object, but the variables that a named template lists.
type ConfigMap struct {
	Name, Namespace Text
	Settings        []Setting
	From            []EnvSource
	Line            int
}

// Overlay is a kustomization.
type Overlay struct {
	// Component says that it applies only where another lists it.
	Component bool
	// Resources are the files and folders of its resources, bases and components.
	Resources []string
	// Patches are the files that hold its patches.
	Patches                           []string
	Namespace, NamePrefix, NameSuffix string
	Images                            []ImageRename
}

// ImageRename replaces an image's name.
type ImageRename struct {
	From, To string
}

// Chart is a Chart.yaml. Its default values are in the values.yaml beside it.
type Chart struct {
	Name string
	// Subcharts take their values from under their Name.
	Subcharts []Release
}

// Release is one installation of a chart.
type Release struct {
	Name, Namespace string
	// Chart is a folder, or the name of a chart from elsewhere.
	Chart string
	// ValueFiles are outranked by Values; a later file outranks an earlier one.
	ValueFiles []string
	Values     []Setting
	Line       int
}

// ManagedStore is a store that a cloud runs.
type ManagedStore struct {
	Kind string
	Name Text
	Line int
}
