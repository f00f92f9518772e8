package usage

import (
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// namesIn notes the parameters that a literal spells. One that is known to lie in a query may start with a name.
func (q *request) namesIn(text string, at trace.Expr, inQuery bool) {
	start := strings.IndexAny(text, "?&")
	if start < 0 && !inQuery {
		return
	}
	if !inQuery || start >= 0 && text[start] == '?' {
		text = text[start+1:]
	}
	for pair := range strings.SplitSeq(text, "&") {
		if name, _, isPair := strings.Cut(pair, "="); isPair && isWireName(name) {
			q.query.add(sentField{path: strings.TrimSuffix(name, "[]"), at: q.place(at)})
		}
	}
}

// text walks the parts of an address that is joined or formatted. One that follows the path with no "/" or "=" before it may be a query.
func (q *request) text(g given, as walkMode) {
	args, op := g.File.ArgsOf(g.At().Args), g.At().Op
	for i, arg := range args {
		part := g.with(arg.Node)
		if i > 0 && i == len(args)-1 && part.At().Op != signal.OpText && mayEndInQuery(op, g.With(args[0].Node), g.With(args[i-1].Node)) {
			q.suffix(part)
		} else {
			q.walk(part, as)
		}
	}
	if op != signal.OpConcat {
		return
	}
	for _, arg := range g.File.ArgsOf(g.File.Nodes[g.At().X].Args) {
		q.queryFrom(g.with(arg.Node))
	}
}

func mayEndInQuery(op signal.Op, first, before trace.Expr) bool {
	switch op {
	case signal.OpConcat:
		return before.At().Op != signal.OpText && before != first ||
			before.At().Op == signal.OpText && !strings.ContainsAny(last(before.Name()), "/=")
	case signal.OpFormat:
		form := first.Name()
		start := strings.LastIndexAny(form, "{%")
		isLast := start > 0 && (len(form)-start <= len("%s") || last(form) == "}")
		return first.At().Op == signal.OpText && isLast && !strings.ContainsAny(form[start-1:start], "/=") || last(form) == "?"
	default:
		return false
	}
}

func last(text string) string { return text[max(0, len(text)-1):] }

// suffix reads what ends an address, and may be the rest of its path or else its query.
func (q *request) suffix(g given) {
	if signal.SenseOf(bare(g.Expr).Name())&signal.SenseLocator != 0 {
		q.walk(g, inAddress)
	} else {
		q.queryFrom(g)
	}
}

// queryFrom reads an expression that is the query or a part of it: text, an object, or a library's table of parameters.
func (q *request) queryFrom(g given) {
	node := g.At()
	if op := node.Op; op == signal.OpText || op == signal.OpConcat || op == signal.OpFormat || op == signal.OpGlue {
		q.walk(g, inQuery)
		return
	}
	if !q.starts(g, inQuery) {
		return
	}
	q.entriesPut(g, &q.query)
	switch node.Op {
	case signal.OpEither, signal.OpDefault, signal.OpList:
		if node.Op == signal.OpList && node.Args.Count == 2 && g.With(g.File.Args[node.Args.First].Node).At().Op == signal.OpText &&
			!strings.Contains(g.With(g.File.Args[node.Args.First].Node).Name(), "=") {
			q.pair(&q.query, g.with(g.File.Args[node.Args.First].Node), g.with(g.File.Args[node.Args.First+1].Node))
			return
		}
		for _, arg := range g.File.ArgsOf(node.Args) {
			q.queryFrom(g.with(arg.Node))
		}
	case signal.OpTyped:
		if g.File.Nodes[node.X].Op == signal.OpHole {
			q.queryObject(g)
		} else {
			q.queryFrom(g.with(node.X))
		}
	case signal.OpParam:
		all := q.givenFor(g.Expr, g.frame)
		for _, argument := range all {
			q.queryFrom(argument)
		}
		if function := (trace.Scope{File: g.File, ID: node.X}); all == nil && g.frame.of(function) == nil && !q.isLeftOut(function) {
			q.queryObject(g)
		}
	case signal.OpCall:
		q.queryCall(g)
	default:
		q.queryObject(g)
	}
}

// isLeftOut says that a function has callers, and that all were asked for an argument which none gives.
func (q *request) isLeftOut(function trace.Scope) bool {
	callers := q.callersOf(function)
	for _, u := range callers {
		if !u.Called || u.Guess {
			return false
		}
	}
	return len(callers) > 0 && len(callers) <= mostCallers
}

func (q *request) queryCall(g given) {
	c, o := callAt(g.Expr), q.outline(g.File)
	results := q.results(g)
	for _, result := range results {
		q.queryFrom(result)
	}
	isOnValue := c.receiver.Node != 0 && c.receiver.At().Op != signal.OpModule && !c.At().New
	switch {
	case results != nil:
	case o.Usage.QueryPuts.Has(c.name) && len(c.args()) > 1:
		q.pair(&q.query, g.with(c.arg(0).Node), g.with(c.arg(1).Node))
		q.queryFrom(g.with(c.receiver.Node))
	case !c.is(o.Usage.Encodes) && !c.is(o.Usage.Passes) && !c.is(o.Calls.Passes) && !o.Calls.Same.Has(c.name):
		q.queryObject(g)
	case len(c.args()) == 0 && isOnValue:
		q.queryFrom(g.with(c.receiver.Node))
	default:
		for place, arg := range c.args() {
			if name := g.File.Strings[arg.Name]; name != "" && (c.At().New || o.Usage.Typed || c.is(o.Calls.Passes)) &&
				!o.Usage.QueryKeys.Has(name) {
				q.query.add(sentField{path: name, at: q.place(g.Expr)})
			} else if place == 0 {
				q.queryFrom(g.with(arg.Node))
			}
		}
	}
}

func (q *request) queryObject(g given) {
	if !q.object(&q.query, q.valueOf(g), "", q.place(g.Expr), 0) {
		texts := q.program.Texts(g.Expr, g.frame.list())
		for _, text := range texts {
			q.namesIn(text, g.Expr, true)
		}
		q.query.open = q.query.open || len(texts) == 0 || strings.Contains(strings.Join(texts, ""), "{")
	}
}

// entriesPut reads the calls that put parameters in a library's table.
func (q *request) entriesPut(table given, into *sent) {
	for _, e := range q.methodCalls(table.Expr) {
		if c := callAt(e); q.outline(e.File).Usage.QueryPuts.Has(c.name) && len(c.args()) > 1 {
			q.pair(into, table.with(c.arg(0).Node), table.with(c.arg(1).Node))
		}
	}
	for _, u := range q.usersOf(table.Expr) {
		if u.role == asOwner && into == &q.query {
			into.add(sentField{path: table.File.Strings[table.File.Bindings[u.of].Name], at: q.place(table.Expr)})
		}
	}
}

// pair reads a parameter that is given as a name and a value. A loop over a table gives all of that.
func (q *request) pair(into *sent, key, value given) {
	names := q.keysOf(key.Expr, key.frame)
	for _, name := range names {
		if isWireName(name) {
			into.add(sentField{path: name, at: q.place(key.Expr), values: q.constants(value.Expr, nil, value.frame.list())})
		}
	}
	loop := bare(key.Expr)
	if loop.At().Op == signal.OpIndex {
		loop.Node = loop.At().X
	}
	switch {
	case names != nil:
	case loop.At().Op == signal.OpItem && key.File.Named(loop.At().Args, signal.Pairs) != 0:
		q.queryFrom(key.with(key.File.Named(loop.At().Args, signal.Pairs)))
	default:
		into.open = true
	}
}
