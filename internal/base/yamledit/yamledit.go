// Package yamledit changes one value of a YAML file that a person wrote. Every
// other line stays byte for byte, and so do comments, line endings and encoding.
//
// It writes plain block YAML, which the Python implementation's reader takes too.
// A path is keys and list positions joined by dots, such as "consumes.0.evidence".
// Keys ignore case, and those that are missing are added at the end.
package yamledit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Set puts value at path. In a list, the items that stay keep their lines.
func Set(data []byte, path string, value Value) ([]byte, error) {
	return edit(data, path, func(*yaml.Node) *yaml.Node { return value.node })
}

// Append adds item to the list at path, unless it is there already. A lone value counts as a list of one.
func Append(data []byte, path string, item Value) ([]byte, error) {
	return edit(data, path, func(old *yaml.Node) *yaml.Node {
		items := itemsOf(old)
		if slices.ContainsFunc(items, func(n *yaml.Node) bool { return equal(n, item.node) }) {
			return old
		}
		return &yaml.Node{Kind: yaml.SequenceNode, Content: append(slices.Clip(items), item.node)}
	})
}

func edit(data []byte, path string, change func(old *yaml.Node) *yaml.Node) ([]byte, error) {
	source, err := open(data)
	if err != nil {
		return nil, err
	}
	old, err := parse(strings.Join(source.lines, ""))
	if err != nil {
		return nil, err
	}
	refusal := fmt.Errorf(
		"%s cannot be changed without disturbing the rest of the file: write it as indented `key: value` lines, with no anchors", path)
	want := update(old, strings.Split(path, "."), change)
	switch {
	case want == nil || !isEmpty(old) && !isBlock(old, yaml.MappingNode):
		return nil, refusal
	case equal(old, want):
		return data, nil
	}
	text := source.rewrite(old, want)
	// Reading the result back turns any layout that the splice misjudged into an error, never a loss.
	if got, err := parse(text); err != nil || !equal(got, want) {
		return nil, refusal
	}
	return source.encoding.NewEncoder().Bytes([]byte(text))
}

func parse(text string) (*yaml.Node, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil || len(doc.Content) == 0 {
		return &yaml.Node{}, err
	}
	return doc.Content[0], nil
}

// update returns a copy of node with the change made, or nil if the path does not fit it.
func update(node *yaml.Node, path []string, change func(*yaml.Node) *yaml.Node) *yaml.Node {
	if len(path) == 0 {
		return change(node)
	}
	changed := *node
	changed.Content = slices.Clone(node.Content)
	if isEmpty(node) {
		changed = yaml.Node{Kind: yaml.MappingNode}
	}
	at := position(&changed, path[0])
	if at < 0 && changed.Kind == yaml.MappingNode {
		changed.Content = append(changed.Content, Text(path[0]).node, &yaml.Node{})
		at = len(changed.Content) - 1
	}
	if at < 0 {
		return nil
	}
	if changed.Content[at] = update(changed.Content[at], path[1:], change); changed.Content[at] == nil {
		return nil
	}
	return &changed
}

// position finds a step of a path in node's Content, or gives -1.
func position(node *yaml.Node, step string) int {
	if at, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && at < len(node.Content) {
		return at
	}
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		if strings.EqualFold(node.Content[i].Value, step) {
			return i + 1
		}
	}
	return -1
}

func isEmpty(node *yaml.Node) bool { return node.Kind == 0 || node.Tag == "!!null" }

func isBlock(node *yaml.Node, kind yaml.Kind) bool {
	return node.Kind == kind && node.Style&yaml.FlowStyle == 0 && len(node.Content) > 0
}

// equal compares values, whatever their style and their final line breaks.
func equal(a, b *yaml.Node) bool {
	return a == b || a.Kind == b.Kind && strings.TrimRight(a.Value, "\n") == strings.TrimRight(b.Value, "\n") &&
		slices.EqualFunc(a.Content, b.Content, equal)
}
