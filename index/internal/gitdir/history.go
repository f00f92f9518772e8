package gitdir

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"estate/index/internal/disk"
)

// Updated is when the clone was last fetched into or committed to; zero if it never was.
func (c *Clone) Updated(tree *disk.Folder) (latest time.Time) {
	if c.committed > 0 {
		latest = time.Unix(c.committed, 0)
	}
	// A fetch that fails leaves the file empty.
	if info, err := tree.Stat(c.commonDir + "/FETCH_HEAD"); err == nil && info.Size > 0 && time.Unix(0, info.Modified).After(latest) {
		latest = time.Unix(0, info.Modified)
	}
	return latest
}

// readCommitted takes the time from HEAD's log. To switch branches, or to reset one, brings nothing new.
func (r *reader) readCommitted() {
	log := r.text(r.gitDir + "/logs/HEAD")
	for rest := log; rest != ""; {
		start := strings.LastIndexByte(rest, '\n') + 1
		who, what, _ := strings.Cut(rest[start:], "\t")
		fields := strings.Fields(who) // … seconds zone
		if len(fields) > 2 && !strings.HasPrefix(what, "checkout:") && !strings.HasPrefix(what, "reset:") && !strings.HasPrefix(what, "Branch:") {
			r.committed, _ = strconv.ParseInt(fields[len(fields)-2], 10, 64)
			return
		}
		rest = rest[:max(0, start-1)]
	}
	if info, err := r.tree.Stat(r.gitDir + "/HEAD"); err == nil && log == "" && r.Commit != "" {
		r.committed = time.Unix(0, info.Modified).Unix()
	}
}

// trunks are the usual names of a main branch, for a clone that does not say which is its origin's.
var trunks = []string{"main", "master", "trunk", "develop"}

// readSideOf finds the main branch, if another is checked out and is at another commit.
func (r *reader) readSideOf() {
	if r.Branch == "" || r.Commit == "" {
		return
	}
	const origin = "refs/remotes/origin/"
	candidates := trunks
	if name, ok := strings.CutPrefix(r.text(r.commonDir+"/"+origin+"HEAD"), "ref: "+origin); ok && !strings.Contains(name, "..") {
		candidates = []string{name}
	}
	if slices.Contains(candidates, r.Branch) {
		return
	}
	for _, name := range candidates {
		remote, local := r.commitAt(origin+name), r.commitAt("refs/heads/"+name)
		if remote == "" && local == "" {
			continue
		}
		if r.Commit != remote && r.Commit != local {
			r.SideOf = name
		}
		return
	}
}
