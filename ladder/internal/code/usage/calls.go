package usage

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// method follows a flow that a call is made on.
func (f *follower) method(v visit, c call) {
	field, isGetter := gotten(c.name)
	isGetter = isGetter && len(c.args()) == 0
	var class *trace.Class
	switch h := v.held; {
	case h != nil && h.kind == inField && h.name == c.name:
		if v = v.unwrapped(); v.held != nil && v.held.kind == inResult {
			v = v.unwrapped()
		}
		f.add(v.at(c.Expr))
		return
	case h != nil && h.kind == inField && isGetter && strings.EqualFold(h.name, field):
		f.add(v.unwrapped().at(c.Expr))
		return
	case h != nil:
		class = h.class
	case v.model != nil:
		if class = v.model.Class; len(c.args()) == 0 && f.accessor(v, c, field) {
			return
		}
	}
	if class != nil {
		if functions := functionsAmong(class.Members(c.name)); functions != nil {
			f.enterMethods(v, c, functions)
			return
		}
	}
	if !f.extension(v, c) {
		f.libraryMethod(v, c)
	}
}

// accessor reads a model's field by its getter, and says whether the call is one.
func (f *follower) accessor(v visit, c call, field string) bool {
	member := cmp.Or(f.models.Member(v.model, c.name), f.models.Member(v.model, field))
	if member == nil || member.Computed {
		return false
	}
	f.readMember(v.at(c.Expr), member)
	return true
}

func (f *follower) enterMethods(v visit, c call, functions []trace.Scope) {
	words := &f.outline(c.File).Usage
	if words.Equals.Has(c.name) || words.Ignores.Has(c.name) {
		f.compared(v, c.arg(0), c.Expr)
		return
	}
	for _, function := range functions {
		if int(function.At().Params.Count) >= len(c.args()) || len(functions) == 1 {
			f.enterSelf(v, function, c.Expr)
		}
	}
}

// extension follows a flow into a function that is declared apart from its type, and says whether the call is of one.
func (f *follower) extension(v visit, c call) (found bool) {
	if !f.outline(c.File).Usage.Extensions {
		return false
	}
	for _, function := range f.program.ExtensionsNamed(c.File, c.name) {
		if found = true; function.At().Extends {
			f.enter(v, function, c.Expr, "", 0, false)
		} else {
			f.enterSelf(v, function, c.Expr)
		}
	}
	return found
}

// entered returns the visit as it is within a function that is called at a site, or false if calls nest too deep.
func (f *follower) entered(v visit, function trace.Scope, site trace.Expr, drops bool) (visit, bool) {
	if again := v.frame.of(function); again != nil && again.Site == site {
		v.frame = again
		return v, true
	}
	if v.frame != nil && v.frame.depth >= f.chain+deepestCall {
		f.escape(v)
		return v, false
	}
	v.frame = f.pushed(v.frame, function, site, drops)
	return v, true
}

// enterSelf gives a flow to a method as its object.
func (f *follower) enterSelf(v visit, method trace.Scope, site trace.Expr) {
	if v, ok := f.entered(v, method, site, false); ok {
		f.asSelf(v, method)
	}
}

func (f *follower) asSelf(v visit, method trace.Scope) {
	if !f.isNew(store{v.at(trace.Expr{File: method.File}), method}) {
		return
	}
	for _, node := range f.selfNodes(method) {
		e := trace.Expr{File: method.File, Node: node}
		if e.At().Op != signal.OpName {
			f.add(v.at(e))
		} else if f.hasMember(v, e.Name()) && !isLocal(e) {
			f.access(v.at(e), e, e.Name())
		}
	}
}

func (f *follower) hasMember(v visit, name string) bool {
	if v.held != nil {
		return v.held.name == name || v.held.class != nil && v.held.class.Members(name) != nil
	}
	return v.model != nil && (f.models.Member(v.model, name) != nil || v.model.Class != nil && v.model.Class.Members(name) != nil)
}

// isLocal says whether a function around a name binds it.
func isLocal(name trace.Expr) bool {
	scope := bindingScope(name)
	return scope.ID != 0 && !scope.At().IsType()
}

// bindingScope returns the nearest function around a name that binds it, else the type that it lies in, else the file.
func bindingScope(name trace.Expr) trace.Scope {
	scope := trace.Scope{File: name.File, ID: name.At().X}
	for scope.ID != 0 && name.File.Bound(scope.ID, name.Name()) == nil {
		if class := scope.Class(); class != nil && name.File.Shared && class.Members(name.Name()) != nil {
			break
		}
		scope = scope.Parent()
	}
	return scope
}

// enter gives a flow to a function, as the argument of a name or at a place. It says whether the function has room for it.
func (f *follower) enter(v visit, function trace.Scope, site trace.Expr, name string, place int, drops bool) bool {
	file, params := function.File, function.File.ArgsOf(function.At().Params)
	if len(params) == 0 {
		return false
	}
	if name != "" {
		place = slices.IndexFunc(params, func(p signal.Arg) bool { return file.Strings[p.Name] == name })
	}
	last, ok := params[len(params)-1], true
	switch {
	case place < 0 && !f.outline(file).Usage.Typed:
		// The last parameter takes the named arguments that no other does.
		v, ok = f.wrapped(v, holder{name: name})
		place = len(params) - 1
	case place >= len(params) && file.Strings[file.Nodes[last.Node].Name] == signal.Rest:
		place = len(params) - 1
	case place < 0 || place >= len(params):
		return false
	}
	if node := f.outline(file).params[scopedName{function.ID, file.Strings[params[place].Name]}]; ok && node != 0 {
		if v, ok = f.entered(v, function, site, drops); ok {
			f.add(v.at(trace.Expr{File: file, Node: node}))
		}
	}
	return true
}

// argument follows a flow that is given to a call.
func (f *follower) argument(v visit, c call, name string, place int) {
	if f.handedInTemplate(v, c) || f.piped(v, c, place) || f.setsState(v, c.With(c.At().X)) || f.keptByComponent(v, c) {
		return
	}
	followed := false
	for _, target := range f.targetsOf(c, v.frame) {
		switch {
		case target.ByName && v.sealed && v.held == nil:
			// A request may as well be handed to a client from outside, whose method has that name.
			f.enter(v, target.Function, c.Expr, name, place, false)
		case target.Class != nil:
			f.constructed(v, target.Class, c, name, place)
			followed = true
		case target.Function.At().Abstract:
			if owner := target.Function.Parent(); v.model != nil && f.outline(c.File).Usage.Mappers.Has(owner.Name()) {
				// A tool writes it, to copy the fields that have the same names.
				f.add(v.at(c.Expr))
			}
		case target.Function.At().Kind == signal.ScopeConstructor || target.Function.At().Params.Count > 0:
			// A function that has no room for an argument does not read it.
			f.enter(v, target.Function, c.Expr, name, place+target.Shift, false)
			followed = true
		default:
			followed = !f.outline(c.File).Assigned
		}
	}
	if !followed && !f.resolves(v, c) {
		f.libraryArgument(v, c, name, place)
	}
}

// targetsOf asks the calls in progress only about a function that they could tell more of.
func (r *reader) targetsOf(c call, within *frame) []trace.Target {
	targets := remembered(r.targets, given{Expr: c.Expr}, r.program.Targets)
	isOpen := targets != nil && targets[0].Class == nil && targets[0].Function.At().Abstract
	if callee := c.With(c.At().X); within != nil && dependsOnCaller(callee) &&
		(isOpen || !r.outline(c.File).Usage.Typed || c.receiver.Node == 0) {
		return remembered(r.targets, given{c.Expr, within}, r.program.Targets)
	}
	return targets
}

// remembered asks the evaluator about an expression only once.
func remembered[T any](answers map[given][]T, of given, ask func(trace.Expr, []trace.Frame) []T) []T {
	answer, known := answers[of]
	if !known {
		answer = ask(of.Expr, of.frame.list())
		answers[of] = answer
	}
	return answer
}

// functionsOf returns the functions that an expression may be.
func (r *reader) functionsOf(e trace.Expr, within *frame) []trace.Scope {
	if e = bare(e); e.At().Op == signal.OpScope && !e.File.Scopes[e.At().X].IsType() {
		return []trace.Scope{{File: e.File, ID: e.At().X}}
	}
	if !dependsOnCaller(e) {
		within = nil
	}
	return remembered(r.functions, given{e, within}, r.program.Functions)
}

// dependsOnCaller says whether a function is a parameter, or a member of one that has no type.
func dependsOnCaller(callee trace.Expr) bool {
	for callee = bare(callee); callee.At().Op == signal.OpMember; {
		callee.Node = callee.At().X
	}
	return callee.At().Op == signal.OpParam || callee.At().Op == signal.OpSelf && callee.File.NamedModules
}

// constructed follows a flow into an object of the service's own that is built from it.
func (f *follower) constructed(v visit, class *trace.Class, c call, name string, place int) {
	words := &f.outline(c.File).Usage
	if words.Attributes != "" && !c.At().New && v.held != nil && c.arg(0).At().Op == signal.OpObject {
		// A class that is called without being constructed is a component in markup.
		v.frame = nil
		f.toField(v, class, words.Attributes)
		return
	}
	entered := false
	for _, constructor := range class.Constructors(len(c.args())) {
		params := constructor.File.ArgsOf(constructor.At().Params)
		if entered = f.enter(v, constructor, c.Expr, name, place, false) ||
			entered; constructor.At().IsType() && name == "" && place < len(params) {
			name = constructor.File.Strings[params[place].Name]
		}
		entered = entered && !constructor.At().IsType()
	}
	isWhole := name == "" && v.held == nil && !words.Typed
	if model := f.models.OfClass(class); !entered && isWhole && len(c.args()) == 1 && model != nil && len(f.models.Members(model)) > 0 {
		// The arguments of a data class are spread from it.
		f.add(f.decoded(v.at(c.Expr), model))
		return
	}
	if isWhole && place == 0 {
		f.wrap(v.at(c.Expr), holder{kind: behind, class: class})
	}
	if name == "" {
		name = class.FieldAt(place)
	}
	switch {
	case entered:
	case name != "":
		f.wrap(v.at(c.Expr), holder{name: name, class: class})
	default:
		f.escape(v)
	}
}
