package syntax

import (
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

func (p *Parser) primary(constructs bool) ID {
	token := p.token()
	if read := p.pending; read != 0 {
		p.pending = 0
		p.at++
		return read
	}
	switch token.Kind {
	case lexer.Name:
		return p.named(constructs)
	case lexer.String:
		return p.text()
	case lexer.Number:
		p.at++
		return p.AddText(p.Text[token.Start:token.End], token.Start)
	case lexer.Open:
		return p.bracketed(constructs)
	case lexer.Punct:
		return p.marked()
	}
	return 0
}

func (p *Parser) named(constructs bool) ID {
	token, next := *p.token(), p.ahead(1)
	roles := token.Roles
	switch {
	case next.Roles&lexer.Arrow != 0 && next.Kind == lexer.Punct && !p.inHeader && !constructs:
		return p.lambda()
	case p.Language.FieldMark != "" && strings.HasPrefix(p.Words[token.Word].Text, p.Language.FieldMark):
		return p.markedField()
	case roles == 0 && is(next, '[') && p.Language.Types == TypesAfter && p.tableItems() != 0:
		return p.typedTable()
	case roles == 0 && is(next, '{'):
		if typ := p.inPlace(); typ != 0 && p.is('{') {
			return p.call(typ, true)
		} else if typ != 0 {
			return typ
		}
	case roles == 0:
	case roles&lexer.Root != 0 && p.Words[p.wordOf(next)].Text == p.Language.ModuleSeparator && p.ahead(2).Kind == lexer.Name:
		// What follows is found by its name, wherever in the service it is.
		p.at += 2
		return p.Add(Node{Op: signal.OpName, Word: p.nextWord(), At: token.Start, Hot: true})
	case roles&lexer.Function != 0 && roles&lexer.Constructor == 0 && p.Language.Indented:
		return p.closure(':')
	case roles&lexer.Function != 0 && roles&lexer.Constructor == 0 &&
		(is(next, '(') || is(next, '*') || next.Kind == lexer.Name && is(p.ahead(2), '(')):
		p.at++
		p.take('*')
		return p.anonymousFunction()
	case roles&lexer.Type != 0 && (is(next, '{') && !p.inHeader || next.Roles&lexer.Inherits != 0 && next.Space ||
		next.Kind == lexer.Name && p.Language.Types == TypesColon && !next.Newline):
		return p.typeDeclaration(lead{})
	case roles&lexer.Control != 0 && next.Roles&(lexer.Member|lexer.Assign|lexer.Pair) == 0 && !p.inHeader:
		return p.choice()
	case roles&lexer.Self != 0 && roles&lexer.Modifier != 0 && next.Kind == lexer.Name && next.Roles&lexer.Function != 0:
		// `static function` is a function like any other.
		p.at++
		return p.named(constructs)
	case roles&lexer.Self != 0:
		p.at++
		return p.Add(Node{Op: signal.OpSelf, Word: token.Word, X: p.Scope, At: token.Start})
	case roles&lexer.Super != 0:
		return p.super()
	case roles&lexer.Null != 0:
		p.at++
		return 0
	case roles&lexer.New != 0 && is(next, '(') && p.expected != 0:
		p.at++
		return p.call(p.expected, true)
	}
	p.at++
	id := p.Reference(token.Word, token.Start)
	if (p.Nodes[id].Op == signal.OpName || signal.IsShouted(p.Words[token.Word].Text) && p.IsImported(token.Word)) && !p.is('(') {
		return p.offer(id, token.Word)
	}
	return id
}

func (p *Parser) nextWord() lexer.WordID {
	p.at++
	return p.ahead(-1).Word
}

// markedField reads `@name` as `self.name`, and `@name value` as giving it that value.
func (p *Parser) markedField() ID {
	token := *p.token()
	p.at++
	name := p.Intern(strings.TrimLeft(p.Words[token.Word].Text, p.Language.FieldMark))
	if p.inType() && !p.done() && !p.token().Newline && (p.startsBareArgument() || p.has(lexer.Prefix)) {
		p.Bind(p.Scope, name, p.expression())
		return 0
	}
	return p.member(p.Add(Node{Op: signal.OpSelf, X: p.Scope, At: token.Start}), name, token.Start)
}

func (p *Parser) super() ID {
	token := *p.token()
	p.at++
	// `super().name` means the same as `super.name`.
	if p.is('(') && p.tokenAt(p.after(p.at)).Roles&lexer.Member != 0 {
		p.skip()
	}
	return p.Add(Node{Op: signal.OpSuper, Word: token.Word, X: p.Scope, At: token.Start})
}

// choice reads an if or switch that is used as a value.
func (p *Parser) choice() ID {
	value := p.control()
	for p.has(lexer.Control) && !p.token().Newline && !p.tooDeep {
		value = p.Combine(signal.OpEither, value, p.control())
	}
	return value
}

// marked reads a value that starts with punctuation.
func (p *Parser) marked() ID {
	if end := p.markupEnd(); end != 0 {
		p.markup(end)
		return 0
	}
	token, next := p.token(), p.ahead(1)
	switch text := p.Words[token.Word].Text; {
	case p.has(lexer.Annotation) && next.Kind == lexer.Name:
		p.at++
		return p.annotation()
	case p.has(lexer.Member) && next.Kind == lexer.Name:
		p.at += 2
		return p.Add(Node{Op: signal.OpName, Word: next.Word, X: p.Scope, At: next.Start})
	case p.has(lexer.Function) && (text == "|" || text == "||"):
		return p.closure('|')
	case p.has(lexer.Function):
		p.at++
		return p.anonymousFunction()
	case text == "<" && p.pastAngles(p.at) > p.at && is(p.tokenAt(p.pastAngles(p.at)), '('):
		p.at = p.pastAngles(p.at)
		return p.bracketed(false)
	}
	return 0
}

func (p *Parser) bracketed(constructs bool) ID {
	token := p.token()
	next := p.tokenAt(token.Pair + 1)
	switch {
	case is(token, '[') && p.Words['['].Roles&lexer.Annotation != 0 && p.ahead(1).Kind == lexer.Name &&
		(is(next, '(') || next.Roles&lexer.Prefix != 0):
		// The attributes of a lambda.
		p.skip()
		return p.operand()
	case is(token, '(') && p.startsLambda(next):
		return p.lambda()
	case is(token, '(') && p.isCast(next):
		outside, _ := p.enter()
		typ := p.typeName()
		p.leave(outside)
		return p.typed(typ, p.operand())
	case is(token, '[') && token.Pair == p.at+1 && (is(next, '{') && constructs || p.Language.Types == TypesAfter):
		// An array's type, then its items.
		return p.typedItems()
	case is(token, '{') && p.inHeader && (token.Start == token.End || !p.Language.BareCalls):
		return 0
	case is(token, '{') && p.Language.BareCalls && token.Start != token.End:
		// Where blocks follow a call, braces that follow none hold data.
	case is(token, '{') && !constructs && !p.isObject(p.at):
		if p.Language.Braces == BracesFunction {
			return p.blockFunction()
		}
		if p.Language.Types != TypesBefore && p.Language.Types != TypesAfter && p.ahead(1).Kind != lexer.String || p.holdsStatements() {
			return p.blockValue()
		}
	}
	return p.collection()
}

func (p *Parser) holdsStatements() bool { return is(p.tokenAt(p.token().Pair-1), ';') }

func (p *Parser) startsLambda(next *lexer.Token) bool {
	if next.Roles&lexer.Arrow != 0 && next.Kind == lexer.Punct {
		return true
	}
	if p.Language.Types == TypesBefore && p.Words['('].Roles&lexer.Function != 0 && !p.inHeader {
		return is(next, '{') || next.Roles&lexer.Modifier != 0
	}
	if !is(next, ':') || p.Language.Types != TypesColon || p.Language.Indented {
		return false
	}
	at := p.token().Pair + 2
	for steps := 0; steps < 8 && !is(p.tokenAt(at), '(') && p.tokenAt(at).Kind != lexer.Close && p.tokenAt(at).Kind != lexer.End; steps++ {
		if token := p.tokenAt(at); is(token, ',') || is(token, ';') || token.Roles&lexer.Arrow != 0 {
			return steps > 0 && token.Roles&lexer.Arrow != 0
		}
		at = max(p.after(at), p.pastAngles(at))
	}
	return false
}

func (p *Parser) isCast(next *lexer.Token) bool {
	return p.Language.Types == TypesBefore && p.typeEnd(p.at+1) == p.token().Pair && p.token().Pair > p.at+1 &&
		(next.Kind == lexer.Name && next.Roles&(lexer.Operator|lexer.Cast|lexer.Control) == 0 || next.Kind == lexer.String) && !next.Newline
}
