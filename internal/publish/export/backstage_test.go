package export

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"estate/ladder/graph"
)

// Backstage's schemas do not check names, but its catalog rejects bad ones.
func TestBackstageNamesAreValidAndUnique(t *testing.T) {
	valid := regexp.MustCompile(`^[a-zA-Z0-9]+([-_.][a-zA-Z0-9]+)*$`)
	name := rapid.OneOf(rapid.StringN(1, 8, -1), rapid.StringMatching(`[aA:_.-]{1,3}`), rapid.StringMatching(`a{61}[-ab]{1,4}`))
	rapid.Check(t, func(t *rapid.T) {
		var g graph.Graph
		for _, name := range rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "names") {
			g.Services = append(g.Services, graph.Service{Name: name, Endpoints: []graph.Endpoint{{Method: "GET", Path: "/"}}})
			g.Infrastructure = append(g.Infrastructure, graph.Infra{Name: name})
		}
		catalog, err := Backstage(&g)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		var e entity
		for decoder := yaml.NewDecoder(bytes.NewReader(catalog)); decoder.Decode(&e) == nil; {
			if !valid.MatchString(e.Metadata.Name) || len(e.Metadata.Name) > longestName {
				t.Fatalf("%q is not a valid name", e.Metadata.Name)
			}
			seen[e.Kind+":"+strings.ToLower(e.Metadata.Name)] = true
		}
		if want := 3 * len(g.Services); len(seen) != want {
			t.Fatalf("%d distinct entities, want %d", len(seen), want)
		}
	})
}
