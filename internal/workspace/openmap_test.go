package workspace

import (
	"os"
	"strings"
	"testing"
	"time"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

func TestAgeWarning(t *testing.T) {
	w := Workspace{Root: t.TempDir()}
	if err := mapdb.Write(w.MapFile(), &graph.Graph{}); err != nil {
		t.Fatal(err)
	}
	made := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes(w.MapFile(), made, made); err != nil {
		t.Fatal(err)
	}
	for hours, want := range map[time.Duration]string{23: "", 25: "the map is over a day old", 80: "the map is 3 days old"} {
		if got, _, _ := strings.Cut(w.AgeWarning(made.Add(hours*time.Hour)), ":"); got != want {
			t.Errorf("after %d hours: got %q, want %q", hours, got, want)
		}
	}
}
