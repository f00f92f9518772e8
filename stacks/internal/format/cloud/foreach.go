package cloud

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"estate/stacks/internal/format/tree"
)

// maxCopies bounds the nodes that the for_each loops of one file may add.
const maxCopies = 100_000

var eachReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{each\.[^{}]*\}`) })

// loops unrolls for_each over the collections that the same file spells out.
type loops struct {
	collections map[string]*tree.Node
	copies      int
}

func newLoops(root *tree.Node) *loops {
	l := &loops{collections: map[string]*tree.Node{}}
	for _, block := range root.Each() {
		switch block.Key {
		case "variable":
			l.collections["${var."+block.Value+"}"] = block.Get("default")
		case "locals":
			for _, local := range block.Items {
				l.collections["${local."+local.Key+"}"] = local
			}
		}
	}
	for _, block := range root.Each() {
		// A loop over a resource has that resource's instances as its values.
		if over := l.over(block); block.Key == "resource" && over != nil {
			instances := &tree.Node{Kind: tree.Map}
			for _, item := range over.Items {
				key := cmp.Or(item.Key, item.Value)
				instances.Items = append(instances.Items, &tree.Node{Kind: tree.Scalar, Key: key, Value: "${" + block.Value + "." + key + "}"})
			}
			if l.copies += len(over.Items); l.copies > maxCopies {
				break
			}
			l.collections["${"+block.Value+"}"] = instances
		}
	}
	return l
}

func (l *loops) over(block *tree.Node) *tree.Node {
	over := block.Get("for_each")
	if over.Is(tree.Scalar) {
		over = l.collections[over.Value]
	}
	if over.Is(tree.Map) || over.Is(tree.List) {
		return over
	}
	return nil
}

// instances returns a block for each round of its loop, or one with holes for what is not known.
func (l *loops) instances(block *tree.Node) []*tree.Node {
	if block.Get("for_each") == nil {
		return []*tree.Node{block}
	}
	var instances []*tree.Node
	for _, item := range l.over(block).Each() {
		if l.copies > maxCopies {
			break
		}
		instance := l.fill(block, item)
		instance.Value += "." + cmp.Or(item.Key, item.Value)
		instances = append(instances, instance)
	}
	if instances == nil {
		return []*tree.Node{l.fill(block, nil)}
	}
	return instances
}

func (l *loops) fill(node, item *tree.Node) *tree.Node {
	filled := &tree.Node{Kind: node.Kind, Key: node.Key, Line: node.Line}
	l.copies += 1 + len(node.Value)/16
	filled.Value = eachReference().ReplaceAllStringFunc(node.Value, func(reference string) string {
		text := eachValue(item, strings.Split(strings.Trim(reference, "${}"), ".")[1:])
		if text == "" || len(text) > 500 {
			return hole
		}
		return text
	})
	for _, child := range node.Items {
		if child.Key != "for_each" {
			filled.Items = append(filled.Items, l.fill(child, item))
		}
	}
	return filled
}

func eachValue(item *tree.Node, steps []string) string {
	switch {
	case item == nil:
		return ""
	case steps[0] == "key":
		return cmp.Or(item.Key, item.Value)
	case item.Is(tree.Scalar):
		return item.Value
	}
	return item.Text(steps[1:]...)
}
