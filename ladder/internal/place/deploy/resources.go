package deploy

import (
	"path"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Declared turns the resources that code declares into workloads. root is the
// repository's path in the workspace, and dir that of the declaring project in the repository.
func Declared(root, dir string, resources []trace.Resource) []Workload {
	var workloads []Workload
	for _, resource := range resources {
		w := Workload{
			Scope: Scope{Project: path.Join(root, dir)}, Name: resource.Name, Image: resource.Project,
			Store: resource.Kind, Parent: resource.Parent, Uses: resource.Uses,
			File: path.Join(root, resource.At.File), Line: resource.At.Line,
		}
		if base := path.Base(resource.Project); resource.Project != "" && base != resource.Project {
			w.Context, w.Image = path.Join(root, dir, resource.Project), base
		}
		for _, given := range resource.Env {
			setting := signal.Setting{Key: given.Name, Value: given.Value, Line: given.At.Line}
			w.Layers = append(w.Layers, Layer{File: path.Join(root, given.At.File), Config: signal.Config{Settings: []signal.Setting{setting}}})
		}
		workloads = append(workloads, w)
	}
	return workloads
}
