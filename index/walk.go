package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"estate/index/internal/disk"
)

// maxLinkedFolders is how many folders of one repo are entered through links.
const maxLinkedFolders = 50_000

const leadsUp = "the link leads to a folder above it"

// walker lists one repo. Paths are relative to it.
type walker struct {
	*Job
	root  root
	tree  *disk.Folder
	began time.Time
	// above is the folders that hold the repo or the workspace, and repos the roots of the others.
	above func(disk.ID) bool
	repos map[disk.ID]string
}

// folder is one to be listed.
type folder struct {
	path   string
	parent *folder
	depth  int
	id     disk.ID
	scope
	// behindLink is the folders seen behind the first link on the way here; nil if there is none.
	behindLink map[disk.ID]bool
}

// scope is what a folder hands down.
type scope struct {
	ignores *ignores
	// excluded marks a skipped folder that is entered only for what the config keeps in it.
	excluded bool
	// lifted is the length of the start of the path that profiles must not see, as it is kept against their rules.
	lifted int
}

// harvest is what a walk found.
type harvest struct {
	files   []fileEntry
	watched []watch
	skips   []Skip
	nested  []string
	// linksFolders says that the outcome depends on which other repos there are.
	linksFolders bool
	folders      []*folder
}

// walk goes level by level: in parallel within one, and in a fixed order between them.
func (w *walker) walk(ctx context.Context) (all harvest, err error) {
	level := []*folder{{path: ".", scope: scope{excluded: w.Rules.excludes(w.root.path)}}}
	for linked := 0; len(level) > 0; {
		found := make([]harvest, len(level))
		if err := spread(ctx, w.Workers, len(level), 16, func(i int) error { found[i] = w.list(level[i]); return nil }); err != nil {
			return all, err
		}
		level = nil
		for _, one := range found {
			all.files, all.watched = append(all.files, one.files...), append(all.watched, one.watched...)
			all.skips, all.nested = append(all.skips, one.skips...), append(all.nested, one.nested...)
			all.linksFolders = all.linksFolders || one.linksFolders
			for _, next := range one.folders {
				if reason, detail := next.claim(&linked); reason != "" {
					all.skips = append(all.skips, Skip{next.path + "/", reason, detail})
				} else {
					level = append(level, next)
				}
			}
		}
	}
	slices.SortFunc(all.files, func(a, b fileEntry) int { return cmp.Compare(a.Path, b.Path) })
	return all, nil
}

// claim counts a folder against the limits. Behind one link each folder is entered once, so links cannot multiply.
func (f *folder) claim(linked *int) (refusal Reason, detail string) {
	switch {
	case f.depth > maxDepth:
		return TooDeep, ""
	case f.behindLink == nil:
		return "", ""
	case f.behindLink[f.id]:
		return ReachedTwice, ""
	case *linked >= maxLinkedFolders:
		return TooBig, "too many folders lie behind links"
	}
	f.behindLink[f.id] = true
	*linked++
	return "", ""
}

func (w *walker) list(dir *folder) (found harvest) {
	entries, info, err := w.tree.List(dir.path)
	if err != nil {
		found.fault(dir.path, "/", err)
		return found
	}
	dir.id = info.ID
	found.watched = append(found.watched, watch{dir.path, info.StampToKeep(w.began)})
	switch {
	case dir.parent != nil && dir.behindLink == nil && holds(entries, ".git"):
		found.nested = append(found.nested, dir.path)
		return found
	case dir.parent != nil && holds(entries, OutputMarker):
		found.skips = append(found.skips, Skip{Path: dir.path + "/", Reason: OwnOutput})
		return found
	}
	slices.SortFunc(entries, func(a, b disk.Entry) int { return cmp.Compare(a.Name, b.Name) })
	if holds(entries, ignoreName) && w.root.kind != looseFiles {
		w.readIgnores(dir, &found)
	}
	for _, entry := range entries {
		if entry.Name != ".git" && entry.Name != ".estate" && (w.root.kind != looseFiles || entry.Kind == disk.File) {
			w.visit(dir, join(dir.path, entry.Name), entry.Kind, &found)
		}
	}
	return found
}

// fault notes something that could not be read, and has it tried again by the next run.
func (h *harvest) fault(path, ending string, err error) {
	h.skips = append(h.skips, skipFor(path+ending, err))
	h.watched = append(h.watched, watch{path, disk.Unsure})
}

func (w *walker) readIgnores(dir *folder, found *harvest) {
	path := join(dir.path, ignoreName)
	data, info, err := w.tree.Read(path, nil, maxIgnoreSize)
	if err != nil {
		found.fault(path, "", err)
		if last := &found.skips[len(found.skips)-1]; last.Reason == Vanished {
			last.Reason = DeadLink
		}
		return
	}
	found.watched = append(found.watched, watch{path, info.StampToKeep(w.began)})
	dir.ignores = dir.ignores.with(dir.path, data)
}

func (w *walker) visit(dir *folder, path string, kind disk.Kind, found *harvest) {
	next := folder{path: path, parent: dir, depth: dir.depth + 1, behindLink: dir.behindLink}
	if kind == disk.Link || kind == disk.Dir && dir.behindLink != nil {
		info, err := w.tree.Stat(path)
		if err != nil {
			found.watched = append(found.watched, watch{path, disk.Absent})
			if !dir.excluded {
				found.skips = append(found.skips, Skip{Path: path, Reason: DeadLink})
			}
			return
		}
		if kind == disk.Link {
			found.watched = append(found.watched, watch{path, info.StampToKeep(w.began)})
		}
		if kind, next.id = info.Kind, info.ID; kind == disk.Dir && next.behindLink == nil {
			next.behindLink = map[disk.ID]bool{}
		}
	}
	if kind == disk.Dir {
		w.visitFolder(next, found)
	} else {
		w.visitFile(dir, path, kind, found)
	}
}

func (w *walker) visitFolder(next folder, found *harvest) {
	next.scope = next.parent.scope
	full := join(w.root.path, next.path)
	unwanted := w.Profiles.SkipsDir(next.path[next.lifted:])
	var reason Reason
	switch {
	case slices.Contains(w.Rules.Outputs, full):
		return
	case w.Rules.keeps(full):
		if next.excluded = false; next.ignores.match(next.path, true) {
			next.ignores = nil
		}
		if unwanted {
			next.lifted = len(next.path) + 1
		}
	case next.excluded:
	case w.Rules.skips(full):
		reason = Configured
	case unwanted:
		reason = NotSource
	case next.ignores.match(next.path, true):
		reason = Ignored
	}
	if reason != "" {
		found.skips = append(found.skips, Skip{Path: next.path + "/", Reason: reason})
		next.excluded = true
	}
	if next.excluded && !w.Rules.mayKeepBelow(full) {
		return
	}
	if next.behindLink != nil {
		found.linksFolders = true
		if detail := w.reachedBefore(&next); detail != "" {
			found.skips = append(found.skips, Skip{next.path + "/", ReachedTwice, detail})
			return
		}
	}
	found.folders = append(found.folders, &next)
}

// reachedBefore says why a folder behind a link must not be entered, if so.
func (w *walker) reachedBefore(dir *folder) string {
	for up := dir.parent; up != nil; up = up.parent {
		if up.id == dir.id {
			return leadsUp
		}
	}
	if w.above(dir.id) {
		return leadsUp
	}
	if other, ok := w.repos[dir.id]; ok {
		return "the same folder as " + other
	}
	return ""
}

func (w *walker) visitFile(dir *folder, path string, kind disk.Kind, found *harvest) {
	lifted := dir.lifted
	kept := len(w.Rules.Keep) > 0 && w.Rules.keeps(join(w.root.path, path))
	wanted := w.Profiles.Wants(path[lifted:])
	if kept && !wanted {
		lifted = strings.LastIndexByte(path, '/') + 1
		wanted = w.Profiles.Wants(path[lifted:])
	}
	var reason Reason
	switch {
	case !wanted, dir.excluded && !kept:
		return
	case kind != disk.File:
		reason = Special
	case kept:
	case len(w.Rules.Skip) > 0 && w.Rules.skips(join(w.root.path, path)):
		reason = Configured
	case dir.ignores.match(path, false):
		reason = Ignored
	}
	if reason != "" {
		found.skips = append(found.skips, Skip{Path: path, Reason: reason})
	} else {
		found.files = append(found.files, fileEntry{Path: path, Lifted: lifted})
	}
}
