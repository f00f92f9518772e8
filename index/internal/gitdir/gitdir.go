// Package gitdir reads a clone's origin, branch and commit from its git folder, without running git.
package gitdir

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"estate/index/internal/disk"
)

const maxFileSize = 64 << 20

// Clone is what a git folder says. Paths in it are relative to the work tree, or absolute.
type Clone struct {
	// Remote is the web address of origin, without credentials; empty for a local one.
	Remote         string
	Branch, Commit string
	// Origin is the same for all the clones and worktrees of one repository.
	Origin string
	// Linked marks a worktree or submodule, whose git folder lies elsewhere.
	Linked bool
	// Copied marks a clone of a repository on this disk.
	Copied bool
	// Upstream is the web address of the repository that this one is a fork of.
	Upstream string
	// SideOf is the main branch, if another is checked out.
	SideOf string
	// Sparse marks a sparse checkout, and Unfinished one that was not made, or was cut short.
	Sparse, Unfinished bool

	// committed is when a commit was last made or brought in, in seconds.
	committed int64
	// gitDir holds HEAD, and commonDir what worktrees share.
	gitDir, commonDir string
	dir               string
	sources           []source
}

// source is a file that the Clone was read from.
type source struct {
	path  string
	stamp disk.Stamp
}

type reader struct {
	Clone
	tree *disk.Folder
	now  time.Time
}

// Read describes the work tree that is open as tree and lies at dir. What cannot be read stays empty.
func Read(tree *disk.Folder, dir string) *Clone {
	r := reader{Clone: Clone{dir: dir, gitDir: ".git", commonDir: ".git"}, tree: tree, now: disk.Now()}
	if info, err := tree.Stat(".git"); err == nil && info.Kind == disk.File {
		r.Linked = true
		r.gitDir = filepath.ToSlash(strings.TrimSpace(strings.TrimPrefix(r.text(".git"), "gitdir:")))
		r.commonDir = under(r.gitDir, filepath.ToSlash(r.text(r.gitDir+"/commondir")))
	}
	r.readHead()
	r.readSideOf()
	r.readCommitted()
	config := r.text(r.commonDir + "/config")
	r.readCheckout(config)
	address := originOf(config)
	r.Remote, r.Upstream = webAddress(address), webAddress(setting(config, `remote "upstream"`, "url"))
	switch {
	case r.Remote != "":
		r.Origin = strings.ToLower(r.Remote)
	case isLocal(address):
		r.Origin, r.Copied = localOrigin(dir, strings.TrimPrefix(address, "file://")), true
	default:
		r.Origin = localOrigin(dir, r.commonDir)
	}
	return &r.Clone
}

// Current reports whether Read would give the same again, by the stamps of what it read.
func (c *Clone) Current(tree *disk.Folder, dir string) bool {
	return c.dir == dir && !slices.ContainsFunc(c.sources, func(s source) bool { return tree.StampOf(s.path) != s.stamp })
}

func (r *reader) text(file string) string {
	data, info, err := r.tree.Read(file, nil, maxFileSize)
	stamp := info.StampToKeep(r.now)
	if err != nil {
		stamp = r.tree.StampOf(file)
	}
	r.sources = append(r.sources, source{file, stamp})
	return strings.TrimSpace(string(data))
}

func (r *reader) readHead() {
	commit := r.text(r.gitDir + "/HEAD")
	if ref, ok := strings.CutPrefix(commit, "ref: "); ok {
		// With refs in a reftable, HEAD holds a name that is no branch.
		if !strings.HasPrefix(ref, "refs/") || strings.Contains(ref, "..") || ref == "refs/heads/.invalid" {
			return
		}
		r.Branch = strings.TrimPrefix(ref, "refs/heads/")
		commit = r.commitAt(ref)
	}
	if (len(commit) == 40 || len(commit) == 64) && strings.Trim(commit, "0123456789abcdef") == "" {
		r.Commit = strings.Clone(commit)
	}
}

func (r *reader) commitAt(ref string) string {
	if commit := r.text(r.commonDir + "/" + ref); commit != "" {
		return commit
	}
	return packedRef(r.text(r.commonDir+"/packed-refs"), ref)
}

func (r *reader) readCheckout(config string) {
	if isTrue(setting(config, "extensions", "worktreeConfig")) {
		config += "\n" + r.text(r.gitDir+"/config.worktree")
	}
	r.Sparse = isTrue(setting(config, "core", "sparseCheckout"))
	// Git writes its index last of all when it checks files out.
	if r.Commit != "" && r.tree.StampOf(r.IndexFile()) == disk.Absent && r.tree.StampOf(r.commonDir+"/objects") != disk.Absent {
		r.Unfinished, r.sources = true, append(r.sources, source{r.IndexFile(), disk.Absent})
	}
}

func packedRef(packed, ref string) string {
	for line := range strings.Lines(packed) {
		if commit, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == ref {
			return commit
		}
	}
	return ""
}

func under(dir, file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return path.Join(dir, file)
}

// localOrigin names a repository on this disk alike by its work tree and by its git folder.
func localOrigin(dir, repository string) string {
	place := filepath.FromSlash(under(filepath.ToSlash(dir), repository))
	if target, err := filepath.EvalSymlinks(place); err == nil {
		place = target
	}
	return strings.TrimSuffix(place, string(filepath.Separator)+".git")
}
