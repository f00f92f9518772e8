package contract

import (
	"errors"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"estate/stacks/internal/format"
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
	} else if query, queryErr := parser.ParseQuery(source); queryErr == nil {
		c.Selections = rootSelections(query)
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
				fields = append(fields, signal.RootField{Type: root, Name: field.Name, Line: field.Position.Line})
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
					fields = append(fields, signal.RootField{Type: strings.ToUpper(string(operation.Operation)), Name: selection.Name, Line: selection.Position.Line})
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
