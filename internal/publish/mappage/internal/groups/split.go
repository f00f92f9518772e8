package groups

import (
	"maps"
	"slices"
)

// mostParts is how many groups a connected network is split into. They have many lines between them, so it is less than Most.
const mostParts = 9

// network is clusters of items, with ties between them by index.
type network []cluster

type cluster struct {
	items []int
	ties  map[int]int
	// degree counts the ties of its items, those to each other too.
	degree int
}

// split divides a network of single items into those that talk together, and those that have no tie.
// No part is the whole, so splitting the parts comes to an end.
func (n network) split() (parts [][]int, alone []int) {
	for _, c := range n.merged(n.components()) {
		if len(c.items) == 1 {
			alone = append(alone, c.items...)
		} else {
			parts = append(parts, c.items)
		}
	}
	if len(parts) != 1 || len(alone) > 0 && len(parts[0]) <= Most {
		return parts, alone
	}
	largest := max(Most, len(n)/3)
	n = n.withoutLoners()
	for {
		next := n.merged(n.communities(largest))
		if len(next) == len(n) {
			break
		}
		n = next
	}
	parts = nil
	for _, c := range n.packed(largest) {
		parts = append(parts, c.items)
	}
	return parts, alone
}

func (n network) withoutLoners() network {
	labels := make([]int, len(n))
	for i, c := range n {
		if labels[i] = -1; c.degree > 0 {
			labels[i] = i
		}
	}
	return n.merged(labels)
}

// components labels each cluster with the first one that it is connected to.
func (n network) components() []int {
	labels := slices.Repeat([]int{-1}, len(n))
	for first := range n {
		for open := []int{first}; len(open) > 0; open = open[1:] {
			if labels[open[0]] < 0 {
				labels[open[0]], open = first, slices.AppendSeq(open, maps.Keys(n[open[0]].ties))
			}
		}
	}
	return labels
}

// communities is one round of the Louvain method: each cluster moves to the neighbour with which it has the most ties beyond chance.
func (n network) communities(largest int) []int {
	const mostSweeps = 20
	labels, sizes, degrees, total := make([]int, len(n)), make([]int, len(n)), make([]int, len(n)), 0
	for i, c := range n {
		labels[i], sizes[i], degrees[i], total = i, len(c.items), c.degree, total+c.degree
	}
	for sweep, moved := 0, true; moved && sweep < mostSweeps; sweep++ {
		moved = false
		for i, c := range n {
			ties, best := map[int]int{}, labels[i]
			for j, count := range c.ties {
				ties[labels[j]] += count
			}
			sizes[best], degrees[best] = sizes[best]-len(c.items), degrees[best]-c.degree
			gain := func(label int) int64 { return int64(ties[label])*int64(total) - int64(degrees[label])*int64(c.degree) }
			for _, label := range slices.Sorted(maps.Keys(ties)) {
				if sizes[label]+len(c.items) <= largest && gain(label) > gain(best) {
					best = label
				}
			}
			moved, labels[i] = moved || best != labels[i], best
			sizes[best], degrees[best] = sizes[best]+len(c.items), degrees[best]+c.degree
		}
	}
	return labels
}

// packed joins the smallest cluster to the closest one that has room, until few are left.
func (n network) packed(largest int) network {
	for len(n) > mostParts {
		labels, smallest := make([]int, len(n)), 0
		for i, c := range n {
			if labels[i] = i; len(c.items) < len(n[smallest].items) {
				smallest = i
			}
		}
		best, ties := -1, n[smallest].ties
		for i, c := range n {
			hasRoom := i != smallest && len(c.items)+len(n[smallest].items) <= largest
			if hasRoom && (best < 0 || ties[i] > ties[best] || ties[i] == ties[best] && len(c.items) < len(n[best].items)) {
				best = i
			}
		}
		labels[smallest] = best
		n = n.merged(labels)
	}
	return n
}

// merged makes one cluster of those with the same label, and leaves out those with a negative one, which must have no ties.
func (n network) merged(labels []int) (merged network) {
	at := map[int]int{}
	for _, label := range labels {
		if _, isKnown := at[label]; !isKnown && label >= 0 {
			at[label], merged = len(merged), append(merged, cluster{ties: map[int]int{}})
		}
	}
	for i, c := range n {
		if labels[i] < 0 {
			continue
		}
		into := &merged[at[labels[i]]]
		into.items, into.degree = append(into.items, c.items...), into.degree+c.degree
		for j, count := range c.ties {
			if labels[j] != labels[i] {
				into.ties[at[labels[j]]] += count
			}
		}
	}
	return merged
}
