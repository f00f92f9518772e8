package scan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/ladder/graph"
)

// writeBack tells each existing deed its neighbours. The last published map shows which of its entries are ours.
func (p *publisher) writeBack(g, last *graph.Graph) {
	told, byFolder := neighboursByFolder(last), neighboursByFolder(g)
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		root := filepath.Join(p.Root, filepath.FromSlash(folder))
		d, err := p.updateDeed(root, *cmp.Or(told[folder], &deed.Neighbours{}), *byFolder[folder])
		if err == nil {
			p.syncContext(root, d)
		} else if !errors.Is(err, fs.ErrNotExist) {
			p.note("%s is left as it is: %v", p.name(deed.File(root)), err)
		}
	}
}

func (p *publisher) updateDeed(root string, last, now deed.Neighbours) (*deed.Deed, error) {
	old, err := deed.Read(root)
	if err != nil {
		return nil, err
	}
	data, err := deed.SetNeighbours(old, last, now)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(old, data) {
		switch err := p.write(own.File{Root: root, Path: deed.File(root), Proof: own.Edited(old)}, data); {
		case errors.Is(err, own.ErrOutside):
			return nil, err
		case err != nil:
			p.record(deed.File(root), err)
			data = old
		}
	}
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
func neighboursByFolder(g *graph.Graph) map[string]*deed.Neighbours {
	byFolder := map[string]*deed.Neighbours{}
	homes := map[string][]*deed.Neighbours{}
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
				byFolder[folder] = &deed.Neighbours{}
			}
			homes[s.Name] = append(homes[s.Name], byFolder[folder])
		}
	}
	for _, edge := range g.Edges {
		for _, to := range reached(edge) {
			for _, n := range onlyIn(homes[edge.From], homes[to]) {
				n.Related = append(n.Related, to)
			}
			for _, n := range onlyIn(homes[to], homes[edge.From]) {
				n.Related = append(n.Related, edge.From)
				n.Callers = append(n.Callers, deed.Caller{Service: edge.From, Via: string(edge.Via), Client: clients[edge.From]})
			}
		}
	}
	return byFolder
}

func onlyIn(these, others []*deed.Neighbours) []*deed.Neighbours {
	return slices.DeleteFunc(slices.Clone(these), func(n *deed.Neighbours) bool { return slices.Contains(others, n) })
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

// lastPublished is the outline of the last scan's map, which is empty if there was none. It reads
// only what every version of graph.json has, and puts each service that has moved where it is now.
func lastPublished(folder string, now *graph.Graph) *graph.Graph {
	var outline struct {
		Repos []struct {
			Name, Path, Repo string
			Client           bool
		}
		Edges []struct {
			From, To string
			Via      graph.Via
			Calls    []struct{ Target string }
		}
	}
	last := &graph.Graph{}
	if data, err := regular.ReadFile(filepath.Join(folder, graphFile)); err != nil || json.Unmarshal(own.Text(data), &outline) != nil {
		return last
	}
	current := map[string]*graph.Service{}
	for i := range now.Services {
		current[now.Services[i].Name] = &now.Services[i]
	}
	for _, s := range outline.Repos {
		if moved := current[s.Name]; moved != nil {
			s.Path, s.Repo = moved.Path, moved.Repo
		}
		last.Services = append(last.Services, graph.Service{Name: s.Name, Path: s.Path, Repo: s.Repo, Client: s.Client})
	}
	for _, e := range outline.Edges {
		edge := graph.Edge{From: e.From, To: e.To, Via: e.Via}
		for _, call := range e.Calls {
			edge.Calls = append(edge.Calls, graph.Call{Target: call.Target})
		}
		last.Edges = append(last.Edges, edge)
	}
	return last
}
