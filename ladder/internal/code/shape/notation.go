package shape

import (
	"slices"
	"strings"

	"estate/ladder/graph"
)

// Written returns a shape on one line, as profiles' examples list it: {id!: integer, tags: [string], state: new|old, ...}.
// A required field has "!", an open object "...", and what is not known is "?". A type within itself is its name.
func Written(types graph.Types, shape *graph.Shape) string { return written(types, shape, nil) }

func written(types graph.Types, shape *graph.Shape, within []string) string {
	if shape != nil && shape.Type != "" {
		if slices.Contains(within, shape.Type) || len(within) > deepestShape {
			return shape.Type
		}
		within = append(slices.Clip(within), shape.Type)
	}
	shape, _ = types.Resolve(shape)
	var parts []string
	switch {
	case shape.Values != nil:
		for _, v := range shape.Values {
			parts = append(parts, v.Text)
		}
		return strings.Join(parts, "|")
	case shape.Kind == graph.KindList:
		return "[" + written(types, shape.Items, within) + "]"
	case shape.Kind == graph.KindMap:
		return "{*: " + written(types, shape.Items, within) + "}"
	case shape.Kind == "":
		return "?"
	case shape.Kind != graph.KindObject:
		return string(shape.Kind)
	}
	for _, field := range shape.Fields {
		name := field.Name
		if field.Required {
			name += "!"
		}
		parts = append(parts, name+": "+written(types, &field.Shape, within))
	}
	if shape.Open {
		parts = append(parts, "...")
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
