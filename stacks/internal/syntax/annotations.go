package syntax

import (
	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// mostNotes is how many annotations of one declaration count, since a rule for each may look at all the others.
const mostNotes = 200

// annotations adds those that stand here to notes, as calls that no rule has seen yet.
func (p *Parser) annotations(notes []ID) []ID {
	for {
		token, next := p.token(), p.ahead(1)
		switch {
		case token.Kind == lexer.Punct && p.has(lexer.Annotation) && next.Roles&lexer.Type != 0 &&
			p.ahead(2).Kind == lexer.Name && !p.ahead(2).Newline:
			// `@interface Name` declares an annotation.
			p.at++
			return notes[:min(len(notes), mostNotes)]
		case token.Kind == lexer.Punct && p.has(lexer.Annotation) && next.Kind == lexer.Name:
			p.at++
			notes = append(notes, p.annotation())
			continue
		case token.Kind == lexer.Punct && is(next, '[') && p.Words[p.Intern(p.Text[token.Start:next.End])].Roles&lexer.Annotation != 0:
			p.at++
		case !is(token, '[') || p.Words['['].Roles&lexer.Annotation == 0 || next.Kind != lexer.Name:
			return notes[:min(len(notes), mostNotes)]
		}
		outside, ok := p.enter()
		for ; ok && !p.done(); p.skip() {
			if p.token().Kind == lexer.Name {
				notes = append(notes, p.annotation())
			}
		}
		p.leave(outside)
	}
}

func (p *Parser) annotation() ID {
	if is(p.ahead(1), ':') && p.ahead(2).Kind == lexer.Name && !p.ahead(1).Space {
		p.at += 2
	}
	at := p.token().Start
	callee := p.Reference(p.token().Word, at)
	for p.at++; p.has(lexer.Member) && p.ahead(1).Kind == lexer.Name && !p.token().Space; p.at += 2 {
		callee = p.Add(Node{Op: signal.OpMember, X: callee, Word: p.ahead(1).Word, At: at})
	}
	mark := len(p.stack)
	p.typeArguments()
	if p.is('(') && !p.token().Newline {
		p.arguments()
	}
	return p.collect(Node{Op: signal.OpCall, X: callee, At: at}, mark)
}
