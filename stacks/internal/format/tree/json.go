package tree

import (
	"strings"

	"github.com/tailscale/hujson"

	"estate/stacks/internal/format"
)

// JSON parses JSON, which may have comments and trailing commas.
func JSON(text string) (*Node, error) {
	if len(text) > MaxParsed {
		return nil, format.ErrTooBig
	}
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	if err := format.CheckDepth(text); err != nil {
		return nil, err
	}
	// The newline ends a comment on the last line.
	root, err := hujson.Parse(append([]byte(text), '\n'))
	if err != nil {
		return nil, format.Faultf(format.LineIn(err.Error(), "line "), "not valid JSON at column %d", format.LineIn(err.Error(), "column "))
	}
	lines := format.Lines{Text: text}
	return fromJSON(&root, lines.At(root.StartOffset), &lines), nil
}

func fromJSON(from *hujson.Value, line int, lines *format.Lines) *Node {
	node := &Node{Line: line}
	switch value := from.Value.(type) {
	case *hujson.Object:
		node.Kind, node.Items = Map, make([]*Node, len(value.Members))
		for i := range value.Members {
			member := &value.Members[i]
			node.Items[i] = fromJSON(&member.Value, lines.At(member.Name.StartOffset), lines)
			name, _ := member.Name.Value.(hujson.Literal)
			node.Items[i].Key = unquote(name)
		}
	case *hujson.Array:
		node.Kind, node.Items = List, make([]*Node, len(value.Elements))
		for i := range value.Elements {
			node.Items[i] = fromJSON(&value.Elements[i], lines.At(value.Elements[i].StartOffset), lines)
		}
	case hujson.Literal:
		if value.Kind() != 'n' {
			node.Kind, node.Value = Scalar, unquote(value)
		}
	}
	return node
}

func unquote(literal hujson.Literal) string {
	text := string(literal)
	if strings.Contains(text, `\`) {
		return literal.String()
	}
	return strings.Trim(text, `"`)
}
