package synth

import (
	"encoding/json"
	"go/parser"
	"go/token"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"estate/ladder/graph"
)

func TestASeedDecidesTheBytes(t *testing.T) {
	files := func(seed uint64) []File { return Plan(Spec{Seed: seed, Services: 5}).Files(3) }
	if first := files(1); !reflect.DeepEqual(first, files(1)) || reflect.DeepEqual(first, files(2)) {
		t.Error("the files do not follow the seed")
	}
}

func TestFilesAreWellFormed(t *testing.T) {
	estate := Plan(Spec{Seed: 1, Services: 25})
	for n := range estate.Services {
		for _, file := range estate.Files(n) {
			var err error
			switch path.Ext(file.Path) {
			case ".go":
				_, err = parser.ParseFile(token.NewFileSet(), file.Path, file.Text, 0)
			case ".json":
				err = json.Unmarshal([]byte(file.Text), &struct{}{})
			case ".yaml", ".yml":
				err = yaml.Unmarshal([]byte(file.Text), &yaml.Node{})
			}
			if err != nil || strings.Contains(file.Path+file.Text, "%!") || strings.Contains(file.Path+file.Text, "%[") {
				t.Fatalf("%s: %v\n%s", file.Path, err, file.Text)
			}
		}
	}
}

func TestDifferences(t *testing.T) {
	route := Route{"GET", "/a"}
	estate := &Estate{Services: []Service{{Name: "api", Routes: []Route{route}}, {Name: "web", Calls: []Call{{To: "api", Route: route}}}}}
	response := &graph.Shape{Kind: graph.KindObject, Fields: []graph.Field{{Name: "id"}, {Name: "status"}}}
	reads := &graph.Reads{Fields: []graph.FieldUse{{Path: "id"}, {Path: "total", Maybe: true}}}
	got := estate.Differences(&graph.Graph{
		Services: []graph.Service{{Name: "api", Endpoints: []graph.Endpoint{{Method: "GET", Path: "/a", Response: response}}}, {Name: "web"}},
		Edges:    []graph.Edge{{From: "api", To: "web", Calls: []graph.Call{{Method: "GET", Route: "/a", Reads: reads}}}},
	})
	want := []string{
		"false call api -> web GET /a", "false call api -> web GET /a reads id", "missed call web -> api GET /a", "missed field api GET /a total",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
