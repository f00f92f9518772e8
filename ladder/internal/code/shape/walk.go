package shape

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// A request is followed through no more calls in a row than this, and into one function no more often.
const (
	deepestWalk = 8
	mostVisits  = 24
)

// walk reads what a function does with the request and the response, and goes on into the functions that it hands them to.
func (r *reader) walk(env *frame, depth int) {
	q, f := r.request, env.scope.File
	if q.walked[env.scope]++; depth > deepestWalk || q.walked[env.scope] > mostVisits || r.exhausted() {
		q.body.open, q.query.open = true, true
		return
	}
	status := nothing
	for _, s := range r.stepsOf(env.scope) {
		e := trace.Expr{File: f, Node: s.node}
		switch {
		case !s.isCall:
			if r.mayBeRequest(e, env) {
				r.eval(e, env)
			} else if e.At().Op == signal.OpName {
				r.followBare(e, env, depth)
			}
		case e.At().Op == signal.OpCall && !r.answered(e, env, &status):
			r.follow(e, env, depth)
			r.check(e, env, 0)
		}
	}
	r.demand(env)
}

// mayBeRequest says whether an expression starts from something that could be a part of the request. It spares working out the others.
func (r *reader) mayBeRequest(e trace.Expr, env *frame) bool {
	const mostNodes = 48
	pending := []int32{e.Node}
	for seen := 0; len(pending) > 0; seen++ {
		if seen > mostNodes {
			return true
		}
		e = e.With(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		switch node, words := e.At(), &r.outline(e.File).Request; node.Op {
		case signal.OpParam:
			if v := r.eval(e, env); v.has(isInput) || v.has(isExchange) || v.generic {
				return true
			}
		case signal.OpName:
			if words.Global.Has(e.Name()) || words.Params.Has(e.Name()) || r.isLocalInput(e, env) ||
				r.outline(e.File).Calls.Bare && r.request.class == env.scope.Owner() && r.eval(e, env).has(isInput) {
				return true
			}
		case signal.OpMember:
			if words.Global.Has(e.Name()) || words.Within.Has(e.Name()) {
				return true
			}
			pending = append(pending, node.X)
		case signal.OpIndex, signal.OpCall, signal.OpTyped, signal.OpWith, signal.OpObject, signal.OpEither, signal.OpDefault:
			pending = append(pending, node.X)
			for _, arg := range e.File.ArgsOf(node.Args) {
				pending = append(pending, arg.Node)
			}
		default:
		}
	}
	return false
}

func (r *reader) isLocalInput(name trace.Expr, env *frame) bool {
	for scope := (trace.Scope{File: name.File, ID: name.At().X}); scope.ID != 0 && scope.Class() == nil; scope = scope.Parent() {
		if scope.File.Bound(scope.ID, name.Name()) != nil || r.declaredIn(scope, signal.DeclaresItem, name.Name()).Line != 0 {
			return r.eval(name, env).has(isInput)
		}
	}
	return false
}

// answered notes the body that a call writes to the response. A status that is set alone is that of the next body.
func (r *reader) answered(e trace.Expr, env *frame, status **value) bool {
	for _, x := range r.outline(e.File).facts[e.Node] {
		to, written := slotIn(e.File, x.Slots, "to")
		if x.Kind != signal.FactAnswers || !written || !r.isResponse(r.eval(to, env)) {
			continue
		}
		if given, has := slotIn(e.File, x.Slots, "status"); has {
			*status = r.eval(given, env)
		}
		if body, has := slotIn(e.File, x.Slots, "body"); has {
			r.request.answers = append(r.request.answers, r.succeeded(reply(r.whole(r.eval(body, env)).asValue(), *status), e.File, true))
			*status = nothing
		} else if e.File.Structural && fails(*status) && !r.writesNext(e, env) {
			*status = nothing
		}
		return true
	}
	return false
}

// writesNext says whether a body is written within a few lines of a call that sets the status, and so in the same branch.
func (r *reader) writesNext(e trace.Expr, env *frame) bool {
	const nearest = 3
	return slices.ContainsFunc(r.stepsOf(env.scope), func(s step) bool {
		return s.line > e.At().Line && s.line <= e.At().Line+nearest && r.outline(e.File).facts[s.node] != nil
	})
}

// isResponse accepts the response, and the object of the handler's own class that writes to it.
func (r *reader) isResponse(to *value) bool {
	return to.has(isExchange) || to.class != nil && r.request.class != nil && r.ancestor(instanceOf(r.request.class), to.class) != nil
}

// follow works out a call that touches the request, and walks the functions that it reaches or is given.
func (r *reader) follow(e trace.Expr, env *frame, depth int) {
	isScope := func(arg signal.Arg) bool { return e.File.Nodes[arg.Node].Op == signal.OpScope }
	givesFunction := slices.ContainsFunc(e.File.ArgsOf(e.At().Args), isScope)
	touches := r.mayBeRequest(e, env)
	if !touches && !givesFunction && !r.hasGlobals(e.File) && r.request.unfixed == nil {
		return
	}
	known := r.outline(e.File).facts[e.Node] != nil && touches && r.eval(e, env).has(isInput)
	c := r.resolve(e, env)
	target := overloads(c.target, len(c.args))
	if target.sort == isFunction && target.scope.At().Abstract && touches {
		target = r.implementations(target, len(c.args))
	}
	for _, function := range target.alternatives() {
		if function.sort == isFunction && !known && (r.handsOn(c, function, touches) || r.usesGlobal(function.scope)) {
			types := r.typesOf(r.exprs(e, signal.TypeArgument), env)
			r.walk(&frame{scope: function.scope, args: c.args, types: types, outer: function.env}, depth+1)
		}
	}
	if target.has(isFunction) && !givesFunction {
		return
	}
	if touches && !known && !target.has(isFunction) {
		r.escape(c, r.eval(e, env))
	}
	r.walkCallbacks(c, depth)
}

// followBare walks a method that is called by its name alone, which may name the request.
func (r *reader) followBare(name trace.Expr, env *frame, depth int) {
	if v := r.lookup(env.scope, name.Name(), env); v.sort == isFunction && r.request.walked[v.scope] == 0 {
		r.walk(&frame{scope: v.scope, outer: v.env}, depth+1)
	}
}

// handsOn says whether a call gives a function a part of the exchange. A parameter's declared type is then the type of that part.
func (r *reader) handsOn(c call, function *value, touches bool) (hands bool) {
	f, env := function.scope.File, &frame{scope: function.scope, args: c.args, outer: function.env}
	for _, param := range f.ArgsOf(function.scope.At().Params) {
		given := env.argument(function.scope, f.Strings[param.Name])
		if given == nil || !touches && r.request.unfixed == nil {
			continue
		}
		v := r.force(given)
		d := r.declaredIn(function.scope, signal.DeclaresParam, f.Strings[param.Name])
		if typ := r.typeOf(d.expr(d.Type), env); typ.from == fromElsewhere {
			continue
		} else if v.generic && r.request.unfixed != nil && r.hasFields(typ) {
			r.take(r.request.unfixed, typ)
		} else if v.sort == isInput {
			r.take(v.input, typ)
		}
		hands = hands || r.holdsRequest(v)
	}
	return hands
}

func (r *reader) holdsRequest(v *value) bool {
	return slices.ContainsFunc(v.alternatives(), func(v *value) bool {
		// A parameter of the query is only text, and what has a type is known already.
		return v.sort == isExchange || v.sort == isInput && (!v.input.inQuery || v.input.depth == 0) && (v.input.typ == nil || v.input.inQuery)
	})
}

func (r *reader) hasGlobals(f *trace.File) bool {
	dialect := r.outline(f)
	return dialect.Request.Global != nil || dialect.Calls.Bare
}

// usesGlobal says whether a function names the request where no parameter holds it.
func (r *reader) usesGlobal(function trace.Scope) bool {
	f, words := function.File, &r.outline(function.File).Request
	if !r.hasGlobals(f) || r.request.walked[function] > 0 {
		return false
	}
	return slices.ContainsFunc(r.stepsOf(function), func(s step) bool {
		node := &f.Nodes[s.node]
		for node.Op == signal.OpMember && !words.Global.Has(f.Strings[node.Name]) || node.Op == signal.OpCall || node.Op == signal.OpIndex {
			node = &f.Nodes[node.X]
		}
		name := f.Strings[node.Name]
		return node.Op != signal.OpParam && (words.Global.Has(name) || words.Params.Has(name))
	})
}

// escape notes the parts of the request that a call which is not known is given whole.
func (r *reader) escape(c call, result *value) {
	if result.sort == isInput {
		return
	}
	for _, arg := range c.args {
		given := r.force(arg.lazy)
		values := slices.Clone(given.alternatives())
		for _, e := range given.entries {
			values = append(values, r.force(e.value))
		}
		for _, v := range values {
			if v.sort == isInput {
				v.input.open = true
			}
		}
	}
}

// walkCallbacks walks the functions that are written among a call's arguments. One that maps or loops is given the receiver's items.
func (r *reader) walkCallbacks(c call, depth int) {
	for _, arg := range c.args {
		if arg.expr.Node == 0 || arg.expr.At().Op != signal.OpScope {
			continue
		}
		function := r.force(arg.lazy)
		if function.sort != isFunction {
			continue
		}
		env := &frame{scope: function.scope, outer: function.env}
		if words := &r.outline(c.expr.File).Calls; c.receiver != nil && (words.Maps.Has(c.name) || words.MapsItems.Has(c.name)) {
			given := c.receiver
			if given.sort == isList || words.MapsItems.Has(c.name) {
				given = given.item()
			}
			env.args = []argument{{lazy: ready(given)}}
		}
		r.walk(env, depth+1)
	}
}
