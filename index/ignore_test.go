package index

import (
	"strings"
	"testing"
)

func FuzzIgnoresAgreeWithTheWholeMatcher(f *testing.F) {
	const top = "*.log\n!keep.log\n/out\nbuild/\n**/tmp/ \ndocs/*.txt\n**/a/b\n[Bb]in\r\nlast"
	for _, path := range []string{"a/x.log", "a/keep.log", "out/x", "a/out/x", "a/build/keep.log", "a/b/c",
		"c/tmp/d", "docs/a.txt", "a/Bin", "a/last", "a/own", "a/c/d", "e"} {
		f.Add(top, "!*.log\nown\nc/**", path)
	}
	f.Fuzz(func(t *testing.T, top, inner, path string) {
		var rules *ignores
		rules = rules.with(".", []byte(top))
		folders := strings.Split(path, "/")
		matched := false
		for i, name := range folders {
			if name == "" {
				return
			}
			at, isDir := strings.Join(folders[:i+1], "/"), i < len(folders)-1
			if matched = rules.match(at, isDir, matched); matched != rules.whole().MatchPath(at, isDir) {
				t.Fatalf("%s is ignored: %t", at, matched)
			}
			if i == 0 {
				rules = rules.with(at, []byte(inner))
			}
		}
	})
}
