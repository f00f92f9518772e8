package trace

import (
	"slices"

	"estate/stacks/signal"
)

// symbol is a node of the symbol graph: a function, a type as it is used, a file's top level, or a value that is bound outside any
// function.
type symbol struct {
	scopeRef
	holder bound
}

// bound is an expression outside any function, and the name of the variable or field that holds it.
type bound struct{ name, node int32 }

func (s scopeRef) symbol() symbol {
	if c := s.f.classes[s.id]; c != nil {
		s = c.parts[0]
	}
	return symbol{scopeRef: s}
}

// positions says where the nodes of a file stand in their expressions.
type positions struct {
	of []position
	// holders is made when first needed.
	holders map[int32][]bound
	// nodeOf gives the node that stands for each scope, and onLine the first call or fact of each line's innermost scope.
	nodeOf []int32
	onLine map[int32]signal.Site
}

type position uint8

const (
	// handed: it is an argument of a call, or lies in one.
	handed position = 1 << iota
	// kept: it is all the value of a variable or of an object's field, so that its users name that.
	kept
	// inField: it is the value of an object's field.
	inField
)

func (f *file) positions() *positions {
	if f.placed != nil {
		return f.placed
	}
	p := &positions{of: make([]position, len(f.Nodes)), nodeOf: make([]int32, len(f.Scopes))}
	f.placed = p
	// A node comes after its parts, so one pass from the end settles each before its parts.
	for id, node := range slices.Backward(f.Nodes) {
		if node.Op == signal.OpScope {
			p.nodeOf[node.X] = int32(id)
		}
		within := p.of[id] & handed
		if node.Op == signal.OpCall || node.Op == signal.OpHandle {
			within = handed
		}
		if node.Op == signal.OpTyped {
			p.of[node.X] |= p.of[id]
		}
		for _, arg := range f.ArgsOf(node.Args) {
			if p.of[arg.Node] |= within; node.Op == signal.OpObject && arg.Name != 0 {
				p.of[arg.Node] |= kept | inField
			}
		}
	}
	for _, b := range f.Bindings {
		// The uses of an import at the top of a file share its node.
		if f.importedAs(b) != "" {
			continue
		}
		if p.of[b.Node] |= kept; f.Nodes[b.Node].Op == signal.OpTyped {
			p.of[f.Nodes[b.Node].X] |= kept
		}
	}
	return p
}

// holdersOf returns the bound values that a node outside any function is part of.
func (f *file) holdersOf(node int32) []bound {
	p := f.positions()
	if p.holders == nil {
		p.holders = map[int32][]bound{}
		for _, b := range f.Bindings {
			if !(scopeRef{f, b.Scope}).isFunction() && f.importedAs(b) == "" {
				p.claim(f, b.Node, bound{b.Name, b.Node}, false)
			}
		}
	}
	return p.holders[node]
}

// claim gives a node and its parts to a bound value. Each field of an object is one of its own, unless a call gets the object.
func (p *positions) claim(f *file, id int32, by bound, inCall bool) {
	if earlier := p.holders[id]; id == 0 || len(earlier) > 0 && earlier[len(earlier)-1] == by || len(earlier) > mostBindings {
		return
	}
	p.holders[id] = append(p.holders[id], by)
	node := f.Nodes[id]
	inCall = inCall || node.Op == signal.OpCall
	switch node.Op {
	case signal.OpMember, signal.OpIndex, signal.OpCall, signal.OpTyped, signal.OpWith:
		p.claim(f, node.X, by, inCall)
	default:
	}
	for _, arg := range f.ArgsOf(node.Args) {
		if op := f.Nodes[arg.Node].Op; node.Op == signal.OpObject && arg.Name != 0 && !inCall && (op == signal.OpCall || op == signal.OpList) {
			p.claim(f, arg.Node, bound{arg.Name, arg.Node}, false)
		} else {
			p.claim(f, arg.Node, by, inCall)
		}
	}
}

// symbolsOf returns the symbols whose code a node in a scope is.
func (f *file) symbolsOf(scope, node int32) []symbol {
	in := scopeRef{f, scope}
	if in.isFunction() {
		return []symbol{{scopeRef: in}}
	}
	var all []symbol
	for _, holder := range f.holdersOf(node) {
		all = append(all, symbol{in, holder})
	}
	if all == nil {
		return []symbol{in.symbol()}
	}
	return all
}

// symbolsAt returns the symbols whose code a line is.
func (s *service) symbolsAt(at Place) []symbol {
	f := s.byPath[at.File]
	if f == nil {
		return nil
	}
	p := f.positions()
	if p.onLine == nil {
		p.onLine = map[int32]signal.Site{}
		note := func(site signal.Site) {
			if earlier, ok := p.onLine[site.Line]; !ok || site.Scope > earlier.Scope {
				p.onLine[site.Line] = site
			}
		}
		for _, site := range f.Sites {
			note(site)
		}
		for _, x := range f.Facts {
			note(signal.Site{Node: x.Node, Scope: x.Scope, Line: x.Line})
		}
	}
	if site, ok := p.onLine[int32(at.Line)]; ok {
		return f.symbolsOf(site.Scope, site.Node)
	}
	return []symbol{f.scopeAt(int32(at.Line)).symbol()}
}

// scopeAt returns the innermost scope that a line lies in.
func (f *file) scopeAt(line int32) scopeRef {
	if f.scopeOn == nil {
		last := int32(0)
		for _, scope := range f.Scopes {
			last = max(last, scope.Line+scope.Lines)
		}
		f.scopeOn = make([]int32, last+1)
		for id, scope := range f.Scopes {
			for at := scope.Line; at <= scope.Line+scope.Lines; at++ {
				f.scopeOn[at] = int32(id)
			}
		}
	}
	if line < 0 || int(line) >= len(f.scopeOn) {
		return scopeRef{f, 0}
	}
	return scopeRef{f, f.scopeOn[line]}
}

func (s scopeRef) place() Place { return Place{s.f.path, int(max(1, s.scope().Line))} }

func (s scopeRef) namedFunction() scopeRef {
	for s.id != 0 && (!s.isFunction() || s.scope().Name == 0 || s.scope().Kind == signal.ScopeConstructor) {
		s = s.parent()
	}
	return s
}

// memberOf returns the class whose method or field a symbol is, or nil.
func (y symbol) memberOf() *class {
	switch {
	case y.holder != bound{}:
		return y.f.classes[y.id]
	case y.isFunction():
		return y.f.classes[y.scope().Parent]
	}
	return nil
}
