package index

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"estate/index/internal/disk"
	"estate/stacks"
)

// Skip is a repo, folder or file that was left out, or read only in part.
type Skip struct {
	// Path is relative to the workspace. That of a folder ends in "/".
	Path   string `json:"path"`
	Reason Reason `json:"reason"`
	Detail string `json:"detail,omitempty"`
}

// Covers reports whether a folder, by its path with no final "/", is the one skipped or lies in it.
func (s Skip) Covers(dir string) bool {
	return strings.HasSuffix(s.Path, "/") && strings.HasPrefix(dir+"/", s.Path)
}

// Reason says why something was skipped.
type Reason string

// The reasons that come from a rule.
const (
	Ignored      Reason = "ignored by git"
	NotSource    Reason = "not the service's own source"
	Configured   Reason = "skipped in the config"
	OwnOutput    Reason = "written by Estate"
	Binary       Reason = "binary"
	Minified     Reason = "minified"
	ReachedTwice Reason = "reached twice"
	SecondClone  Reason = "second clone"
	Bare         Reason = "bare repository"
	Outside      Reason = "in no repo"
)

// The reasons that come from a fault.
const (
	DeadLink   Reason = "dead link"
	Special    Reason = "not a regular file"
	TooBig     Reason = "too big"
	TooDeep    Reason = "nested too deeply"
	Unreadable Reason = "unreadable"
	Vanished   Reason = "vanished"
	Malformed  Reason = "not understood"
)

// The reasons why a clone does not show all of its main branch. What it shows is read.
const (
	NotCheckedOut Reason = "not checked out"
	Sparse        Reason = "sparse checkout"
	SideBranch    Reason = "on a side branch"
)

// skipFor words an error in reading or extracting.
func skipFor(path string, err error) Skip {
	for _, known := range [...]struct {
		err    error
		reason Reason
	}{
		{stacks.ErrBinary, Binary}, {stacks.ErrMinified, Minified}, {stacks.ErrTooBig, TooBig}, {stacks.ErrTooDeep, TooDeep},
		{disk.ErrTooBig, TooBig}, {disk.ErrSpecial, Special}, {fs.ErrNotExist, Vanished},
	} {
		if errors.Is(err, known.err) {
			return Skip{Path: path, Reason: known.reason}
		}
	}
	if _, ok := errors.AsType[syscall.Errno](err); ok {
		return Skip{path, Unreadable, err.Error()}
	}
	return Skip{path, Malformed, err.Error()}
}

// join adds a name to a path in which the root is ".".
func join(dir, name string) string {
	switch {
	case dir == ".":
		return name
	case name == ".":
		return dir
	}
	return dir + "/" + name
}
