package trace

import (
	"slices"

	"estate/stacks/signal"
)

// A parameter that takes all further arguments stands for the first of them, as when it is passed
// on to another function. Where parts are joined into an address, it stands for them all.

// restName returns the name of the parameter that takes all further arguments, or "".
func (s scopeRef) restName() string {
	params := s.f.ArgsOf(s.scope().Params)
	if len(params) == 0 {
		return ""
	}
	last := params[len(params)-1]
	if mark := s.f.Nodes[last.Node]; mark.Op != signal.OpList || s.f.Strings[mark.Name] != signal.Rest {
		return ""
	}
	return s.f.Strings[last.Name]
}

// spread puts the arguments that a rest parameter was given in its place.
func (r *run) spread(args []argument) []argument {
	for i, arg := range args {
		if given, ok := r.restGiven(arg.thunk); ok {
			return slices.Concat(args[:i], given, args[i+1:])
		}
	}
	return args
}

// restGiven returns the arguments of a rest parameter, also behind a method that converts or sifts them.
func (r *run) restGiven(t thunk) ([]argument, bool) {
	node := &t.f.Nodes[t.node]
	if node.Op == signal.OpCall {
		if name, receiver := t.f.calleeName(node); name == "map" || name == "filter" {
			return r.restGiven(t.with(receiver))
		}
	}
	if node.Op == signal.OpTyped {
		node = &t.f.Nodes[node.X]
	}
	scope := scopeRef{t.f, node.X}
	if node.Op != signal.OpParam || scope.restName() != t.f.Strings[node.Name] {
		return nil, false
	}
	call := r.frameFor(scope, t.env)
	if call == nil {
		return nil, false
	}
	r.spreads++
	unnamed := slices.DeleteFunc(slices.Clone(call.args), func(arg argument) bool { return arg.name != "" })
	return unnamed[min(len(unnamed), int(scope.scope().Params.Count)-1):], true
}

// builtFromParts calls a function that is named for addresses, and has fewer parameters than arguments.
func (r *run) builtFromParts(function *value, args []argument) values {
	if before := r.spreads; function.at.restName() != "" {
		if built := r.invoke(function, args); r.spreads > before {
			return built
		}
	}
	// It takes them in a loop, which is not followed.
	return r.joinedArguments(args)
}
