package ladder

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"estate/stacks"
	"estate/stacks/signal"
)

// shapesOf returns what is read of one service, sorted.
func shapesOf(t testing.TB, set *stacks.Set, sources []txtar.File) (found []string) {
	t.Helper()
	var files []signal.File
	for _, source := range sources {
		signals, err := set.Extract(source.Name, source.Data)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, signal.File{Path: source.Name, Signals: signals})
	}
	slices.SortFunc(files, func(a, b signal.File) int { return strings.Compare(a.Path, b.Path) })
	for _, finding := range Shapes(files, set) {
		found = append(found, finding.Text)
	}
	slices.Sort(found)
	return found
}

// Each archive is a service, after a first file that lists its shapes.
func TestShapesAreReadFromCode(t *testing.T) {
	set, err := stacks.Load()
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob("testdata/shapes/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := slices.Sorted(strings.SplitSeq(strings.TrimSpace(string(archive.Files[0].Data)), "\n"))
			if got := shapesOf(t, set, archive.Files[1:]); !slices.Equal(got, want) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}
