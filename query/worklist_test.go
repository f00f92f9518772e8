package query

import (
	"testing"

	"estate/ladder/graph"
)

func TestLinks(t *testing.T) {
	for remote, want := range map[string]string{
		"https://github.com/o/r":        "https://github.com/o/r/blob/c0ffee/src/a%20%23b.go#L7",
		"https://gitlab.shop.com/o/g/r": "https://gitlab.shop.com/o/g/r/-/blob/c0ffee/src/a%20%23b.go#L7",
		"https://bitbucket.org/o/r":     "https://bitbucket.org/o/r/src/c0ffee/src/a%20%23b.go#lines-7",
		"https://codeberg.org/o/r":      "https://codeberg.org/o/r/src/commit/c0ffee/src/a%20%23b.go#L7",
		"https://dev.azure.com/o/p/_git/r": "https://dev.azure.com/o/p/_git/r?path=/src%2Fa+%23b.go&version=GCc0ffee" +
			"&line=7&lineEnd=8&lineStartColumn=1&lineEndColumn=1",
		"javascript:alert(1)": "",
		"":                    "",
	} {
		s := sourcesOf(&graph.Graph{Services: []graph.Service{{Name: "r", Repo: "team/r", Remote: remote, Commit: "c0ffee"}}})
		if got := s.link("team/r/src/a #b.go", 7); got != want {
			t.Errorf("%q: got %s, want %s", remote, got, want)
		}
	}
}
