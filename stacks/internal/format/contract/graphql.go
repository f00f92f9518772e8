package contract

import (
	"errors"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/selection"
	"estate/stacks/signal"
)

// GraphQL reads a schema, or a file of operations.
func GraphQL(f *format.File) error {
	if err := format.CheckDepth(f.Text); err != nil {
		return err
	}
	c := &signal.Contract{Kind: signal.GraphQL}
	source := &ast.Source{Input: f.Text}
	if schema, schemaErr := parser.ParseSchema(source); schemaErr == nil {
		c.Fields = rootFields(schema)
		define(f, signal.GraphQL, graphQLTypes(schema))
	} else if query, queryErr := parser.ParseQuery(source); queryErr == nil {
		c.Selections, f.Selections = rootSelections(query), selection.Of(query, 0)
	} else {
		// The parser that got further was the right one.
		return format.Faultf(max(faultLine(schemaErr), faultLine(queryErr)), "not valid GraphQL")
	}
	if len(c.Fields)+len(c.Selections) > 0 {
		f.Contract = c
	}
	return nil
}

func faultLine(err error) int {
	if fault := (*gqlerror.Error)(nil); errors.As(err, &fault) && len(fault.Locations) > 0 {
		return fault.Locations[0].Line
	}
	return 0
}

func rootFields(schema *ast.SchemaDocument) []signal.RootField {
	roots := map[string]string{"Query": "QUERY", "Mutation": "MUTATION", "Subscription": "SUBSCRIPTION"}
	if len(schema.Schema) > 0 {
		clear(roots)
	}
	for _, definition := range slices.Concat(schema.Schema, schema.SchemaExtension) {
		for _, operation := range definition.OperationTypes {
			roots[operation.Type] = strings.ToUpper(string(operation.Operation))
		}
	}
	var fields []signal.RootField
	for _, definition := range slices.Concat(schema.Definitions, schema.Extensions) {
		for _, field := range definition.Fields {
			if root := roots[definition.Name]; root != "" {
				fields = append(fields, signal.RootField{Type: root, Name: field.Name, Line: field.Position.Line, Exchange: graphQLExchange(field)})
			}
		}
	}
	return fields
}

// rootSelections follows each fragment once, so fragments that name each other end.
func rootSelections(query *ast.QueryDocument) []signal.RootField {
	fragments := map[string]ast.SelectionSet{}
	for _, fragment := range query.Fragments {
		fragments[fragment.Name] = fragment.SelectionSet
	}
	var fields []signal.RootField
	for _, operation := range query.Operations {
		for pending := slices.Clone(operation.SelectionSet); len(pending) > 0; pending = pending[1:] {
			switch selection := pending[0].(type) {
			case *ast.Field:
				if !strings.HasPrefix(selection.Name, "__") {
					fields = append(fields,
						signal.RootField{Type: strings.ToUpper(string(operation.Operation)), Name: selection.Name, Line: selection.Position.Line})
				}
			case *ast.InlineFragment:
				pending = append(pending, selection.SelectionSet...)
			case *ast.FragmentSpread:
				pending = append(pending, fragments[selection.Name]...)
				delete(fragments, selection.Name)
			}
		}
	}
	return fields
}

var graphQLKinds = map[string]string{"String": "string", "ID": "string", "Int": "integer", "Float": "number", "Boolean": "boolean"}

// graphQLTypes returns the types of a schema. One that is extended has a definition for each part.
func graphQLTypes(schema *ast.SchemaDocument) (all []signal.Definition) {
	for _, d := range slices.Concat(schema.Definitions, schema.Extensions) {
		var s signal.Schema
		for _, field := range d.Fields {
			s.Kind, s.Fields = "object", append(s.Fields, graphQLField(field.Name, field.Type, field.DefaultValue, field.Position))
		}
		for _, member := range d.EnumValues {
			s.Kind, s.Values = "string", append(s.Values, signal.SchemaValue{Text: strings.Clone(member.Name), Line: member.Position.Line})
		}
		for _, member := range d.Types {
			s.Any = append(s.Any, signal.Schema{Ref: strings.Clone(member)})
		}
		name := strings.Clone(d.Name)
		all = append(all, signal.Definition{Name: name, Title: name, Line: d.Position.Line, Schema: s})
	}
	return all
}

func graphQLField(name string, typ *ast.Type, fallback *ast.Value, at *ast.Position) signal.SchemaField {
	return signal.SchemaField{Name: strings.Clone(name), Line: at.Line, Required: typ.NonNull && fallback == nil, Schema: *graphQLType(typ)}
}

func graphQLType(typ *ast.Type) *signal.Schema {
	switch {
	case typ.Elem != nil:
		return &signal.Schema{Kind: "list", Items: graphQLType(typ.Elem)}
	case graphQLKinds[typ.NamedType] != "":
		return &signal.Schema{Kind: graphQLKinds[typ.NamedType]}
	}
	return &signal.Schema{Ref: strings.Clone(typ.NamedType)}
}

// graphQLExchange takes a root field's arguments for its request.
func graphQLExchange(field *ast.FieldDefinition) signal.Exchange {
	request := &signal.Schema{Kind: "object"}
	for _, argument := range field.Arguments {
		request.Fields = append(request.Fields, graphQLField(argument.Name, argument.Type, argument.DefaultValue, argument.Position))
	}
	exchange := signal.Exchange{Request: request, Response: graphQLType(field.Type)}
	if directive := field.Directives.ForName("deprecated"); directive != nil {
		exchange.Deprecated.Line = directive.Position.Line
		if reason := directive.Arguments.ForName("reason"); reason != nil {
			exchange.Deprecated.Sunset = signal.SunsetIn(reason.Value.Raw)
		}
	}
	return exchange
}
