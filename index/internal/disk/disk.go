// Package disk lists, stats and reads the files under a folder, with as few
// system calls as the platform allows. Paths are relative to the folder and
// written with "/", and links are followed.
package disk

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/cespare/xxhash/v2"
)

// The reasons why Read gives no content, beside the system's errors.
var (
	ErrSpecial = errors.New("not a regular file")
	ErrTooBig  = errors.New("too big")
)

// Kind is what sort of thing an entry is.
type Kind uint8

// The kinds. Only an Entry can be a Link, and Special is a pipe, socket or device.
const (
	File Kind = iota
	Dir
	Link
	Special
)

// Entry is a name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

// ID is the same for all the paths that lead to one folder.
type ID struct{ Device, Inode uint64 }

// Info is what the system knows of a file without reading it. Times are Unix nanoseconds.
type Info struct {
	Kind Kind
	ID   ID
	Size int64
	// Changed is the time that no program can set back, where the system has one.
	Modified, Changed int64
}

// A Stamp differs once a file's content or a folder's names may have changed.
type Stamp uint64

// The stamps that no file has.
const (
	// Unsure equals no stamp that a later look can give.
	Unsure Stamp = iota
	// Absent is the stamp of a path that leads nowhere.
	Absent
)

// Stamp leaves out the device, whose number may differ at each mount.
func (i Info) Stamp() Stamp {
	var raw [32]byte
	for n, field := range [...]uint64{i.ID.Inode, uint64(i.Size), uint64(i.Modified), uint64(i.Changed)} {
		binary.LittleEndian.PutUint64(raw[8*n:], field)
	}
	return max(Stamp(xxhash.Sum64(raw[:])), Absent+1)
}

// StampToKeep is Stamp, or Unsure if another change could follow the last within the same
// tick of the disk's clock. now is what Now gave before the file was looked at.
func (i Info) StampToKeep(now time.Time) Stamp {
	tick := time.Millisecond
	if i.Changed%int64(10*time.Millisecond) == 0 {
		tick = 3 * time.Second // FAT and some network disks round their times.
	}
	if i.Changed > now.Add(-tick).UnixNano() {
		return Unsure
	}
	return i.Stamp()
}

// StampOf is the present stamp of path.
func (f *Folder) StampOf(path string) Stamp {
	info, err := f.Stat(path)
	if err != nil {
		return Absent
	}
	return info.Stamp()
}

func (i Info) readable(limit int64) error {
	switch {
	case i.Kind != File:
		return ErrSpecial
	case i.Size > limit:
		return ErrTooBig
	}
	return nil
}
