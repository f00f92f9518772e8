package usage

import "estate/ladder/internal/code/trace"

// visits is a set. Its members are many, and most differ only by their node, so the rest of each is kept once, as a state.
type visits struct {
	// states are visits whose Node is 0, and last is the one most recently asked for.
	states  []visit
	numbers map[visit]int32
	last    int32
	seen    map[visitKey]struct{}
}

type visitKey struct{ state, node int32 }

func (all *visits) keyOf(v visit) visitKey {
	node := v.Node
	if v.Node = 0; all.states == nil {
		all.states, all.numbers, all.seen = []visit{v}, map[visit]int32{v: 0}, map[visitKey]struct{}{}
	}
	if all.states[all.last] != v {
		number, known := all.numbers[v]
		if !known {
			number, all.states = int32(len(all.states)), append(all.states, v)
			all.numbers[v] = number
		}
		all.last = number
	}
	return visitKey{all.last, node}
}

func (all *visits) add(v visit) (key visitKey, isNew bool) {
	key = all.keyOf(v)
	before := len(all.seen)
	all.seen[key] = struct{}{}
	return key, len(all.seen) > before
}

func (all *visits) get(key visitKey) visit {
	v := all.states[key.state]
	v.Node, all.last = key.node, key.state
	return v
}

// reached says whether any visit is of a node.
func (all *visits) reached(e trace.Expr) bool {
	for number, state := range all.states {
		if state.File != e.File {
			continue
		}
		if _, found := all.seen[visitKey{int32(number), e.Node}]; found {
			return true
		}
	}
	return false
}

// queue gives its keys in the order in which they were added.
type queue struct {
	keys  []visitKey
	taken int
}

func (q *queue) take() (key visitKey, found bool) {
	if q.taken == len(q.keys) {
		q.keys, q.taken = q.keys[:0], 0
		return key, false
	}
	q.taken++
	return q.keys[q.taken-1], true
}
