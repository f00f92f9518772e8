package scan

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"estate/internal/base/regular"
	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/ladder/graph"
)

// neighbours is what the map has to tell one deed.
type neighbours struct {
	related []string
	callers []deed.Caller
}

// writeBack tells each existing deed its neighbours. A name in a deed that neither this
// map nor the last one has is kept: a person wrote it, or its repo is not cloned here.
func (p *publisher) writeBack(g *graph.Graph, known map[string]bool) {
	for _, service := range g.Services {
		known[service.Name] = true
	}
	byFolder := neighboursByFolder(g)
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		root := filepath.Join(p.Root, filepath.FromSlash(folder))
		d, err := p.updateDeed(root, byFolder[folder], known)
		if err == nil {
			p.syncContext(root, d)
		} else if !errors.Is(err, fs.ErrNotExist) {
			p.note("%s is left as it is: %v", p.name(deed.File(root)), err)
		}
	}
}

func (p *publisher) updateDeed(root string, n *neighbours, known map[string]bool) (*deed.Deed, error) {
	data, err := deed.Read(root)
	if err != nil {
		return nil, err
	}
	old, err := deed.Parse(data)
	if err != nil {
		return nil, err
	}
	related := append(slices.DeleteFunc(old.RelatedRepos, func(name string) bool { return known[name] }), n.related...)
	callers := append(slices.DeleteFunc(old.ConsumedBy, func(c deed.Caller) bool { return known[c.Service] }), n.callers...)
	if data, err = deed.SetNeighbours(data, related, callers); err != nil {
		return nil, err
	}
	p.write(deed.File(root), data)
	return deed.Parse(data)
}

func (p *publisher) syncContext(root string, d *deed.Deed) {
	for _, f := range contextfile.Inspect(root, d) {
		file := filepath.Join(root, filepath.FromSlash(f.Path))
		switch {
		case f.Err != nil || f.Outdated() && p.DryRun:
			p.record(file, f.Err)
		case f.Outdated():
			p.record(file, f.Write())
		case f.State.Human():
			p.note("%s holds a person's work, and is left as it is: `estate sync` in that repo says more", p.name(file))
		}
	}
}

// neighboursByFolder has an entry for each folder that might hold a deed. The root
// of a monorepo stands for all its services, unless it is a service itself.
func neighboursByFolder(g *graph.Graph) map[string]*neighbours {
	byFolder := map[string]*neighbours{}
	homes := map[string][]*neighbours{}
	clients, isService := map[string]bool{}, map[string]bool{}
	for _, s := range g.Services {
		clients[s.Name], isService[s.Path] = s.Client, true
	}
	for _, s := range g.Services {
		folders := []string{s.Path}
		if !isService[s.Repo] {
			folders = append(folders, s.Repo)
		}
		for _, folder := range folders {
			if byFolder[folder] == nil {
				byFolder[folder] = &neighbours{}
			}
			homes[s.Name] = append(homes[s.Name], byFolder[folder])
		}
	}
	for _, edge := range g.Edges {
		for _, to := range reached(edge) {
			for _, n := range onlyIn(homes[edge.From], homes[to]) {
				n.related = append(n.related, to)
			}
			for _, n := range onlyIn(homes[to], homes[edge.From]) {
				n.related = append(n.related, edge.From)
				n.callers = append(n.callers, deed.Caller{Service: edge.From, Via: string(edge.Via), Client: clients[edge.From]})
			}
		}
	}
	return byFolder
}

func onlyIn(these, others []*neighbours) []*neighbours {
	return slices.DeleteFunc(slices.Clone(these), func(n *neighbours) bool { return slices.Contains(others, n) })
}

// reached lists an edge's target and, if that is a gateway, the services behind it that answer.
func reached(edge graph.Edge) []string {
	services := []string{edge.To}
	for _, call := range edge.Calls {
		if call.Target != "" && !slices.Contains(services, call.Target) {
			services = append(services, call.Target)
		}
	}
	return services
}

// lastPublished names the services of the last scan, if there was one.
func lastPublished(folder string) map[string]bool {
	var last struct{ Repos []struct{ Name string } }
	names := map[string]bool{}
	if data, err := regular.ReadFile(filepath.Join(folder, graphFile)); err == nil && json.Unmarshal(data, &last) == nil {
		for _, service := range last.Repos {
			names[service.Name] = true
		}
	}
	return names
}
