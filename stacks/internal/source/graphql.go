package source

import (
	"cmp"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"estate/stacks/internal/format/selection"
	"estate/stacks/internal/rules"
	"estate/stacks/signal"
)

// mostGraphQLTokens bounds the parser's recursion as well.
const mostGraphQLTokens = 15000

// graphQL replaces a fact that holds a document with one for each of its root fields, and says whether it held one.
func (k *keeper) graphQL(fact rules.Fact) bool {
	for _, slot := range fact.Slots {
		if k.Words[slot.Name].Text != "document" {
			continue
		}
		source := &ast.Source{Input: k.document(slot.Node)}
		if query, err := parser.ParseQueryWithTokenLimit(source, mostGraphQLTokens); err == nil {
			k.operations(fact, query)
			line := int(k.lines.at(fact.At))
			for _, s := range selection.Of(query, int(k.lines.at(cmp.Or(k.Nodes[k.Seen(slot.Node)].At, fact.At)))-1) {
				s.Line = line
				k.selections = append(k.selections, s)
			}
		} else if schema, err := parser.ParseSchemaWithLimit(source, mostGraphQLTokens); err == nil {
			k.rootTypes(fact, append(schema.Definitions, schema.Extensions...))
		}
		return true
	}
	return false
}

// document returns a literal's text without what is inserted into it.
func (k *keeper) document(id int32) string {
	text, _ := k.Literal(id)
	if node := k.Nodes[k.Seen(id)]; node.Op == signal.OpConcat {
		for _, part := range k.ArgsOf(node.Args) {
			if k.Nodes[part.Node].Op == signal.OpText {
				text += k.Texts[k.Nodes[part.Node].Text]
			}
		}
	}
	return strings.NewReplacer(`\n`, " ", `\$`, "$", `\"`, `"`).Replace(text)
}

func (k *keeper) operations(fact rules.Fact, query *ast.QueryDocument) {
	for _, operation := range query.Operations {
		for _, selection := range operation.SelectionSet {
			if field, ok := selection.(*ast.Field); ok && !strings.HasPrefix(field.Name, "__") {
				k.rootField(fact, string(operation.Operation), field.Name, "")
			}
		}
	}
}

func (k *keeper) rootTypes(fact rules.Fact, types ast.DefinitionList) {
	for _, definition := range types {
		if name := definition.Name; name == "Query" || name == "Mutation" || name == "Subscription" {
			for _, field := range definition.Fields {
				k.rootField(fact, name, field.Name, "true")
			}
		}
	}
}

func (k *keeper) rootField(fact rules.Fact, operation, field, served string) {
	mark := len(k.pending)
	for _, slot := range [...][2]string{{"type", operation}, {"field", field}, {"served", served}} {
		if slot[1] != "" {
			k.push(k.text(slot[0]), k.add(signal.Node{Op: signal.OpText, Name: k.text(clean("", slot[1]))}, 0))
		}
	}
	k.out.Facts = append(k.out.Facts, signal.Fact{Kind: signal.FactGraphQL, Scope: fact.Scope, Line: k.lines.at(fact.At), Slots: k.span(mark)})
}
