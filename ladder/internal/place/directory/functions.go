package directory

import (
	"cmp"
	"path"
	"slices"

	"estate/ladder/internal/survey"
)

// Running returns the service that a repository deploys under a name, or that lies in it and has exactly that name.
func (d *Directory) Running(repo *survey.Repo, name string) *Service {
	if name == "" {
		return nil
	}
	if d.running == nil {
		d.running = map[repoName]*Service{}
		for _, w := range d.Workloads {
			if w.Service != nil && len(w.Repo.Plan.Feeds)+len(w.Repo.Plan.Functions) > 0 {
				d.running[repoName{w.Repo, w.Name}] = w.Service
			}
		}
	}
	if s := d.running[repoName{repo, name}]; s != nil {
		return s
	}
	if match := d.Unscoped(name, repo); match.Exact && len(match.Services) == 1 && match.Services[0].Repo == repo {
		return match.Services[0]
	}
	return nil
}

// addFunctions gives a service the routes and subscriptions of its functions that another repository deploys, as a part with no code.
func (d *Directory) addFunctions() {
	for _, repo := range d.Repos {
		for _, planned := range repo.Plan.Functions {
			s := d.Running(repo, planned.Workload)
			if s == nil {
				s = d.holding(planned.File)
			}
			if s != nil && len(s.Parts) > 0 {
				unit := &survey.Unit{}
				unit.AddFunction(survey.FunctionOf(planned, repo.Path))
				s.Parts = append(s.Parts, Part{Repo: repo, Unit: unit})
			}
		}
	}
}

// holding returns the innermost service in whose folder a file lies, or nil.
func (d *Directory) holding(file string) *Service {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if i, found := slices.BinarySearchFunc(d.Services, dir, func(s *Service, dir string) int { return cmp.Compare(s.Path, dir) }); found {
			return d.Services[i]
		}
		if dir == path.Dir(dir) {
			return nil
		}
	}
}
