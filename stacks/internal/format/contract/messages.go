package contract

import (
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

var protoKinds = map[string]string{
	"string": "string", "bytes": "string", "bool": "boolean", "float": "number", "double": "number",
	"int32": "integer", "int64": "integer", "uint32": "integer", "uint64": "integer", "sint32": "integer", "sint64": "integer",
	"fixed32": "integer", "fixed64": "integer", "sfixed32": "integer", "sfixed64": "integer",
}

// protoTypes reads the messages and enums of a proto file.
func protoTypes(f *format.File, tokens script.Tokens) {
	var definitions []signal.Definition
	var imports []string
	// open has, for each brace that is open, the place of the definition that it adds to, or -1.
	var open []int
	within := ""
	for i, token := range tokens {
		inner, opener := -1, tokens.At(max(i-2, 0))
		if len(open) > 0 {
			inner = open[len(open)-1]
		}
		switch {
		case token.Is("package") && len(open) == 0:
			within = tokens.At(i + 1).Text
		case token.Is("import") && len(open) == 0:
			imports = append(imports, value.Plain(firstString(tokens[i:])))
		case token.Is("{") && (opener.Is("message") || opener.Is("enum")):
			outer, kind := within, "object"
			if inner >= 0 {
				outer = definitions[inner].Name
			}
			if opener.Is("enum") {
				kind = "string"
			}
			name := strings.Clone(tokens[i-1].Text)
			open = append(open, len(definitions))
			definitions = append(definitions, signal.Definition{
				Name: strings.TrimPrefix(outer+"."+name, "."), Title: name, Line: opener.Line, Schema: signal.Schema{Kind: kind},
			})
		case token.Is("{") && opener.Is("oneof"):
			open = append(open, inner)
		case token.Is("{") || token.Is("["):
			open = append(open, -1)
		case token.Is("}") || token.Is("]"):
			open = open[:max(len(open)-1, 0)]
		case token.Is("=") && inner >= 0 && i > 1:
			addProtoMember(&definitions[inner].Schema, tokens, i)
		}
	}
	define(f, signal.Proto, definitions, imports...)
}

func firstString(tokens script.Tokens) string {
	if at := slices.IndexFunc(tokens[:min(len(tokens), 3)], func(t script.Token) bool { return t.Kind == script.String }); at >= 0 {
		return tokens[at].Text
	}
	return ""
}

// addProtoMember reads the field or the value whose "=" is at the index.
func addProtoMember(s *signal.Schema, tokens script.Tokens, at int) {
	name, typ, before := tokens[at-1], tokens[at-2], tokens.At(max(at-3, 0))
	number, err := strconv.ParseInt(tokens.At(at+1).Text, 0, 32)
	if err != nil || typ.Is("option") || name.Kind != script.Word {
		return
	}
	if s.Kind != "object" {
		s.Values = append(s.Values, signal.SchemaValue{Text: strings.Clone(name.Text), Number: int(number), Line: name.Line})
		return
	}
	field := signal.SchemaField{Name: strings.Clone(name.Text), Number: int(number), Line: name.Line, Required: before.Is("required")}
	switch {
	case typ.Is(">"):
		field.Schema = signal.Schema{Kind: "map", Items: protoType(before.Text)}
	case before.Is("repeated"):
		field.Schema = signal.Schema{Kind: "list", Items: protoType(typ.Text)}
	default:
		field.Schema = *protoType(typ.Text)
	}
	s.Fields = append(s.Fields, field)
}

func protoType(name string) *signal.Schema {
	if kind := protoKinds[name]; kind != "" {
		return &signal.Schema{Kind: kind}
	}
	return &signal.Schema{Ref: strings.Clone(name)}
}

// protoExchange reads `(Request) returns (stream Response)` at the start of the tokens.
func protoExchange(rest script.Tokens) (x signal.Exchange) {
	const longest = 12
	for i := 1; i < min(len(rest), longest) && x.Response == nil; i++ {
		if rest[i].Is(")") && x.Request == nil {
			x.Request = protoType(rest[i-1].Text)
		} else if rest[i].Is(")") {
			x.Response = protoType(rest[i-1].Text)
		}
	}
	return x
}
