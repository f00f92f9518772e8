package workspace

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"estate/index"
	"estate/internal/repo/deed"
	"estate/stacks/signal"
)

// DeedFolders lists the folders that hold a deed: repos, and services inside them. It needs no index,
// and passes over what the index would, so a deed among test files or dependencies is left alone.
func (w Workspace) DeedFolders() ([]string, error) {
	job, _, err := w.job(Options{})
	if err != nil {
		return nil, err
	}
	found, err := index.Discover(context.Background(), job)
	if err != nil {
		return nil, err
	}
	job.Profiles = deedsOnly{job.Profiles}
	var folders []string
	for _, top := range found.Repos {
		if top.Loose {
			continue
		}
		// A repo that cannot be walked may still have a deed at its top, whose reader will report the fault.
		repos, _, _ := index.ReadRepo(context.Background(), job, top.Path)
		folders = append(folders, top.Dir)
		for _, repo := range repos {
			for _, file := range repo.Files {
				folders = append(folders, filepath.Join(w.Root, repo.Path, strings.TrimSuffix(file.Path, deed.Path)))
			}
		}
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return !exists(deed.File(folder)) }), nil
}

// deedsOnly has the index list deeds, bad ones too, and read nothing else.
type deedsOnly struct{ index.Profiles }

func (d deedsOnly) Wants(path string) bool {
	return strings.HasSuffix("/"+path, "/"+deed.Path) && d.Profiles.Wants(path)
}

func (deedsOnly) Extract(string, []byte) (*signal.Signals, error) {
	return &signal.Signals{Deed: &signal.Deed{}}, nil
}
