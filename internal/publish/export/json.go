// Package export writes the map in the formats that other tools read.
package export

import (
	"bytes"
	"encoding/json"

	"estate/ladder/graph"
)

// JSON is graph.json.
func JSON(g *graph.Graph) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(g)
	return out.Bytes(), err
}
