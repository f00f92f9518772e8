package tree

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/format"
)

// MaxParsed is the size above which a document is not parsed: a tree takes some fifty times its text.
const MaxParsed = 8 << 20

// Aliases may add a node to a document for each of its bytes, and aliasesPerByte more up to aliasAllowance.
const (
	aliasesPerByte = 10
	aliasAllowance = 20_000
)

// YAML parses the first document of text.
func YAML(text string) (*Node, error) {
	docs, err := Documents(text, nil)
	if len(docs) == 0 {
		return nil, err
	}
	return docs[0], err
}

// Documents parses the documents of text, or those that wanted picks by their text.
// A bad one is left out, and the first fault returned with the rest.
func Documents(text string, wanted func(string) bool) ([]*Node, error) {
	return documents(text, 0, wanted)
}

// Embedded parses the documents in a block of text, with the lines that they have in its file.
func Embedded(block *Node) ([]*Node, error) { return documents(block.Value, block.Line, nil) }

func documents(text string, linesBefore int, wanted func(string) bool) ([]*Node, error) {
	var docs []*Node
	var firstFault error
	c := converter{budget: len(text) + min(aliasAllowance, aliasesPerByte*len(text))}
	for before, source := range splitDocuments(text) {
		if wanted != nil && !wanted(source) {
			continue
		}
		c.linesBefore = linesBefore + before
		doc, err := c.parse(source)
		if fault := (*format.Fault)(nil); err != nil && !errors.As(err, &fault) {
			return nil, err
		}
		firstFault = cmp.Or(firstFault, err)
		if doc != nil && doc.Kind != Null {
			docs = append(docs, doc)
		}
	}
	return docs, firstFault
}

// splitDocuments yields each document with the number of lines before it.
// YAML allows "---" at the start of a line for no other purpose.
func splitDocuments(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		before := 0
		for from := 0; ; {
			at := strings.Index(text[from:], "\n---")
			if at < 0 {
				yield(before, text)
				return
			}
			end := from + at + 1
			from = end
			if after := text[end+3:]; after != "" && !format.HasAnyPrefix(after, "\n", " ", "\t") ||
				strings.HasPrefix(text, "%") && !strings.Contains(text[:end], "\n---") {
				continue
			}
			if !yield(before, text[:end]) {
				return
			}
			before += strings.Count(text[:end], "\n")
			text, from = text[end:], 0
		}
	}
}

type converter struct {
	linesBefore, budget int
}

func (c *converter) parse(source string) (*Node, error) {
	if len(source) > MaxParsed {
		return nil, format.ErrTooBig
	}
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(source), &doc); err != nil {
		return nil, c.fault(err.Error())
	}
	if len(doc.Content) == 0 {
		return nil, nil
	}
	return c.convert(doc.Content[0], 0)
}

func (c *converter) fault(message string) error {
	switch {
	case strings.Contains(message, "exceeded max depth"):
		return format.ErrTooDeep
	case strings.Contains(message, "unknown anchor"):
		message = "an alias names no anchor"
	}
	line := max(format.LineIn(message, "line "), 1)
	cause := strings.TrimPrefix(strings.TrimPrefix(message, "yaml: "), fmt.Sprintf("line %d: ", line))
	return format.Faultf(c.linesBefore+line, "not valid YAML: %s", cause)
}

func (c *converter) convert(from *yaml.Node, depth int) (*Node, error) {
	if c.budget -= 1 + len(from.Value)/16; c.budget < 0 {
		return nil, fmt.Errorf("%w: its aliases multiply", format.ErrTooDeep)
	}
	if depth > format.MaxDepth {
		return nil, format.ErrTooDeep
	}
	node := &Node{Line: c.linesBefore + from.Line, Quoted: from.Style != 0}
	if !strings.HasPrefix(from.Tag, "!!") {
		node.Tag = from.Tag
	}
	switch from.Kind {
	case yaml.AliasNode:
		return c.convert(from.Alias, depth+1)
	case yaml.MappingNode:
		node.Kind = Map
		return node, c.fillMap(node, from.Content, depth)
	case yaml.SequenceNode:
		node.Kind = List
		for _, content := range from.Content {
			item, err := c.convert(content, depth+1)
			if err != nil {
				return nil, err
			}
			node.Items = append(node.Items, item)
		}
	default:
		if from.Tag != "!!null" {
			node.Kind, node.Value = Scalar, from.Value
		}
	}
	return node, nil
}

func (c *converter) fillMap(node *Node, content []*yaml.Node, depth int) error {
	var merged []*Node
	node.Items = make([]*Node, 0, len(content)/2)
	for i := 0; i+1 < len(content); i += 2 {
		key := content[i]
		item, err := c.convert(content[i+1], depth+1)
		switch {
		case err != nil:
			return err
		case key.Value != "<<":
			item.Key, item.Line = key.Value, c.linesBefore+key.Line
			node.Items = append(node.Items, item)
		case item.Kind == List:
			merged = append(merged, item.Items...)
		default:
			merged = append(merged, item)
		}
	}
	if merged != nil {
		merge(node, merged)
	}
	return nil
}

// merge adds the keys that node lacks; an earlier source outranks a later one.
func merge(node *Node, sources []*Node) {
	seen := map[string]bool{}
	for _, item := range node.Items {
		seen[item.Key] = true
	}
	for _, source := range sources {
		for _, item := range source.Items {
			if !seen[item.Key] {
				seen[item.Key] = true
				node.Items = append(node.Items, item)
			}
		}
	}
}
