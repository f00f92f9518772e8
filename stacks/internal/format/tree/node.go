// Package tree reads YAML, JSON, TOML and XML into one kind of tree, with lines.
package tree

import (
	"strconv"
	"strings"
)

// Kind is the shape of a Node.
type Kind uint8

// The kinds of Node.
const (
	Null Kind = iota
	Scalar
	Map
	List
)

// Node is a value, with the key that its parent has it under. Every method takes a nil Node.
type Node struct {
	Kind Kind
	// Quoted marks a YAML scalar that is a string whatever it reads like.
	Quoted bool
	// Replaces marks a node with compose's tag !reset or !override.
	Key, Value string
	// Tag is a YAML tag of the file's own, such as !Ref.
	Tag   string
	Line  int
	Items []*Node
	index *keyIndex
}

// Get follows keys, whatever their letter case. Of two equal keys the later counts.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.child(key)
	}
	return n
}

func (n *Node) child(key string) *Node {
	if n == nil {
		return nil
	}
	if n.Kind == Map && len(n.Items) > mostSearched {
		return n.indexed()[strings.ToLower(key)]
	}
	for i := len(n.Items) - 1; i >= 0; i-- {
		if item := n.Items[i]; len(item.Key) == len(key) && strings.EqualFold(item.Key, key) {
			return item
		}
	}
	return nil
}

// mostSearched is the size of a map above which its keys are indexed, when first looked up.
const mostSearched = 64

// keyIndex holds a list of items by their keys in lower case.
type keyIndex struct {
	of    []*Node
	byKey map[string]*Node
}

// indexed starts again if the node has been given more items or others.
func (n *Node) indexed() map[string]*Node {
	if n.index == nil || len(n.index.of) != len(n.Items) || &n.index.of[0] != &n.Items[0] {
		n.index = &keyIndex{n.Items, make(map[string]*Node, len(n.Items))}
		for _, item := range n.Items {
			n.index.byKey[strings.ToLower(item.Key)] = item
		}
	}
	return n.index.byKey
}

// Text is the scalar at keys, or "".
func (n *Node) Text(keys ...string) string {
	if n = n.Get(keys...); n == nil {
		return ""
	}
	return n.Value
}

// Int is the number at keys, or 0.
func (n *Node) Int(keys ...string) int {
	number, err := strconv.Atoi(n.Text(keys...))
	if err != nil {
		return 0
	}
	return number
}

// True reports whether the value at keys is "true".
func (n *Node) True(keys ...string) bool {
	return strings.EqualFold(n.Text(keys...), "true")
}

// Is reports whether the node exists and has the kind.
func (n *Node) Is(kind Kind) bool {
	return n != nil && n.Kind == kind
}

// Each returns the items of the map or list at keys. A scalar is a list of itself.
func (n *Node) Each(keys ...string) []*Node {
	switch n = n.Get(keys...); {
	case n == nil:
		return nil
	case n.Kind == Scalar:
		return []*Node{n}
	}
	return n.Items
}

// Texts returns the scalars among Each.
func (n *Node) Texts(keys ...string) []string {
	var texts []string
	for _, item := range n.Each(keys...) {
		if item.Value != "" {
			texts = append(texts, item.Value)
		}
	}
	return texts
}

// Walk visits the node and all below it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.Items {
		item.Walk(visit)
	}
}

// Find returns the nodes at any depth that have the key.
func (n *Node) Find(key string) []*Node {
	var found []*Node
	n.Walk(func(node *Node) {
		if strings.EqualFold(node.Key, key) {
			found = append(found, node)
		}
	})
	return found
}
