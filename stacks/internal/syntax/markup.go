package syntax

import (
	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// markupEnd returns the index after the element of markup that starts at hand, or 0 if none does or it never closes.
func (p *Parser) markupEnd() int32 {
	if !p.Language.Markup || p.at < p.unmarked || !p.opensTag(p.at) {
		return 0
	}
	depth, at := 0, p.at
	for ; p.tokenAt(at).Kind != lexer.Close && p.tokenAt(at).Kind != lexer.End; at = p.after(at) {
		switch {
		case p.opensTag(at):
			depth++
		case p.spells(at, "</"), p.spells(at, "/>"):
			if depth--; depth == 0 {
				return p.pastTag(at)
			}
		}
	}
	// It is a cast or a comparison, and those after it are not searched from again.
	p.unmarked = at
	return 0
}

func (p *Parser) spells(at int32, mark string) bool {
	token := p.tokenAt(at)
	return token.Kind == lexer.Punct && int(token.Start)+len(mark) <= len(p.Text) && p.Text[token.Start:int(token.Start)+len(mark)] == mark
}

func (p *Parser) opensTag(at int32) bool {
	next := p.tokenAt(at + 1)
	return is(p.tokenAt(at), '<') && !next.Space && (next.Kind == lexer.Name || is(next, '>'))
}

func (p *Parser) pastTag(at int32) int32 {
	for ; p.tokenAt(at).Kind != lexer.Close && p.tokenAt(at).Kind != lexer.End; at = p.after(at) {
		if p.spells(at, ">") {
			return at + 1
		}
	}
	return at
}

// markup reads an element up to its end. A component is a call that is given its attributes, and the text between tags is passed over.
func (p *Parser) markup(end int32) {
	for p.at < end && !p.tooDeep {
		switch {
		case p.opensTag(p.at):
			p.tag(end)
		case p.is('{'):
			p.inserted()
		case p.token().Kind == lexer.Open:
			// Brackets in text.
			outside, ok := p.enter()
			if ok {
				p.markup(outside.at - 1)
			}
			p.leave(outside)
		default:
			p.at++
		}
	}
}

func (p *Parser) tag(end int32) {
	var component ID
	p.at++
	if name := *p.token(); name.Kind == lexer.Name && (p.Words[name.Word].Text < "a" || p.ahead(1).Roles&lexer.Member != 0) {
		component = p.Reference(name.Word, name.Start)
		for p.at++; p.has(lexer.Member) && p.ahead(1).Kind == lexer.Name; p.at += 2 {
			component = p.Add(Node{Op: signal.OpMember, X: component, Word: p.ahead(1).Word, At: p.ahead(1).Start})
		}
	}
	mark := len(p.stack)
	for p.at < end && !p.spells(p.at, ">") && !p.spells(p.at, "/>") && !p.tooDeep {
		switch name := *p.token(); {
		case name.Kind == lexer.Name && is(p.ahead(1), '=') && is(p.ahead(2), '{'):
			p.at += 2
			value := p.inserted()
			p.stack = append(p.stack, Arg{name.Word, value, name.Start})
		case name.Kind == lexer.Name && is(p.ahead(1), '=') && p.ahead(2).Kind == lexer.String:
			p.at += 2
			if value := p.text(); p.IsHot(value) {
				p.stack = append(p.stack, Arg{name.Word, value, name.Start})
			}
		case p.is('{'):
			value := p.inserted()
			p.push(SpreadArg, value)
		default:
			p.skip()
		}
	}
	if component == 0 {
		p.stack = p.stack[:mark]
		return
	}
	at := p.Nodes[component].At
	attributes := p.collect(Node{Op: signal.OpObject, At: at}, mark)
	call := p.AddWith(Node{Op: signal.OpCall, X: component, At: at}, Arg{Node: attributes})
	p.Sites = append(p.Sites, Site{Node: call, Scope: p.Scope, InMarkup: true})
}

// inserted reads the expression in the braces at hand.
func (p *Parser) inserted() (value ID) {
	outside, ok := p.enter()
	if ok {
		if p.has(lexer.Spread) {
			p.at++
		}
		value = p.expression()
		p.rest()
	}
	p.leave(outside)
	return value
}
