package source

import (
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// references keeps each name and member that is used without being called: a function passed on, a type, a field that is read.
func (k *keeper) references() {
	if k.factsOnly {
		return
	}
	for i := range k.Nodes {
		switch node := &k.Nodes[i]; node.Op {
		case signal.OpMember, signal.OpIndex, signal.OpCall:
			k.marks[node.X] |= continued
		case syntax.OpLocal:
			if k.Nodes[node.X].Op == signal.OpName && node.X == int32(i-1) {
				k.marks[node.X] |= continued
			}
		default:
		}
	}
	k.open, k.usedIn = append(k.open[:0], 0), k.usedIn[:0]
	next := int32(1)
	for id := int32(1); int(id) < len(k.marks); id++ {
		for ; int(next) < len(k.Scopes) && k.Scopes[next].Nodes.First <= id; next++ {
			k.open = append(k.open, next)
		}
		if k.marks[id]&continued != 0 || !k.refers(&k.Nodes[id]) {
			continue
		}
		for len(k.open) > 1 && !k.Scopes[k.open[len(k.open)-1]].Holds(id) {
			k.open = k.open[:len(k.open)-1]
		}
		k.reference(id, k.open[len(k.open)-1])
	}
}

func (k *keeper) refers(node *syntax.Node) bool {
	if node.Made != 0 || node.Written || node.At == 0 {
		return false
	}
	switch node.Op {
	case signal.OpName:
		return !k.isNoise(*node) && k.Words[node.Word].Roles == 0
	case signal.OpMember, signal.OpIndex, signal.OpCompare:
		return true
	case syntax.OpLocal:
		return k.Nodes[node.X].Op == signal.OpName || k.Nodes[k.Seen(node.X)].Op == signal.OpScope || k.IsImport(node.X)
	default:
		return false
	}
}

func (k *keeper) reference(id syntax.ID, scope int32) {
	kept := k.node(id, "")
	for len(k.usedIn) <= int(kept) {
		k.usedIn = append(k.usedIn, 0)
	}
	mark, isType := scope+1, k.Nodes[id].IsType
	if isType && k.usedIn[kept] != mark {
		mark = -mark
	}
	if kept != 0 && k.usedIn[kept] != mark {
		k.usedIn[kept] = mark
		k.out.Refs = append(k.out.Refs, signal.Ref{Node: kept, Scope: scope, Line: k.lines.at(k.Nodes[id].At), IsType: isType})
	}
}
