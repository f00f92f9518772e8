package contextfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"estate/internal/repo/deed"
	"estate/internal/repo/stamp"
)

func write(t *testing.T, root, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(root, name string) string {
	data, _ := os.ReadFile(filepath.Join(root, name))
	return string(data)
}

func mustSync(t *testing.T, root string, d *deed.Deed) {
	t.Helper()
	if _, err := Sync(root, d); err != nil {
		t.Fatal(err)
	}
}

func TestSyncLeavesPeoplesWorkAlone(t *testing.T) {
	root := t.TempDir()
	write(t, root, "GEMINI.md", "Mine.")
	mustSync(t, root, &deed.Deed{Name: "old"})
	edited := read(root, "CLAUDE.md") + "Mine.\n"
	write(t, root, "CLAUDE.md", edited)
	d := &deed.Deed{Name: "new"}
	mustSync(t, root, d)
	var states []string
	for _, f := range Inspect(root, d) {
		states = append(states, string(f.State))
	}
	if got := strings.Join(states, " "); got != "current hand-edited unmanaged current current" {
		t.Errorf("states: %s", got)
	}
	if read(root, "CLAUDE.md") != edited || read(root, "GEMINI.md") != "Mine." {
		t.Error("a person's text was overwritten")
	}
}

func TestLinks(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	write(t, root, "README.md", "")
	for name, target := range map[string]string{"CLAUDE.md": "AGENTS.md", "GEMINI.md": "README.md", ".cursor": outside} {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip("no links here:", err)
		}
	}
	if err := os.Mkdir(filepath.Join(root, ".github"), 0o755); err != nil {
		t.Fatal(err)
	}
	write(t, root, ".github/copilot-instructions.md", "@../AGENTS.md\r\n")
	d := &deed.Deed{Name: "till"}
	mustSync(t, root, d)
	files := Inspect(root, d)
	if len(files) != 3 || files[0].State != stamp.Current || !files[1].Foreign || !files[2].Foreign {
		t.Errorf("got %+v", files)
	}
	if link, _ := os.Readlink(filepath.Join(root, "CLAUDE.md")); link != "AGENTS.md" {
		t.Error("the link was replaced")
	}
	if entries, _ := os.ReadDir(outside); read(root, "README.md") != "" || len(entries) > 0 {
		t.Error("a file was written through a link")
	}
}

func TestRender(t *testing.T) {
	d := &deed.Deed{
		Name: "till", Summary: "<b>Sales</b>\x1b[2J", Stack: "as400", Owners: []string{"@shop/till"},
		Commands:   []deed.Command{{Name: "test", Run: "echo `date`"}},
		ConsumedBy: []deed.Caller{{Service: "app", Via: "rest", Client: true}},
		Contracts:  make([]string, longestList+3),
		Notes:      "# Mine  \n\x1b",
	}
	text := render(d)
	for _, want := range []string{`\<b\>Sales`, "`@shop/till`", "`` echo `date` ``", "Tier 1", "propose the correction",
		"`app` (rest), an installed app", "only then remove", "and 3 more", "# Mine\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
	if strings.Contains(text, "\x1b") {
		t.Error("an escape sequence came through")
	}
	d.StatedTier = deed.Reviewed
	if text := render(d); !strings.Contains(text, "note the correction in the pull request") {
		t.Errorf("no correction protocol in:\n%s", text)
	}
}
