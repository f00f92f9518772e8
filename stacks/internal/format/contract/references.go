package contract

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// maxRefs is how long a chain of $ref may be; a longer one is taken for a cycle.
const maxRefs = 16

// references follows the $refs that stay within a file.
type references struct {
	file *format.File
	root *tree.Node
	// children has the items of each node that a $ref has passed, by key in lower case: a file may have thousands of both.
	children map[*tree.Node]map[string]*tree.Node
}

func newReferences(f *format.File, root *tree.Node) references {
	return references{f, root, map[*tree.Node]map[string]*tree.Node{}}
}

func (r references) resolve(node *tree.Node) *tree.Node {
	start := node
	for range maxRefs {
		pointer, local := strings.CutPrefix(node.Text("$ref"), "#")
		if !local {
			return node
		}
		node = r.root
		for _, step := range pointerSteps(pointer) {
			node = r.child(node, step)
		}
		if node == nil {
			r.file.Problems = append(r.file.Problems, signal.Problem{Line: start.Line, Message: "a $ref leads nowhere"})
			return nil
		}
	}
	r.file.Problems = append(r.file.Problems, signal.Problem{Line: start.Line, Message: "a $ref leads in a circle"})
	return nil
}

// quietly is resolve for a reference that costs only a shape if it leads nowhere.
func (r references) quietly(node *tree.Node) *tree.Node {
	known := len(r.file.Problems)
	node = r.resolve(node)
	r.file.Problems = r.file.Problems[:known]
	return node
}

func (r references) child(node *tree.Node, key string) *tree.Node {
	if node != nil && r.children[node] == nil {
		r.children[node] = make(map[string]*tree.Node, len(node.Items))
		for _, item := range node.Items {
			r.children[node][strings.ToLower(item.Key)] = item
		}
	}
	return r.children[node][strings.ToLower(key)]
}

func pointerSteps(pointer string) []string {
	steps := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	for i, step := range steps {
		for _, escape := range [...][2]string{{"%7B", "{"}, {"%7D", "}"}, {"~1", "/"}, {"~0", "~"}} {
			step = strings.ReplaceAll(step, escape[0], escape[1])
		}
		steps[i] = step
	}
	return steps
}
