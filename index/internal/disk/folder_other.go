//go:build !(linux || darwin) || portable

package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Folder is an open folder. It is safe for concurrent use.
type Folder struct{ dir string }

// Open opens the folder at a path of the system's own form.
func Open(dir string) (*Folder, error) {
	_, err := os.Stat(dir)
	return &Folder{dir}, bare(err)
}

// Close releases the folder.
func (f *Folder) Close() {}

// Stat describes what a path, which may also be absolute, leads to.
func (f *Folder) Stat(path string) (Info, error) {
	stat, err := os.Stat(f.place(path))
	if err != nil {
		return Info{}, bare(err)
	}
	modified := stat.ModTime().UnixNano()
	info := Info{Kind: kindOf(stat.Mode() &^ fs.ModeIrregular), Size: stat.Size(), Modified: modified, Changed: modified}
	if info.Kind == Dir {
		target, err := filepath.EvalSymlinks(f.place(path))
		if err != nil {
			target = f.place(path)
		}
		info.ID.Inode = xxhash.Sum64String(target)
	}
	return info, nil
}

// List returns a folder's entries in any order, and its state from before they were read.
func (f *Folder) List(path string) ([]Entry, Info, error) {
	info, err := f.Stat(path)
	if err != nil {
		return nil, info, err
	}
	dir, err := os.Open(f.place(path))
	if err != nil {
		return nil, info, bare(err)
	}
	defer dir.Close()
	entries, err := entriesOf(dir)
	return entries, info, bare(err)
}

// Read returns a file's content, in buf if that has room, and its state from before it was read.
func (f *Folder) Read(path string, buf []byte, limit int64) ([]byte, Info, error) {
	info, err := f.Stat(path)
	if err == nil {
		err = info.readable(limit)
	}
	if err != nil {
		return buf[:0], info, err
	}
	file, err := os.Open(f.place(path))
	if err != nil {
		return buf[:0], info, bare(err)
	}
	defer file.Close()
	buf = slices.Grow(buf[:0], int(info.Size))
	n, err := io.ReadFull(file, buf[:info.Size])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return buf[:n], info, bare(err)
}

func (f *Folder) place(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.dir, filepath.FromSlash(path))
}

// bare drops the absolute path from an error.
func bare(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
