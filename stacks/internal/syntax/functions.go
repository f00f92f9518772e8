package syntax

import (
	"cmp"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// namesFunction says whether the keyword at hand declares a function by name.
func (p *Parser) namesFunction() bool {
	next := p.ahead(1)
	if p.has(lexer.Constructor) {
		return p.inType() && (is(next, '(') || is(next, '{') || is(next, '?'))
	}
	if is(next, '(') && p.Language.Types == TypesAfter && !p.inFunction() {
		return p.tokenAt(next.Pair+1).Kind == lexer.Name
	}
	return next.Kind == lexer.Name || is(next, '<') || (is(next, '*') || is(next, '&')) && p.ahead(2).Kind == lexer.Name
}

func (p *Parser) keywordFunction(before lead) ID {
	name := *p.token()
	if p.at++; p.Words[name.Word].Roles&lexer.Constructor != 0 {
		p.take('?')
		return p.function(before, name.Word, name.Start, 0)
	}
	if p.is('(') {
		return p.method(before)
	}
	for p.at = p.pastAngles(p.at); !p.done() && (p.is('*') || p.is('&') || p.has(lexer.Type)) && p.ahead(1).Kind == lexer.Name; {
		p.at++
	}
	for p.token().Kind == lexer.Name {
		name = *p.token()
		if p.at = p.pastAngles(p.at + 1); !p.has(lexer.Member) {
			break
		}
		p.at++
	}
	return p.function(before, name.Word, name.Start, 0)
}

// method reads `(receiver Type) name(…)` into a scope that extends the type.
func (p *Parser) method(before lead) ID {
	outside, _ := p.enter()
	receiver := *p.token()
	if receiver.Kind == lexer.Name && p.ahead(1).Kind != lexer.Close {
		p.at++
	}
	owner := p.Nodes[p.typeName()].Word
	p.leave(outside)
	name, outer, locals := *p.token(), p.Scope, len(p.locals)
	p.at++
	p.Scope = p.extension(owner, name.Start)
	if receiver.Kind == lexer.Name {
		self := p.Add(Node{Op: signal.OpSelf, X: p.Scope})
		p.locals = append(p.locals, variable{name: receiver.Word, shadows: p.Words[receiver.Word].Local, scope: p.Scope, value: self})
		p.Words[receiver.Word].Local = int32(len(p.locals))
	}
	id := p.function(before, name.Word, name.Start, 0)
	p.forget(locals)
	p.Scope = outer
	return id
}

// function reads the parameters and body that follow a function's name.
func (p *Parser) function(before lead, name lexer.WordID, at int32, result ID) ID {
	kind := signal.ScopeFunction
	if p.inType() && (p.Words[name].Roles&lexer.Constructor != 0 || name == p.Scopes[p.Scope].Name) {
		kind = signal.ScopeConstructor
	}
	mark := p.openScope(kind, name, at)
	record := p.record(Record{
		Kind: signal.DeclaresFunction, Marks: before.marks, Name: name, At: at, Type: before.written, Params: p.typeParameters(p.at),
	})
	if p.has(lexer.Arrow) {
		p.Records[record-1].Marks |= signal.MarkProperty
	}
	if p.at = p.pastAngles(p.at); p.is('[') && !p.token().Space {
		p.skip()
	}
	if p.is('(') {
		p.parameters(false)
	} else if p.Language.BareCalls && p.token().Kind == lexer.Name && !p.token().Newline {
		p.parameterList(false)
	}
	result = max(result, p.functionHeader(record))
	skipped := false
	if before.notes != nil || p.Words[name].Anchor != 0 {
		d := Declaration{
			Kind: DeclaresFunction, Name: name, At: at, Type: result, Notes: before.notes, Value: p.ScopeNode(p.Scope), Record: record,
		}
		if mark.locals < len(p.locals) {
			d.Param = p.locals[mark.locals].typ
		}
		p.rules.Declaration(&d)
		skipped = d.Skip
	}
	for _, note := range before.notes {
		// Where names are imported, an annotation is a function that is given the one below it.
		if !p.Language.Shared {
			p.Sites = append(p.Sites, Site{Node: note, Scope: p.Scope, Decorates: true})
		}
	}
	start := p.at
	if skipped && p.is('{') {
		p.skip()
	} else {
		p.body(p.Language.ImplicitReturn)
	}
	if p.Scopes[p.Scope].Abstract = p.at == start; result != 0 {
		typed := p.typed(result, p.Scopes[p.Scope].Result)
		p.Scopes[p.Scope].Result = typed
	}
	id := p.closeScope(mark)
	if p.inFunction() {
		p.declare(name, 0, id)
	} else {
		p.Bind(p.Scope, name, id)
	}
	return id
}

func (p *Parser) anonymousFunction() ID {
	mark := p.openScope(signal.ScopeFunction, 0, p.token().Start)
	if p.token().Kind == lexer.Name {
		p.at++
	}
	if p.at = p.pastAngles(p.at); p.is('(') {
		p.parameters(false)
	}
	p.functionHeader(p.record(Record{Kind: signal.DeclaresFunction, At: p.Scopes[p.Scope].At}))
	p.body(p.Language.ImplicitReturn)
	return p.closeScope(mark)
}

// functionHeader reads from the parameters to the body, and returns the type of the result.
func (p *Parser) functionHeader(record int32) (result ID) {
	for !p.done() && (!p.is('{') || p.endsType()) && !p.is(';') && !p.is('=') && !p.tooDeep {
		token := p.token()
		arrow := p.has(lexer.Arrow) && token.Kind == lexer.Punct
		switch {
		case token.Newline && !p.has(lexer.Inherits) && !arrow && !is(p.ahead(-1), ',') && p.ahead(-1).Roles&lexer.Inherits == 0:
			return result
		case p.is(':') && p.Scopes[p.Scope].Kind == signal.ScopeConstructor && !p.Language.Indented:
			p.at++
			p.initializers()
		case p.is(':') && (p.Language.Indented || p.Language.BareCalls), arrow && p.Words[token.Word].Text != "->":
			return result
		case p.is(':') || p.Words[p.wordOf(token)].Text == "->":
			p.at++
			p.Records[record-1].Type = p.at
			result = max(result, p.typeName())
		case p.is(',') && !p.Language.BareCalls && p.ahead(-1).Kind == lexer.Close:
			return result
		case p.Language.Types == TypesAfter && result == 0 && !p.is('{'):
			p.Records[record-1].Type = cmp.Or(p.Records[record-1].Type, p.at)
			result = p.firstResult()
		default:
			p.at = max(p.after(p.at), p.pastAngles(p.at))
		}
	}
	return result
}

// endsType says whether the braces at hand are those of `interface{}`, and so no body.
func (p *Parser) endsType() bool {
	return p.Language.Types == TypesAfter && !p.token().Space && p.token().Pair == p.at+1 && p.ahead(-1).Kind == lexer.Name
}

func (p *Parser) wordOf(token *lexer.Token) lexer.WordID {
	if token.Kind == lexer.Name || token.Kind == lexer.Punct {
		return token.Word
	}
	return 0
}

func (p *Parser) firstResult() ID {
	start := p.at
	if !p.is('(') {
		result := p.typeName()
		p.at = max(p.at, start+1)
		return result
	}
	outside, _ := p.enter()
	name := *p.token()
	isNamed := name.Kind == lexer.Name && name.Roles == 0 && p.ahead(1).Space && p.ahead(1).Kind != lexer.Close
	if isNamed {
		p.at++
	}
	result := p.typeName()
	if isNamed {
		p.Scopes[p.Scope].NamedResult = name.Word
		p.declare(name.Word, result, 0)
	}
	p.leave(outside)
	return result
}

// initializers reads what a constructor runs before its body.
func (p *Parser) initializers() {
	outer := p.inHeader
	p.inHeader = true
	for more := true; more; more = p.take(',') {
		// `field(value)` sets a field, where it does not call the constructor of a base.
		call := p.Nodes[p.assignment()]
		if callee := p.Nodes[call.X]; call.Op == signal.OpCall && call.Args.Count == 1 && (callee.Op == signal.OpName || callee.Op == OpLocal) {
			p.Bind(p.Owner(), callee.Word, p.Args[call.Args.First].Node)
		}
	}
	p.inHeader = outer
}

// body reads a function's block, or the expression that stands in its place.
func (p *Parser) body(givesLast bool) {
	if p.is('{') {
		if last := p.blockValue(); givesLast {
			p.addResult(last)
		}
		return
	}
	if p.is('=') || p.is(':') || p.has(lexer.Arrow) {
		if p.at++; p.is('{') && !is(p.ahead(-1), '=') {
			p.body(givesLast)
		} else if p.has(lexer.Return) {
			p.returned()
		} else {
			p.addResult(p.assignment())
		}
	}
}

// lambda reads `x => …` or `(x, y) => …`.
func (p *Parser) lambda() ID {
	mark := p.openScope(signal.ScopeFunction, 0, p.token().Start)
	if p.is('(') {
		p.parameters(false)
	} else {
		name := *p.token()
		p.at++
		p.setParameters(len(p.stack), parameter{name: name.Word, at: name.Start})
	}
	if p.is(':') {
		p.record(Record{Kind: signal.DeclaresFunction, At: p.Scopes[p.Scope].At, Type: p.at + 1})
	}
	for !p.done() && !p.has(lexer.Arrow) && !p.is('{') {
		p.at = max(p.after(p.at), p.pastAngles(p.at))
	}
	p.body(p.Language.ImplicitReturn)
	return p.closeScope(mark)
}

// closure reads `|x| …` and `lambda x: …`, whose parameters end at the character until.
func (p *Parser) closure(until byte) ID {
	mark := p.openScope(signal.ScopeFunction, 0, p.token().Start)
	empty := p.token().End-p.token().Start == 2 && p.token().Kind == lexer.Punct
	if p.at++; !empty {
		p.plainParameters(func() bool { return p.is(until) })
	}
	if p.is('{') {
		p.body(true)
	} else {
		p.addResult(p.expression())
	}
	return p.closeScope(mark)
}

// blockFunction reads `{ x -> … }`, `{ |x| … }` or a block with no parameters.
func (p *Parser) blockFunction() ID {
	mark := p.openScope(signal.ScopeFunction, 0, p.token().Start)
	outside, ok := p.enter()
	if p.take('|') {
		p.plainParameters(func() bool { return p.is('|') })
	} else if p.arrowFollows() {
		p.plainParameters(func() bool { return p.has(lexer.Arrow) })
	} else if implicit := p.Language.implicit; implicit != "" {
		p.setParameters(len(p.stack), parameter{name: p.Intern(implicit)})
	}
	if ok {
		p.addResult(p.statements())
	}
	p.leave(outside)
	return p.closeScope(mark)
}

func (p *Parser) arrowFollows() bool {
	for at, steps := p.at, 0; steps < 12; at, steps = p.after(at), steps+1 {
		switch token := &p.Tokens[at]; {
		case token.Roles&lexer.Arrow != 0:
			return true
		case token.Kind == lexer.Name && token.Roles&(lexer.Control|lexer.Variable) == 0,
			is(token, ','), is(token, ':'), is(token, '('), is(token, '['):
		default:
			return false
		}
	}
	return false
}
