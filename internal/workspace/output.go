package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"estate/index"
)

// OutputMarker is the name of the file that tells a folder which Estate writes from a repo.
const OutputMarker = index.OutputMarker

// OutputFiles are what people, or the Python implementation, keep in an estate/ folder that has no marker.
var OutputFiles = []string{"config.yaml", "concepts.yaml", "estate.yaml", "graph.json", "map.html", "stacks"}

// outputs lists the folders directly in the workspace that are Estate's own.
func (w Workspace) outputs() []string {
	return slices.DeleteFunc([]string{"estate", "vault"}, func(name string) bool { return !w.isOutput(name) })
}

// isOutput also knows the folders that were made by hand or by the Python implementation, which have no marker.
func (w Workspace) isOutput(name string) bool {
	holds := func(file string) bool { return exists(filepath.Join(w.Root, name, file)) }
	switch {
	case holds(OutputMarker):
		return true
	case name == "vault":
		return holds(filepath.Join("Generated", "Estate.md"))
	case !slices.ContainsFunc(OutputFiles, holds):
		return false
	}
	return !holds(".git") || holdsOnlyOurs(filepath.Join(w.Root, name))
}

// holdsOnlyOurs tells a config folder kept under git from a repo called estate.
func holdsOnlyOurs(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return !strings.HasPrefix(entry.Name(), ".") && !strings.EqualFold(entry.Name(), "README.md") &&
			!slices.Contains(OutputFiles, entry.Name())
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
