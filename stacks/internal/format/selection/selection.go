// Package selection lists what the operations and fragments of a GraphQL document select.
package selection

import (
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"estate/stacks/secret"
	"estate/stacks/signal"
)

// Of reads a document that starts on the line after skipped. It keeps no reference to its text.
func Of(query *ast.QueryDocument, skipped int) (all []signal.Selection) {
	for _, fragment := range query.Fragments {
		s := signal.Selection{Name: name(fragment.Name), Line: skipped + fragment.Position.Line}
		all = append(all, withFields(s, "", fragment.SelectionSet, skipped))
		all = append(all, roots("", fragment.SelectionSet, fragment.TypeCondition, skipped)...)
	}
	for _, operation := range query.Operations {
		all = append(all, roots(string(operation.Operation), operation.SelectionSet, "", skipped)...)
	}
	return all
}

// roots returns the root fields of an operation, or those of a fragment on a root type.
func roots(operation string, set ast.SelectionSet, on string, skipped int) (all []signal.Selection) {
	if on == "Query" || on == "Mutation" || on == "Subscription" {
		operation = on
	}
	for i := 0; i < len(set) && operation != ""; i++ {
		switch field := set[i].(type) {
		case *ast.Field:
			s := signal.Selection{Operation: strings.ToUpper(operation), Name: name(field.Name), Line: skipped + field.Position.Line}
			for _, argument := range field.Arguments {
				s.Arguments = withValue(s.Arguments, name(argument.Name), argument.Value, skipped)
			}
			all = append(all, withFields(s, "", field.SelectionSet, skipped))
		case *ast.InlineFragment:
			all = append(all, roots(operation, field.SelectionSet, "", skipped)...)
		}
	}
	return all
}

func withFields(s signal.Selection, parent string, set ast.SelectionSet, skipped int) signal.Selection {
	for _, selected := range set {
		switch field := selected.(type) {
		case *ast.Field:
			if path := parent + name(field.Name); field.SelectionSet != nil {
				s = withFields(s, path+".", field.SelectionSet, skipped)
			} else if !strings.HasPrefix(field.Name, "__") {
				s.Fields = append(s.Fields, signal.Selected{Path: path, Line: skipped + field.Position.Line})
			}
		case *ast.InlineFragment:
			s = withFields(s, parent, field.SelectionSet, skipped)
		case *ast.FragmentSpread:
			spread := signal.Selected{Path: strings.TrimSuffix(parent, "."), Fragment: name(field.Name),
				Line: skipped + field.Position.Line}
			s.Fields = append(s.Fields, spread)
		}
	}
	return s
}

func withValue(all []signal.Selected, path string, value *ast.Value, skipped int) []signal.Selected {
	given := signal.Selected{Path: path, Line: skipped + value.Position.Line}
	if value.Kind == ast.EnumValue {
		given.Value = secret.Clean(path, strings.Clone(value.Raw))
	}
	all = append(all, given)
	for i := 0; i < len(value.Children) && value.Kind == ast.ObjectValue; i++ {
		all = withValue(all, path+"."+name(value.Children[i].Name), value.Children[i].Value, skipped)
	}
	return all
}

func name(text string) string { return strings.Clone(secret.Clean("", text)) }
