package vault

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"estate/ladder/graph"
)

// Folder returns the vault's folder: out, or else vault in the workspace. The index leaves
// a vault out, so it refuses a folder that holds services, or that may be something else.
func Folder(root, out string, g *graph.Graph) (string, error) {
	dir := filepath.Join(root, "vault")
	if out != "" {
		dir, _ = filepath.Abs(out)
	}
	if exists(filepath.Join(dir, indexFile)) {
		return dir, nil
	}
	for _, s := range g.Services {
		if inside, err := filepath.Rel(dir, filepath.Join(root, filepath.FromSlash(s.Path))); err == nil && filepath.IsLocal(inside) {
			return "", fmt.Errorf("%s holds the service %s: name another folder with --out", dir, s.Name)
		}
	}
	if out == "" && !holdsOnlyNotes(dir) {
		return "", fmt.Errorf("%s holds something else: name the vault's folder with --out", dir)
	}
	return dir, nil
}

func holdsOnlyNotes(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		return name == ".git" || name != generated && name[0] != '.' && filepath.Ext(name) != ".md" &&
			!slices.ContainsFunc(humanTrees, func(tree humanTree) bool { return tree.name == name })
	})
}
