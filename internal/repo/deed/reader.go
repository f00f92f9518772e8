package deed

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// reader takes values of the expected shape out of YAML nodes, and keeps the first fault.
type reader struct {
	problem  *Problem
	warnings []Problem
	// budget bounds what aliases can expand to.
	budget int
}

type field struct{ key, value *yaml.Node }

type fields []field

// get ignores case, so that `Tier: 1` restricts as its author meant.
func (fs fields) get(key string) *yaml.Node {
	for _, f := range fs {
		if strings.EqualFold(f.key.Value, key) {
			return f.value
		}
	}
	return nil
}

func absent(node *yaml.Node) bool { return node == nil || node.Tag == "!!null" }

func (r *reader) fail(at *yaml.Node, cause, fix string) {
	if r.problem == nil {
		r.problem = &Problem{1, cause, fix}
		if at != nil {
			r.problem.Line = at.Line
		}
	}
}

func (r *reader) warn(at *yaml.Node, cause, fix string) {
	r.warnings = append(r.warnings, Problem{at.Line, cause, fix})
}

// open follows an alias. It returns nil for an empty value, and after a fault.
func (r *reader) open(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if absent(node) || r.problem != nil {
		return nil
	}
	if r.budget -= len(node.Value) + len(node.Content); r.budget < 0 {
		r.fail(node, "aliases make the deed too large", "write the values out")
		return nil
	}
	return node
}

func (r *reader) fields(node *yaml.Node, what string) fields {
	if node = r.open(node); node == nil {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		r.fail(node, what+" must be made of `key: value` lines", "give each value a key, with a space after the colon")
		return nil
	}
	var fs fields
	seen := map[string]int{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		folded := strings.ToLower(key.Value)
		if first, twice := seen[folded]; twice {
			r.fail(key, fmt.Sprintf("this key is already on line %d", first), "keep one of the two")
		} else if hasNoBreakSpace(key.Value) {
			r.fail(key, "the line holds a no-break space", retypeIt)
		} else if key.Tag == "!!merge" {
			r.fail(key, "a deed cannot use the merge key <<", "write the values out")
		}
		seen[folded] = key.Line
		fs = append(fs, field{key, node.Content[i+1]})
	}
	return fs
}

// items takes a lone value as a list of one.
func (r *reader) items(node *yaml.Node) []*yaml.Node {
	if node = r.open(node); node == nil {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	var items []*yaml.Node
	for _, item := range node.Content {
		if item = r.open(item); item != nil {
			items = append(items, item)
		}
	}
	return items
}

func (r *reader) scalar(node *yaml.Node, what string) string {
	if node = r.open(node); node == nil {
		return ""
	}
	switch {
	case node.Kind == yaml.MappingNode:
		r.fail(node, what+" must be text, but its colon makes it a key and a value", quoteIt)
	case node.Kind != yaml.ScalarNode:
		r.fail(node, what+" must be text, not a list", quoteIt)
	case node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!"):
		r.fail(node, "a value cannot start with !", quoteIt)
	}
	return strings.TrimSpace(node.Value)
}

func (r *reader) text(fs fields, key string) string { return r.scalar(fs.get(key), key) }

func (r *reader) texts(fs fields, key string) []string {
	var texts []string
	for _, item := range r.items(fs.get(key)) {
		if text := r.scalar(item, "an entry of "+key); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// freeForm gives text as it is, and any other shape as an outline of its keys and values.
func (r *reader) freeForm(node *yaml.Node) string {
	var out strings.Builder
	r.outline(&out, r.open(node), "")
	return strings.TrimSpace(out.String())
}

func (r *reader) outline(out *strings.Builder, node *yaml.Node, indent string) {
	const deepest = 20
	switch {
	case node == nil:
	case len(indent) > 2*deepest:
		r.fail(node, fmt.Sprintf("values are nested more than %d deep", deepest), "flatten them")
	case node.Kind == yaml.ScalarNode:
		out.WriteString(" " + strings.TrimSpace(node.Value))
	case node.Kind == yaml.SequenceNode:
		for _, item := range r.items(node) {
			out.WriteString("\n" + indent + "-")
			r.outline(out, item, indent+"  ")
		}
	default:
		for _, f := range r.fields(node, "declared_interface") {
			out.WriteString("\n" + indent + f.key.Value + ":")
			r.outline(out, r.open(f.value), indent+"  ")
		}
	}
}
