package syntax

import (
	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// statements reads to the closing bracket, and returns the value of the last one.
func (p *Parser) statements() ID {
	value := p.branch()
	for p.divides() && !p.tooDeep {
		mark := p.openBlock()
		if p.at++; !p.token().Newline {
			p.compareCase(p.subject, p.at)
		}
		value = p.Combine(signal.OpEither, value, p.branch())
		p.closeBlock(mark)
	}
	return value
}

// divides says whether the word at hand, such as "else", starts another branch within a block made of words.
func (p *Parser) divides() bool {
	return p.has(lexer.Divides) && !p.done()
}

func (p *Parser) branch() (last ID) {
	for !p.done() && !p.tooDeep && !p.divides() {
		if p.take(';') || p.take(',') {
			continue
		}
		start := p.at
		continues := p.has(lexer.Control) && last != 0 && p.at > 0 && p.ahead(-1).Kind == lexer.Close && !p.token().Newline
		value := p.statement()
		if continues {
			value = p.Combine(signal.OpEither, last, value)
		}
		if p.at == start {
			p.skip()
		} else {
			last = value
		}
	}
	return last
}

func (p *Parser) blockValue() ID {
	mark := p.openBlock()
	value := p.within()
	p.closeBlock(mark)
	return value
}

// lead is what stands before a declaration.
type lead struct {
	notes    []ID
	modified bool
	marks    signal.Marks
	// written is the index of the token at which a type starts that stands before the name.
	written int32
	// byDefault says that the declaration is what its module stands for.
	byDefault bool
	exported  bool
}

func (p *Parser) statement() ID {
	if p.has(lexer.Import|lexer.Export) && p.importStatement() {
		return 0
	}
	start := p.at
	before := p.lead()
	if p.done() {
		return 0
	}
	if p.Scopes[p.Scope].Marks&signal.MarkEnum != 0 && p.recordCase(start, before) {
		before.notes = nil
	} else if p.Scope == 0 && p.Language.Indented {
		p.recordAssignedType()
	}
	bindings, records := len(p.Bindings), len(p.Records)
	value := p.ledStatement(before)
	if before.byDefault {
		p.Bind(0, p.Intern(signal.DefaultExport), value)
	} else if before.exported && p.Scope == 0 {
		p.recordExports(p.Bindings[bindings:], p.Records[records:], p.tokenAt(start).Start)
	}
	return value
}

func (p *Parser) lead() (before lead) {
	for exported := false; ; {
		if p.token().Kind != lexer.Name {
			before.notes = p.annotations(before.notes)
		}
		token, next := p.token(), p.ahead(1)
		switch {
		case token.Kind != lexer.Name:
			return before
		case exported && p.Words[token.Word].Text == signal.DefaultExport:
			before.byDefault = true
		case p.has(lexer.Modifier|lexer.Export) &&
			(next.Kind == lexer.Name || next.Roles&lexer.Annotation != 0 || is(next, '<') && next.Space && p.inType()):
			exported = p.has(lexer.Export)
			before.exported = before.exported || exported
			before.modified, before.marks = true, before.marks|p.MarksOf(token)
		case p.has(lexer.Modifier) && is(next, '(') && !next.Space && next.Pair == p.at+3 &&
			(p.ahead(4).Roles&declaring != 0 || is(p.ahead(5), ':')):
			p.at += 3
		default:
			return before
		}
		p.at++
	}
}

const declaring = lexer.Type | lexer.Function | lexer.Variable | lexer.Modifier

func (p *Parser) ledStatement(before lead) ID {
	token, next := p.token(), p.ahead(1)
	roles := token.Roles
	if token.Kind == lexer.Name && next.Roles&(lexer.Member|lexer.Assign) != 0 && !next.Space || is(next, '=') {
		roles = 0
	}
	switch {
	case roles&(lexer.Type|lexer.Extension) != 0 && (next.Kind == lexer.Name || is(next, '<') || is(next, '{')):
		return p.typeDeclaration(before)
	case roles&lexer.Type != 0 && p.ahead(2).Roles&lexer.Self != 0 && is(p.ahead(3), '{'):
		// The members of `class << self` are its class's.
		p.at += 3
		p.typeBody(false)
		return 0
	case roles&lexer.Type != 0 && is(next, '(') && p.Language.Types == TypesAfter:
		p.typeGroup()
		return 0
	case roles&lexer.Function != 0 && p.namesFunction():
		return p.keywordFunction(before)
	case roles&lexer.Variable != 0 && (next.Kind == lexer.Name || next.Kind == lexer.Open):
		before.marks |= p.MarksOf(token)
		p.at++
		p.variables(before)
		return 0
	case roles&lexer.Return != 0:
		p.returned()
		return 0
	case roles&lexer.Control != 0 && !p.inType():
		return p.control()
	case roles&lexer.Global != 0:
		p.globals()
		return 0
	case roles&lexer.Ignored != 0 && next.Kind == lexer.Name && !next.Newline:
		p.recordAlias()
		p.skipLine()
		return 0
	case is(token, '{') && !before.byDefault && (!p.isObject(p.at) || !p.Language.ImplicitReturn && p.Language.Types != TypesColon):
		return p.blockValue()
	}
	if p.declaration(before) {
		return 0
	}
	return p.assignment()
}

func (p *Parser) skipLine() {
	for p.skip(); !p.done() && !p.token().Newline && !p.is(';'); {
		p.skip()
	}
}

// globals lets a function assign the file's variables that it names.
func (p *Parser) globals() {
	for p.at++; p.token().Kind == lexer.Name && !p.token().Newline; p.take(',') {
		name := p.token().Word
		p.locals = append(p.locals, variable{name: name, shadows: p.Words[name].Local, block: -1, bound: true})
		p.Words[name].Local = int32(len(p.locals))
		p.at++
	}
}

func (p *Parser) returned() {
	// `yield from items` gives them as a return would.
	if p.at++; p.has(lexer.Import) && p.Language.Indented && !p.token().Newline {
		p.at++
	}
	if p.done() || p.is(';') || p.token().Newline {
		if name := p.Scopes[p.Scope].NamedResult; name != 0 {
			p.addResult(p.Reference(name, p.ahead(-1).Start))
		}
		return
	}
	if p.Language.Types == TypesAfter && p.has(lexer.Null) {
		return
	}
	value := p.assignment()
	if !p.inFunction() && p.Scope == 0 {
		p.Bind(0, p.Intern(signal.DefaultExport), value)
	}
	p.addResult(p.withSecond(value))
}

// withSecond notes the number or constant in `return value, 404`, where several results need no brackets.
func (p *Parser) withSecond(value ID) ID {
	next := p.ahead(1)
	if !p.Language.Indented || !p.is(',') || next.Kind != lexer.Number && p.ahead(2).Roles&lexer.Member == 0 || p.IsHot(value) {
		return value
	}
	p.at++
	return p.Add(Node{Op: signal.OpWith, X: value, Args: p.store([]Arg{{Name: p.Intern(signal.Second), Node: p.expression()}})})
}

func (p *Parser) addResult(value ID) {
	result := p.Combine(signal.OpEither, p.Scopes[p.Scope].Result, value)
	p.Scopes[p.Scope].Result = result
}
