package index

import (
	"github.com/git-pkgs/gitignore"

	"estate/index/internal/disk"
	"estate/index/internal/gitdir"
	"estate/stacks/decode"
)

const (
	ignoreName    = ".gitignore"
	maxIgnoreSize = 1 << 20
)

// ignores is the .gitignore files that bear on a folder. Nil is none.
type ignores struct {
	above   *ignores
	dir     string
	text    []byte
	matcher gitignore.Matcher
}

// with adds the file in dir, which outranks those above it.
func (above *ignores) with(dir string, data []byte) *ignores {
	text, _ := decode.Text(nil, data) // What cannot be decoded matches nothing.
	if dir == "." {
		dir = ""
	}
	added := &ignores{above: above, dir: dir, text: text}
	added.addTo(&added.matcher)
	return added
}

func (i *ignores) addTo(matcher *gitignore.Matcher) {
	if i != nil {
		i.above.addTo(matcher)
		matcher.AddPatterns(i.text, i.dir)
	}
}

func (i *ignores) match(path string, isDir bool) bool {
	return i != nil && i.matcher.MatchPath(path, isDir)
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

// ignored follows git: a file that it tracks is not ignored, whatever the patterns say.
func (w *walker) ignored(by *ignores, path string, isDir bool, found *harvest) bool {
	if !by.match(path, isDir) {
		return false
	}
	if w.root.clone == nil {
		return true
	}
	list := w.tracked()
	found.trackedList = &list.file
	return !list.paths.Holds(path)
}

// trackedList is git's own index, which is read only if a pattern matches something.
type trackedList struct {
	file  watch
	paths gitdir.Tracked
}

func (w *walker) readTracked() *trackedList {
	file := watch{w.root.clone.IndexFile(), disk.Absent}
	if info, err := w.tree.Stat(file.Path); err == nil {
		file.Stamp = info.StampToKeep(w.began)
	}
	return &trackedList{file, w.root.clone.Tracked(w.tree)}
}
