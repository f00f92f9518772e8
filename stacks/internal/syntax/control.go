package syntax

import (
	"slices"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// outcome is what the branches of one statement made of a variable.
type outcome struct {
	change
	value    ID
	branches int
}

// control reads an if with its elses, a loop, a switch or the like, and returns the value of any of its blocks.
func (p *Parser) control() (value ID) {
	if p.nesting++; p.nesting > Deepest {
		p.tooDeep = true
	}
	var outcomes []outcome
	branches, exhaustive, guarded := 0, false, true
	for more := true; more; more = p.has(lexer.Otherwise) && !p.tooDeep {
		exhaustive = p.has(lexer.Otherwise) && is(p.ahead(1), '{')
		mark := p.openBlock()
		var branch ID
		branch, guarded = p.controlled(guarded)
		value = p.Combine(signal.OpEither, value, branch)
		outcomes = p.undo(mark, outcomes)
		p.closeBlock(mark)
		if branches++; p.is(';') && p.ahead(1).Roles&lexer.Otherwise != 0 {
			p.at++
		}
	}
	for _, o := range outcomes {
		v := &p.locals[o.variable]
		if v.value = o.value; !exhaustive || o.branches < branches {
			v.value = p.Combine(signal.OpEither, o.value, o.old)
		}
		if v.block < p.block {
			p.changes = append(p.changes, o.change)
		}
	}
	p.nesting--
	return value
}

// undo gives variables the values that they had before a branch, and notes those that it gave them.
func (p *Parser) undo(mark blockMark, outcomes []outcome) []outcome {
	const mostFollowed = 32
	for i, c := range p.changes[mark.changes:] {
		earlier := p.changes[mark.changes:][max(0, i-mostFollowed):i]
		if int(c.variable) >= mark.locals || slices.ContainsFunc(earlier, func(e change) bool { return e.variable == c.variable }) {
			continue
		}
		v := &p.locals[c.variable]
		at := slices.IndexFunc(outcomes, func(o outcome) bool { return o.variable == c.variable })
		switch {
		case at >= 0:
			outcomes[at].value = p.Combine(signal.OpEither, outcomes[at].value, v.value)
			outcomes[at].branches++
		case len(outcomes) < mostFollowed:
			outcomes = append(outcomes, outcome{c, v.value, 1})
		}
		v.value = c.old
	}
	p.changes = p.changes[:mark.changes]
	return outcomes
}

// controlled reads one keyword's header and what it governs. It says whether that was a guard, as the branches before it may be.
func (p *Parser) controlled(afterGuards bool) (value ID, isGuard bool) {
	outer, hasArms, hasHeader := p.inHeader, false, true
	if p.has(lexer.Each) && p.loopHeader() {
		hasHeader = false
	} else {
		for first := true; first || p.has(lexer.Control); first = false {
			hasArms, hasHeader = p.has(lexer.Arms), !p.has(lexer.Otherwise) || p.Language.ImplicitLocals
			p.at++
		}
	}
	g, isBracketed := p.openGuard(afterGuards), hasHeader && p.is('(') && p.endsHeader(p.tokenAt(p.token().Pair+1))
	if isBracketed {
		value = p.within()
	} else if hasHeader {
		value = p.header()
	}
	if p.enterGuard(&g); (isBracketed || !hasHeader) && !p.done() && !p.is('{') && !p.is(';') && !p.tooDeep {
		value = p.statement()
	}
	if p.inHeader = outer; p.is('{') && hasArms {
		value = p.arms(value)
	} else if p.is('{') {
		around := p.subject
		p.subject = value
		value = p.within()
		p.subject = around
	}
	return value, p.closeGuard(&g)
}

// within reads the statements in the brackets at hand.
func (p *Parser) within() (value ID) {
	outside, ok := p.enter()
	if ok {
		value = p.statements()
	}
	p.leave(outside)
	return value
}

func (p *Parser) endsHeader(token *lexer.Token) bool {
	return token.Kind != lexer.Punct && !is(token, '(') && token.Roles&(lexer.Operator|lexer.Default) == 0 || is(token, ';')
}

func (p *Parser) header() (value ID) {
	p.inHeader = true
	for !p.done() && !p.is('{') && !p.token().Newline && !p.tooDeep {
		if p.is(';') && p.Language.Types != TypesAfter {
			break
		}
		start := p.at
		if value = p.statement(); p.at == start {
			p.skip()
		}
	}
	return value
}
