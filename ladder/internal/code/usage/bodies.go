package usage

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// mostSent bounds the fields of one body or query.
const mostSent = 500

// sent is what is known of a body or a query.
type sent struct {
	fields []sentField
	// found says that it was seen at all, and open that it may hold more.
	found, open bool
}

type sentField struct {
	path   string
	at     trace.Place
	kind   graph.Kind
	values []string
	maybe  bool
}

func (s *sent) add(field sentField) {
	s.found = true
	at := slices.IndexFunc(s.fields, func(known sentField) bool { return known.path == field.path })
	switch {
	case at >= 0:
		known := &s.fields[at]
		if known.maybe && !field.maybe {
			known.at, known.maybe = field.at, false
		}
		// Values are listed only if all are known.
		if known.values == nil || field.values == nil {
			known.values = nil
		} else {
			known.values = append(known.values, field.values...)
		}
	case len(s.fields) < mostSent:
		s.fields = append(s.fields, field)
	default:
		s.open = true
	}
}

func (r *reader) sends(s *sent) *graph.Sends {
	out := &graph.Sends{Whole: !s.open}
	for _, field := range s.fields {
		use := graph.FieldUse{Path: field.path, Kind: field.kind, Maybe: field.maybe, Evidence: r.service.Cite(field.at)}
		slices.Sort(field.values)
		for _, text := range slices.Compact(field.values) {
			if len(use.Values) < mostValues && mayKeep(field.path, text) {
				use.Values = append(use.Values, graph.Value{Text: text, Evidence: use.Evidence})
			}
		}
		out.Fields = append(out.Fields, use)
	}
	slices.SortFunc(out.Fields, func(a, b graph.FieldUse) int { return cmp.Compare(a.Path, b.Path) })
	return out
}

func (q *request) valueOf(g given) shape.Value { return q.models.Eval(g.Expr, g.frame.list()) }

// bodyFrom reads an expression as the body, looking through whatever turns an object into text or bytes. It says whether it found one.
func (q *request) bodyFrom(g given) (found bool) {
	if !q.starts(g, inBody) {
		return false
	}
	before := len(q.body.fields)
	if q.entriesPut(g, &q.body); q.object(&q.body, q.valueOf(g), "", q.place(g.Expr), 0) || len(q.body.fields) > before {
		return true
	}
	within := q.writtenTo(g)
	switch node := g.At(); node.Op {
	case signal.OpTyped, signal.OpWith:
		within = append(within, g.with(node.X))
	case signal.OpEither, signal.OpDefault:
		for _, arg := range g.File.ArgsOf(node.Args) {
			within = append(within, g.with(arg.Node))
		}
	case signal.OpParam:
		within = q.givenFor(g.Expr, g.frame)
	case signal.OpCall:
		if within = append(within, q.results(g)...); within == nil {
			return q.bodyInCall(g)
		}
	default:
	}
	for _, inner := range within {
		found = q.bodyFrom(inner) || found
	}
	return found
}

// writtenTo returns what an encoder that is made on a buffer is given.
func (q *request) writtenTo(buffer given) (written []given) {
	for _, u := range q.usersOf(buffer.Expr) {
		if u.role != asArgument || buffer.File.Nodes[u.of].Op != signal.OpCall {
			continue
		}
		for _, e := range q.methodCalls(buffer.With(u.of)) {
			if c := callAt(e); c.is(q.outline(e.File).Usage.Serialises) && len(c.args()) == 1 {
				written = append(written, buffer.with(c.arg(0).Node))
			}
		}
	}
	return written
}

// bodyInCall reads a library's call that wraps the body, or a table that is then filled by calls.
func (q *request) bodyInCall(g given) bool {
	c, o, before := callAt(g.Expr), q.outline(g.File), len(q.body.fields)
	if o.Usage.QueryPuts.Has(c.name) && len(c.args()) == 2 {
		q.pair(&q.body, g.with(c.arg(0).Node), g.with(c.arg(1).Node))
		return q.bodyFrom(g.with(c.receiver.Node)) || len(q.body.fields) > before
	}
	if len(c.args()) == 0 || o.Usage.Same.Has(c.name) {
		return q.bodyFrom(g.with(c.receiver.Node))
	}
	wraps := c.is(o.Usage.Serialises) || c.is(o.Calls.Passes) || c.is(o.Usage.Passes) || c.is(o.Usage.Encodes)
	return wraps && slices.ContainsFunc(c.args(), func(arg signal.Arg) bool { return q.bodyFrom(g.with(arg.Node)) })
}

// object notes the fields of a value under a path, and says whether it is an object. A field with no line of its own cites at.
func (q *request) object(into *sent, v shape.Value, parent string, at trace.Place, depth int) bool {
	entries, open, isObject := q.models.Entries(v)
	if !isObject || depth == deepestPart {
		return false
	}
	into.found, into.open = true, into.open || open
	for _, entry := range entries {
		if len(into.fields) >= mostSent {
			into.open = true
			break
		}
		field := sentField{path: graph.JoinPath(parent, entry.Name), at: at, maybe: !q.isSet(entry)}
		if entry.At.Line != 0 && !trace.IsLent(entry.At.File) {
			field.at = entry.At
		}
		if !isWireName(entry.Name) {
			into.open = true
			continue
		}
		field.kind, field.values = q.models.Plain(entry.Value)
		if into.add(field); !field.maybe && into == &q.body {
			q.object(into, entry.Value, field.path, field.at, depth+1)
		}
	}
	return true
}

// isSet says whether a field is known to be given a value. Where the making of its object was not seen, it is enough that the service
// sets it somewhere.
func (q *request) isSet(entry shape.Entry) bool {
	return entry.Given == shape.Set || entry.Given == shape.Unseen && q.setsAnywhere(entry.Member)
}

// message reads the request of an RPC, whose type a tool generates as the service is built.
func (q *request) message(g given, parent string, depth int) (found bool) {
	if depth == deepestPart || !q.starts(g, walkMode(depth)+inBody) {
		return false
	}
	field := func(name string, value int32, line int32) {
		path, at := graph.JoinPath(parent, name), q.place(g.Expr)
		if line != 0 && !g.File.IsLent() {
			at.Line = int(line)
		}
		q.body.add(sentField{path: path, at: at})
		q.message(g.with(value), path, depth+1)
	}
	var within []given
	switch node := g.At(); node.Op {
	case signal.OpTyped:
		within = []given{g.with(node.X)}
	case signal.OpParam:
		if depth == 0 {
			within = q.givenFor(g.Expr, g.frame)
		}
	case signal.OpObject, signal.OpWith, signal.OpCall:
		if node.Op == signal.OpCall && q.results(g) != nil {
			within = q.results(g)
			break
		}
		within, found = q.messageParts(g, field)
	default:
	}
	for _, inner := range within {
		found = q.message(inner, parent, depth) || found
	}
	return found
}

// messageParts notes the fields that an object, an assignment or one step of a builder gives, and returns what that is made on.
func (q *request) messageParts(g given, field func(name string, value, line int32)) (on []given, found bool) {
	node, c := g.At(), call{Expr: g.Expr}
	for _, arg := range c.args() {
		if name := g.File.Strings[arg.Name]; name != "" && name != signal.AnyKey {
			field(name, arg.Node, arg.Line)
		}
	}
	if node.Op == signal.OpWith {
		return []given{g.with(node.X)}, false
	}
	if node.Op == signal.OpObject {
		return nil, true
	}
	c = callAt(g.Expr)
	for _, e := range append(q.methodCalls(g.Expr), g.Expr) {
		setter := callAt(e)
		if name, isSetter := afterPrefix(setter.name, "set", "addAll", "add", "putAll"); isSetter && len(setter.args()) == 1 {
			field(name, setter.arg(0).Node, e.At().Line)
		}
	}
	if c.receiver.At().Op == signal.OpCall {
		return []given{g.with(c.receiver.Node)}, false
	}
	return nil, node.New || c.name < "a" && !g.File.Structural || q.outline(g.File).Calls.Builds.Has(c.name)
}

// declared reads a call that is a method of an interface, by what its parameters are marked as.
func (q *request) declared(method trace.Scope) {
	for _, param := range q.models.Parameters(method) {
		into := &q.body
		if param.InQuery {
			into = &q.query
		}
		isObject := param.Name == "" && q.object(into, param.Value, "", q.at, 0)
		switch {
		case isObject:
		case param.Name != "":
			into.add(sentField{path: param.Name, at: q.at})
		default:
			into.open = true
		}
	}
}
