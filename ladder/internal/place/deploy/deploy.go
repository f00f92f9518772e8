// Package deploy flattens the deployment files of one repository, whatever tool
// they are for, into workloads, host names and variables. Paths and evidence in
// its results are relative to the workspace, since they may lead to other repositories.
package deploy

import (
	"path"
	"strconv"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Plan is what a repository deploys.
type Plan struct {
	Workloads  []Workload
	Hosts      []Host
	ConfigMaps []ConfigMap
	Rules      []Rule
	// Functions are those whose code was not found in the repository, once it is surveyed.
	Functions []Function
	// Feeds are those that lead to none of the repository's functions.
	Feeds   []Feed
	Aliases []Alias
	// Builds only say what an image is built from.
	Builds []Workload
	Gaps   []Gap
	// Charts holds what Helm deploys, until Settle adds that to the rest.
	Charts Charts
}

// Scope is where a deployment name has its meaning.
type Scope struct {
	// Project is the folder of a compose project, an app host or a Terraform module; empty in a cluster.
	Project string
	// Namespace is empty when the files do not say.
	Namespace string
}

// Namespace returns a namespace as a Scope has it: "default" says no more than none.
func Namespace(name string) string {
	if name == "default" {
		return ""
	}
	return name
}

// Workload is a container, a function or a managed store.
type Workload struct {
	Scope Scope
	Env   string
	// Origin is the same for the objects that are applied together: by one release, kustomization or compose project.
	Origin string
	Name   string
	// Container, Image and Program may each name the service that it runs.
	Container, Image, Program string
	// Publisher is what comes before Image on a public registry: "library" for an official image, and empty on any other.
	Publisher string
	// Context and Dockerfile say what it is built from.
	Context, Dockerfile string
	// Function says that Context is a folder of code, which may lie within a service.
	Function bool
	// Mounts are the files and folders of the repository that it is given.
	Mounts []string
	// Store is its kind, if it is a store or broker. Parent is the server of a database.
	Store, Parent string
	// Hosts are its names besides Name.
	Hosts  []string
	Links  []signal.Link
	Labels []string
	Ports  []signal.Port
	// Layers hold its variables, the strongest first. ConfigMaps come after them.
	Layers     []Layer
	ConfigMaps []Reference
	Command    []signal.Text
	// Arguments is how many words at the end of Command are not its entry point.
	Arguments int
	// Uses are the workloads whose addresses it is given.
	Uses []string
	// After are the workloads that it waits for.
	After []string
	File  string
	Line  int
}

// Layer is the settings of one file that apply together.
type Layer struct {
	File string
	signal.Config
	// Shared says that other services may be given the same layer.
	Shared bool
	// Own says that it was written for one workload, though the line that it cites serves several.
	Own bool
}

// Reference takes variables from a ConfigMap, as signal.EnvSource does.
type Reference struct {
	Name, Key, As string
}

// Host is a Kubernetes Service.
type Host struct {
	Scope    Scope
	Name     string
	Selector []string
	External string
	Origin   string
	At       string
}

// ConfigMap is a named set of variables.
type ConfigMap struct {
	Scope  Scope
	Name   string
	Env    string
	Origin string
	Layers []Layer
	// Rules are those of a gateway's config in it.
	Rules []Rule
	File  string
}

// Rule is a gateway rule that no service owns.
type Rule struct {
	Scope Scope
	signal.Forward
	File string
}

// Cite writes a place as evidence.
func Cite(file string, line int) string { return file + ":" + strconv.Itoa(max(line, 1)) }

// planner holds the files of one repository while its Plan is made.
type planner struct {
	Plan
	root   string
	files  []signal.File
	byPath map[string]signal.File
	byDir  map[string][]signal.File
	// samples holds files such as api.env.example, under the name that they are a sample of.
	samples map[string][]signal.File
	// includedBy leads from a compose file to one that includes it; modules holds the folders that Terraform uses as such.
	includedBy map[string]string
	modules    map[string]bool
	moduleUses int
	// named keeps what workloadsByName gave, by file.
	named map[string]map[string][]signal.Workload
	// projects keeps what defaultProject gave, and extended holds the files and names of compose services that one in another file extends.
	projects map[string][]signal.File
	extended map[[2]string]bool
	// inCharts holds the files of objects that a chart installs as they stand.
	inCharts map[string]bool
	releases []Release
	// heldValues holds the Helm values in ConfigMaps, by origin and name.
	heldValues map[[2]string][]signal.Values
}

func newPlanner(root string) *planner {
	return &planner{
		root: root, byPath: map[string]signal.File{}, byDir: map[string][]signal.File{}, named: map[string]map[string][]signal.Workload{},
		samples:  map[string][]signal.File{},
		projects: map[string][]signal.File{}, extended: map[[2]string]bool{}, inCharts: map[string]bool{},
		heldValues: map[[2]string][]signal.Values{},
	}
}

// Of reads the deployment files among files. root is the repository's path in the workspace.
func Of(root string, files []signal.File, renderer signal.Renderer) Plan {
	p := newPlanner(root)
	for _, file := range files {
		if file.Code == nil || len(file.Forwards) > 0 {
			p.files = append(p.files, file)
			if p.byPath[file.Path] = file; len(file.Configs) > 0 && file.Configs[0].Sample {
				name := path.Base(file.Path)
				name = name[:max(0, strings.LastIndexAny(name, ".-_"))]
				p.samples[name] = append(p.samples[name], file)
			}
			p.byDir[path.Dir(file.Path)] = append(p.byDir[path.Dir(file.Path)], file)
		}
	}
	p.findParts()
	p.gatherCharts()
	kustomizations := p.newKustomizer()
	for _, file := range p.files {
		if file.Deployment != nil || len(file.Forwards) > 0 || file.Values != nil {
			p.addProblems(file)
		}
		if (file.Deployment != nil || len(file.Forwards) > 0) && !kustomizations.takes(file) && !p.inCharts[file.Path] {
			p.addFile(file)
		}
	}
	kustomizations.addBuilds()
	p.installCharts(renderer)
	p.completePatches()
	p.wireFunctions()
	return p.Plan
}

func (p *planner) addFile(file signal.File) {
	dir := path.Dir(file.Path)
	site := site{env: envOfPath(file.Path)}
	platform := signal.Kubernetes
	if file.Deployment != nil {
		platform = file.Deployment.Platform
		site.env = first(file.Deployment.Env, site.env)
	}
	switch platform {
	case signal.Compose:
		p.addCompose(file, site)
		return
	case signal.Terraform:
		site.scope.Project, site.values = p.inWorkspace(dir), p.valuesIn(dir, signal.TerraformValues, "")
		if p.modules[dir] {
			return
		}
		p.addModules(file, site, 0)
	case signal.Kustomize:
		return
	case signal.Kubernetes, signal.Helm:
	default:
		site.scope.Project, site.values = p.inWorkspace(dir), stackValues(p.inWorkspace(dir))
	}
	p.add(file, site)
}

func (p *planner) inWorkspace(name string) string { return path.Join(p.root, name) }

const environments words.Set = " prod production staging stage stg dev development qa uat sandbox preprod local "

// envOfPath finds the environment in overlays/eu, prod/app.yaml and the like.
func envOfPath(file string) string {
	folders := strings.Split(strings.ToLower(path.Dir(file)), "/")
	for i, name := range folders {
		if environments.Has(name) || i > 0 && words.Set(" overlays components environments envs ").Has(folders[i-1]) && name != "base" {
			return name
		}
	}
	return ""
}

func first(choices ...string) string {
	for _, choice := range choices {
		if choice != "" {
			return choice
		}
	}
	return ""
}
