package index

import (
	"bytes"
	"strings"
	"sync"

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
	above *ignores
	dir   string
	text  []byte
	// whole decides, by trying every pattern on a path and on each folder above it. That is slow, so it is asked
	// only about what this file's own patterns may match: byName has those for a name, and byPath those with a "/".
	whole          func() *gitignore.Matcher
	byName, byPath gitignore.Matcher
}

// with adds the file in dir, which outranks those above it.
func (above *ignores) with(dir string, data []byte) *ignores {
	text, _ := decode.Text(nil, data) // What cannot be decoded matches nothing.
	if dir == "." {
		dir = ""
	}
	added := &ignores{above: above, dir: dir, text: text}
	added.whole = sync.OnceValue(func() *gitignore.Matcher {
		var whole gitignore.Matcher
		added.addTo(&whole)
		return &whole
	})
	var names, paths []byte
	for line := range bytes.Lines(text) {
		switch {
		case line[0] == '!':
		case spansFolders(string(line)):
			paths = append(paths, line...)
		default:
			names = append(names, line...)
		}
	}
	added.byName.AddPatterns(names, "")
	added.byPath.AddPatterns(paths, dir)
	return added
}

func spansFolders(pattern string) bool {
	pattern = strings.TrimSpace(strings.TrimPrefix(pattern, "**/"))
	return strings.Contains(strings.TrimSuffix(pattern, "/"), "/")
}

func (i *ignores) addTo(matcher *gitignore.Matcher) {
	if i != nil {
		i.above.addTo(matcher)
		matcher.AddPatterns(i.text, i.dir)
	}
}

// match says whether a path is ignored, given whether the folder that holds it is.
func (i *ignores) match(path string, isDir, inIgnored bool) bool {
	name := path[strings.LastIndexByte(path, '/')+1:]
	for file := i; file != nil; file = file.above {
		if inIgnored || file.byName.MatchPath(name, isDir) || file.byPath.MatchPath(path, isDir) {
			return i.whole().MatchPath(path, isDir)
		}
	}
	return false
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

// untracked follows git: a file that it tracks is not ignored, whatever the patterns say.
func (w *walker) untracked(path string, found *harvest) bool {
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
