package trace

import (
	"slices"

	"estate/stacks/signal"
)

// A method that sets fields of its object and returns it is a step of a builder. In a chain of such steps
// the order is known, so each field has what the steps before have given it, and nothing from other chains.

// stepFields returns the bindings that a method makes on its own object, and whether it returns that object.
func (s scopeRef) stepFields() (set []signal.Binding, isStep bool) {
	if s.f.Nodes[s.f.untyped(s.scope().Result)].Op != signal.OpSelf {
		return nil, false
	}
	if s.f.setIn == nil {
		s.f.setIn = map[int32][]signal.Binding{}
		for _, b := range s.f.Bindings {
			if b.On == 0 && b.In != b.Scope {
				s.f.setIn[b.In] = append(s.f.setIn[b.In], b)
			}
		}
	}
	return s.f.setIn[s.id], true
}

// stepped returns the object that a builder's step gives, or nil if the function is none.
func (r *run) stepped(function *value, args []argument) *value {
	before := selfIn(function.env)
	set, isStep := function.at.stepFields()
	if !isStep || before == nil || before.kind != isInstance || before.env == nil {
		return nil
	}
	start := *before
	start.chained = true
	call := &frame{scope: function.at, args: args, outer: &frame{self: &start}}
	after := start
	for _, b := range set {
		after.fields = &fields{
			own: []argument{{name: function.at.f.Strings[b.Name], thunk: thunk{function.at.f, b.Node, call}}}, under: after.fields,
		}
	}
	return &after
}

// withoutSteps drops the values that the steps of a builder give to a field.
func (c *class) withoutSteps(bound []thunk) []thunk {
	return slices.DeleteFunc(bound, func(t thunk) bool {
		return slices.ContainsFunc(c.lineage(), func(ancestor *class) bool {
			return slices.ContainsFunc(ancestor.functions, func(method scopeRef) bool {
				set, _ := method.stepFields()
				return method.f == t.f && slices.ContainsFunc(set, func(b signal.Binding) bool { return b.Node == t.node })
			})
		})
	})
}

// fieldOf evaluates a field that an object was given. A step may stand twice in a chain, each time over the value before.
func (r *run) fieldOf(object *value, field thunk) values {
	if !object.chained {
		return r.once(field)
	}
	active := r.active
	r.active = nil
	all := r.eval(field)
	r.active = active
	return all
}
