// Package export writes the map in the formats that other tools read.
package export

import (
	"bytes"
	"encoding/json"
	"fmt"

	"estate/internal/base/own"
	"estate/ladder/graph"
)

// JSON is graph.json.
func JSON(g *graph.Graph) ([]byte, error) { return indented(g) }

// summedJSON is indented, with a first key by which an edit shows.
func summedJSON[T any](document T) ([]byte, error) {
	text, err := indented(document)
	return bytes.Replace(text, []byte("\n"), fmt.Appendf(nil, "\n %q: %q,\n", own.SumKey, own.Sum(text)), 1), err
}

func indented[T any](document T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(document)
	return out.Bytes(), err
}
