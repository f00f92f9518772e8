package syntax

import (
	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// longestPattern bounds the look ahead for the end of an arm's pattern.
const longestPattern = 40

// arms reads the block of a switch, and returns any of its arms' values. A switch
// on the object itself keeps each value with its case, as enums of endpoints need.
func (p *Parser) arms(subject ID) (value ID) {
	mark, outerResult := len(p.stack), p.Scopes[p.Scope].Result
	labels, returns := []lexer.WordID{0}, false
	outside, ok := p.enter()
	for ok && !p.done() && !p.tooDeep {
		start := p.at
		if found, isArm := p.pattern(); isArm {
			if labels = found; p.tokenAt(start).Roles&lexer.Label != 0 {
				p.compareCase(subject, start+1)
			} else {
				p.compareCase(subject, start)
			}
		}
		block := p.openBlock()
		p.Scopes[p.Scope].Result = 0
		result := p.statement()
		if returned := p.Scopes[p.Scope].Result; returned != 0 {
			result, returns = returned, true
		}
		for _, label := range labels {
			if result != 0 {
				p.push(label, result)
			}
		}
		if p.closeBlock(block); p.at == start {
			p.skip()
		}
		p.take(',')
	}
	p.leave(outside)
	value = p.cases(subject, mark)
	if p.Scopes[p.Scope].Result = outerResult; returns {
		p.addResult(value)
	}
	return value
}

// cases makes one node of the arms on the stack above mark.
func (p *Parser) cases(subject ID, mark int) ID {
	switch p.Nodes[p.Seen(subject)].Op {
	case signal.OpSelf:
		return p.collect(Node{Op: signal.OpCases, X: subject, Word: p.Scopes[p.Scope].Name}, mark)
	case signal.OpVariable:
		// A match on a variable that may be unset gives the variable or the fallback.
		p.push(0, subject)
	default:
	}
	for i := mark; i < len(p.stack); i++ {
		p.stack[i].Name = 0
	}
	return p.collect(Node{Op: signal.OpEither}, mark)
}

// pattern passes `case .a, .b:` or `A | B =>`, if one is here, and returns the last name of each
// alternative in it. An arm for everything else has the one label 0.
func (p *Parser) pattern() (labels []lexer.WordID, found bool) {
	start, hasKeyword := p.at, p.has(lexer.Label)
	for steps := 0; steps < longestPattern && !p.done() && !p.is(';') && !p.is('=') &&
		(steps == 0 || !p.token().Newline || is(p.ahead(-1), ',')); steps++ {
		token := p.token()
		if p.has(lexer.Arrow) && token.Kind == lexer.Punct || hasKeyword && p.is(':') {
			if p.at++; labels == nil {
				labels = append(labels, 0)
			}
			return labels, true
		}
		if token.Kind == lexer.Name && token.Roles == 0 && p.Words[token.Word].Text != "_" &&
			(p.ahead(1).Roles&lexer.Member == 0 || p.ahead(1).Space) {
			labels = append(labels, token.Word)
		}
		p.skip()
	}
	p.at = start
	return nil, false
}
