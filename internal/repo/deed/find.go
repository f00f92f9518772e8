package deed

import (
	"errors"
	"os"
	"path/filepath"

	"estate/internal/base/regular"
)

// ErrNotFound means that neither a folder nor those above it, up to its git root, hold a deed.
var ErrNotFound = errors.New("no " + Path + " here or above: run `estate init` in the repo")

// File is the deed's place under a repo's folder.
func File(root string) string { return filepath.Join(root, filepath.FromSlash(Path)) }

// Find returns the nearest folder with a deed, from dir upward as far as the git root.
func Find(dir string) (root string, err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Lstat(File(dir)); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || parent == dir {
			return "", ErrNotFound
		}
		dir = parent
	}
}

// Read returns the bytes of the deed in root. Of one past MaxSize it reads just enough for Parse to refuse it.
func Read(root string) ([]byte, error) { return regular.ReadUpTo(File(root), MaxSize+1) }
