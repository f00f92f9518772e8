package syntax

import (
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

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
	if (p.Language.Indented || p.Language.Types == TypesBefore) && p.token().Kind == lexer.String &&
		len(text) < LongestText && p.joinsLiterals() {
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
