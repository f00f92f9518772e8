package yamledit

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// EditList puts what change makes of the items at path in their place. Those that it returns, as they were
// or through With, keep their lines. A lone value counts as a list of one, and an empty list adds no key.
func EditList(data []byte, path string, change func(items []Value) []Value) ([]byte, error) {
	unchanged := false
	edited, err := edit(data, path, func(old *yaml.Node) *yaml.Node {
		var items []Value
		for _, node := range itemsOf(old) {
			items = append(items, Value{node})
		}
		want := List(change(items)...).node
		unchanged = slices.EqualFunc(itemsOf(old), want.Content, equal)
		return want
	})
	if unchanged {
		return data, nil
	}
	return edited, err
}

func itemsOf(node *yaml.Node) []*yaml.Node {
	switch {
	case node.Kind == yaml.SequenceNode:
		return node.Content
	case isEmpty(node):
		return nil
	}
	return []*yaml.Node{node}
}

func (v Value) followed() *yaml.Node {
	if v.node.Kind == yaml.AliasNode {
		return v.node.Alias
	}
	return v.node
}

// Scalar is the text of a value that is no mapping or list, and else empty.
func (v Value) Scalar() string { return v.followed().Value }

// Field is the text under a key of a mapping, or empty.
func (v Value) Field(key string) string {
	node := v.followed()
	if at := position(node, key); at >= 0 {
		return Value{node.Content[at]}.Scalar()
	}
	return ""
}

// With is a mapping with one key set. Any other value is returned as it is.
func (v Value) With(key string, value Value) Value {
	if v.node.Kind != yaml.MappingNode {
		return v
	}
	return Value{update(v.node, []string{key}, func(*yaml.Node) *yaml.Node { return value.node })}
}

// HoldsOnly reports whether a value is a text, or a mapping of those keys to texts, with no comment beside or within it.
func (v Value) HoldsOnly(keys ...string) bool {
	isBare := func(n *yaml.Node) bool { return n.LineComment == "" && n.Anchor == "" }
	if v.node.Kind != yaml.MappingNode {
		return v.node.Kind == yaml.ScalarNode && isBare(v.node)
	}
	for i := 0; i < len(v.node.Content); i += 2 {
		key, value := v.node.Content[i], Value{v.node.Content[i+1]}
		// A comment on a line of its own shows as a gap, whichever node the parser gave it to.
		if !slices.Contains(keys, key.Value) || !isBare(key) || !value.HoldsOnly() || key.Line > v.node.Line+i/2 {
			return false
		}
	}
	return isBare(v.node)
}
