package helm

import (
	"strconv"
	"text/template/parse"

	"estate/stacks/internal/format"
)

// text/template has no bound on its work, prints a map that holds itself until the stack runs out, and does not
// say which line wrote what. So these calls are put into each parsed template.
const (
	// stepFunction starts each list of nodes, and is given what that costs.
	stepFunction = "_step"
	// textFunction comes before literal text, and showFunction ends each action that prints. They are given the line.
	textFunction = "_text"
	showFunction = "_show"
)

type instrumenter struct {
	tree  *parse.Tree
	lines format.Lines
	// placed says that the lines of the output are wanted.
	placed bool
}

func (in *instrumenter) list(list *parse.ListNode) {
	if list == nil {
		return
	}
	nodes, steps := make([]parse.Node, 1, 2*len(list.Nodes)+1), 1
	for _, node := range list.Nodes {
		steps++
		switch n := node.(type) {
		case *parse.TextNode:
			if steps += len(n.Text) / bytesPerStep; in.placed {
				nodes = append(nodes, action(n.Pos, in.call(textFunction, n.Pos, in.line(n.Pos))))
			}
		case *parse.ActionNode:
			if len(n.Pipe.Decl) == 0 {
				n.Pipe.Cmds = append(n.Pipe.Cmds, in.call(showFunction, n.Pos, in.line(n.Pos)))
			}
		case *parse.TemplateNode:
			node = in.included(n)
		case *parse.IfNode:
			in.branch(&n.BranchNode)
		case *parse.WithNode:
			in.branch(&n.BranchNode)
		case *parse.RangeNode:
			in.branch(&n.BranchNode)
		}
		nodes = append(nodes, node)
	}
	nodes[0] = action(list.Pos, in.call(stepFunction, list.Pos, number(list.Pos, steps)))
	list.Nodes = nodes
}

func (in *instrumenter) branch(node *parse.BranchNode) {
	in.list(node.List)
	in.list(node.ElseList)
}

// included turns a template action into a call of include, which bounds nesting and knows what to do without the template.
func (in *instrumenter) included(node *parse.TemplateNode) parse.Node {
	call := in.call("include", node.Pos, &parse.StringNode{
		NodeType: parse.NodeString, Pos: node.Pos, Quoted: strconv.Quote(node.Name), Text: node.Name,
	})
	if node.Pipe != nil {
		call.Args = append(call.Args, node.Pipe)
	}
	return action(node.Pos, call, in.call(showFunction, node.Pos, in.line(node.Pos)))
}

func (in *instrumenter) line(at parse.Pos) parse.Node {
	if !in.placed {
		return number(at, 0)
	}
	return number(at, in.lines.At(int(at)))
}

func (in *instrumenter) call(function string, at parse.Pos, argument parse.Node) *parse.CommandNode {
	name := parse.NewIdentifier(function).SetTree(in.tree).SetPos(at)
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: []parse.Node{name, argument}}
}

func action(at parse.Pos, commands ...*parse.CommandNode) *parse.ActionNode {
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: at, Pipe: &parse.PipeNode{NodeType: parse.NodePipe, Pos: at, Cmds: commands}}
}

func number(at parse.Pos, n int) *parse.NumberNode {
	return &parse.NumberNode{NodeType: parse.NodeNumber, Pos: at, IsInt: true, Int64: int64(n), Text: strconv.Itoa(n)}
}
