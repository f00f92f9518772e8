package ladder

import (
	"fmt"
	"strings"
	"testing"

	"estate/stacks"
	"estate/stacks/signal"
)

// BenchmarkLibrary maps a library whose users each take one export, and read one table.
func BenchmarkLibrary(b *testing.B) {
	set, err := stacks.Load()
	if err != nil {
		b.Fatal(err)
	}
	file := func(path, text string) signal.File {
		signals, err := set.Extract(path, []byte(text))
		if err != nil {
			b.Fatal(err)
		}
		return signal.File{Path: path, Signals: signals}
	}
	for _, size := range [][2]int{{100, 50}, {1000, 50}, {100, 500}} {
		kit := signal.Repo{Path: "kit", Name: "kit"}
		for m := range size[0] {
			var text strings.Builder
			for f := range 10 {
				fmt.Fprintf(&text, "def work_%d_%d(a, b=1):\n    return a\n", m, f)
			}
			kit.Files = append(kit.Files, file(fmt.Sprintf("kit/m%04d.py", m), text.String()))
		}
		kit.Files = append(kit.Files, file("pyproject.toml", "[project]\nname = 'town-kit'\n"),
			file("schema.sql", "CREATE TABLE loan (a int, b int)"))
		repos := []signal.Repo{kit}
		for u := range size[1] {
			name, m := fmt.Sprint("user", u), u%size[0]
			repos = append(repos, signal.Repo{Path: name, Name: name, Files: []signal.File{
				file("app.py", fmt.Sprintf("from kit.m%04d import work_%d_1\nwork_%d_1(run('SELECT a, b FROM loan'))\n", m, m, m)),
				file("requirements.txt", "town-kit==1\n"),
			}})
		}
		b.Run(fmt.Sprintf("exports=%d/users=%d", 10*size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				if g := Join(SurveyAll(repos, set), Options{}); len(g.Libraries[0].Users) != size[1] || len(g.Tables[0].Users) != size[1] {
					b.Fatalf("got %d users of the library and %d of the table", len(g.Libraries[0].Users), len(g.Tables[0].Users))
				}
			}
		})
	}
}
