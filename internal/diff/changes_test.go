package diff_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"estate/internal/diff"
	"estate/internal/diff/report"
	"estate/internal/workspace"
)

// Each archive is an estate. A line `FILE | OLD | NEW | VERDICT USER…` of its header is an edit, and what must be said of it.
// A user is the line that depends on the edit, with "?" after it if it is a maybe.
func TestEditsFromSource(t *testing.T) {
	names, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if len(names) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			must(t, err)
			ws := workspace.Workspace{Root: committed(t, archive)}
			_, err = ws.Index(t.Context(), workspace.Options{})
			must(t, err)
			published := publish(t, ws)
			for line := range strings.Lines(string(archive.Comment)) {
				edit := strings.Split(strings.TrimSpace(line), " | ")
				if len(edit) != 4 {
					continue
				}
				file := filepath.Join(ws.Root, edit[0])
				text, err := os.ReadFile(file)
				if must(t, err); !bytes.Contains(text, []byte(edit[1])) {
					t.Fatalf("%s does not hold %s", edit[0], edit[1])
				}
				must(t, os.WriteFile(file, bytes.ReplaceAll(text, []byte(edit[1]), []byte(edit[2])), 0o644))
				for _, o := range []diff.Options{{Workspace: ws}, {MapFile: published}} {
					o.Dir, o.Base = filepath.Dir(file), "HEAD"
					found, err := diff.Check(o)
					if must(t, err); outcome(found) != edit[3] {
						t.Errorf("%s -> %s, map %q: got %s, want %s", edit[1], edit[2], o.MapFile, outcome(found), edit[3])
					}
				}
				must(t, os.WriteFile(file, text, 0o644))
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// committed lays out an archive with a repo for each top folder.
func committed(t *testing.T, archive *txtar.Archive) string {
	root := t.TempDir()
	must(t, txtar.Write(archive, root))
	repos, err := os.ReadDir(root)
	must(t, err)
	for _, repo := range repos {
		for _, args := range []string{"init -q", "add -A",
			"-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm base"} {
			git := exec.CommandContext(t.Context(), "git", strings.Fields(args)...)
			git.Dir = filepath.Join(root, repo.Name())
			must(t, git.Run())
		}
	}
	return root
}

func publish(t *testing.T, ws workspace.Workspace) string {
	m, err := ws.OpenMap("")
	must(t, err)
	defer m.Close()
	g, err := m.Graph()
	must(t, err)
	text, err := json.Marshal(g)
	must(t, err)
	file := filepath.Join(t.TempDir(), "graph.json")
	must(t, os.WriteFile(file, text, 0o644))
	return file
}

func outcome(r *report.Report) string {
	var users []string
	for _, f := range slices.Concat(r.Removed, r.Changed, r.Unserved) {
		for _, user := range f.Consumers {
			users = append(users, user.Evidence[0])
		}
		for _, user := range f.Maybe {
			users = append(users, user.Evidence[0]+"?")
		}
	}
	slices.Sort(users)
	return strings.Join(append([]string{string(r.Verdict)}, slices.Compact(users)...), " ")
}
