package route

import "strings"

// Fitting returns the values of the templates that a path read in part could reach, in no order and perhaps more than once.
// In the pattern, {name} stands for any one segment, and {...} for a stretch of any length or of none.
func (t *Table[T]) Fitting(pattern string) []T {
	f := fitter[T]{seen: map[visit[T]]bool{}}
	for _, segment := range Segments(pattern) {
		f.keys = append(f.keys, patternKeys(segment)...)
	}
	f.walk(&t.root, 0)
	return f.found
}

// patternKeys gives the key of a segment. A stretch that is joined to a word ends or starts that word, and goes on beyond it.
func patternKeys(segment string) []string {
	before, after, found := strings.Cut(segment, restKey)
	if !found {
		return []string{segmentKey(segment)}
	}
	keys := []string{restKey}
	if before != "" {
		keys = []string{segmentKey(before + parameterKey), restKey}
	}
	if after = strings.ReplaceAll(after, restKey, parameterKey); after != "" {
		keys = append(keys, segmentKey(parameterKey+after))
	}
	return keys
}

type fitter[T any] struct {
	keys  []string
	found []T
	// seen keeps a pattern with many stretches from trying a node again and again.
	seen map[visit[T]]bool
}

type visit[T any] struct {
	node *node[T]
	at   int
}

func (f *fitter[T]) walk(n *node[T], at int) {
	if n == nil || f.seen[visit[T]{n, at}] {
		return
	}
	f.seen[visit[T]{n, at}] = true
	if n.rare != nil {
		f.found = append(f.found, n.rare.rest...)
	}
	if at == len(f.keys) {
		f.found = append(f.found, n.values...)
		return
	}
	switch key := f.keys[at]; {
	case key == restKey:
		f.walk(n, at+1)
		n.eachChild(func(child *node[T]) { f.walk(child, at) })
	case strings.Contains(key, parameterKey):
		n.eachChild(func(child *node[T]) {
			if mayBeSame(key, child.key) {
				f.walk(child, at+1)
			}
		})
	default:
		f.walk(n.literal(key), at+1)
		f.walk(n.parameter, at+1)
		for i := 0; n.rare != nil && i < len(n.rare.mixed); i++ {
			if fitsMixed(n.rare.mixed[i].key, key) {
				f.walk(n.rare.mixed[i], at+1)
			}
		}
	}
}

// mayBeSame says whether a key with an unknown part, which may be empty, could be the key of a node. A parameter's node has none.
func mayBeSame(key, segment string) bool {
	return key == parameterKey || key == segment || segment == "" ||
		fitsMixed(key, segment) || strings.ReplaceAll(key, parameterKey, "") == segment
}

func (n *node[T]) eachChild(visit func(*node[T])) {
	for _, child := range n.literals {
		visit(child)
	}
	if n.parameter != nil {
		visit(n.parameter)
	}
	if n.rare == nil {
		return
	}
	for _, child := range n.rare.index {
		visit(child)
	}
	for _, child := range n.rare.mixed {
		visit(child)
	}
}
