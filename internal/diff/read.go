package diff

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"estate/internal/workspace"
	"estate/ladder/graph"
	"estate/stacks/signal"
)

// Options say which change to look at.
type Options struct {
	// Dir is in the checkout.
	Dir string
	// Base is a git revision; empty for the branch that the change is likely meant for.
	Base string
	// Repo is the repo's folder, or one of its services, on the map; empty to look for it.
	Repo string
	// Workspace gives its profiles and config, and may be zero.
	Workspace workspace.Workspace
}

// change is one repo mapped alone, before and after, with paths as the estate's map has them.
type change struct {
	base Base
	// repo is its folder on the map, if it isOnMap.
	repo          string
	isOnMap       bool
	before, after *graph.Graph
	notes         []string
}

func readChange(o Options, estate *graph.Graph) (*change, error) {
	git, err := openCheckout(o.Dir)
	if err != nil {
		return nil, err
	}
	base, note, err := git.findBase(o.Base)
	if err != nil {
		return nil, err
	}
	before, after, err := readSides(o.Workspace, git, base)
	if err != nil {
		return nil, err
	}
	c := &change{base: base, notes: newProblems(before, after)}
	if note != "" {
		c.notes = append(c.notes, note)
	}
	if c.repo, c.isOnMap = findRepo(estate, after, o.Repo); !c.isOnMap && o.Repo != "" {
		return nil, fmt.Errorf("the map has no repo or service %q: `estate q services` lists them", o.Repo)
	}
	if c.repo != "." {
		after.Name = path.Base(c.repo)
	}
	after.Path = c.repo
	before.Path, before.Name, before.Remote = after.Path, after.Name, after.Remote
	var sides errgroup.Group
	sides.Go(func() (err error) { c.before, err = o.Workspace.MapOf(before); return err })
	sides.Go(func() (err error) { c.after, err = o.Workspace.MapOf(after); return err })
	return c, sides.Wait()
}

func readSides(ws workspace.Workspace, git checkout, base Base) (before, after signal.Repo, err error) {
	profiles, err := ws.Stacks()
	if err != nil {
		return before, after, err
	}
	files, err := git.filesAt(base.Commit, profiles.Wants)
	if err != nil {
		return before, after, err
	}
	if before, err = ws.ReadFiles(git.root, files); err == nil {
		after, err = ws.ReadRepo(git.root)
	}
	return before, after, err
}

// findRepo returns the checkout's folder on the map: by the first of these likenesses that fits just one.
func findRepo(estate *graph.Graph, repo signal.Repo, named string) (folder string, found bool) {
	likenesses := []func(graph.Service) bool{
		func(s graph.Service) bool { return s.Remote != "" && strings.EqualFold(s.Remote, repo.Remote) },
		func(s graph.Service) bool { return s.Repo == repo.Path },
		func(s graph.Service) bool {
			return strings.EqualFold(path.Base(s.Repo), path.Base(repo.Remote)) && repo.Remote != ""
		},
		func(s graph.Service) bool {
			return strings.EqualFold(path.Base(s.Repo), repo.Name) || s.Name == repo.Name
		},
		func(s graph.Service) bool { return s.Repo == "." && estate.Workspace == repo.Name },
	}
	if named != "" {
		likenesses = []func(graph.Service) bool{func(s graph.Service) bool { return s.Repo == named }, func(s graph.Service) bool { return s.Name == named }}
	}
	for _, like := range likenesses {
		var folders []string
		for _, s := range estate.Services {
			if s.Repo = cmp.Or(s.Repo, s.Path); like(s) && !slices.Contains(folders, s.Repo) {
				folders = append(folders, s.Repo)
			}
		}
		if len(folders) == 1 {
			return folders[0], true
		}
	}
	return repo.Path, false
}

// newProblems names the files that the change broke: what they declare will seem removed.
func newProblems(before, after signal.Repo) []string {
	broken := map[string]bool{}
	for _, file := range before.Files {
		broken[file.Path] = len(file.Problems) > 0
	}
	var notes []string
	for _, file := range after.Files {
		if len(file.Problems) > 0 && !broken[file.Path] {
			notes = append(notes, fmt.Sprintf("%s cannot be read in full: %s", file.Path, file.Problems[0].Message))
		}
	}
	return notes
}
