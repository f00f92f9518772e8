// Package directory lists the services of an estate, and finds them by any of their names.
package directory

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
)

// Service is a node of the map.
type Service struct {
	// ID is its index in Directory.Services.
	ID         int
	Name, Path string
	Part
	Ship graph.Ship
	// Parts is the code that it runs: its own, then that of its libraries in other repositories.
	Parts []Part
	// Libraries are the dependencies that are nodes of the map themselves.
	Libraries []Library
	Workloads []*Workload
	// Layers are its settings, with those from config repositories, the strongest first.
	Layers   []deploy.Layer
	Forwards []Forward
	Aliases  []string
}

// Part is a unit and the repository that holds it.
type Part struct {
	Repo *survey.Repo
	Unit *survey.Unit
}

// Cite writes a place in the part as evidence.
func (p Part) Cite(at trace.Place) string { return p.Repo.Cite(at) }

// Forward is a gateway rule with its evidence.
type Forward struct {
	*survey.Forward
	At string
}

// Directory holds the services and the tables of their names.
type Directory struct {
	catalog *survey.Catalog
	// Services is sorted by Path.
	Services []*Service
	Repos    []*survey.Repo
	// Workloads are all those of the estate, whether or not they run a service.
	Workloads []*Workload

	byName map[string]*Service
	names  nameTables
	hosts  hostTables
	// running is made by the first call of Running.
	running map[repoName]*Service
	// company holds the words that the company goes by, and domains its domains.
	company, domains map[string]bool
	// firstWords counts the repositories whose names start with each word.
	firstWords map[string]int
}

// New builds the directory. domains and aliases come from the workspace's config.
func New(repos []*survey.Repo, domains []string, aliases map[string][]string) *Directory {
	d := &Directory{Repos: slices.Clone(repos), byName: make(map[string]*Service, len(repos))}
	slices.SortFunc(d.Repos, func(a, b *survey.Repo) int { return cmp.Compare(a.Path, b.Path) })
	for _, repo := range d.Repos {
		for i := range repo.Units {
			if unit := &repo.Units[i]; !unit.Library {
				d.Services = append(d.Services, newService(Part{repo, unit}))
			}
		}
	}
	slices.SortStableFunc(d.Services, func(a, b *Service) int { return cmp.Compare(a.Path, b.Path) })
	for i, s := range d.Services {
		s.ID = i
	}
	d.makeNamesUnique()
	d.learnCompany(domains)
	d.fileNames(aliases)
	d.addConfigRepos()
	d.fileWorkloads()
	d.addLibraries()
	d.addFunctions()
	return d
}

// legacyLanguages have no manifest that could say how their programs ship.
const legacyLanguages words.Set = " rpg cl cobol "

func newService(part Part) *Service {
	s := &Service{
		Part: part, Parts: []Part{part}, Path: path.Join(part.Repo.Path, part.Unit.Dir), Layers: part.Unit.Layers, Ship: graph.ShipService,
	}
	if s.Name = part.Repo.Name; part.Unit.Dir != "." {
		s.Name = path.Base(part.Unit.Dir)
	}
	if ship := part.Unit.Traits.Ship; ship != "" {
		s.Ship = graph.Ship(ship)
	} else if languages := part.Unit.Languages; len(languages) > 0 && legacyLanguages.Has(languages[0].Name) {
		s.Ship = graph.ShipLegacy
	}
	s.addForwards(part.Repo, part.Unit.Forwards)
	return s
}

func (s *Service) addForwards(repo *survey.Repo, rules []survey.Forward) {
	for i, rule := range rules {
		s.Forwards = append(s.Forwards, Forward{&rules[i], repo.Cite(trace.Place{File: rule.File, Line: rule.Line})})
	}
}

// makeNamesUnique puts the repository, else the folder above, else the whole path, before a name that several services have.
func (d *Directory) makeNamesUnique() {
	for _, longer := range []func(*Service) string{
		func(s *Service) string {
			if s.Unit.Dir == "." {
				return s.Name
			}
			return s.Repo.Name + "/" + s.Name
		},
		func(s *Service) string { return path.Join(path.Base(folderAbove(s.Path)), path.Base(s.Path)) },
		func(s *Service) string { return s.Path },
	} {
		counts := make(map[string]int, len(d.Services))
		for _, s := range d.Services {
			counts[strings.ToLower(s.Name)]++
		}
		if len(counts) == len(d.Services) {
			break
		}
		for _, s := range d.Services {
			if counts[strings.ToLower(s.Name)] > 1 {
				s.Name = longer(s)
			}
		}
	}
	for _, s := range d.Services {
		d.byName[s.Name] = s
	}
}

// folderAbove returns orders for orders/api and orders/cmd/api.
func folderAbove(dir string) string { return strings.TrimSuffix(path.Dir(dir), "/cmd") }

// ByName returns the services in the order of their names.
func (d *Directory) ByName() []*Service {
	return slices.SortedFunc(slices.Values(d.Services), func(a, b *Service) int { return cmp.Compare(a.Name, b.Name) })
}

// Each calls visit for every service, on all cores.
func (d *Directory) Each(visit func(*Service)) {
	var group sync.WaitGroup
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for i := next.Add(1); i <= int64(len(d.Services)); i = next.Add(1) {
				visit(d.Services[i-1])
			}
		})
	}
	group.Wait()
}

// Called returns the one service that a person means by name, or nil. from may be nil.
func (d *Directory) Called(from *Service, name string) *Service {
	if s := d.byName[name]; s != nil {
		return s
	}
	if match := d.Named(from, name); len(match.Services) == 1 && match.Exact {
		return match.Services[0]
	}
	return nil
}

// Nearest keeps the candidates that share the most folders with origin: those of its
// own part of a repository, its own repository, or its own group of repositories.
func Nearest(origin string, candidates []*Service) []*Service {
	if len(candidates) < 2 {
		return candidates
	}
	var nearest []*Service
	best := -1
	for _, s := range candidates {
		shared := sharedFolders(origin, s.Path)
		if shared > best {
			best, nearest = shared, nearest[:0]
		}
		if shared == best {
			nearest = append(nearest, s)
		}
	}
	return nearest
}

// maxNamesakes is how many services may share a name or a port, equally near, before it names none.
const maxNamesakes = 16

// nearestFiled is Nearest for a list from a table, which is sorted by path and may be long.
func nearestFiled(origin string, filed []*Service) []*Service {
	from := func(name string) int {
		return sort.Search(len(filed), func(i int) bool { return filed[i].Path >= name })
	}
	for dir := origin; len(filed) > maxNamesakes; dir = path.Dir(dir) {
		if dir == "." || dir == "/" {
			return nil
		}
		if i := from(dir); i < len(filed) && filed[i].Path == dir {
			return filed[i : i+1]
		}
		if inside := filed[from(dir+"/"):from(dir+"0")]; len(inside) > maxNamesakes { // "0" follows "/"
			return nil
		} else if len(inside) > 0 {
			return inside
		}
	}
	return Nearest(origin, filed)
}

func sharedFolders(a, b string) int {
	shared := 0
	for a != "" {
		var x, y string
		x, a, _ = strings.Cut(a, "/")
		if y, b, _ = strings.Cut(b, "/"); x != y {
			break
		}
		shared++
	}
	return shared
}

// Add appends s to a list that lacks it.
func Add(list []*Service, s *Service) []*Service {
	if s == nil || slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}

// Without returns a list less s.
func Without(list []*Service, s *Service) []*Service {
	if !slices.Contains(list, s) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), func(other *Service) bool { return other == s })
}

// addConfigRepos gives services the files that are named after them, and the files for all beside those.
func (d *Directory) addConfigRepos() {
	for _, repo := range d.Repos {
		users := map[string][]*Service{}
		for _, loose := range repo.Loose {
			if s, env := d.ownerOfLoose(repo, loose.File); s != nil && !survey.IsForAll(loose.File) {
				users[path.Dir(loose.File)] = Add(users[path.Dir(loose.File)], s)
				s.Layers = slices.Concat(withEnv(loose.Layers, env), s.Layers)
				s.addForwards(repo, loose.Forwards)
			}
		}
		for _, loose := range repo.Loose {
			if !survey.IsForAll(loose.File) {
				continue
			}
			dir := path.Dir(loose.File)
			if found := d.names.exactly(words.Fold(path.Base(dir))); len(found) == 1 && len(users[dir]) == 0 && found[0].Repo != repo {
				users[dir] = found // a folder for each application
			}
			for _, s := range users[dir] {
				s.Layers = slices.Concat(s.Layers, loose.Layers)
			}
		}
	}
}

// ownerOfLoose reads a file name such as orders-service-prod.yml.
func (d *Directory) ownerOfLoose(repo *survey.Repo, file string) (owner *Service, env string) {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if found := nearestFiled(repo.Path, d.names.exactly(words.Fold(name))); len(found) == 1 {
		return found[0], ""
	}
	env = words.Last(name, "-")
	if found := nearestFiled(repo.Path, d.names.exactly(words.Fold(strings.TrimSuffix(name, env)))); len(found) == 1 {
		return found[0], strings.ToLower(env)
	}
	return nil, ""
}

func withEnv(layers []deploy.Layer, env string) []deploy.Layer {
	layers = slices.Clone(layers)
	for i := range layers {
		layers[i].Env = cmp.Or(layers[i].Env, env)
	}
	return layers
}
