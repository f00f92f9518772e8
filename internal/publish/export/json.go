// Package export writes the map in the formats that other tools read.
package export

import (
	"bytes"
	"encoding/json"

	"estate/ladder/graph"
)

// JSON is graph.json.
func JSON(g *graph.Graph) ([]byte, error) { return indented(g) }

func indented[T any](document T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(document)
	return out.Bytes(), err
}
