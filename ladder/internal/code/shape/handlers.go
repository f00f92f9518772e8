package shape

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// request is what has been learnt so far of one route.
type request struct {
	method string
	// inPath are the names of the path's parameters, folded.
	inPath      []string
	class       *trace.Class
	body, query input
	answers     []*value
	// unfixed is the part that was last decoded as a type parameter. The function that is then given it tells which type that is.
	unfixed *input
	// walked counts how often each function has been walked.
	walked map[trace.Scope]int
	// anyCase says that the query's names match whatever their letter case.
	anyCase bool
	// at and name are the handler's.
	at   place
	name string
}

func (q *request) part(from source) *input {
	if from == fromQuery {
		return &q.query
	}
	return &q.body
}

func (q *request) hasBody() bool {
	return !slices.Contains([]string{"GET", "HEAD", "DELETE", "OPTIONS"}, q.method)
}

// params returns the part that a framework's table of all parameters stands for.
func (q *request) params() *value {
	if q.hasBody() {
		return q.body.value()
	}
	return q.query.value()
}

func (r *reader) endpoint(route trace.Route) Endpoint {
	from := r.program.SourceOf(route.Origin)
	q := &request{method: route.Method, class: from.Class, query: input{inQuery: true}, walked: map[trace.Scope]int{}}
	for _, segment := range strings.Split(route.Path.String(), "{")[1:] {
		name, _, _ := strings.Cut(segment, "}")
		q.inPath = append(q.inPath, folded(strings.TrimRight(name, ".?")))
	}
	r.begin(q, nil)
	handlers := r.handlersOf(from, route)
	for i, handler := range handlers {
		r.steps = 0
		r.handle(handler, i == len(handlers)-1)
	}
	if view := cmp.Or(from.Class, cmp.Or(append(from.Types, nil)...)); view != nil && len(handlers) == 0 {
		r.inheritedHandler(instanceOf(view), route.Handler)
	}
	r.steps = 0
	if q.at.file != nil && r.serviceWide("parameter", q.at.file) != "" {
		q.query.field(r.serviceWide("parameter", q.at.file), q.at)
	}
	e := Endpoint{RouteKey: keyOf(route)}
	// What is sent is named first.
	e.Response = r.shapeOf(either(q.answers...), inResponse, q.at)
	if q.method != "GET" && q.method != "HEAD" {
		e.Request = r.shapeOf(r.read(&q.body, inRequest), inRequest, q.at)
	}
	e.Query = r.queryOf(q, len(handlers) > 0)
	return e
}

// queryOf returns the query's shape. A handler that was read and takes no parameter has an empty one.
func (r *reader) queryOf(q *request, wasRead bool) *graph.Shape {
	query := r.read(&q.query, inQuery)
	if query.sort == isUnknown {
		if !wasRead || q.query.open {
			return nil
		}
		return &graph.Shape{Kind: graph.KindObject}
	}
	r.side = inQuery
	query = r.asObject(query).with(func(v *value) {
		v.entries = slices.DeleteFunc(slices.Clone(v.entries), func(e entry) bool { return slices.Contains(q.inPath, folded(e.name)) })
	})
	if len(query.entries) == 0 && !q.query.open {
		return &graph.Shape{Kind: graph.KindObject}
	}
	shape := r.shapeOf(query, inQuery, q.at)
	if shape == nil || !q.anyCase {
		return shape
	}
	at := r.add(graph.Type{Name: cmp.Or(q.name, "Parameters") + "Query", Shape: *shape, AnyCase: true, Evidence: r.cite(q.at)}, "")
	return &graph.Shape{Type: r.types[at].Name}
}

// handlersOf returns the functions that answer a route, its middleware first.
func (r *reader) handlersOf(from trace.Source, route trace.Route) (handlers []*value) {
	if run := from.Slot("run"); run.Node != 0 {
		r.collect(run, nil, 0, &handlers)
	}
	if route.Origin == 0 {
		from.Functions = r.functionNamed(route.Handler)
	}
	for _, scope := range from.Functions {
		if isOverloadOf(scope, from.Scope) {
			scope = from.Scope
		}
		if slices.ContainsFunc(handlers, func(v *value) bool { return v.scope == scope }) || scope.ID == 0 {
			continue
		}
		env := &frame{}
		if owner := cmp.Or(from.Class, scope.Owner()); owner != nil {
			env.self = instanceOf(owner)
		}
		handlers = append(handlers, &value{sort: isFunction, scope: scope, env: env})
	}
	// A view that is a class answers a verb by the method of that name.
	for _, view := range from.Types {
		for _, name := range []string{route.Handler, strings.ToLower(route.Method)} {
			if method := r.field(instanceOf(view), name); method != nil && method.sort == isFunction && len(from.Functions) == 0 {
				return append(handlers, method)
			}
		}
	}
	return handlers
}

// functionNamed returns the one function that a table of routes can mean by a name or by Type.name, if there is just one.
func (r *reader) functionNamed(name string) []trace.Scope {
	if r.functions == nil {
		r.functions = map[string][]trace.Scope{}
		for _, f := range r.program.Files() {
			for id, at := range f.Scopes {
				if scope := (trace.Scope{File: f, ID: int32(id)}); at.Kind == signal.ScopeFunction && at.Name != 0 {
					key := strings.TrimPrefix(scope.Parent().Name()+"."+scope.Name(), ".")
					r.functions[key] = append(r.functions[key], scope)
				}
			}
		}
	}
	parts := strings.Split(name, ".")
	if found := r.functions[strings.Join(parts[max(0, len(parts)-2):], ".")]; len(found) == 1 {
		return found
	}
	return nil
}

// isOverloadOf says whether a function only shares its name with the one that has the route's annotation.
func isOverloadOf(function, annotated trace.Scope) bool {
	if annotated.File == nil || function == annotated || function.Name() != annotated.Name() || annotated.At().Kind != signal.ScopeFunction {
		return false
	}
	return function.Parent() == annotated.Parent() || function.At().Params.Count != annotated.At().Params.Count
}

// collect finds the functions that an expression is, lists, or hands to a wrapper that is not known.
func (r *reader) collect(e trace.Expr, env *frame, depth int, handlers *[]*value) {
	const deepestWrapper = 5
	for e.At().Op == signal.OpTyped {
		e.Node = e.At().X
	}
	if e.Node == 0 || depth > deepestWrapper {
		return
	}
	if op := e.At().Op; op != signal.OpList {
		v, before := r.whole(r.eval(e, env)), len(*handlers)
		for _, one := range v.alternatives() {
			if one.sort == isFunction && !slices.ContainsFunc(*handlers, one.same) {
				*handlers = append(*handlers, one)
			}
		}
		if op != signal.OpCall || len(*handlers) > before {
			return
		}
		if _, receiver := e.File.CalleeName(e.At()); receiver != 0 && e.File.Nodes[receiver].Op != signal.OpName {
			r.collect(e.With(receiver), env, depth+1, handlers)
		}
	}
	for _, arg := range e.File.ArgsOf(e.At().Args) {
		r.collect(e.With(arg.Node), env, depth+1, handlers)
	}
}

// handle reads what one function takes from the request and, if it is the last, what it returns.
func (r *reader) handle(handler *value, isLast bool) {
	q, scope := r.request, handler.scope
	d, dialect := r.declarationOf(scope), r.outline(scope.File)
	q.class, q.anyCase = cmp.Or(q.class, scope.Owner()), dialect.AnyCaseQuery
	if isLast || q.at.file == nil {
		q.at, q.name = place{scope.File, scope.At().Line}, scope.Name()
	}
	env := &frame{scope: scope, outer: handler.env}
	for _, param := range scope.File.ArgsOf(scope.At().Params) {
		name := scope.File.Strings[param.Name]
		env.args = append(env.args, argument{name: name, lazy: ready(r.bind(r.declaredIn(scope, signal.DeclaresParam, name), name, d, env))})
	}
	before := len(q.answers)
	r.walk(env, 0)
	if written, found := d.slot("type"); found && r.typeOf(written, env).sort > isNothing {
		q.answers = append(q.answers[:before], r.typeOf(written, env))
		return
	}
	r.steps = 0
	q.answers = append(q.answers, r.succeeded(r.invoke(handler, env.args, nil), scope.File, dialect.Result && isLast || r.flag(d, "result")))
	if hint, found := d.slot("hint"); found && either(q.answers...).isVague() {
		q.answers = append(q.answers, r.typeOf(hint, env))
	}
}

// bind notes the part of the request that a handler's parameter is, and returns its value.
func (r *reader) bind(d declared, name string, handler declared, env *frame) *value {
	q, dialect := r.request, r.outline(d.file)
	typ := r.typeOf(d.expr(d.Type), env)
	byCall := d.file.Nodes[d.Value].Op == signal.OpCall && r.eval(d.expr(d.Value), env).from != ""
	if byCall {
		typ = annotated(typ, []*value{r.eval(d.expr(d.Value), env)})
	}
	wireName, at := cmp.Or(typ.rename, name), cmp.Or(d.at(), q.at)
	given := r.said(d, "name")
	if given != nil {
		wireName = given.text
	}
	from := cmp.Or(source(r.word(d, "from")), typ.from)
	isObject := r.hasFields(typ)
	switch {
	case from == "" && slices.Contains(q.inPath, folded(wireName)), from == fromElsewhere, typ.from == fromElsewhere:
		return typ
	case from == "" && (d.Type == 0 || typ.sort == isExchange), from == "exchange":
		return exchange
	case from == "" && isObject && !r.isService(typ):
		from = source(cmp.Or(r.word(handler, "from"), dialect.Objects))
	case from == "" && r.isSimple(typ) && r.word(handler, "from") != string(fromBody):
		from = source(cmp.Or(r.word(handler, "simple"), dialect.Simple))
	case from == "" && r.word(handler, "from") == string(fromBody):
		from = fromBody
	}
	if from != fromBody && from != fromQuery || from == fromBody && !q.hasBody() && q.method != "DELETE" {
		return typ
	}
	part := q.part(from)
	if given != nil && given.sort != isLiteral {
		part.open = true
		return typ
	}
	if given == nil && (isObject || typ.isVague() && (from == fromBody || typ.sort == isMap || d.Type == 0) || from == fromBody && !byCall) {
		return r.bindWhole(part, typ, at)
	}
	optional := typ.optional || d.is(signal.MarkOptional) || d.is(signal.MarkDefaulted) && !byCall || r.flag(d, "optional")
	required := r.flag(d, "required") || !optional && (typ.required || dialect.Required && !r.flag(d, "lenient") || r.word(d, "required") == "typed")
	if field := part.field(wireName, at); field.sort == isInput {
		field.input.typ = typ.with(func(v *value) { v.required = required })
	}
	return typ
}

// bindWhole gives the body or the query the type of a parameter. Several objects may share the query.
func (r *reader) bindWhole(part *input, typ *value, at place) *value {
	switch {
	case typ.isVague() && typ.sort != isInstance, typ.sort == isScalar:
		return part.value()
	case part.inQuery:
		r.side = inQuery
		part.typ = r.merged(cmp.Or(part.typ, nothing), typ.with(func(v *value) { v.optional = false }))
	default:
		part.typ = typ
	}
	return typ
}

func (r *reader) hasFields(typ *value) bool {
	switch typ.sort {
	case isList:
		return r.hasFields(typ.part(0))
	case isEither:
		return slices.ContainsFunc(typ.parts, r.hasFields)
	case isInstance:
		return !r.isEnum(typ.class) && r.holder(typ) == nil && (r.declarationOf(typ.class.Home()).Type == 0 || r.hasFields(r.onWire(typ, inRequest)))
	default:
		return typ.sort == isObject || typ.sort == isDefined
	}
}

func (r *reader) isSimple(typ *value) bool {
	if typ.sort == isList {
		return r.isSimple(typ.part(0))
	}
	return !r.hasFields(typ) && !typ.isVague() && typ.sort != isNothing
}

// isService says whether a parameter's type is one that a container hands in, and no data: it is abstract, or has nothing on the wire.
func (r *reader) isService(typ *value) bool {
	if typ.sort != isInstance {
		return false
	}
	taken := r.onWire(typ, inRequest)
	return taken.sort == isObject && (len(taken.entries) == 0 || taken.open && !r.request.hasBody()) && r.saidOfType(r.lineage(typ), "tag") == nil
}

// inheritedHandler reads a route whose function is the framework's own, from what the view's class gives it.
func (r *reader) inheritedHandler(view *value, handler string) {
	q, home := r.request, view.class.Home()
	words := &r.outline(home.File).Views
	q.at = place{home.File, home.At().Line}
	schema := r.viewMember(view, words.Schema).asValue()
	if !schema.has(isInstance) {
		return
	}
	switch {
	case words.Lists.Has(handler):
		q.answers = append(q.answers, r.paged(view, listOf(schema)))
	case words.Writes.Has(handler) || !words.Reads.Has(handler) && q.hasBody():
		q.body.typ, q.answers = schema, append(q.answers, schema)
		if q.method == "PATCH" {
			r.side = inRequest
			q.body.typ = r.partial(schema)
		}
	case q.method == "GET":
		q.answers = append(q.answers, schema)
	}
}

// paged returns the response of a view that lists, and notes the query that filters it.
func (r *reader) paged(view, items *value) *value {
	q, dialect := r.request, r.outline(view.class.Home().File)
	// The project's settings may add filters.
	q.query.open = true
	if filter := r.viewMember(view, dialect.Views.Filter); filter.sort == isType {
		r.side = inQuery
		q.query.typ = r.partial(filter).with(func(v *value) { v.open = true })
	}
	for _, name := range r.viewMember(view, dialect.Views.Filters).texts() {
		q.query.field(name.text, name.at)
	}
	pager := r.field(view, dialect.Views.Pager)
	if pager == nil && r.serviceWide("paged", view.class.Home().File) == "" || pager == unknown {
		return items
	}
	for name := range dialect.Declares[dialect.Views.Pager+".query"] {
		q.query.field(name, q.at)
	}
	slices.SortFunc(q.query.fields, func(a, b *input) int { return cmp.Compare(a.name, b.name) })
	return r.described(dialect.Dialect, dialect.Views.Pager, items.parts[:1], 0).with(func(v *value) { v.open = true })
}
