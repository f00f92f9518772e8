// Package regular reads the files of users' repos, any of which may be a pipe or a link to a device.
package regular

import (
	"errors"
	"io/fs"
	"os"
)

var errSpecial = errors.New("not a regular file")

// ReadFile is os.ReadFile, but refuses what it would wait for or read without end.
func ReadFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errSpecial}
	}
	return os.ReadFile(path)
}
