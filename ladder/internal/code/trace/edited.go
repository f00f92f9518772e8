package trace

import "estate/stacks/signal"

// ReachesOf finds the entry points that lead to a file's line or, if that is 0, to any of its code.
// It finds no Reach if the file is none of the program's.
func (p *Program) ReachesOf(at Place) (found Reaches) {
	f := p.s.byPath[at.File]
	if f == nil {
		return found
	}
	reach := Reach{Cut: true}
	p.s.guarded(at, func() {
		p.s.findEntryPoints()
		reach = p.s.reachOf(p.s.editedAt(f, int32(at.Line)), true)
	})
	reach.Lines = []Place{at}
	return Reaches{p.s.entries.all, []Reach{reach}}
}

// editedAt returns the symbols that an edit of a line changes: the function or value that it lies in, or else those of its type or file.
func (s *service) editedAt(f *file, line int32) []symbol {
	within := scopeRef{f, 0}
	if line > 0 {
		within = f.scopeAt(line)
	}
	if within.isFunction() {
		return s.symbolsAt(Place{f.path, int(line)})
	}
	values, onLine := within.boundValues(line)
	if onLine != nil {
		return onLine
	}
	return append(within.declared(), values...)
}

// boundValues returns the values that are bound in a scope, outside any function, and those of them that are written on a line.
func (s scopeRef) boundValues(line int32) (all, onLine []symbol) {
	scopeOf := map[int32]int32{}
	for _, b := range s.f.Bindings {
		scopeOf[b.Node] = b.Scope
	}
	for id, node := range s.f.Nodes {
		for _, holder := range s.f.positions().holders[int32(id)] {
			y := symbol{s, holder}
			if scope, isBound := scopeOf[holder.node]; isBound {
				y.id = scope
			}
			if holder.node == int32(id) && node.Line != 0 && s.holds(y.scopeRef) && s.f.Strings[holder.name] != "_" {
				all = append(all, y)
			}
			if line != 0 && node.Line == line {
				onLine = append(onLine, y)
			}
		}
	}
	return all, onLine
}

// declared returns the functions in a scope, and the types that have none. Whoever only holds an object is not hit by its methods.
func (s scopeRef) declared() (found []symbol) {
	hasMethods := map[int32]bool{}
	for _, scope := range s.f.Scopes {
		hasMethods[scope.Parent] = hasMethods[scope.Parent] || scope.Kind == signal.ScopeFunction
	}
	for id, scope := range s.f.Scopes {
		inner := scopeRef{s.f, int32(id)}
		if id > 0 && s.holds(inner) && (scope.Kind == signal.ScopeFunction || scope.Kind == signal.ScopeType && !hasMethods[int32(id)]) {
			found = append(found, inner.symbol())
		}
	}
	return found
}
