package usage

import (
	"slices"

	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// mostRequestSteps bounds the search for what one request is made of. Past it, not all that is sent is known.
const mostRequestSteps = 600

// request gathers the body and the query of one call, backward from its arguments.
type request struct {
	*follower
	method      string
	body, query sent
	walked      map[walked]bool
}

type walked struct {
	given
	as walkMode
}

// walkMode says what an expression is a part of.
type walkMode uint8

const (
	inOptions walkMode = iota
	inAddress
	inQuery
	inBody
)

func (g given) with(node int32) given { return given{g.With(node), g.frame} }

// starts says whether an expression is still to be walked.
func (q *request) starts(g given, as walkMode) bool {
	if g.Node == 0 || q.walked[walked{g, as}] {
		return false
	}
	if len(q.walked) >= mostRequestSteps {
		q.body.open, q.query.open = true, true
		return false
	}
	q.walked[walked{g, as}] = true
	return true
}

func (q *request) hasBody() bool { return q.method != "GET" && q.method != "HEAD" }

// sendsBy reads the call that sends. Its address is the node of the fact's slot, if it has one.
func (q *request) sendsBy(site given, address int32) {
	q.changes(site)
	if site.At().Op != signal.OpCall {
		return
	}
	c := callAt(site.Expr)
	if op := bare(c.receiver).At().Op; op != signal.OpName && op != signal.OpMember && op != signal.OpParam {
		q.walk(site.with(c.receiver.Node), inOptions)
	}
	takesData := signal.VerbIn(c.name) != "" || q.outline(c.File).Usage.BodyCalls.Has(c.name)
	for place, arg := range c.args() {
		g := site.with(arg.Node)
		switch {
		case arg.Name != 0:
			q.option(site, arg)
		case g.At().Op == signal.OpScope:
			q.configuredBy(g)
		case arg.Node == address:
			q.walk(g, inOptions)
		default:
			takesData = q.placed(g, takesData, place == 0) && takesData
		}
	}
}

// configuredBy reads a block that is given the request, to finish it.
func (q *request) configuredBy(block given) {
	for _, param := range block.File.ArgsOf(block.File.Scopes[block.At().X].Params) {
		name := block.File.Strings[param.Name]
		if node := q.outline(block.File).params[scopedName{block.At().X, name}]; node != 0 {
			q.changes(block.with(node))
		}
	}
}

// placed reads an argument that has no name, and says whether the body or query may still follow.
func (q *request) placed(g given, takesData, isFirst bool) bool {
	words := &q.outline(g.File).Usage
	entries, _, isObject := q.models.Entries(q.valueOf(g))
	options := 0
	for _, entry := range entries {
		if name := entry.Name; words.BodyKeys.Has(name) || words.QueryKeys.Has(name) || words.Options.Has(name) {
			options++
		}
	}
	hasAddress := slices.ContainsFunc(entries, func(entry shape.Entry) bool { return words.AddressKeys.Has(entry.Name) })
	isData := isObject && (options == 0 || takesData && options < len(entries) && q.hasBody() && (!isFirst || !hasAddress))
	switch {
	case q.body.found || words.Options.Has(bare(g.Expr).Name()) || words.Skips.Has(bare(g.Expr).Name()):
		q.walk(g, inOptions)
	case q.hasBody() && (isData || !isObject) && q.bodyFrom(g):
		return false
	case !q.hasBody() && isData && takesData && !q.outline(g.File).Usage.Typed:
		q.queryFrom(g)
		return false
	default:
		q.walk(g, inOptions)
	}
	return true
}

// option reads a named argument or the entry of an object.
func (q *request) option(owner given, arg signal.Arg) {
	words, g := &q.outline(owner.File).Usage, owner.with(arg.Node)
	switch name := owner.File.Strings[arg.Name]; {
	case words.QueryKeys.Has(name), words.BodyKeys.Has(name) && !q.hasBody():
		q.queryFrom(g)
	case words.BodyKeys.Has(name):
		q.body.open = !q.bodyFrom(g) && g.Node != 0 || q.body.open
	case name == "":
		q.walk(g, inOptions)
	case !words.Options.Has(name) || signal.SenseOf(name)&signal.SenseLocator != 0:
		q.walk(g, inAddress)
	}
}

// walk looks through an address, or the options or builder of a request, for what is sent.
func (q *request) walk(g given, as walkMode) {
	if !q.starts(g, as) {
		return
	}
	node := g.At()
	args := g.File.ArgsOf(node.Args)
	switch node.Op {
	case signal.OpText:
		q.namesIn(g.Name(), g.Expr, as == inQuery)
	case signal.OpConcat, signal.OpFormat, signal.OpJoin, signal.OpResolve, signal.OpReplace, signal.OpGlue:
		q.text(g, max(as, inAddress))
	case signal.OpEither, signal.OpDefault, signal.OpCases, signal.OpList:
		for _, arg := range args {
			q.walk(g.with(arg.Node), as)
		}
	case signal.OpTyped:
		q.walk(g.with(node.X), as)
	case signal.OpWith, signal.OpHandle, signal.OpObject:
		if node.Op == signal.OpWith {
			q.walk(g.with(node.X), as)
		}
		for _, arg := range args {
			if as == inOptions || node.Op != signal.OpObject {
				q.option(g, arg)
			}
		}
	case signal.OpParam:
		q.parameter(g, as)
	case signal.OpName, signal.OpMember:
		q.named(g, as)
	case signal.OpCall:
		q.called(g, as)
	default:
	}
	q.changes(g)
}

func (q *request) parameter(g given, as walkMode) {
	function := trace.Scope{File: g.File, ID: g.At().X}
	mayBeQuery := as == inOptions && signal.SenseOf(g.Name())&(signal.SenseLocator|signal.SenseClient) == 0 &&
		!q.outline(g.File).Usage.Typed
	if g.frame.of(function) == nil && as == inAddress {
		return
	}
	all := q.givenFor(g.Expr, g.frame)
	for _, argument := range all {
		q.walk(argument, as)
	}
	if all == nil && g.frame.of(function) == nil && (mayBeQuery || as == inQuery) {
		q.query.open = true
	}
}

func (q *request) named(g given, as walkMode) {
	if g.At().Op == signal.OpName && isLocal(g.Expr) {
		for _, node := range g.File.Bound(bindingScope(g.Expr).ID, g.Name()) {
			q.walk(g.with(node), as)
		}
		return
	}
	if op := bare(g.With(g.At().X)).At().Op; g.At().Op == signal.OpMember && as == inOptions &&
		(op == signal.OpObject || op == signal.OpWith) {
		q.walk(g.with(g.At().X), as)
	}
	for _, text := range q.program.Texts(g.Expr, g.frame.list()) {
		q.namesIn(text, g.Expr, false)
	}
}

func (q *request) called(g given, as walkMode) {
	c := callAt(g.Expr)
	if results := q.results(g); results != nil {
		for _, result := range results {
			q.walk(result, as)
		}
		return
	}
	if c.is(q.outline(g.File).Usage.Encodes) && as != inOptions {
		q.queryFrom(g)
		return
	}
	q.walk(g.with(c.receiver.Node), as)
	if q.builds(g, c) {
		return
	}
	for place, arg := range c.args() {
		switch next := g.with(arg.Node); {
		case arg.Name != 0:
			q.option(g, arg)
		case place > 0 && signal.SenseOf(c.name)&signal.SenseLocator != 0 && bare(next.Expr).At().Op == signal.OpObject:
			q.queryFrom(next)
		case !q.outline(g.File).Usage.Options.Has(c.name):
			q.walk(next, as)
		}
	}
}

// results returns what the service's own functions give for a call, or nil if it is of none.
func (q *request) results(g given) (all []given) {
	for _, target := range q.targetsOf(callAt(g.Expr), g.frame) {
		if function := target.Function; target.Class == nil && function.At().Result != 0 &&
			g.frame.of(function) == nil && !function.At().Abstract {
			all = append(all, given{trace.Expr{File: function.File, Node: function.At().Result},
				q.pushed(g.frame, function, g.Expr, false)})
		}
	}
	return all
}

// builds reads one step of a builder, and says whether it adds to the body or the query.
func (q *request) builds(g given, c call) bool {
	switch words := &q.outline(g.File).Usage; {
	case len(c.args()) == 0:
		return false
	case words.QueryCalls.Has(c.name) && len(c.args()) > 1:
		q.pair(&q.query, g.with(c.arg(0).Node), g.with(c.arg(1).Node))
	case words.QueryCalls.Has(c.name):
		q.queryFrom(g.with(c.arg(0).Node))
	case words.BodyCalls.Has(c.name) && q.hasBody():
		return slices.ContainsFunc(c.args(), func(arg signal.Arg) bool { return q.bodyFrom(g.with(arg.Node)) })
	default:
		return false
	}
	return true
}

// changes reads what is done to a request or an address after it is made: calls on it, and fields that are set.
func (q *request) changes(g given) {
	const longestChain = 24
	words := &q.outline(g.File).Usage
	pending := []trace.Expr{g.Expr}
	for i := 0; i < len(pending) && i < longestChain; i++ {
		for _, u := range q.usersOf(pending[i]) {
			next := g.With(u.of)
			switch {
			case u.role == asOwner:
				b := g.File.Bindings[u.of]
				if name := g.File.Strings[b.Name]; words.QueryKeys.Has(name) || words.BodyKeys.Has(name) && i < 2 {
					q.option(g, signal.Arg{Name: b.Name, Node: b.Node})
				}
			case u.role != asSubject:
			case next.At().Op == signal.OpTyped, next.At().Op == signal.OpWith:
				pending = append(pending, next)
			case next.At().Op != signal.OpMember || words.Body.Has(next.Name()) && !words.BodyCalls.Has(next.Name()):
			case words.QueryKeys.Has(next.Name()) && q.callOf(next).Node == 0:
				q.entriesPut(given{next, g.frame}, &q.query)
			case q.callOf(next).Node == 0:
				pending = append(pending, next)
			case g.At().Op != signal.OpName && g.At().Op != signal.OpMember || g.At().Op == signal.OpName && isLocal(g.Expr):
				if made := (given{q.callOf(next), g.frame}); !q.walked[walked{made, inBody}] {
					q.builds(made, callAt(made.Expr))
					pending = append(pending, made.Expr)
				}
			}
		}
	}
}
