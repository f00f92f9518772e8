package vault

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/workspace/outdir"
	"estate/ladder/graph"
)

// Folder returns the vault's folder: out, or else vault in the workspace. It refuses one that holds services.
// The index leaves the usual folder out, so it also refuses that one if it may be something else.
func Folder(root, out string, g *graph.Graph) (string, error) {
	dir := usualFolder(root)
	if out != "" {
		dir, _ = filepath.Abs(out)
	}
	if exists(filepath.Join(dir, indexFile)) {
		return dir, nil
	}
	for _, s := range g.Services {
		if holds(dir, filepath.Join(root, filepath.FromSlash(s.Path))) {
			return "", fmt.Errorf("%s holds the service %s: name another folder with --out", dir, s.Name)
		}
	}
	if out == "" && !holdsOnlyNotes(dir) || dir == usualFolder(root) && holdsSource(dir) {
		return "", fmt.Errorf("%s holds something else: name the vault's folder with --out", dir)
	}
	return dir, nil
}

func usualFolder(root string) string { return filepath.Join(root, "vault") }

func holds(dir, path string) bool {
	inside, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(inside)
}

// IsShared reports whether the index has, or may come to have, something to read in the vault's folder.
func IsShared(root, dir string, g *graph.Graph) bool {
	if dir == usualFolder(root) {
		return false
	}
	inRepo := func(s graph.Service) bool {
		repo := filepath.Join(root, filepath.FromSlash(s.Repo))
		return repo != dir && holds(repo, dir)
	}
	return slices.ContainsFunc(g.Services, inRepo) || !exists(outdir.Marker(dir)) && holdsSource(dir)
}

// attachments are the endings of what people keep in a vault.
const attachments = " .md .txt .canvas .base .excalidraw .pdf .png .jpg .jpeg .gif .svg .webp .mp3 .mp4 .mov "

func holdsSource(dir string) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, _ error) error {
		switch {
		case file == ".":
		case entry.IsDir() && entry.Name()[0] == '.' && entry.Name() != ".agent":
			return fs.SkipDir
		case !entry.IsDir() && entry.Name()[0] != '.' && !strings.Contains(attachments, " "+strings.ToLower(filepath.Ext(file))+" "):
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func holdsOnlyNotes(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		return name == ".git" || name != generated && name[0] != '.' && filepath.Ext(name) != ".md" &&
			!slices.ContainsFunc(humanTrees, func(tree humanTree) bool { return tree.name == name })
	})
}
