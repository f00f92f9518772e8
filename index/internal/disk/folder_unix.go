//go:build (linux || darwin) && !portable

package disk

import (
	"errors"
	"slices"

	"golang.org/x/sys/unix"
)

// Folder is an open folder. It is safe for concurrent use.
type Folder struct{ fd int }

// Open opens the folder at a path of the system's own form.
func Open(dir string) (*Folder, error) {
	fd, err := (&Folder{unix.AT_FDCWD}).open(dir, unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	return &Folder{fd}, nil
}

// Close releases the folder.
func (f *Folder) Close() { _ = unix.Close(f.fd) }

// Stat describes what a path, which may also be absolute, leads to.
func (f *Folder) Stat(path string) (Info, error) { return f.stat(path, 0) }

// List returns a folder's entries in any order, and its state from before they were read.
func (f *Folder) List(path string) ([]Entry, Info, error) {
	fd, info, err := f.openAndStat(path, unix.O_DIRECTORY)
	if err != nil {
		return nil, info, err
	}
	entries, err := listAndClose(fd)
	return entries, info, err
}

// Read returns a file's content, in buf if that has room, and its state from before it was read.
func (f *Folder) Read(path string, buf []byte, limit int64) ([]byte, Info, error) {
	// Without O_NONBLOCK, opening a pipe would wait for its writer.
	fd, info, err := f.openAndStat(path, unix.O_NONBLOCK|unix.O_NOCTTY)
	if err != nil {
		return buf[:0], info, err
	}
	defer unix.Close(fd)
	if err := info.readable(limit); err != nil {
		return buf[:0], info, err
	}
	// Growth since the stat changes the stamp, so no read is spent on finding the end.
	buf = slices.Grow(buf[:0], int(info.Size))
	for len(buf) < int(info.Size) {
		n, err := retry(func() (int, error) { return unix.Read(fd, buf[len(buf):info.Size]) })
		if n <= 0 {
			return buf, info, err
		}
		buf = buf[:len(buf)+n]
	}
	return buf, info, nil
}

func (f *Folder) open(path string, flags int) (int, error) {
	return retry(func() (int, error) { return unix.Openat(f.fd, path, unix.O_RDONLY|unix.O_CLOEXEC|flags, 0) })
}

func (f *Folder) openAndStat(path string, flags int) (int, Info, error) {
	fd, err := f.open(path, flags)
	if err != nil {
		return 0, Info{}, err
	}
	var stat unix.Stat_t
	if _, err := retry(func() (int, error) { return 0, unix.Fstat(fd, &stat) }); err != nil {
		_ = unix.Close(fd)
		return 0, Info{}, err
	}
	return fd, infoOf(&stat), nil
}

func (f *Folder) stat(path string, flags int) (Info, error) {
	var stat unix.Stat_t
	_, err := retry(func() (int, error) { return 0, unix.Fstatat(f.fd, path, &stat, flags) })
	return infoOf(&stat), err
}

func infoOf(stat *unix.Stat_t) Info {
	info := Info{
		Kind: Special, ID: ID{uint64(stat.Dev), stat.Ino}, //nolint:unconvert // Its type differs between systems.
		Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(),
	}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		info.Kind = File
	case unix.S_IFDIR:
		info.Kind = Dir
	case unix.S_IFLNK:
		info.Kind = Link
	}
	return info
}

// retry repeats a call that a signal interrupted, as happens on network disks.
func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err == nil || !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
