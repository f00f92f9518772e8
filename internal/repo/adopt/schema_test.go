package adopt

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"

	"estate/internal/repo/deed"
)

func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(document(t, "deed.schema.json")), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(document(t, "deeds.md"), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	written, err := deed.SetNeighbours(format(&deed.Deed{Name: "7", StatedTier: 2, Owners: []string{"@a"}}), deed.Neighbours{},
		deed.Neighbours{Related: []string{"app"}, Callers: []deed.Caller{{Service: "app", Client: true}}})
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		example:         true,
		string(written): true,
		"repo: {name: a, tier: '3', owners: me}\nmine: 1": true,
		"repo: {name: a b}":                            false,
		"repo: {name: a, tier: 4}":                     false,
		"repo: {name: a}\nconsumes: [{via: rest}]":     false,
		"repo: {name: a}\nnever_do: [{a: b}]":          false,
		"repo: {name: a}\nprovides: {endpoints: [/a]}": false,
	} {
		var value map[string]any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		_, readErr := deed.Parse([]byte(text))
		if schemaErr := resolved.Validate(value); (schemaErr == nil) != valid || (readErr == nil) != valid {
			t.Errorf("%s\nschema: %v\nreader: %v", text, schemaErr, readErr)
		}
	}
}

func document(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
