//go:build !portable

package disk

import (
	"bytes"
	"encoding/binary"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	direntLength = unsafe.Offsetof(unix.Dirent{}.Reclen)
	direntType   = unsafe.Offsetof(unix.Dirent{}.Type)
	direntName   = unsafe.Offsetof(unix.Dirent{}.Name)
)

var direntBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

func listAndClose(fd int) (entries []Entry, err error) {
	defer unix.Close(fd)
	buf := direntBuffers.Get().(*[32 << 10]byte)
	defer direntBuffers.Put(buf)
	for {
		n, err := retry(func() (int, error) { return unix.Getdents(fd, buf[:]) })
		if n <= 0 {
			return entries, err
		}
		if entries == nil {
			entries = make([]Entry, 0, n/32)
		}
		for rest := buf[:n]; len(rest) > 0; {
			record := rest[:binary.NativeEndian.Uint16(rest[direntLength:])]
			rest = rest[len(record):]
			name := record[direntName:]
			if name = name[:bytes.IndexByte(name, 0)]; string(name) != "." && string(name) != ".." {
				entries = append(entries, entryOf(fd, string(name), record[direntType]))
			}
		}
	}
}

func entryOf(fd int, name string, kind byte) Entry {
	switch kind {
	case unix.DT_REG:
		return Entry{name, File}
	case unix.DT_DIR:
		return Entry{name, Dir}
	case unix.DT_LNK:
		return Entry{name, Link}
	case unix.DT_UNKNOWN:
		info, _ := (&Folder{fd}).stat(name, unix.AT_SYMLINK_NOFOLLOW)
		return Entry{name, info.Kind}
	}
	return Entry{name, Special}
}
