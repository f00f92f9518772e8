package checkout

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"estate/index"
	"estate/stacks"
)

// blob is a file of a commit.
type blob struct{ path, id string }

// Tree is a commit beside the work tree.
type Tree struct {
	// Files are those of the commit. One is Known if it is the same in the work tree, and else has its content if it is wanted.
	Files []index.File
	// Differs holds every tracked path at which the two may differ.
	Differs map[string]bool
}

// TreeAt reads a commit.
func (c Checkout) TreeAt(commit string, wants func(path string) bool) (Tree, error) {
	var blobs, links []blob
	var differs map[string]bool
	var both errgroup.Group
	both.Go(func() (err error) { blobs, links, err = c.list(commit); return err })
	both.Go(func() (err error) { differs, err = c.differences(commit); return err })
	if err := both.Wait(); err != nil {
		return Tree{}, err
	}
	targets, err := c.read(links)
	if err != nil {
		return Tree{}, err
	}
	tree := Tree{Differs: differs}
	var wanted []blob
	for i, b := range append(blobs, behindLinks(blobs, targets)...) {
		if same := i < len(blobs) && !differs[b.path]; same || !wants(b.path) {
			tree.Files = append(tree.Files, index.File{Path: b.path, Known: same})
		} else {
			wanted = append(wanted, b)
		}
	}
	files, err := c.read(wanted)
	tree.Files = append(tree.Files, files...)
	return tree, err
}

// differences holds every tracked path at which the work tree may differ from a commit.
func (c Checkout) differences(commit string) (map[string]bool, error) {
	changed, err := c.run("", "diff-index", "--name-only", "--no-renames", "--ignore-submodules", "-z", commit, "--")
	if err != nil {
		return nil, err
	}
	differs := map[string]bool{}
	for name := range strings.SplitSeq(string(changed), "\x00") {
		differs[name] = true
	}
	// Git does not look at the files that it is told to assume unchanged.
	tagged, err := c.run("", "ls-files", "-v", "-z")
	for entry := range strings.SplitSeq(string(tagged), "\x00") {
		if tag, name, _ := strings.Cut(entry, " "); tag != "H" {
			differs[name] = true
		}
	}
	return differs, err
}

// File returns a file of a commit, or nil if it has none there.
func (c Checkout) File(commit, path string) ([]byte, error) {
	blobs, _, err := c.list(commit, path)
	if err != nil {
		return nil, err
	}
	files, err := c.read(blobs)
	if len(files) == 0 {
		return nil, err
	}
	return files[0].Data, nil
}

func (c Checkout) list(commit string, only ...string) (blobs, links []blob, err error) {
	const linkMode = "120000"
	out, err := c.run("", append([]string{"ls-tree", "-r", "-z", commit, "--"}, only...)...)
	if err != nil {
		return nil, nil, errors.Join(err, errPartial)
	}
	for entry := range strings.SplitSeq(string(out), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		switch fields := strings.Fields(about); { // mode, type, id
		case len(fields) != 3 || fields[1] != "blob":
		case fields[0] == linkMode:
			links = append(links, blob{name, fields[2]})
		default:
			blobs = append(blobs, blob{name, fields[2]})
		}
	}
	return blobs, links, nil
}

var errPartial = errors.New("this clone lacks files of the base, and Estate fetches nothing: clone without --filter")

// read leaves out the blobs that are too big for the index.
func (c Checkout) read(blobs []blob) ([]index.File, error) {
	if len(blobs) == 0 {
		return nil, nil
	}
	listed, err := c.run(idsOf(blobs), "cat-file", "--batch-check=%(objectsize)")
	lines := strings.Split(string(listed), "\n")
	if err != nil || len(lines) < len(blobs) {
		return nil, errors.Join(err, errPartial)
	}
	var small []blob
	var sizes []int
	for i, b := range blobs {
		if size, err := strconv.Atoi(lines[i]); err != nil {
			return nil, errPartial
		} else if size <= stacks.MaxFileSize {
			small, sizes = append(small, b), append(sizes, size)
		}
	}
	out, err := c.run(idsOf(small), "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	files := make([]index.File, len(small))
	for i, size := range sizes {
		rest, found := bytes.CutPrefix(out, fmt.Appendf(nil, "%s blob %d\n", small[i].id, size))
		if !found || len(rest) <= size {
			return nil, errPartial
		}
		files[i], out = index.File{Path: small[i].path, Data: rest[:size:size]}, rest[size+1:]
	}
	return files, nil
}

func idsOf(blobs []blob) string {
	var ids strings.Builder
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	return ids.String()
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
				found = append(found, blob{link + b.path[len(target):], b.id})
			}
		}
	}
	return found
}
