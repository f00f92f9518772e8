package directory

import (
	"path"

	"estate/ladder/internal/place/deploy"
)

// EachGap visits each gap of a deployment with each service that it concerns: those that its file runs, else those
// that are applied with it, else the one that its release is named after, else all that its repository runs or holds.
func (d *Directory) EachGap(visit func(*Service, deploy.Gap)) {
	var running map[string][]*Service
	for _, repo := range d.Repos {
		for _, gap := range repo.Plan.Gaps {
			if running == nil {
				running = d.servicesByDeployment()
			}
			concerned := running[gap.File]
			if len(concerned) == 0 && gap.Origin != "" {
				concerned = running[gap.Origin]
			}
			if match := d.named(path.Dir(gap.File), gap.Name); len(concerned) == 0 && len(match.Services) == 1 {
				concerned = match.Services
			}
			if all := running[repo.Path]; len(concerned) == 0 && (gap.Origin == "" || len(all) == 1) {
				concerned = all
			}
			for _, s := range concerned {
				visit(s, gap)
			}
		}
	}
}

// servicesByDeployment lists services under the files, origins and repositories of their workloads, and under their own repositories.
func (d *Directory) servicesByDeployment() map[string][]*Service {
	running := map[string][]*Service{}
	for _, s := range d.Services {
		keys := []string{s.Repo.Path}
		for _, w := range s.Workloads {
			keys = append(keys, w.File, w.Origin, w.Repo.Path)
		}
		for _, key := range keys {
			if list := running[key]; len(list) == 0 || list[len(list)-1] != s {
				running[key] = append(list, s)
			}
		}
	}
	return running
}
