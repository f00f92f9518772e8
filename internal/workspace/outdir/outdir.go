// Package outdir chooses the folder of a workspace that Estate writes in, which is never a repo.
package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/base/own"
	"estate/internal/workspace"
)

// Usual is the folder's name, and Spare its name where a repo has that one.
const (
	Usual = "estate"
	Spare = "estate-map"
)

// Notice is the content of the marker file.
const Notice = "Estate writes in this folder, and does not index it.\n"

// Find returns the folder, which may not exist yet.
func Find(root string) (string, error) {
	for _, name := range []string{Usual, Spare} {
		if dir := filepath.Join(root, name); isFree(dir) {
			return dir, nil
		}
	}
	return "", fmt.Errorf("%s/ and %s/ both hold something else: name a folder with --out", Usual, Spare)
}

// Marker is the file that marks dir as Estate's.
func Marker(dir string) string { return filepath.Join(dir, workspace.OutputMarker) }

// Mark gives dir the marker, unless it has one.
func Mark(dir string) error {
	if _, err := own.At(Marker(dir), nil).Write([]byte(Notice)); !errors.Is(err, own.ErrForeign) {
		return err
	}
	return nil
}

// isFree also takes a folder without a marker, made by hand or by the Python implementation, if it holds nothing else.
func isFree(dir string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil {
		_, err = os.Lstat(dir)
		return errors.Is(err, fs.ErrNotExist)
	}
	var ours, foreign, repoLike bool
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == workspace.OutputMarker:
			return true
		case slices.Contains(workspace.OutputFiles, name):
			ours = true
		case name == ".git" || name == ".agent" || strings.EqualFold(name, "README.md"):
			repoLike = true
		case !strings.HasPrefix(name, "."):
			foreign = true
		}
	}
	return !foreign && (ours || !repoLike)
}
