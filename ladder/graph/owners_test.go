package graph

import "testing"

func TestOwnershipTakes(t *testing.T) {
	for _, c := range []struct {
		pattern, file string
		want          bool
	}{
		{"*.js", "a/b.js", true}, {"*.js", "a/b.go", false},
		{"/gifts/", "gifts/a/b.js", true}, {"/gifts/", "src/gifts/b.js", false}, {"gifts/", "src/gifts/b.js", true},
		{"docs/*", "docs/a.md", true}, {"docs/*", "docs/deep/a.md", false},
		{"**/logs", "a/logs/b/c", true}, {"/src/pay.go", "src/pay.go", true}, {"[", "a", false},
	} {
		if got := (Ownership{Pattern: c.pattern}).Takes(c.file); got != c.want {
			t.Errorf("%s takes %s: got %v", c.pattern, c.file, got)
		}
	}
}
