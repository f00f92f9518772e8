package index

import (
	"slices"
	"strings"

	"estate/index/internal/disk"
)

// visitFolder queues a folder, unless a rule skips it.
func (w *walker) visitFolder(next folder, found *harvest) {
	next.scope = next.parent.scope
	full := join(w.root.path, next.path)
	unwanted := w.Profiles.SkipsDir(next.path[next.lifted:])
	next.matched = next.ignores.match(next.path, true, next.matched)
	var reason Reason
	switch {
	case slices.Contains(w.Rules.Outputs, full):
		return
	case w.Rules.keeps(full):
		if next.excluded = false; next.matched {
			next.ignores, next.matched = nil, false
		}
		if unwanted {
			next.lifted = len(next.path) + 1
		}
	case next.excluded:
	case w.Rules.skips(full):
		reason = Configured
	case unwanted:
		reason = NotSource
	case next.matched && w.untracked(next.path, found):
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

// visitFile takes a file that the profiles want, unless a rule skips it.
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
	case dir.ignores.match(path, false, dir.matched) && w.untracked(path, found):
		reason = Ignored
	}
	if reason != "" {
		found.skips = append(found.skips, Skip{Path: path, Reason: reason})
	} else {
		found.files = append(found.files, fileEntry{Path: path, Lifted: lifted})
	}
}
