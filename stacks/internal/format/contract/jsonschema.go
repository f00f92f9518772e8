package contract

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// deepestSchema bounds the schemas that are written within each other. What lies deeper is open.
const deepestSchema = 12

var jsonKinds = map[string]string{
	"object": "object", "array": "list", "string": "string", "integer": "integer", "number": "number", "boolean": "boolean",
}

// JSONSchema reads a file that is one schema.
func JSONSchema(f *format.File, root *tree.Node) {
	if root.Get("properties") == nil && root.Get("definitions") == nil && root.Get("$defs") == nil {
		return
	}
	title, _, _ := strings.Cut(path.Base(f.Path), ".")
	whole := signal.Definition{Name: "#", Title: cmp.Or(value.Plain(root.Text("title")), title), Line: root.Line, Schema: schemaOf(root, 0)}
	define(f, signal.JSONSchema, append(definitionsIn(root, "definitions", "$defs"), whole))
}

func define(f *format.File, kind signal.ContractKind, definitions []signal.Definition, imports ...string) {
	if len(definitions) > 0 || len(imports) > 0 {
		slices.SortStableFunc(definitions, func(a, b signal.Definition) int { return cmp.Compare(a.Name, b.Name) })
		f.Schemas = &signal.Schemas{Kind: kind, Imports: imports, Definitions: definitions}
	}
}

// definitionsIn returns the schemas under each of the pointers.
func definitionsIn(root *tree.Node, pointers ...string) (all []signal.Definition) {
	for _, pointer := range pointers {
		for _, named := range root.Each(strings.Split(pointer, "/")...) {
			name := value.Plain(named.Key)
			all = append(all, signal.Definition{
				Name: "#/" + pointer + "/" + name, Title: name, Line: named.Line, Schema: namedSchema(name, named, 0),
			})
		}
	}
	return all
}

func statedSchema(node *tree.Node) *signal.Schema {
	if !node.Is(tree.Map) {
		return nil
	}
	return new(schemaOf(node, 0))
}

func schemaOf(node *tree.Node, depth int) (s signal.Schema) {
	if depth > deepestSchema {
		return signal.Schema{Open: true}
	}
	s.Ref = value.Plain(node.Text("$ref"))
	for _, kind := range node.Texts("type") {
		s.Kind = cmp.Or(s.Kind, jsonKinds[kind])
	}
	required := map[string]bool{}
	for _, name := range node.Texts("required") {
		required[name] = true
	}
	for _, property := range node.Each("properties") {
		s.Kind = "object"
		s.Fields = append(s.Fields, signal.SchemaField{
			Name: value.Plain(property.Key), Line: property.Line, Required: required[property.Key],
			Sent: property.True("readOnly"), Taken: property.True("writeOnly"), Schema: namedSchema(property.Key, property, depth+1),
		})
	}
	if items := node.Get("items"); items.Is(tree.Map) {
		s.Kind, s.Items = "list", new(schemaOf(items, depth+1))
	} else if more := node.Get("additionalProperties"); more.Is(tree.Map) && s.Fields == nil {
		s.Kind, s.Items = "map", new(schemaOf(more, depth+1))
	}
	for _, member := range append(node.Each("enum"), node.Get("const")) {
		if member.Is(tree.Scalar) {
			s.Values = append(s.Values, signal.SchemaValue{Text: value.Plain(member.Value), Line: member.Line})
		}
	}
	for _, part := range node.Each("allOf") {
		s.All = append(s.All, schemaOf(part, depth+1))
	}
	for _, part := range slices.Concat(node.Each("oneOf"), node.Each("anyOf")) {
		if part.Text("type") != "null" {
			s.Any = append(s.Any, schemaOf(part, depth+1))
		}
	}
	return s
}

// namedSchema leaves out the values that a field or type named like a credential may take.
func namedSchema(name string, node *tree.Node, depth int) signal.Schema {
	s := schemaOf(node, depth)
	if secret.Named(name) {
		withholdValues(&s)
	}
	return s
}

func withholdValues(s *signal.Schema) {
	if s.Values != nil {
		s.Kind, s.Values = cmp.Or(s.Kind, "string"), nil
	}
	if s.Items != nil {
		withholdValues(s.Items)
	}
	for _, parts := range [][]signal.Schema{s.All, s.Any} {
		for i := range parts {
			withholdValues(&parts[i])
		}
	}
}

// exchangeOf reads an OpenAPI operation, and the parameters that it shares with the others of its path.
func exchangeOf(operation, item *tree.Node, refs references) (x signal.Exchange) {
	x.Query = &signal.Schema{Kind: "object"}
	for _, listed := range slices.Concat(item.Each("parameters"), operation.Each("parameters")) {
		switch parameter := refs.quietly(listed); parameter.Text("in") {
		case "query":
			x.Query.Fields = append(x.Query.Fields, signal.SchemaField{
				Name: value.Plain(parameter.Text("name")), Line: parameter.Line, Required: parameter.True("required"),
				Schema: namedSchema(parameter.Text("name"), cmp.Or(parameter.Get("schema"), parameter), 1),
			})
		case "body":
			x.Request = bodyOf(parameter)
		case "":
			x.Query.Open = true
		}
	}
	x.Request = cmp.Or(x.Request, bodyOf(refs.quietly(operation.Get("requestBody"))))
	var successes []signal.Schema
	for _, response := range operation.Each("responses") {
		if body := bodyOf(refs.quietly(response)); body != nil && strings.HasPrefix(response.Key, "2") {
			successes = append(successes, *body)
		}
	}
	if x.Response = anyOf(successes); x.Query.Fields == nil && x.Request == nil && x.Response == nil && !x.Query.Open {
		x.Query = nil
	}
	return x
}

func anyOf(schemas []signal.Schema) *signal.Schema {
	switch len(schemas) {
	case 0:
		return nil
	case 1:
		return &schemas[0]
	}
	return &signal.Schema{Any: schemas}
}

// bodyOf returns the schema of a body: that of JSON, or else the first.
func bodyOf(holder *tree.Node) *signal.Schema {
	media := holder.Each("content")
	if at := slices.IndexFunc(media, func(kind *tree.Node) bool { return strings.Contains(kind.Key, "json") }); at >= 0 {
		holder = media[at]
	} else if len(media) > 0 {
		holder = media[0]
	}
	return statedSchema(holder.Get("schema"))
}

// payloadOf returns the schema of any of the AsyncAPI messages.
func payloadOf(refs references, messages ...*tree.Node) *signal.Schema {
	var all []signal.Schema
	for _, listed := range messages {
		message := refs.quietly(listed)
		for _, one := range append(message.Each("oneOf"), message) {
			if payload := refs.quietly(one).Get("payload"); payload.Text("type") == "record" {
				all = append(all, new(avro).schema(payload, 0))
			} else if payload != nil {
				all = append(all, schemaOf(payload, 0))
			}
		}
	}
	return anyOf(all)
}
