package index

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"estate/index/internal/disk"
	"estate/index/internal/gitdir"
)

const (
	// maxDepth is how many folders deep anything is looked for.
	maxDepth = 100
	// metaDepth is how deep a workspace that is itself a repo is searched for clones that it ignores.
	metaDepth = 2
)

type rootKind uint8

const (
	gitRoot rootKind = iota
	plainFolder
	// looseFiles are those beside the repos, in the workspace or a folder that groups some.
	looseFiles
)

// root is a folder that may be indexed as a repo.
type root struct {
	path string
	kind rootKind
	id   disk.ID
	// linked says that the path goes through a link.
	linked bool
	clone  *gitdir.Clone
}

// finding is what lies in and under one folder.
type finding struct {
	roots []root
	skips []Skip
	// cloned says that a git root lies here other than behind a link, and occupied that there are other files.
	cloned, occupied bool
}

func (f *finding) add(other finding) {
	f.roots, f.skips = append(f.roots, other.roots...), append(f.skips, other.skips...)
	f.cloned, f.occupied = f.cloned || other.cloned, f.occupied || other.occupied
}

func (f *finding) isGroup() bool {
	return f.cloned || !f.occupied && slices.ContainsFunc(f.roots, func(r root) bool { return r.kind == gitRoot })
}

func skipped(path string, reason Reason, detail string) finding {
	return finding{skips: []Skip{{path, reason, detail}}}
}

// finder looks for repos, and enters none.
type finder struct {
	*staffed
	workspace *disk.Folder
	above     func() map[disk.ID]bool
	// isRepo says that the workspace is itself a repo.
	isRepo bool
}

func (f finder) discover(ctx context.Context) (finding, error) {
	entries, info, err := f.workspace.List(".")
	if err != nil {
		return finding{}, err
	}
	var all finding
	if f.isRepo = holds(entries, ".git"); f.isRepo {
		all.roots = []root{{path: ".", id: info.ID}}
	} else if slices.ContainsFunc(entries, f.wanted) {
		all.roots = []root{{path: ".", kind: looseFiles}}
	}
	found := make([]finding, len(entries))
	err = f.crew.spread(ctx, len(entries), 1, func(i int) error {
		found[i] = f.top(ctx, entries[i])
		return nil
	})
	for _, one := range found {
		all.add(one)
	}
	if f.isRepo {
		all.skips = nil // The walk of the workspace will meet them.
	}
	return all, err
}

// top looks at an entry of the workspace, where alone a plain folder is a repo.
func (f finder) top(ctx context.Context, entry disk.Entry) finding {
	if entry.Kind != disk.Dir && entry.Kind != disk.Link {
		return finding{}
	}
	name, linked := entry.Name, entry.Kind == disk.Link
	info, err := f.workspace.Stat(name)
	switch {
	case err != nil && linked:
		return skipped(name, DeadLink, "")
	case err != nil:
		return finding{skips: []Skip{skipFor(name+"/", err)}}
	case info.Kind != disk.Dir:
		return finding{}
	case linked && f.above()[info.ID]:
		return skipped(name+"/", ReachedTwice, leadsUp)
	case slices.Contains(f.Rules.Outputs, name):
		return finding{}
	}
	found, entered := f.search(ctx, name, name, linked)
	switch {
	case !entered || found.isGroup():
		return found
	case f.isRepo:
		return finding{}
	}
	return finding{roots: []root{{path: name, kind: plainFolder, id: info.ID, linked: linked}}}
}

// search finds the git roots at or under dir. It reports whether it had to look inside.
func (f finder) search(ctx context.Context, top, dir string, linked bool) (found finding, entered bool) {
	skips, enter := f.mayEnter(top, dir)
	// At the top a git root is likely, and a stat tells for less than a listing.
	if !enter || dir == top {
		if at, ok := f.gitRootAt(dir, linked); ok {
			return finding{roots: []root{at}, cloned: true}, false
		}
	}
	if !enter || ctx.Err() != nil {
		return finding{skips: skips}, false
	}
	entries, info, err := f.workspace.List(dir)
	switch {
	case err != nil:
		return finding{skips: []Skip{skipFor(dir+"/", err)}}, false
	case holds(entries, ".git"):
		return finding{roots: []root{{path: dir, id: info.ID, linked: linked}}, cloned: true}, false
	case holds(entries, OutputMarker):
		return finding{}, false
	case holds(entries, "HEAD") && holds(entries, "objects") && holds(entries, "refs"):
		return skipped(dir+"/", Bare, "clone it to have it indexed"), false
	}
	for _, entry := range entries {
		if entry.Kind == disk.Dir || entry.Kind == disk.Link {
			found.add(f.inner(ctx, top, dir+"/"+entry.Name, entry.Kind, linked))
		} else if !found.occupied {
			found.occupied = entry.Name[0] != '.' && !strings.HasPrefix(strings.ToLower(entry.Name), "readme")
		}
	}
	if !f.isRepo && found.isGroup() && slices.ContainsFunc(entries, f.wanted) {
		found.roots = append(found.roots, root{path: dir, kind: looseFiles})
	}
	return found, true
}

func (f finder) mayEnter(top, dir string) (why []Skip, enter bool) {
	var reason Reason
	switch depth := strings.Count(dir, "/") + 1; {
	case strings.HasPrefix(path.Base(dir), ".") && !f.Rules.keeps(dir), f.isRepo && depth >= metaDepth:
		return nil, false
	case depth > maxDepth:
		reason = TooDeep
	case f.Rules.mayKeepBelow(dir):
		return nil, true
	case f.Rules.excludes(dir):
		reason = Configured
	case dir != top && f.Profiles.SkipsDir(dir[len(top)+1:]):
		reason = NotSource
	default:
		return nil, true
	}
	return []Skip{{Path: dir + "/", Reason: reason}}, false
}

func (f finder) gitRootAt(dir string, linked bool) (root, bool) {
	if _, err := f.workspace.Stat(dir + "/.git"); err != nil {
		return root{}, false
	}
	info, err := f.workspace.Stat(dir)
	return root{path: dir, id: info.ID, linked: linked}, err == nil
}

// inner looks at a folder or link further down, where a link is followed only straight to a git root.
func (f finder) inner(ctx context.Context, top, at string, kind disk.Kind, linked bool) finding {
	if kind == disk.Dir {
		found, entered := f.search(ctx, top, at, linked)
		if entered && found.occupied && !found.isGroup() {
			found.roots, found.skips = nil, []Skip{{Path: at + "/", Reason: Outside}}
		}
		return found
	}
	if target, ok := f.gitRootAt(at, true); ok && !f.isRepo && !f.above()[target.id] {
		return finding{roots: []root{target}}
	}
	if _, err := f.workspace.Stat(at); err != nil {
		return skipped(at, DeadLink, "")
	}
	return skipped(at, Outside, "")
}

func (f finder) wanted(entry disk.Entry) bool {
	return entry.Kind == disk.File && f.Profiles.Wants(entry.Name)
}

func holds(entries []disk.Entry, name string) bool {
	return slices.ContainsFunc(entries, func(entry disk.Entry) bool { return entry.Name == name })
}

// foldersAbove identifies dir and all that hold it, both as it is named and where it really lies.
func foldersAbove(from *disk.Folder, dir string) map[disk.ID]bool {
	ids := map[disk.ID]bool{}
	target, _ := filepath.EvalSymlinks(dir)
	for _, at := range []string{dir, target} {
		for below := ""; at != below; below, at = at, filepath.Dir(at) {
			if info, err := from.Stat(at); err == nil {
				ids[info.ID] = true
			}
		}
	}
	return ids
}
