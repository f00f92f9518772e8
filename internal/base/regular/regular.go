// Package regular reads the files of users' repos, any of which may be a pipe or a link to a device.
package regular

import (
	"errors"
	"fmt"
	"io"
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

// ReadUpTo returns at most the first limit bytes of a regular file. To open a pipe or read a terminal is to wait for ever.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is %w", path, errSpecial)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
