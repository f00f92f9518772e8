package adopt

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"estate/internal/repo/deed"
	"estate/internal/workspace"
	"estate/internal/workspace/outdir"
)

// Root returns the folder to set up: dir if the user named it, else the repo that holds it.
// A folder of repos is refused, as one deed over them all is never what was meant.
func Root(dir string, named bool) (string, error) {
	for at := dir; ; at = filepath.Dir(at) {
		if exists(deed.File(at)) || exists(filepath.Join(at, ".git")) {
			return at, nil
		}
		if named || at == filepath.Dir(at) {
			break
		}
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if inner := filepath.Join(dir, entry.Name()); exists(filepath.Join(inner, ".git")) || exists(deed.File(inner)) {
			return "", fmt.Errorf("%s is not a repo, but holds some: `estate init --all` sets up each", dir)
		}
	}
	return dir, err
}

// Roots returns the folders to set up in a workspace: its repos, and the services in them that have a deed already.
func Roots(ws workspace.Workspace) ([]string, error) {
	repos, err := ws.Repos()
	if err != nil {
		return nil, err
	}
	folders, err := ws.DeedFolders()
	ours, _ := outdir.Find(ws.Root)
	for _, repo := range repos {
		if !repo.Loose && repo.Dir != ours {
			folders = append(folders, repo.Dir)
		}
	}
	if err == nil && len(folders) == 0 {
		err = fmt.Errorf("there are no repos in %s: name the folder that holds them", ws.Root)
	}
	slices.Sort(folders)
	return slices.Compact(folders), err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
