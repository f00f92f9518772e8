package tree

import (
	"strconv"
	"strings"
)

// maxKey bounds a flattened key, so that flattening stays linear.
const maxKey = 300

// Entry is a scalar under its whole key, as in a properties file: a.b[0].c.
type Entry struct {
	Key, Value string
	Line       int
}

// Flatten lists the scalars and nulls under a node, in order.
func (n *Node) Flatten() []Entry {
	return n.flatten(nil, "")
}

func (n *Node) flatten(entries []Entry, key string) []Entry {
	switch {
	case n == nil || len(key) > maxKey:
		return entries
	case n.Kind == Scalar || n.Kind == Null:
		if key == "" {
			return entries
		}
		return append(entries, Entry{Key: key, Value: n.Value, Line: n.Line})
	}
	for i, item := range n.Items {
		switch {
		case n.Kind == List:
			entries = item.flatten(entries, key+"["+strconv.Itoa(i)+"]")
		case key == "":
			entries = item.flatten(entries, item.Key)
		default:
			entries = item.flatten(entries, key+"."+item.Key)
		}
	}
	return entries
}

// Nest rebuilds the tree of the entries whose keys start with prefix and a separator.
// List items are keyed by their numbers.
func Nest(entries []Entry, prefix string) *Node {
	var b builder
	root := &Node{Kind: Map}
	for _, entry := range entries {
		key := entry.Key
		if len(key) <= len(prefix) || len(key) > maxKey || !strings.EqualFold(key[:len(prefix)], prefix) || !isSeparator(rune(key[len(prefix)])) {
			continue
		}
		node := root
		for step := range strings.FieldsFuncSeq(key[len(prefix):], isSeparator) {
			node.Kind = Map
			node = b.child(node, step, entry.Line)
		}
		node.Kind, node.Value = Scalar, entry.Value
	}
	return root
}

func isSeparator(r rune) bool { return r == '.' || r == '[' || r == ']' }

// builder grows a tree by keys, in constant time for each.
type builder map[edge]*Node

type edge struct {
	parent *Node
	key    string
}

func (b *builder) child(parent *Node, key string, line int) *Node {
	if *b == nil {
		*b = builder{}
	}
	node := (*b)[edge{parent, key}]
	if node == nil {
		node = &Node{Kind: Map, Key: key, Line: line}
		(*b)[edge{parent, key}] = node
		parent.Items = append(parent.Items, node)
	}
	return node
}
