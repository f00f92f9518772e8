package gitdir

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"estate/index/internal/disk"
)

const maxIndexSize = 1 << 30

// Tracked is the sorted paths in git's own index, which no .gitignore hides.
type Tracked []string

// IndexFile is where git lists the tracked files.
func (c *Clone) IndexFile() string { return c.gitDir + "/index" }

// Tracked reads IndexFile, as far as it is understood.
func (c *Clone) Tracked(tree *disk.Folder) Tracked {
	data, _, _ := tree.Read(c.IndexFile(), nil, maxIndexSize)
	hashSize := max(20, len(c.Commit)/2)
	paths, extensions := parseIndex(data, hashSize)
	// A split index holds only what differs from a shared one. An entry that replaces another has no path.
	if link := extension(extensions, "link"); len(link) >= hashSize {
		data, _, _ = tree.Read(c.gitDir+"/sharedindex."+hex.EncodeToString(link[:hashSize]), nil, maxIndexSize)
		shared, _ := parseIndex(data, hashSize)
		for deleted := range setBits(link[hashSize:], len(shared)) {
			shared[deleted] = ""
		}
		paths = slices.DeleteFunc(append(paths, shared...), func(path string) bool { return path == "" })
	}
	slices.Sort(paths)
	return paths
}

// Holds reports whether path is tracked, or is a folder with a tracked file.
func (t Tracked) Holds(path string) bool {
	if _, found := slices.BinarySearch(t, path); found {
		return true
	}
	at, _ := slices.BinarySearch(t, path+"/")
	return at < len(t) && strings.HasPrefix(t[at], path+"/")
}

// parseIndex follows gitformat-index(5), versions 2 to 4. The paths are in the order of the file.
func parseIndex(data []byte, hashSize int) (paths []string, extensions []byte) {
	const headerSize, statSize, extendedFlag, longestPath = 12, 40, 0x4000, 4096
	if len(data) < headerSize || string(data[:4]) != "DIRC" {
		return nil, nil
	}
	compressed, count := binary.BigEndian.Uint32(data[4:]) >= 4, binary.BigEndian.Uint32(data[8:])
	previous := ""
	for data = data[headerSize:]; count > 0 && len(data) > statSize+hashSize+4; count-- {
		at := statSize + hashSize + 2
		if binary.BigEndian.Uint16(data[at-2:])&extendedFlag != 0 {
			at += 2
		}
		dropped := len(previous)
		if compressed {
			dropped, at = offsetNumber(data, at)
		}
		length := bytes.IndexByte(data[at:], 0)
		if length < 0 || dropped > len(previous) || len(previous)-dropped+length > longestPath {
			break
		}
		previous = previous[:len(previous)-dropped] + string(data[at:at+length])
		paths = append(paths, previous)
		if at += length + 1; !compressed {
			at = (at + 7) &^ 7
		}
		data = data[min(at, len(data)):]
	}
	return paths, data
}

// offsetNumber reads git's own kind of varint, of which a path's length needs two bytes at most.
func offsetNumber(data []byte, at int) (n, next int) {
	if n = int(data[at]); n < 0x80 || at+1 == len(data) {
		return n, at + 1
	}
	return (n&0x7f+1)<<7 | int(data[at+1]), at + 2
}
