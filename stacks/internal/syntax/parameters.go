package syntax

import (
	"cmp"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

type parameter struct {
	name          lexer.WordID
	at            int32
	typ, fallback ID
	notes         []ID
	// written is the index of the token at which its type starts.
	written int32
	marks   signal.Marks
	// field says that the parameter is a field of its type too.
	field bool
}

// parameters reads the bracketed parameters of the open scope.
func (p *Parser) parameters(areFields bool) {
	outside, ok := p.enter()
	if ok {
		p.parameterList(areFields)
	}
	p.leave(outside)
}

func (p *Parser) parameterList(areFields bool) {
	mark := len(p.stack)
	p.readParameters(areFields)
	p.setParameters(mark)
}

func (p *Parser) readParameters(areFields bool) {
	var later signal.Marks
	for !p.done() && !p.tooDeep && (!p.is('{') || p.token().End > p.token().Start) {
		marks := later | p.starMarks()
		if p.is('*') && p.Language.Indented {
			later = signal.MarkByName
		}
		p.readParameter(areFields, marks)
		for !p.done() && !p.take(',') && (!p.is('{') || p.token().End > p.token().Start) {
			p.at = max(p.after(p.at), p.pastAngles(p.at))
		}
	}
}

// setParameters makes the arguments above mark, and those given, the open scope's parameters.
func (p *Parser) setParameters(mark int, more ...parameter) {
	for _, param := range more {
		p.addParameter(param)
	}
	p.Scopes[p.Scope].Params = p.store(p.stack[mark:])
	p.stack = p.stack[:mark]
}

// plainParameters reads names up to and including the token that ends them.
func (p *Parser) plainParameters(ends func() bool) {
	mark := len(p.stack)
	for first := true; !p.done() && !ends(); p.skip() {
		if token := p.token(); first && token.Kind == lexer.Name {
			p.addParameter(parameter{name: token.Word, at: token.Start})
		}
		first = p.is(',')
	}
	p.skip()
	p.setParameters(mark)
}

// starMarks returns what `*`, `**` or `&` says of the parameter after it, where parameters have no pointers.
func (p *Parser) starMarks() signal.Marks {
	switch {
	case !p.Language.ImplicitLocals:
	case p.is('*') && is(p.ahead(1), '*'):
		return signal.MarkRest | signal.MarkByName
	case p.is('*'):
		return signal.MarkRest
	case p.is('&') && p.Language.BareCalls:
		return signal.MarkDefaulted | signal.MarkByName
	}
	return 0
}

func (p *Parser) readParameter(isField bool, marks signal.Marks) {
	before := p.lead()
	before.marks |= marks
	isRest := p.has(lexer.Spread) || p.is('*') && p.Language.ImplicitLocals && p.ahead(1).Kind == lexer.Name
	if p.has(lexer.Variable) && p.ahead(1).Kind == lexer.Name && isField ||
		before.modified && p.Scopes[p.Scope].Kind == signal.ScopeConstructor {
		before.marks |= signal.MarkMember
	}
	for p.is('*') || p.is('&') || p.has(lexer.Spread) || p.has(lexer.Variable|lexer.Modifier) && p.ahead(1).Kind == lexer.Name {
		p.at++
	}
	param := parameter{
		notes: before.notes, marks: before.marks, field: isField || before.modified && p.Scopes[p.Scope].Kind == signal.ScopeConstructor,
	}
	switch next := p.ahead(1); {
	case p.token().Kind == lexer.Open:
		p.groupedParameter(isField)
		return
	case p.has(lexer.Self) && next.Roles&lexer.Member != 0:
		p.at += 2
		param.field = true
	case p.has(lexer.Self) && next.Kind == lexer.Name:
		p.at++
		p.Scopes[p.Scope].Extends = true
	case p.has(lexer.Self):
		return
	}
	if end := p.typeEnd(p.at); p.Language.Types == TypesBefore && end > p.at && p.tokenAt(end).Kind == lexer.Name {
		param.written = p.at
		param.typ = p.typeName()
		p.at = end
	}
	if p.token().Kind != lexer.Name {
		return
	}
	// A pattern such as `State(name): Type` gives its last name the argument.
	if next := p.ahead(1); p.Language.Types == TypesColon && is(next, '(') && is(p.tokenAt(next.Pair+1), ':') {
		name := *p.tokenAt(next.Pair - 1)
		if name.Kind != lexer.Name {
			name.Word = p.Intern("options" + string(rune('0'+len(p.stack)%10)))
		}
		p.at = next.Pair + 1
		param = parameter{name: name.Word, at: name.Start, written: p.at + 1}
		param.typ = p.declaredType()
		p.addParameter(param)
		return
	}
	// A parameter may have a label for callers before its name.
	label := p.token().Word
	if p.Language.Types == TypesColon && p.ahead(1).Kind == lexer.Name && is(p.ahead(2), ':') {
		p.at++
	}
	param.name, param.at = p.token().Word, p.token().Start
	if p.ahead(-1).Roles&lexer.Spread != 0 {
		param.marks |= signal.MarkRest
	}
	if p.at++; p.is(':') && p.Language.BareCalls && p.Language.Types == "" {
		param.marks |= signal.MarkByName
	}
	if isRest || p.has(lexer.Spread) {
		param.fallback = p.Add(Node{Op: signal.OpList, Word: p.Intern(signal.Rest)})
	}
	if param.typ == 0 && !p.is(',') {
		written, marks := p.nextType()
		param.written, param.marks = cmp.Or(param.written, written), param.marks|marks
		param.typ = p.declaredType()
	}
	if p.has(lexer.Assign|lexer.Pair) && !is(p.ahead(1), ',') && p.ahead(1).Kind != lexer.Close {
		param.marks |= signal.MarkDefaulted
		p.at++
		param.fallback = p.expression()
	}
	p.addParameter(param)
	if label != param.name && p.Words[label].Text != "_" {
		p.stack[len(p.stack)-1].Name, p.Nodes[p.Seen(p.lookup(param.name).value)].Word = label, label
	}
}

// groupedParameter reads a pattern that takes an argument apart, or a group of optional parameters.
func (p *Parser) groupedParameter(areFields bool) {
	if p.Language.Types == TypesBefore {
		outside, ok := p.enter()
		if ok {
			p.readParameters(areFields)
		}
		p.leave(outside)
		return
	}
	name := p.Intern("options" + string(rune('0'+len(p.stack)%10)))
	p.push(name, 0)
	at := p.token().Start
	p.destructure(p.at, p.Add(Node{Op: signal.OpParam, Word: name, X: p.Scope}))
	written, marks := p.nextType()
	for next := p.at; !is(p.tokenAt(next), ',') && p.tokenAt(next).Kind != lexer.Close && p.tokenAt(next).Kind != lexer.End; {
		if is(p.tokenAt(next), '=') {
			marks |= signal.MarkDefaulted
		}
		next = max(p.after(next), p.pastAngles(next))
	}
	p.record(Record{Kind: signal.DeclaresParam, Marks: marks, Name: name, At: at, Type: written})
}

func (p *Parser) addParameter(param parameter) {
	value := p.Add(Node{Op: signal.OpParam, Word: param.name, X: p.Scope, At: param.at, Hot: p.hotName(param.name)})
	record := p.record(Record{
		Kind: signal.DeclaresParam, Marks: param.marks, Name: param.name, At: param.at, Type: param.written, Value: param.fallback,
	})
	if param.notes != nil {
		d := Declaration{Kind: DeclaresParam, Name: param.name, At: param.at, Type: param.typ, Notes: param.notes, Value: value, Record: record}
		p.rules.Declaration(&d)
		value = d.Value
	}
	p.declare(param.name, param.typ, value)
	if param.field && p.inFunction() {
		v := p.lookup(param.name)
		p.Bind(p.Owner(), param.name, v.value)
		v.isField = true
	}
	p.push(param.name, param.fallback)
}
