package upkeep

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/repo/observe"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

// Estate is the services of a workspace's map whose folders are still there.
type Estate struct {
	names   map[string]bool
	folders []string
	// byFolder files the services under their own folders and their repos', with links resolved.
	byFolder map[string][]*graph.Service
	services int
	observed func() observe.Estate
}

// EstateAround reads the map of the indexed workspace that holds dir, or else of $ESTATE_WORKSPACE.
func EstateAround(dir string) (*Estate, error) {
	ws, found := workspace.Above(dir)
	if named := os.Getenv("ESTATE_WORKSPACE"); !found && named != "" {
		ws, found = workspace.Workspace{Root: named}, true
	}
	if !found {
		return nil, workspace.ErrNotFound
	}
	m, err := ws.OpenMap("")
	if err != nil {
		return nil, err
	}
	defer m.Close()
	g, err := m.Graph()
	if err != nil {
		return nil, ws.Advise(err)
	}
	return estateOf(ws.Root, g), nil
}

func estateOf(root string, g *graph.Graph) *Estate {
	e := &Estate{names: map[string]bool{}, byFolder: map[string][]*graph.Service{}, services: len(g.Services)}
	e.observed = sync.OnceValue(func() observe.Estate { return observe.EstateOf(g) })
	for i, s := range g.Services {
		for _, dir := range slices.Compact([]string{s.Path, s.Repo}) {
			if resolved, err := filepath.EvalSymlinks(filepath.Join(root, filepath.FromSlash(dir))); err == nil {
				e.byFolder[resolved] = append(e.byFolder[resolved], &g.Services[i])
			}
		}
		folder := filepath.Join(root, filepath.FromSlash(s.Path))
		if _, err := os.Stat(folder); err != nil {
			continue
		}
		e.folders = append(e.folders, folder, filepath.Join(root, filepath.FromSlash(s.Repo)))
		for _, name := range append([]string{s.Name, filepath.Base(folder), filepath.Base(s.Repo)}, s.Aliases...) {
			e.names[workspace.Folded(name)] = true
		}
	}
	return e
}

// Holds reports whether the repo in root is on the map.
func (e *Estate) Holds(root string) bool {
	info, err := os.Stat(root)
	return err == nil && slices.ContainsFunc(e.folders, func(folder string) bool {
		other, err := os.Stat(folder)
		return err == nil && os.SameFile(info, other)
	})
}

// goneServices only reports: a service that is missing here may be one that was never cloned.
func (r *Repo) goneServices(estate *Estate) []finding.Finding {
	recorded := slices.Clone(r.Deed.RelatedRepos)
	for _, c := range r.Deed.ConsumedBy {
		recorded = append(recorded, c.Service)
	}
	if estate == nil {
		if len(recorded)+len(r.Deed.Consumes) == 0 {
			return nil
		}
		return []finding.Finding{warning("no-map", 0, "with no map, the services that the deed names were not looked for",
			"run `estate index` on the folder that holds your repos")}
	}
	var findings []finding.Finding
	for _, dep := range r.Deed.Consumes {
		if !estate.names[workspace.Folded(dep.Service)] {
			findings = append(findings, warning("gone-service", dep.Line, "consumes names "+dep.Service+", which is not in the workspace",
				"rename or remove the entry if the service is gone"))
		}
	}
	slices.Sort(recorded)
	for _, name := range slices.Compact(recorded) {
		if !estate.names[workspace.Folded(name)] {
			findings = append(findings,
				warning("gone-service", 0, "the neighbour "+name+" is not in the workspace", "run `estate scan` where every repo is cloned"))
		}
	}
	return findings
}

func (r *Repo) missingContracts() []finding.Finding {
	var findings []finding.Finding
	for _, contract := range r.Deed.Contracts {
		name, local := inRepo(contract)
		if !local || strings.Contains(contract, "://") {
			continue
		}
		if _, err := os.Stat(filepath.Join(r.Root, name)); err != nil {
			if matches, _ := doublestar.Glob(os.DirFS(r.Root), name); len(matches) == 0 {
				findings = append(findings,
					warning("gone-contract", 0, "the contract "+contract+" does not exist", "correct provides.contracts in "+deed.Path))
			}
		}
	}
	return findings
}

// inRepo cleans a path from the deed, and reports whether it stays inside the repo.
func inRepo(name string) (string, bool) {
	name = filepath.Clean(strings.ReplaceAll(name, `\`, "/"))
	return filepath.ToSlash(name), filepath.IsLocal(name)
}
