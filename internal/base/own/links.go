package own

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// ErrOutside refuses a path that a link leads elsewhere. Links come with a clone, and may point at any file of the user's.
var ErrOutside = errors.New("a link leads out of this folder")

// mostLinks ends a circle of links.
const mostLinks = 40

// Resolve returns the file that a write to path would reach, which need not exist.
// Unless root is empty, it refuses one that does not lie in root.
func Resolve(root, path string) (string, error) {
	target, err := follow(path, mostLinks)
	if err != nil || root == "" {
		return target, err
	}
	if root, err = follow(root, mostLinks); err != nil {
		return "", err
	}
	if inside, err := filepath.Rel(root, target); err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%w, to %s", ErrOutside, target)
	}
	return target, nil
}

// RepoOf returns the nearest folder above path that is a clone, or "".
func RepoOf(path string) string {
	dir, err := filepath.Abs(path)
	for err == nil && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
		if _, missing := os.Lstat(filepath.Join(dir, ".git")); missing == nil {
			return dir
		}
	}
	return ""
}

// follow is filepath.EvalSymlinks for a path whose end may be missing.
func follow(path string, linksLeft int) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(path)
	if err == nil || linksLeft == 0 || filepath.Dir(path) == path {
		return target, err
	}
	dir, err := follow(filepath.Dir(path), linksLeft)
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, filepath.Base(path))
	link, notLink := os.Readlink(path)
	switch {
	case notLink != nil:
		return path, nil //nolint:nilerr // What is no link is the end of the way.
	case filepath.IsAbs(link):
		return follow(link, linksLeft-1)
	}
	return follow(filepath.Join(dir, link), linksLeft-1)
}
