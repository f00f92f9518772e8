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
	roles := p.Words[token.Word].Roles
	switch {
	case p.roles(next)&lexer.Arrow != 0 && next.Kind == lexer.Punct && !p.inHeader && !constructs:
		return p.lambda()
	case p.Language.FieldMark != "" && strings.HasPrefix(p.Words[token.Word].Text, p.Language.FieldMark):
		return p.markedField()
	case roles == 0:
	case roles&lexer.Root != 0 && p.Words[p.wordOf(next)].Text == p.Language.ModuleSeparator && p.ahead(2).Kind == lexer.Name:
		// What follows is found by its name, wherever in the service it is.
		p.at += 2
		return p.Add(Node{Op: signal.OpName, Word: p.nextWord(), At: token.Start, Hot: true})
	case roles&lexer.Function != 0 && roles&lexer.Constructor == 0 && p.Language.Indented:
		return p.closure(':')
	case roles&lexer.Function != 0 && roles&lexer.Constructor == 0 && (is(next, '(') || is(next, '*') || next.Kind == lexer.Name && is(p.ahead(2), '(')):
		p.at++
		p.take('*')
		return p.anonymousFunction()
	case roles&lexer.Type != 0 && (is(next, '{') && !p.inHeader || p.roles(next)&lexer.Inherits != 0 && next.Space || next.Kind == lexer.Name && p.Language.Types == TypesColon && !next.Newline):
		return p.typeDeclaration(lead{})
	case roles&lexer.Control != 0 && p.roles(next)&(lexer.Member|lexer.Assign|lexer.Pair) == 0 && !p.inHeader:
		return p.choice()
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
	if p.Nodes[id].Op == signal.OpName && !p.is('(') {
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
	if p.is('(') && p.roles(p.tokenAt(p.after(p.at)))&lexer.Member != 0 {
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
	case is(token, '(') && p.startsLambda(next):
		return p.lambda()
	case is(token, '(') && p.isCast(next):
		outside, _ := p.enter()
		typ := p.typeName()
		p.leave(outside)
		return p.typed(typ, p.operand())
	case is(token, '[') && token.Pair == p.at+1 && (is(next, '{') && constructs || p.Language.Types == TypesAfter):
		// An array's type, then its items.
		p.at += 2
		if item := p.typeName(); p.is('{') {
			return p.items(item)
		}
		return 0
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

// items reads a list of a type, whose items may be written as bare braces.
func (p *Parser) items(typ ID) ID {
	if typ == 0 || !is(p.ahead(1), '{') {
		return p.collection()
	}
	mark := len(p.stack)
	outside, ok := p.enter()
	for ok && !p.done() && !p.tooDeep {
		if p.is('{') {
			p.push(0, p.call(typ, true))
		} else {
			p.stray()
		}
	}
	p.leave(outside)
	return p.collect(Node{Op: signal.OpList}, mark)
}

func (p *Parser) holdsStatements() bool { return is(p.tokenAt(p.token().Pair-1), ';') }

func (p *Parser) startsLambda(next *lexer.Token) bool {
	if p.roles(next)&lexer.Arrow != 0 && next.Kind == lexer.Punct {
		return true
	}
	if p.Language.Types == TypesBefore && p.Words['('].Roles&lexer.Function != 0 && !p.inHeader {
		return is(next, '{') || p.roles(next)&lexer.Modifier != 0
	}
	if !is(next, ':') || p.Language.Types != TypesColon || p.Language.Indented {
		return false
	}
	at := p.token().Pair + 2
	for steps := 0; steps < 8 && !is(p.tokenAt(at), '(') && p.tokenAt(at).Kind != lexer.Close && p.tokenAt(at).Kind != lexer.End; steps++ {
		if token := p.tokenAt(at); is(token, ',') || is(token, ';') || p.roles(token)&lexer.Arrow != 0 {
			return steps > 0 && p.roles(token)&lexer.Arrow != 0
		}
		at = max(p.after(at), p.pastAngles(at))
	}
	return false
}

func (p *Parser) isCast(next *lexer.Token) bool {
	return p.Language.Types == TypesBefore && p.typeEnd(p.at+1) == p.token().Pair && p.token().Pair > p.at+1 &&
		(next.Kind == lexer.Name && p.roles(next)&(lexer.Operator|lexer.Cast|lexer.Control) == 0 || next.Kind == lexer.String) && !next.Newline
}

// isObject says whether the braces at the index hold fields, not statements.
func (p *Parser) isObject(at int32) bool {
	open, first, second := p.tokenAt(at), p.tokenAt(at+1), p.tokenAt(at+2)
	switch {
	case open.Start == open.End:
		return false
	case first.Kind == lexer.Close || p.roles(first)&lexer.Spread != 0 || is(first, '*'):
		return p.Language.Braces != BracesFunction || p.Language.BareCalls
	case first.Kind == lexer.Open:
		return is(first, '[') && (p.roles(p.tokenAt(first.Pair+1))&lexer.Pair != 0 || is(p.tokenAt(first.Pair+1), '='))
	case p.Language.Braces == BracesFunction && !p.Language.BareCalls, p.roles(first)&lexer.Control != 0 && !is(second, ':'):
		return false
	}
	return p.roles(second)&lexer.Pair != 0 || is(second, ',') || second.Kind == lexer.Close || p.methodAt(at+1) > 0
}

// methodAt returns the index of the name of a method written within an object, or 0.
func (p *Parser) methodAt(at int32) int32 {
	if p.roles(p.tokenAt(at))&(lexer.Modifier|lexer.Prefix) != 0 && p.tokenAt(at+1).Kind == lexer.Name {
		at++
	}
	if p.Language.Types == TypesColon && !p.Language.Indented && p.Language.Braces == "" && p.tokenAt(at).Kind == lexer.Name &&
		p.roles(p.tokenAt(at))&lexer.Function == 0 && p.isMethod(at) {
		return at
	}
	return 0
}

// A table of more tokens than this, with nothing hot in it, is data.
const longestColdTable = 300

// collection reads a list, an object, or one value in brackets.
func (p *Parser) collection() ID {
	token := *p.token()
	if !token.Hot && token.Pair-p.at > longestColdTable && !is(&token, '(') && !p.Thorough {
		p.skip()
		return 0
	}
	mark := len(p.stack)
	p.entries()
	op, holdsFunction := signal.OpList, false
	for _, entry := range p.stack[mark:] {
		if entry.Name > 0 || entry.Name == SpreadArg && is(&token, '{') {
			op = signal.OpObject
			holdsFunction = holdsFunction || p.Nodes[entry.Node].Op == signal.OpScope
		}
	}
	if is(&token, '(') && len(p.stack) == mark+1 {
		value := p.stack[mark].Node
		p.stack = p.stack[:mark]
		return value
	}
	// An object's functions reach its fields through "this", which outside a type is the file.
	for _, entry := range p.stack[mark:] {
		if holdsFunction && entry.Name > 0 && p.Owner() == 0 {
			p.Bindings = append(p.Bindings, Binding{Name: entry.Name, Node: entry.Node, On: p.Add(Node{Op: signal.OpSelf})})
		}
	}
	return p.collect(Node{Op: op, At: token.Start}, mark)
}

// entries pushes the items or fields in the brackets at hand.
func (p *Parser) entries() {
	braces := p.is('{')
	outside, ok := p.enter()
	for ok && !p.done() && !p.tooDeep {
		start, token, next := p.at, *p.token(), p.ahead(1)
		switch method := p.methodAt(p.at); {
		case braces && method > 0:
			p.at = method
			name := p.token().Word
			value := p.anonymousFunction()
			p.nameFunction(value, name)
			p.push(name, value)
		case braces && token.Kind == lexer.Name && (is(next, ',') || next.Kind == lexer.Close) && p.Language.Types == TypesColon && !p.Language.Indented:
			p.at++
			p.push(token.Word, p.Reference(token.Word, token.Start))
		default:
			p.argument()
		}
		for !p.done() && !p.separator() && !p.tooDeep && (p.at == start || !p.token().Newline || p.Language.Types != "") {
			p.stray()
		}
	}
	p.leave(outside)
}

// text reads a string literal, with the values inserted into it.
func (p *Parser) text() ID {
	token := *p.token()
	p.at++
	quote, text := p.Quote(token), p.Text[token.Start:token.End]
	mark := len(p.stack)
	switch {
	case quote.Words:
		for word := range strings.FieldsSeq(text) {
			p.push(0, p.AddText(word, token.Start))
		}
		return p.collect(Node{Op: signal.OpList, At: token.Start}, mark)
	case (quote.Insert[0] != "" || quote.InsertName != "") && strings.ContainsAny(text, "$#{\\") && !p.tooDeep:
		p.inserts(token, quote)
	default:
		p.push(0, p.AddText(unescaped(text, quote), token.Start))
	}
	// Literals side by side are one.
	if (p.Language.Indented || p.Language.Types == TypesBefore) && p.token().Kind == lexer.String && len(text) < LongestText && p.joinsLiterals() {
		p.push(0, p.expression())
	}
	if len(p.stack) == mark+1 && p.Nodes[p.stack[mark].Node].Op == signal.OpText {
		id := p.stack[mark].Node
		p.stack = p.stack[:mark]
		return id
	}
	return p.collect(Node{Op: signal.OpConcat, At: token.Start}, mark)
}

// joinsLiterals says whether the next literal continues the last, and is no docstring on a line of its own.
func (p *Parser) joinsLiterals() bool {
	return !p.Quote(*p.token()).Multiline && !p.Quote(*p.ahead(-1)).Multiline && p.nesting < Deepest/4
}

func (p *Parser) inserts(token lexer.Token, quote *lexer.Quote) {
	from, end := int(token.Start), int(token.End)
	flush := func(to int) {
		if to > from {
			p.push(0, p.AddText(unescaped(p.Text[from:to], quote), int32(from)))
		}
	}
	for at := from; at < end; at++ {
		switch {
		case quote.OpensInsert(p.Text[:end], at):
			start := at + len(quote.Insert[0])
			stop, ok := p.InsertEnd(start, end, quote)
			if !ok {
				at = stop
				continue
			}
			flush(at)
			// An insert's own mark may start the name, as in "{$id}".
			if last := quote.Insert[0][len(quote.Insert[0])-1]; p.IsLetter(last) {
				start--
			}
			p.push(0, p.ExpressionAt(start, stop))
			from = stop + len(quote.Insert[1])
			at = from - 1
		case p.Text[at] == '\\' && !quote.Raw:
			at++
		case quote.InsertName != "" && p.Text[at] == quote.InsertName[0]:
			if start, stop := p.insertedName(at, end); stop > at+1 {
				flush(at)
				p.push(0, p.ExpressionAt(start, stop))
				from, at = stop, stop-1
			}
		}
	}
	flush(end)
}

// insertedName returns where the name after the mark at the offset starts and stops.
func (p *Parser) insertedName(mark, end int) (start, stop int) {
	start, stop = mark+1, mark+1
	ownMark := p.IsLetter(p.Text[mark])
	for stop < end && p.Text[stop] != p.Text[mark] {
		if ownMark && strings.HasPrefix(p.Text[stop:end], "->") {
			stop += 2
		} else if p.IsLetter(p.Text[stop]) {
			stop++
		} else {
			break
		}
	}
	if ownMark {
		start = mark
	}
	return start, stop
}

var escapes = [...]string{`\/`, `/`, `\$`, `$`, `\"`, `"`, `\'`, `'`, `\\`, `\`}

func unescaped(text string, quote *lexer.Quote) string {
	if len(text) > LongestText {
		return text
	}
	if quote.Insert[0] == "{" {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	}
	for i := 0; !quote.Raw && i < len(escapes) && strings.IndexByte(text, '\\') >= 0; i += 2 {
		text = strings.ReplaceAll(text, escapes[i], escapes[i+1])
	}
	return text
}
