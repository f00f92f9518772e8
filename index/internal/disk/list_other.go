//go:build !linux || portable

package disk

import (
	"io/fs"
	"os"
)

func entriesOf(dir *os.File) ([]Entry, error) {
	found, err := dir.ReadDir(0)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{entry.Name(), kindOf(entry.Type())}
	}
	return entries, err
}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0: // A Windows junction is irregular.
		return Link
	case mode.IsDir():
		return Dir
	case mode.IsRegular():
		return File
	}
	return Special
}
