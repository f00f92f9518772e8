package glob

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

// The shortcuts of a Pattern never change what the library would answer.
func FuzzPatternAgreesWithTheLibrary(f *testing.F) {
	files := []string{"pom.xml", "a/pom.xml.bak", "app/config/routes.rb", "config/routes/a.rb", "a/.env.prod", "aba", "a/values-eu.yml"}
	for _, pattern := range []string{"pom.xml", "*.rb", "config/*.rb", "**/config/**/*.rb", ".env*", "ab*ba", "values*.{yml,yaml}", "*/?.rb"} {
		for _, file := range files {
			f.Add(pattern, file)
		}
	}
	f.Fuzz(func(t *testing.T, pattern, file string) {
		if !Valid(pattern) || !fs.ValidPath(pattern) || !fs.ValidPath(file) {
			t.Skip()
		}
		compiled := Compile(pattern)
		want := doublestar.MatchUnvalidated("**/"+strings.TrimPrefix(pattern, "**/"), file)
		if got := compiled.Match(file); got != want {
			t.Errorf("%q on %q: got %v, want %v", pattern, file, got, want)
		}
	})
}
