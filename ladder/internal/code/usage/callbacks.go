package usage

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// callbacks returns the functions that a call is given: as arguments, or in an object of handlers.
func (f *follower) callbacks(c call, within *frame) (functions []trace.Scope) {
	words := &f.outline(c.File).Usage
	for _, arg := range c.args() {
		switch e := bare(c.With(arg.Node)); {
		case words.Skips.Has(c.File.Strings[arg.Name]):
		case e.At().Op == signal.OpObject:
			for _, entry := range c.File.ArgsOf(e.At().Args) {
				if words.Handlers.Has(c.File.Strings[entry.Name]) {
					functions = append(functions, f.functionsOf(c.With(entry.Node), within)...)
				}
			}
		case e.At().Op == signal.OpScope, e.At().Op == signal.OpName, e.At().Op == signal.OpMember, e.At().Op == signal.OpParam:
			functions = append(functions, f.functionsOf(e, within)...)
		}
	}
	return functions
}

func (f *follower) hasCallbacks(c call) bool {
	return slices.ContainsFunc(c.args(), func(arg signal.Arg) bool { return bare(c.With(arg.Node)).At().Op == signal.OpScope })
}

// callBack gives a flow to the functions that a call is given, and says whether there are any.
func (f *follower) callBack(v visit, c call, maps bool) bool {
	words := &f.outline(c.File).Usage
	if words.Failures.Has(c.name) {
		return false
	}
	if f.setsState(v, c.arg(0)) {
		return true
	}
	functions := f.callbacks(c, v.frame)
	if len(functions) == 0 && maps {
		return f.mappedByName(v, c)
	}
	if o := f.outline(c.File); o.Calls.MapsItems.Has(c.name) || !maps {
		v = v.item()
	}
	for i, function := range functions {
		switch {
		case function.At().IsType():
			f.constructed(v, function.Class(), call{Expr: c.Expr}, "", 0)
		case function.At().Params.Count == 0 && function.Parent().Class() != nil:
			f.referenced(v, c, function)
		case i == 0 || !words.Handlers.Has(c.name) && !maps:
			f.enterCallback(v, function, c.Expr, !maps && !words.Folds.Has(c.name), words.Folds.Has(c.name))
		}
	}
	return functions != nil
}

// referenced follows a flow into a method of its own that is given by name, as in map(Charge::total).
func (f *follower) referenced(v visit, c call, method trace.Scope) {
	f.method(f.settled(v), call{Expr: c.Expr, name: method.Name(), named: true})
}

// mappedByName follows a flow through a call that maps it by a function which is not the service's own, or by the name of a field.
func (f *follower) mappedByName(v visit, c call) bool {
	by := bare(c.arg(len(c.args()) - 1))
	field, _ := gotten(by.Name())
	switch {
	case by.At().Op == signal.OpText && f.outline(c.File).Calls.Bare:
		f.keyed(v.item(), by, c.Expr)
	case by.At().Op == signal.OpMember && (f.models.Member(v.model, field) != nil || v.held != nil && v.held.name == field):
		f.method(v.item(), call{Expr: c.Expr, name: by.Name(), named: true})
	default:
		return false
	}
	return true
}

// enterCallback gives a flow to the parameters of a function that a library calls.
func (f *follower) enterCallback(v visit, function trace.Scope, site trace.Expr, drops, toAll bool) {
	words := &f.outline(function.File).Usage
	for place, param := range function.File.ArgsOf(function.At().Params) {
		name := function.File.Strings[param.Name]
		isOneOfSeveral := function.At().Params.Count > 1
		if words.Skips.Has(name) && (isOneOfSeveral || v.sealed) || words.Counters.Has(name) && isOneOfSeveral || toAll && place == 0 {
			continue
		}
		given := v
		given.sealed = v.sealed && (v.held != nil || place == 0 || !words.Body.Has(name))
		if f.enter(given, function, site, "", place, drops); !v.sealed && !toAll {
			return
		}
	}
}

// calledBack follows the result of a function that a library is given, and says whether the flow is one.
func (f *follower) calledBack(v visit, c call) bool {
	if v.held.kind == inField && v.held.inner != nil && v.held.inner.kind == inResult {
		if f.outline(c.File).Usage.Holds[c.name] == "" {
			return false
		}
		v = v.unwrapped()
	}
	if v.held.kind != inResult {
		return false
	}
	if v = v.unwrapped().at(c.Expr); len(f.usersOf(c.Expr)) == 0 {
		f.escape(v)
	} else if field := f.outline(c.File).Usage.Holds[c.name]; field != "" {
		f.wrap(v, holder{name: field})
	} else {
		f.add(v)
	}
	return true
}

// pipe gives a flow to the operator at a place among a call's arguments, or to the call's result if there is none.
func (f *follower) pipe(v visit, c call, place int) {
	switch operator := c.arg(place); {
	case place >= len(c.args()):
		f.add(v.at(c.Expr))
	case operator.At().Op == signal.OpCall:
		f.passThrough(v, callAt(operator))
	default:
		f.escape(v)
		f.pipe(v, c, place+1)
	}
}

// piped passes what one operator gives to the next, and says whether the call is a pipe.
func (f *follower) piped(v visit, c call, place int) bool {
	isPipe := f.outline(c.File).Usage.Pipes.Has(c.name) && v.At().Op == signal.OpCall
	if isPipe {
		f.pipe(v, c, place+1)
	}
	return isPipe
}
