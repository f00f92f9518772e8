package workspace

import (
	"path/filepath"
	"sync"

	"estate/ladder"
	"estate/ladder/graph"
	"estate/stacks"
)

// Stacks returns the built-in profiles with those of the workspace and then those in dirs.
func (w Workspace) Stacks(dirs ...string) (*stacks.Set, error) {
	if dirs = w.profileDirs(dirs); len(dirs) > 0 {
		return stacks.Load(dirs...)
	}
	return builtInStacks()
}

// builtInStacks cannot change, so each profile is compiled once however many steps ask.
var builtInStacks = sync.OnceValues(func() (*stacks.Set, error) { return stacks.Load() })

func (w Workspace) profileDirs(further []string) []string {
	if own := filepath.Join(w.Root, "estate", "stacks"); w.Root != "" && isDir(own) && w.isOutput("estate") {
		return append([]string{own}, further...)
	}
	return further
}

// statedCoverage is what each profile admits to missing.
func statedCoverage(set *stacks.Set) map[string]ladder.ProfileCoverage {
	stated := map[string]ladder.ProfileCoverage{}
	for _, p := range set.Profiles() {
		stated[p.Name] = ladder.ProfileCoverage{Coverage: graph.Coverage(p.Coverage), Why: p.Why}
	}
	return stated
}
