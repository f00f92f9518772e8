package contract

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

var avroKinds = map[string]string{
	"string": "string", "bytes": "string", "fixed": "string", "int": "integer", "long": "integer",
	"float": "number", "double": "number", "boolean": "boolean",
}

// avro gathers the records and enums of a schema, which are named where they are first used.
type avro struct{ definitions []signal.Definition }

// Avro reads a schema in JSON. Its types go by their names without a namespace.
func Avro(f *format.File) error {
	root, err := tree.JSON(f.Text)
	var a avro
	a.schema(root, 0)
	define(f, signal.Avro, a.definitions)
	return err
}

func (a *avro) schema(node *tree.Node, depth int) (s signal.Schema) {
	switch {
	case node == nil || depth > deepestSchema:
		return signal.Schema{Open: true}
	case node.Is(tree.Scalar) && avroKinds[node.Value] != "":
		return signal.Schema{Kind: avroKinds[node.Value]}
	case node.Is(tree.Scalar):
		return signal.Schema{Ref: lastPart(node.Value)}
	case node.Is(tree.List):
		for _, member := range node.Items {
			if member.Value != "null" {
				s.Any = append(s.Any, a.schema(member, depth+1))
			}
		}
		return s
	}
	switch node.Text("type") {
	case "array":
		return signal.Schema{Kind: "list", Items: new(a.schema(node.Get("items"), depth+1))}
	case "map":
		return signal.Schema{Kind: "map", Items: new(a.schema(node.Get("values"), depth+1))}
	case "record", "error":
		s.Kind = "object"
		for _, field := range node.Each("fields") {
			s.Fields = append(s.Fields, signal.SchemaField{
				Name: value.Plain(field.Text("name")), Line: field.Line, Required: field.Get("default") == nil,
				Schema: a.schema(field.Get("type"), depth+1),
			})
		}
	case "enum":
		s.Kind = "string"
		for _, symbol := range node.Each("symbols") {
			s.Values = append(s.Values, signal.SchemaValue{Text: value.Plain(symbol.Value), Line: symbol.Line})
		}
	default:
		return a.schema(node.Get("type"), depth+1)
	}
	name := lastPart(node.Text("name"))
	a.definitions = append(a.definitions, signal.Definition{Name: name, Title: name, Line: node.Line, Schema: s})
	return s
}

func lastPart(name string) string { return value.Plain(name[strings.LastIndexByte(name, '.')+1:]) }
