// Package workspace joins the stages for one folder of repos: it finds the
// folder, reads its config, and runs index, ladder and map store in turn.
package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/base/atomicfile"
	"estate/internal/repo/deed"
)

// ErrNotFound means that no workspace was named and none could be found.
var ErrNotFound = errors.New("no workspace found: run `estate index DIR` first, or name one with -w DIR")

// Workspace is a folder of repos.
type Workspace struct {
	// Root is absolute.
	Root string
}

// Find returns the workspace named, else the one in $ESTATE_WORKSPACE, else the
// nearest folder upward that has been indexed, else the one indexed last.
func Find(named string) (Workspace, error) {
	if named == "" {
		named = os.Getenv("ESTATE_WORKSPACE")
	}
	if named != "" {
		return At(named)
	}
	if found, ok := Above("."); ok {
		return found, nil
	}
	if pointer, err := pointerFile(); err == nil {
		if last, err := os.ReadFile(pointer); err == nil {
			return At(strings.TrimRight(string(last), "\r\n"))
		}
	}
	return Workspace{}, ErrNotFound
}

// StartsHere reports whether the working folder holds repos and belongs to no workspace yet.
// A command that writes in repos then means these, not those of the workspace indexed last.
func StartsHere() bool {
	if _, indexed := Above("."); indexed || os.Getenv("ESTATE_WORKSPACE") != "" {
		return false
	}
	entries, _ := os.ReadDir(".")
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return !strings.HasPrefix(entry.Name(), ".") && (exists(filepath.Join(entry.Name(), ".git")) || exists(deed.File(entry.Name())))
	})
}

// At returns the workspace in dir, which must exist.
func At(dir string) (Workspace, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return Workspace{}, err
	}
	if !isDir(root) {
		return Workspace{}, fmt.Errorf("the workspace %s is not a folder: name the folder that holds your repos", dir)
	}
	return Workspace{Root: root}, nil
}

// Above returns the nearest indexed workspace that holds dir, or is dir. A repo that was
// indexed alone gives way to a workspace that has it among others, as only that knows its callers.
func Above(dir string) (Workspace, bool) {
	near, found := nearest(dir)
	if !found {
		return near, false
	}
	if outer, ok := nearest(filepath.Dir(near.Root)); ok {
		if at, err := filepath.Rel(outer.Root, near.Root); err == nil && slices.Contains(outer.readState().Repos, filepath.ToSlash(at)) {
			return outer, true
		}
	}
	return near, true
}

func nearest(dir string) (Workspace, bool) {
	dir, err := filepath.Abs(dir)
	for err == nil {
		if w := (Workspace{Root: dir}); isDir(w.CacheDir()) {
			return w, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			break
		}
		dir = parent
	}
	return Workspace{}, false
}

// CacheDir holds the index and the map, and nothing of the user's.
func (w Workspace) CacheDir() string { return filepath.Join(w.Root, ".estate") }

// MapFile is the map that queries read.
func (w Workspace) MapFile() string { return filepath.Join(w.CacheDir(), "map.db") }

// Remember makes this the workspace of commands that name none.
func (w Workspace) Remember() error {
	pointer, err := pointerFile()
	if err != nil {
		return err
	}
	_, err = atomicfile.Write(pointer, []byte(w.Root+"\n"))
	return err
}

func pointerFile() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "estate", "workspace"), err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
