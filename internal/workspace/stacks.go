package workspace

import (
	"path/filepath"

	"estate/stacks"
)

// Stacks returns the built-in profiles with those of the workspace and then those in dirs.
func (w Workspace) Stacks(dirs ...string) (*stacks.Set, error) {
	return stacks.Load(w.profileDirs(dirs)...)
}

func (w Workspace) profileDirs(further []string) []string {
	if own := filepath.Join(w.Root, "estate", "stacks"); w.Root != "" && isDir(own) && w.isOutput("estate") {
		return append([]string{own}, further...)
	}
	return further
}
