package shape

import (
	"cmp"
	"maps"
	"slices"

	"estate/stacks/signal"
)

// callsSuper says whether a handler hands the request on to the method that it overrides.
func (r *reader) callsSuper(handler *value) bool {
	f := handler.scope.File
	return slices.ContainsFunc(r.stepsOf(handler.scope), func(s step) bool {
		name, receiver := f.CalleeName(&f.Nodes[s.node])
		if f.Nodes[receiver].Op == signal.OpCall {
			receiver = f.Nodes[receiver].X
		}
		return s.isCall && name == handler.scope.Name() && f.Nodes[receiver].Op == signal.OpSuper
	})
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
	for _, member := range slices.Sorted(maps.Keys(dialect.Views.Enables)) {
		if r.field(view, member) != nil {
			q.query.field(dialect.Views.Enables[member], q.at)
		}
	}
	return r.page(view, items)
}

// page returns a list as a view's pager sends it, and notes the pager's parameters.
func (r *reader) page(view, items *value) *value {
	q, dialect := r.request, r.outline(view.class.Home().File)
	pager := r.field(view, dialect.Views.Pager)
	if pager == nil && r.serviceWide("paged", view.class.Home().File) == "" || pager == unknown {
		return items
	}
	pager = cmp.Or(pager, &value{text: r.serviceWide("paged", view.class.Home().File)})
	kind := dialect.Views.Pager
	for _, base := range slices.Backward(r.lineage(pager.asValue())) {
		if dialect.Declares[base.name()+".query"] != nil {
			kind = base.name()
		}
	}
	q.query.open = true
	for _, name := range slices.Sorted(maps.Keys(dialect.Declares[kind+".query"])) {
		q.query.field(name, q.at)
	}
	for _, member := range dialect.Views.Parameters {
		if name := r.field(pager, member); name != nil && name.sort == isLiteral {
			q.query.field(name.text, name.at)
		}
	}
	if own := r.memberAmong(pager.asValue(), dialect.Views.Pages); own.sort == isFunction {
		if made := r.invoke(own, []argument{{lazy: ready(items)}}, nil); made.sort == isReply && made.part(0).sort == isObject {
			return made.part(0)
		}
	}
	if dialect.Declares[kind] == nil {
		kind = dialect.Views.Pager
	}
	return r.described(dialect.Dialect, kind, []*value{items.item()}, 0).with(func(v *value) { v.open = true })
}
