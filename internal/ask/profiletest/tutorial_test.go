package profiletest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"estate/stacks"
)

func TestTheTutorialWorksAsWritten(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "stacks.md"))
	if err != nil {
		t.Fatal(err)
	}
	block := func(opening string) string {
		_, rest, _ := strings.Cut(string(page), opening+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	profiles, service := t.TempDir(), t.TempDir()
	if err := os.Mkdir(filepath.Join(service, "src"), 0o755); err != nil {
		t.Fatal(err)
	}
	for file, text := range map[string]string{
		filepath.Join(profiles, "switchboard.yaml"): block("```yaml"), filepath.Join(service, "src", "main.js"): block("```js"),
	} {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	set, err := stacks.Load(profiles)
	if err != nil {
		t.Fatal(err)
	}
	if results, err := Run(set, "switchboard"); err != nil || results[0].Examples != 2 || len(results[0].Failures) > 0 {
		t.Errorf("its examples: %+v, %v", results, err)
	}
	findings, _, err := Try(set, service)
	var got strings.Builder
	for _, finding := range findings {
		fmt.Fprintf(&got, "%s:%d: %s\n", finding.File, finding.Line, finding.Text)
	}
	if want := block("$ estate stacks try billing"); err != nil || got.String() != want {
		t.Errorf("got %v\n%swant\n%s", err, got.String(), want)
	}
}
