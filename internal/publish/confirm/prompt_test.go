package confirm

import (
	"bufio"
	"strings"
	"testing"

	"estate/ladder/graph"
)

func TestPrompt(t *testing.T) {
	question := graph.Question{
		From: "w\x1b[2Jeb", Value: "/a\n  3) b", Candidates: []string{"Catalog", "stock\u202e"}, Evidence: []string{"a\r.js:1"},
	}
	for typed, want := range map[string]string{
		"2\r\n":         "confirmed stock\u202e;",
		" catalog \n":   "confirmed Catalog;",
		"0\n3\nx\nE\n":  "external ;",
		"\n1\n":         "confirmed Catalog;",
		"1\ne\n":        "confirmed Catalog;external ;",
		"q\n1\n":        "",
		"no such thing": "",
	} {
		var shown, got strings.Builder
		prompt := Prompt{In: bufio.NewScanner(strings.NewReader(typed)), Out: &shown}
		err := prompt.AskAll([]graph.Question{question, question}, func(graph.Question) bool { return true }, func(a Answer) error {
			got.WriteString(string(a.Verdict) + " " + a.To + ";")
			return nil
		})
		if err != nil || got.String() != want {
			t.Errorf("typing %q gives %q and error %v, want %q", typed, got.String(), err, want)
		}
		if strings.ContainsAny(shown.String(), "\x1b\r\u202e") || strings.Contains(shown.String(), "\n  3)") {
			t.Errorf("a repo's text reached the terminal raw: %q", shown.String())
		}
	}
}
