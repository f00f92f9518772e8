package diff

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"estate/index"
	"estate/stacks"
)

// blob is a file of a commit.
type blob struct {
	path, id string
	size     int
}

// filesAt returns the files of a commit. Only those that are wanted have their content.
func (c checkout) filesAt(commit string, wants func(path string) bool) ([]index.File, error) {
	blobs, links, err := c.list(commit)
	if err != nil {
		return nil, err
	}
	targets, err := c.read(links)
	if err != nil {
		return nil, err
	}
	blobs = append(blobs, behindLinks(blobs, targets)...)
	var wanted []blob
	var others []index.File
	for _, b := range blobs {
		switch {
		case !wants(b.path):
			others = append(others, index.File{Path: b.path})
		case b.size <= stacks.MaxFileSize:
			wanted = append(wanted, b)
		}
	}
	files, err := c.read(wanted)
	return append(files, others...), err
}

func (c checkout) list(commit string) (blobs, links []blob, err error) {
	const linkMode = "120000"
	out, err := c.run("", "ls-tree", "-r", "-l", "-z", commit)
	if err != nil {
		return nil, nil, errors.Join(err, errPartial)
	}
	for entry := range strings.SplitSeq(string(out), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(about) // mode, type, id, size
		if len(fields) != 4 || fields[1] != "blob" {
			continue
		}
		size, err := strconv.Atoi(fields[3])
		if err != nil {
			return nil, nil, errPartial
		}
		if b := (blob{name, fields[2], size}); fields[0] == linkMode {
			links = append(links, b)
		} else {
			blobs = append(blobs, b)
		}
	}
	return blobs, links, nil
}

var errPartial = errors.New("this clone lacks files of the base, and Estate fetches nothing: clone without --filter")

func (c checkout) read(blobs []blob) ([]index.File, error) {
	if len(blobs) == 0 {
		return nil, nil
	}
	var ids strings.Builder
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	out, err := c.run(ids.String(), "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	files := make([]index.File, len(blobs))
	for i, b := range blobs {
		rest, found := bytes.CutPrefix(out, fmt.Appendf(nil, "%s blob %d\n", b.id, b.size))
		if !found || len(rest) <= b.size {
			return nil, errPartial
		}
		files[i], out = index.File{Path: b.path, Data: rest[:b.size:b.size]}, rest[b.size+1:]
	}
	return files, nil
}

// behindLinks returns the files that links within the commit lead to, under the links' paths, as a walk of the disk finds them.
func behindLinks(blobs []blob, links []index.File) []blob {
	linksTo := map[string][]string{}
	for _, link := range links {
		target := path.Join(path.Dir(link.Path), string(link.Data))
		if isLoop := strings.HasPrefix(link.Path, target+"/"); !isLoop && !path.IsAbs(string(link.Data)) {
			linksTo[target] = append(linksTo[target], link.Path)
		}
	}
	var found []blob
	for _, b := range blobs {
		for target := b.path; target != "."; target = path.Dir(target) {
			for _, link := range linksTo[target] {
				found = append(found, blob{link + b.path[len(target):], b.id, b.size})
			}
		}
	}
	return found
}
