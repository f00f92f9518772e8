package profiletest

import (
	"io/fs"
	"os"
	"path/filepath"

	"estate/ladder"
	"estate/stacks"
	"estate/stacks/signal"
)

// Try reads a file, or all that is wanted in a folder, as one service. It returns what
// it found, and why it could not read some files.
func Try(set *stacks.Set, root string) (found []ladder.Finding, skipped []error, err error) {
	var files []signal.File
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative, _ := filepath.Rel(root, file)
		name := filepath.ToSlash(relative)
		switch {
		case entry.IsDir() && name != "." && set.SkipsDir(name):
			return filepath.SkipDir
		case name == "." && !entry.IsDir():
			name = filepath.ToSlash(filepath.Clean(root))
		case !entry.Type().IsRegular() || !set.Wants(name):
			return nil
		}
		signals, err := extract(set, file, name)
		if err != nil {
			skipped = append(skipped, &fs.PathError{Op: "skipped", Path: name, Err: err})
		}
		files = append(files, signal.File{Path: name, Signals: signals})
		return nil
	})
	return ladder.Findings(files), skipped, err
}

func extract(set *stacks.Set, file, name string) (*signal.Signals, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return set.Extract(name, data)
}
