package trace

import (
	"slices"

	"estate/stacks/signal"
)

// handler is a function that runs for an entry point, or a type whose hooks do.
type handler struct {
	symbol
	// on is the class of the object that it runs on, if known.
	on *class
}

// Wrappers around a handler, as in auth(logged(show)), are looked through this deep.
const deepestWrapper = 6

// handlersIn returns the functions and types that values are, hold or wrap.
func (r *run) handlersIn(all values) []handler {
	var found []handler
	r.collectHandlers(all, 0, &found)
	return found
}

func (r *run) collectHandlers(all values, depth int, found *[]handler) {
	add := func(h handler) {
		if !slices.Contains(*found, h) {
			*found = append(*found, h)
		}
	}
	within := func(args []argument) {
		for _, arg := range args {
			if op := arg.f.Nodes[arg.node].Op; depth < deepestWrapper && op != signal.OpText && op != signal.OpHole {
				r.steps = 0
				r.collectHandlers(r.whole(arg.thunk), depth+1, found)
			}
		}
	}
	for _, v := range all {
		switch v.kind {
		case isFunction:
			h := handler{symbol: v.at.symbol()}
			if self := selfIn(v.env); self != nil {
				h.on = self.class
			}
			add(h)
			for f := v.env; f != nil; f = f.outer {
				within(f.args)
			}
		case isClass, isInstance:
			// An object that a wrapper is given is what it works with, and no handler.
			if depth == 0 || v.kind == isClass {
				add(handler{v.class.parts[0].symbol(), v.class})
			}
		case isList:
			within(v.items)
		case isObject:
			if depth < 2 {
				within(v.fields.own)
			}
		case isModule:
			if depth == 0 {
				add(handler{symbol: v.at.symbol()})
			}
		case isUnknown:
			if call := v.call; call.f != nil && call.f.Nodes[call.node].Op == signal.OpCall {
				node := &call.f.Nodes[call.node]
				within(call.arguments(node.Args))
				if _, receiver := call.f.calleeName(node); receiver != 0 {
					within([]argument{{thunk: call.with(receiver)}})
				}
			}
		default:
		}
	}
}

// makersOf returns the service's own functions that are called to give a handler. One whose result is not known stands for it.
func (r *run) makersOf(t thunk) (found []handler) {
	switch node := &t.f.Nodes[t.node]; node.Op {
	case signal.OpList:
		for _, item := range t.arguments(node.Args) {
			found = append(found, r.makersOf(item.thunk)...)
		}
	case signal.OpCall:
		for _, target := range r.callee(t, node).targets {
			if target.kind == isFunction {
				found = append(found, handler{symbol: target.at.symbol()})
			}
		}
	default:
	}
	return found
}
