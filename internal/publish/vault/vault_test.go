package vault

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"estate/internal/repo/finding"
	"estate/internal/repo/stamp"
	"estate/ladder/graph"
)

func shop(extra ...string) *graph.Graph {
	g := &graph.Graph{
		Services: []graph.Service{
			{Name: "app", Ship: graph.ShipClient, Client: true},
			{Name: "till", Ship: graph.ShipService, Summary: "<script> [[nowhere]]", Endpoints: []graph.Endpoint{
				{Method: "GET", Path: "/sales/{id}"}, {Method: "GET", Path: "/Sales/id"}, {Method: "POST", Path: "/idle"},
			}},
		},
		Edges: []graph.Edge{{From: "app", To: "till", Via: graph.ViaREST, Evidence: []string{"app/[[x]].ts:1"}, Calls: []graph.Call{
			{Method: "GET", Path: "/sales/7", Route: "/sales/{id}"}, {Method: "ANY", Path: "/Sales/id", Route: "/Sales/id"},
		}}},
		Infrastructure: []graph.Infra{{Kind: "redis", Name: "till", Users: []string{"app", "till"}}},
	}
	for _, name := range extra {
		g.Services = append(g.Services, graph.Service{Name: name, Ship: graph.ShipService})
	}
	return g
}

type fixture struct {
	*testing.T
	dir string
	day int
}

// run writes the vault a day later than before, and returns the findings as "kind file".
func (f *fixture) run(g *graph.Graph) []string {
	f.day++
	var kinds []string
	for _, found := range Write(g, Options{Dir: f.dir, Now: time.Date(2030, 1, f.day, 0, 0, 0, 0, time.UTC)}) {
		if found.Level == finding.Error {
			f.Fatal(found)
		}
		kinds = append(kinds, found.Kind+" "+found.File)
	}
	return kinds
}

func (f *fixture) read(file string) string {
	data, _ := os.ReadFile(filepath.Join(f.dir, file))
	return string(data)
}

func (f *fixture) add(file, text string) {
	_ = os.MkdirAll(filepath.Dir(filepath.Join(f.dir, file)), 0o755)
	if err := os.WriteFile(filepath.Join(f.dir, file), []byte(f.read(file)+text), 0o644); err != nil {
		f.Fatal(err)
	}
}

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"pay POST /v2/orders/{id}": "pay POST v2 orders id", "cache.internal:6379": "cache.internal 6379",
		"../x": "x", "#|^": "unnamed", "NUL": "NUL_", "com1.shop": "com1_.shop", "console": "console", "café.": "café", "GET /a.md": "GET a.md_",
	} {
		if got := slug(title); got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}

func TestEveryLinkReachesOneNoteAndEveryFrontmatterParses(t *testing.T) {
	f := &fixture{T: t, dir: t.TempDir()}
	f.run(shop("Till", "README", "estate", "a|b]]\n---\n", "a b", strings.Repeat("é", 300)))
	all, notes := targets{}, map[string]string{}
	_ = fs.WalkDir(os.DirFS(f.dir), ".", func(file string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(file, ".md") {
			all.add(file)
			notes[file] = f.read(file)
		}
		return nil
	})
	if want := 8 + 1 + 2 + 2 + len(humanTrees); len(notes) != want {
		t.Errorf("%d notes, want %d", len(notes), want)
	}
	for file, text := range notes {
		found, _ := stamp.Parse([]byte(text))
		var front struct{ Type string }
		if err := yaml.Unmarshal([]byte(found.Front), &front); err != nil || strings.HasPrefix(file, generated) && front.Type == "" {
			t.Errorf("%s: frontmatter %q, %v", file, found.Front, err)
		}
		if strings.Contains(text, "<script>") || strings.Contains(text, "2030") != (file == indexFile) {
			t.Errorf("%s holds markup or a time:\n%s", file, text)
		}
		for _, l := range linksIn(file, []byte(text)) {
			if n := all[linkKey(l.target)]; n != 1 {
				t.Errorf("%s: [[%s]] reaches %d notes", file, l.target, n)
			}
		}
	}
}

func TestChangesAndPeoplesNotes(t *testing.T) {
	f := &fixture{T: t, dir: t.TempDir()}
	f.run(shop("fax", "telex"))
	if again := f.run(shop("fax", "telex")); len(again) > 0 || !strings.Contains(f.read(indexFile), "2030-01-01") {
		t.Errorf("a second run did %q", again)
	}
	f.add("Generated/Services/telex.md", "Mine.\n")
	f.add("Generated/Services/app.md", "Mine.\n")
	f.add("Runbooks/Outage.md", "[[FAX#Calls|it]] [[telex]] `[[code]]` [[till POST idle]] [app](../Generated/Services/app.md)\n")
	if err := os.Remove(filepath.Join(f.dir, "Runbooks", "README.md")); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"removed Generated/Services/fax.md", "kept Generated/Services/telex.md",
		"written Generated/Endpoints/till POST idle.md", "hand-edited Generated/Services/app.md", "written Generated/Services/till.md",
		"written Generated/Estate.md", "broken-link Runbooks/Outage.md",
	}
	if got := f.run(shop()); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if f.read("Generated/Services/fax.md") != "" || !strings.HasSuffix(f.read("Generated/Services/app.md"), "Mine.\n") ||
		!strings.Contains(f.read(indexFile), "2030-01-03") {
		t.Error("the files do not match the findings")
	}
}

func TestAPythonVaultIsTakenOverWithNothingLost(t *testing.T) {
	f := &fixture{T: t, dir: t.TempDir()}
	const old = "---\ntype: service\n---\n\n> [!warning] Generated file\n\n# app\n\nPerhaps mine.\n"
	f.add("Generated/Services/app.md", old)
	f.add("README.md", "# Estate vault\n\n_Last generated: 2026-01-01._\n")
	f.run(shop())
	if f.read(pythonNotes+"/Generated/Services/app.md") != old || !strings.Contains(f.read("Generated/Services/app.md"), "## Calls") ||
		strings.Contains(f.read("README.md"), "2026") {
		t.Error("the old notes were not set aside")
	}
}
