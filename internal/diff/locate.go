package diff

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"estate/index"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

// identity is what a checkout says of itself.
type identity struct {
	// path is its folder in the workspace, if it lies there, and name that folder's own name.
	path, name       string
	origin, upstream string
}

func identify(ws workspace.Workspace, root string) identity {
	id := identity{name: filepath.Base(root)}
	id.origin, id.upstream = index.Remotes(root)
	if at, err := filepath.Rel(ws.Root, root); ws.Root != "" && err == nil && filepath.IsLocal(at) {
		id.path = filepath.ToSlash(at)
	}
	return id
}

// home is a repo's folder on the map, and the remote of the checkout that stands for it.
type home struct{ folder, remote string }

func repoOf(s *graph.Service) string { return cmp.Or(s.Repo, s.Path) }

// homes lists the map's repos. A library, or a folder of migrations, need not be a node.
func homes(estate *graph.Graph) []graph.Service {
	all := slices.Clip(estate.Services)
	for _, library := range estate.Libraries {
		all = append(all, graph.Service{Name: library.Name, Path: library.Path, Repo: library.Repo})
	}
	for _, table := range estate.Tables {
		if table.Owner != "" && table.Owner == table.Path {
			all = append(all, graph.Service{Name: table.Owner, Path: table.Path, Repo: table.Repo})
		}
	}
	return all
}

// locate finds the checkout on the map, by the first of some likenesses that fits just one repo. A fork is its upstream.
func locate(estate *graph.Graph, id identity, named string) (at home, found bool, err error) {
	type likeness struct {
		remote string
		fits   func(*graph.Service) bool
	}
	same := func(a, b string) bool { return a != "" && a != "." && strings.EqualFold(a, b) }
	likenesses := []likeness{
		{"upstream", func(s *graph.Service) bool { return same(s.Remote, id.upstream) }},
		{"origin", func(s *graph.Service) bool { return same(s.Remote, id.origin) }},
		{"origin", func(s *graph.Service) bool { return repoOf(s) == cmp.Or(id.path, id.name) }},
		{"origin", func(s *graph.Service) bool { return same(path.Base(repoOf(s)), path.Base(id.origin)) }},
		{"origin", func(s *graph.Service) bool { return same(path.Base(repoOf(s)), id.name) || s.Name == id.name }},
		{"origin", func(s *graph.Service) bool { return repoOf(s) == "." && estate.Workspace == id.name }},
	}
	if named != "" {
		likenesses = []likeness{
			{"origin", func(s *graph.Service) bool { return repoOf(s) == named }},
			{"origin", func(s *graph.Service) bool { return s.Name == named }},
		}
	}
	all := homes(estate)
	for _, like := range likenesses {
		folders := map[string]bool{}
		for i := range all {
			if like.fits(&all[i]) {
				at, folders[repoOf(&all[i])] = home{repoOf(&all[i]), like.remote}, true
			}
		}
		if len(folders) == 1 && named == "" {
			return at, true, refuseUncalledFork(estate, at.folder)
		} else if len(folders) == 1 {
			return at, true, nil
		}
	}
	if named != "" {
		return at, false, fmt.Errorf("the map has no repo or service %q: `estate q services` lists them", named)
	}
	return home{cmp.Or(id.path, id.name), "origin"}, false, nil
}

// refuseUncalledFork finds a copy of a repo that lies on the map beside its original, to which all the calls go.
func refuseUncalledFork(estate *graph.Graph, folder string) error {
	called := map[string]bool{}
	for _, edge := range estate.Edges {
		called[edge.To] = true
	}
	var own *graph.Service
	for i := range estate.Services {
		if s := &estate.Services[i]; repoOf(s) == folder && called[s.Name] {
			return nil
		} else if repoOf(s) == folder && (own == nil || len(s.Endpoints) > len(own.Endpoints)) {
			own = s
		}
	}
	for i := range estate.Services {
		s := &estate.Services[i]
		if own == nil || !called[s.Name] {
			continue
		}
		related := s.Commit != "" && s.Commit == own.Commit ||
			s.Remote != "" && strings.EqualFold(path.Base(s.Remote), path.Base(own.Remote))
		if related && servesMostOf(s, own) {
			return fmt.Errorf("%s looks like a fork of %s, which has the callers: say which is meant with --repo", folder, repoOf(s))
		}
	}
	return nil
}
