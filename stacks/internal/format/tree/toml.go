package tree

import (
	"errors"

	"github.com/pelletier/go-toml/v2/unstable"

	"estate/stacks/internal/format"
)

// TOML parses TOML, and returns what came before a fault with it.
func TOML(text string) (*Node, error) {
	if len(text) > MaxParsed {
		return nil, format.ErrTooBig
	}
	if err := format.CheckDepth(text); err != nil {
		return nil, err
	}
	r := tomlReader{lines: format.Lines{Text: text}}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	root := &Node{Kind: Map, Line: 1}
	table := root
	for parser.NextExpression() && !r.tooDeep {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.Table:
			table = r.descend(root, expression)
		case unstable.ArrayTable:
			list := r.descend(root, expression)
			table = &Node{Kind: Map, Line: r.line}
			list.Kind, list.Items = List, append(list.Items, table)
		case unstable.KeyValue:
			r.fill(r.descend(table, expression), expression.Value())
		}
	}
	if r.tooDeep {
		return nil, format.ErrTooDeep
	}
	if fault := (*unstable.ParserError)(nil); errors.As(parser.Error(), &fault) {
		return root, format.Faultf(r.lines.At(int(parser.Range(fault.Highlight).Offset)), "not valid TOML")
	}
	return root, nil
}

type tomlReader struct {
	builder
	lines   format.Lines
	line    int
	tooDeep bool
}

// descend follows a dotted key; an array of tables stands for its last table.
func (r *tomlReader) descend(node *Node, keyed *unstable.Node) *Node {
	for keys, depth := keyed.Key(), 0; keys.Next(); depth++ {
		if node.Kind == List && len(node.Items) > 0 {
			node = node.Items[len(node.Items)-1]
		}
		r.tooDeep = r.tooDeep || depth > format.MaxDepth
		r.line = r.lines.At(int(keys.Node().Raw.Offset))
		node = r.child(node, string(keys.Node().Data), r.line)
	}
	return node
}

func (r *tomlReader) fill(node *Node, value *unstable.Node) {
	switch value.Kind {
	case unstable.InlineTable:
		for pairs := value.Children(); pairs.Next(); {
			r.fill(r.descend(node, pairs.Node()), pairs.Node().Value())
		}
	case unstable.Array:
		node.Kind = List
		for values := value.Children(); values.Next(); {
			item := &Node{Kind: Map, Line: node.Line}
			if values.Node().Kind == unstable.String {
				item.Line = r.lines.At(int(values.Node().Raw.Offset))
			}
			r.fill(item, values.Node())
			node.Items = append(node.Items, item)
		}
	default:
		node.Kind, node.Value = Scalar, string(value.Data)
	}
}
