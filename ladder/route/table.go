package route

import (
	"slices"
	"strings"
)

// Table is a trie of normalized templates. Its zero value is empty.
type Table[T any] struct {
	root node[T]
}

type node[T any] struct {
	key string
	// literals is searched in order until it is long enough to be worth an index.
	literals  []*node[T]
	parameter *node[T]
	values    []T
	rare      *rare[T]
}

// rare holds what few nodes have, so that the others stay small.
type rare[T any] struct {
	index map[string]*node[T]
	mixed []*node[T]
	rest  []T
}

func (n *node[T]) more() *rare[T] {
	if n.rare == nil {
		n.rare = &rare[T]{}
	}
	return n.rare
}

const indexedFrom = 8

// Add files value under a normalized template.
func (t *Table[T]) Add(template string, value T) {
	if strings.Contains(template, "?}") {
		for _, variant := range Variants(template) {
			t.root.add(variant, value)
		}
		return
	}
	t.root.add(template, value)
	if bare := withoutFormat(template); bare != template {
		t.root.add(bare, value)
	}
}

// Lookup returns the values of all templates that a normalized path reaches,
// the most specific first: a literal before a parameter before a catch-all.
func (t *Table[T]) Lookup(path string) []T {
	return t.root.collect(path, nil)
}

func (n *node[T]) add(template string, value T) {
	for segment, rest := next(template); segment != ""; segment, rest = next(rest) {
		key := segmentKey(segment)
		if key == restKey {
			n.more().rest = append(n.more().rest, value)
			return
		}
		n = n.child(key)
	}
	n.values = append(n.values, value)
}

func (n *node[T]) child(key string) *node[T] {
	if key == parameterKey {
		if n.parameter == nil {
			n.parameter = &node[T]{}
		}
		return n.parameter
	}
	if strings.Contains(key, parameterKey) {
		more := n.more()
		for _, child := range more.mixed {
			if child.key == key {
				return child
			}
		}
		// The one that spells more comes first.
		child, at := &node[T]{key: key}, 0
		for at < len(more.mixed) && len(more.mixed[at].key) >= len(key) {
			at++
		}
		more.mixed = slices.Insert(more.mixed, at, child)
		return child
	}
	child := n.literal(key)
	if child == nil {
		child = &node[T]{key: key}
		n.addLiteral(child)
	}
	return child
}

func (n *node[T]) addLiteral(child *node[T]) {
	if n.rare != nil && n.rare.index != nil {
		n.rare.index[child.key] = child
		return
	}
	if n.literals = append(n.literals, child); len(n.literals) > indexedFrom {
		n.more().index = make(map[string]*node[T], 2*indexedFrom)
		for _, known := range n.literals {
			n.rare.index[known.key] = known
		}
		n.literals = nil
	}
}

func (n *node[T]) literal(key string) *node[T] {
	if n.rare != nil && n.rare.index != nil {
		return n.rare.index[key]
	}
	for _, child := range n.literals {
		if child.key == key {
			return child
		}
	}
	return nil
}

func (n *node[T]) collect(path string, found []T) []T {
	var more rare[T]
	if n.rare != nil {
		more = *n.rare
	}
	segment, rest := next(path)
	if segment == "" {
		return append(append(found, n.values...), more.rest...)
	}
	if key := segmentKey(segment); key != restKey {
		if child := n.literal(key); child != nil {
			found = child.collect(rest, found)
		}
		for _, child := range more.mixed {
			if fitsMixed(child.key, key) {
				found = child.collect(rest, found)
			}
		}
		if n.parameter != nil {
			found = n.parameter.collect(rest, found)
		}
	}
	return append(found, more.rest...)
}

// next returns the first segment of a path and what follows it.
func next(path string) (segment, rest string) {
	segment, rest, _ = strings.Cut(strings.TrimLeft(path, "/"), "/")
	return segment, rest
}

// fitsMixed matches a segment against a key such as "{}.json" or "v{}".
func fitsMixed(key, segment string) bool {
	literal, key, _ := strings.Cut(key, parameterKey)
	segment, ok := strings.CutPrefix(segment, literal)
	for ok && segment != "" {
		var more bool
		if literal, key, more = strings.Cut(key, parameterKey); !more {
			return strings.HasSuffix(segment[1:], literal)
		}
		_, segment, ok = strings.Cut(segment[1:], literal)
	}
	return false
}
