package cloud

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
)

// longestReference stops a chain of indexes from copying its text for each of them.
const longestReference = 300

// parseHCL gives a tree in which a block is a Map whose Value is its labels, joined with dots,
// and a reference is ${var.NAME}, ${local.NAME}, ${TYPE.LABEL} or ${TYPE.LABEL.KEY}.
func parseHCL(text string) (*tree.Node, error) {
	if err := checkHCL(text); err != nil {
		return nil, err
	}
	file, diagnostics := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	body, _ := file.Body.(*hclsyntax.Body)
	root := fromBody(body)
	if diagnostics.HasErrors() {
		line := 0
		if at := diagnostics[0].Subject; at != nil {
			line = at.Start.Line
		}
		return root, format.Faultf(line, "not valid HCL: %s", strings.ToLower(diagnostics[0].Summary))
	}
	return root, nil
}

func fromBody(body *hclsyntax.Body) *tree.Node {
	node := &tree.Node{Kind: tree.Map}
	if body == nil {
		return node
	}
	attributes := slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte)
	})
	for _, attribute := range attributes {
		item := fromExpression(attribute.Expr)
		item.Key = attribute.Name
		node.Items = append(node.Items, item)
	}
	for _, block := range body.Blocks {
		item := fromBody(block.Body)
		item.Key, item.Value, item.Line = block.Type, strings.Join(block.Labels, "."), block.TypeRange.Start.Line
		node.Items = append(node.Items, item)
	}
	return node
}

func fromExpression(expression hclsyntax.Expression) *tree.Node {
	node := &tree.Node{Kind: tree.Scalar, Value: hole, Line: expression.Range().Start.Line}
	switch e := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		node.Value = literalText(e.Val)
	case *hclsyntax.ScopeTraversalExpr:
		node.Value = reference(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		// An attribute of one instance of a resource stands for the instance.
		return fromExpression(e.Source)
	case *hclsyntax.IndexExpr:
		if of := fromExpression(e.Collection).Value; of != hole && len(of) < longestReference && strings.HasPrefix(of, "${") {
			node.Value = strings.TrimSuffix(of, "}") + "." + fromExpression(e.Key).Value + "}"
		}
	case *hclsyntax.TemplateWrapExpr:
		return fromExpression(e.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		return fromExpression(e.Expression)
	case *hclsyntax.TemplateExpr:
		var text strings.Builder
		for _, part := range e.Parts {
			text.WriteString(fromExpression(part).Value)
		}
		node.Value = text.String()
	case *hclsyntax.TupleConsExpr:
		node.Kind, node.Value = tree.List, ""
		for _, item := range e.Exprs {
			node.Items = append(node.Items, fromExpression(item))
		}
	case *hclsyntax.ObjectConsExpr:
		node.Kind, node.Value = tree.Map, ""
		for _, pair := range e.Items {
			item := fromExpression(pair.ValueExpr)
			if item.Key = keyOf(pair.KeyExpr); item.Key != "" {
				node.Items = append(node.Items, item)
			}
		}
	case *hclsyntax.FunctionCallExpr:
		return fromCall(e, node)
	}
	return node
}

// keyOf returns an object's key if it is written out. It evaluates nothing: a few nested loops would take hours.
func keyOf(key hclsyntax.Expression) string {
	if word := hcl.ExprAsKeyword(key); word != "" {
		return word
	}
	if wrapper, ok := key.(*hclsyntax.ObjectConsKeyExpr); ok {
		key = wrapper.Wrapped
	}
	if text := fromExpression(key).Value; !strings.Contains(text, "${") && !strings.Contains(text, hole) {
		return text
	}
	return ""
}

// fromCall evaluates the functions that only join or convert their arguments, into result.
func fromCall(call *hclsyntax.FunctionCallExpr, result *tree.Node) *tree.Node {
	if len(call.Args) == 0 {
		return result
	}
	switch call.Name {
	case "jsonencode", "tostring", "toset", "tolist", "tomap", "lower", "try", "coalesce":
		return fromExpression(call.Args[0])
	case "concat", "merge":
		result.Kind, result.Value = tree.Map, ""
		if call.Name == "concat" {
			result.Kind = tree.List
		}
		for _, argument := range call.Args {
			result.Items = append(result.Items, fromExpression(argument).Items...)
		}
	case "format":
		pieces := strings.Split(strings.NewReplacer("%d", "%s", "%v", "%s").Replace(fromExpression(call.Args[0]).Value), "%s")
		if len(pieces) == len(call.Args) {
			for i := 1; i < len(pieces); i++ {
				pieces[i] = fromExpression(call.Args[i]).Value + pieces[i]
			}
			result.Value = strings.Join(pieces, "")
		}
	}
	return result
}

func literalText(v cty.Value) string {
	switch {
	case v.IsNull() || !v.IsKnown():
	case v.Type() == cty.String:
		return v.AsString()
	case v.Type() == cty.Number:
		// Printing 1e99999999 exactly would work out all its digits.
		number, _ := v.AsBigFloat().Float64()
		return strconv.FormatFloat(number, 'g', 12, 64)
	}
	return ""
}

func reference(traversal hcl.Traversal) string {
	names := []string{traversal.RootName()}
	length := 2
	for _, step := range traversal[1:] {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		case hcl.TraverseIndex:
			if !step.Key.IsNull() && step.Key.Type() == cty.String {
				names, length = append(names, step.Key.AsString()), 3
			}
		}
	}
	switch names[0] {
	case "var", "local", "each":
	case "data":
		names = names[:min(len(names), 3)]
	case "count", "path":
		return hole
	default:
		names = names[:min(len(names), length)]
	}
	return "${" + strings.Join(names, ".") + "}"
}
