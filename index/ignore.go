package index

import (
	"github.com/git-pkgs/gitignore"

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
