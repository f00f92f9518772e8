package usage

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// returned follows a flow out of a function.
func (f *follower) returned(v visit, function trace.Scope) {
	if entered := v.frame.of(function); entered != nil {
		if v.frame = entered.outer; !entered.drops && function.At().Kind != signal.ScopeConstructor {
			f.add(v.at(entered.Site))
		}
		return
	}
	isHanded := false
	for _, node := range f.outline(function.File).nodeOf[function.ID] {
		value := trace.Expr{File: function.File, Node: node}
		if slices.ContainsFunc(f.usersOf(value), func(u user) bool { return u.role != asBinding }) {
			f.wrap(v.at(value), holder{kind: inResult})
			isHanded = true
		}
	}
	if function.Parent().ID == 0 || function.Parent().At().IsType() {
		v.frame = nil
	}
	isHanded = f.toPreparedTemplate(v, function) || isHanded
	if !f.toCallers(v, function) && !isHanded {
		f.escape(v)
	}
}

// toCallers gives a flow to every use of a function, and says whether there is one.
func (f *follower) toCallers(v visit, function trace.Scope) (found bool) {
	if class := function.Parent().Class(); class != nil && function.At().Params.Count == 0 && f.models.IsProperty(function) {
		return f.toField(v, class, function.Name())
	}
	callers := f.callersOf(function)
	// Of the lines that use a library, each has a call of its own.
	isOwn := func(u trace.Use) bool { return u.File.Path() == f.at.File && int(u.At().Line) == f.at.Line }
	onlyOwn := function.File.IsLent() && slices.ContainsFunc(callers, isOwn)
	for _, u := range callers {
		next := v.at(u.Expr)
		switch next.maybe = v.maybe || u.Guess; {
		case onlyOwn && !isOwn(u):
		case u.Faint:
			f.escape(v)
		case u.Called:
			f.add(next)
		default:
			f.wrap(next, holder{kind: inResult})
		}
	}
	if class := function.Parent().Class(); class != nil && function.At().Params.Count == 0 {
		if shown, ok := f.wrapped(v, holder{name: function.Name()}); ok {
			found = f.toComponent(shown, class)
		}
	}
	return found || callers != nil
}

func (r *reader) callersOf(function trace.Scope) []trace.Use {
	callers, known := r.callers[function]
	if !known {
		callers = r.program.UsesOf(function)
		r.callers[function] = callers
	}
	return callers
}

// resolves follows a flow into a call of a function's own parameter, and says whether that is one.
func (f *follower) resolves(v visit, c call) (found bool) {
	callee := bare(c.With(c.At().X))
	if callee.At().Op == signal.OpMember && f.outline(c.File).Usage.Applies.Has(c.name) {
		callee = bare(c.receiver)
	}
	if callee.At().Op != signal.OpParam {
		return false
	}
	function := trace.Scope{File: c.File, ID: callee.At().X}
	// A library that is given the function, as a promise is, gives what it passes back.
	for _, node := range f.outline(c.File).nodeOf[function.ID] {
		for _, u := range f.usersOf(c.With(node)) {
			outer := c.With(u.of)
			if u.role == asArgument && !f.outline(c.File).Usage.Skips.Has(callee.Name()) &&
				outer.At().Op == signal.OpCall && f.targetsOf(callAt(outer), nil) == nil {
				f.add(v.at(outer))
				found = len(f.usersOf(outer)) > 0
			}
		}
	}
	place := slices.IndexFunc(c.args(), func(arg signal.Arg) bool { return arg.Node == v.Node })
	for _, given := range f.givenFor(callee, v.frame) {
		for _, target := range f.functionsOf(given.Expr, given.frame) {
			next := v
			next.frame = given.frame
			f.enter(next, target, c.Expr, "", max(place, 0), false)
			found = true
		}
	}
	return found
}

// given is an argument, and the calls that it is written within.
type given struct {
	trace.Expr
	frame *frame
}

// mostCallers bounds the calls of a function that are asked what it is given.
const mostCallers = 24

// givenFor returns the arguments for a parameter: that of the call in progress, or else those of all calls.
func (r *reader) givenFor(param trace.Expr, within *frame) (all []given) {
	function := trace.Scope{File: param.File, ID: param.At().X}
	if entered := within.of(function); entered != nil {
		return appendGiven(nil, param, entered.Site, entered.outer)
	}
	callers := r.callersOf(function)
	for _, u := range callers {
		if u.Called && !u.Guess && len(callers) <= mostCallers {
			all = appendGiven(all, param, u.Expr, nil)
		}
	}
	return all
}

func appendGiven(all []given, param, site trace.Expr, within *frame) []given {
	if site.At().Op != signal.OpCall {
		return all
	}
	function, c := &param.File.Scopes[param.At().X], callAt(site)
	place := slices.IndexFunc(param.File.ArgsOf(function.Params), func(p signal.Arg) bool { return p.Name == param.At().Name })
	if function.Extends && c.receiver.Node != 0 {
		if place--; place < 0 {
			return append(all, given{c.receiver, within})
		}
	}
	if named := site.File.Named(site.At().Args, param.Name()); named != 0 {
		return append(all, given{site.With(named), within})
	}
	if place >= 0 && place < len(c.args()) && c.args()[place].Name == 0 {
		return append(all, given{c.arg(place), within})
	}
	return all
}
