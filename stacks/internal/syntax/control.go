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
	branches, exhaustive := 0, false
	for more := true; more; more = p.has(lexer.Otherwise) && !p.tooDeep {
		exhaustive = p.has(lexer.Otherwise) && is(p.ahead(1), '{')
		mark := p.openBlock()
		value = p.Combine(signal.OpEither, value, p.controlled())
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

// controlled reads one keyword's header and what it governs.
func (p *Parser) controlled() (value ID) {
	outer, hasArms, hasHeader := p.inHeader, false, true
	var looped Arg
	var item lexer.Token
	for first := true; first || p.has(lexer.Control); first = false {
		if p.has(lexer.Each) {
			item, p.looped = p.loopName(), 0
			looped = p.loopVariable()
		}
		hasArms, hasHeader = p.has(lexer.Arms), !p.has(lexer.Otherwise) || p.Language.ImplicitLocals
		p.at++
	}
	switch {
	case hasHeader && p.is('(') && p.endsHeader(p.tokenAt(p.token().Pair+1)):
		value = p.within()
		p.recordItem(item, value)
		fallthrough
	case !hasHeader:
		if !p.done() && !p.is('{') && !p.is(';') && !p.tooDeep {
			value = p.statement()
		}
	default:
		value = p.header()
		p.recordItem(item, value)
	}
	if looped.Name != 0 {
		p.declare(looped.Name, 0, looped.Node)
	}
	if p.inHeader = outer; p.is('{') && hasArms {
		return p.arms(value)
	}
	if p.is('{') {
		return p.within()
	}
	return value
}

// loopVariable reads `name in list` ahead of the loop's header, if the list is of literals, imports or handles: the name is then any of them.
func (p *Parser) loopVariable() (looped Arg) {
	const longestHeader = 8
	keyword, name := p.at, lexer.WordID(0)
	for p.at++; p.at < keyword+longestHeader && !p.done() && !p.has(lexer.Each); p.at++ {
		if p.token().Kind == lexer.Name {
			name = p.token().Word
		}
	}
	if p.has(lexer.Each) && name != 0 {
		p.at++
		list := p.Nodes[p.Seen(p.listAhead())]
		items := p.ArgsOf(list.Args)
		if list.Op == signal.OpList && !slices.ContainsFunc(items, func(item Arg) bool { return !p.isLooped(item.Node) }) {
			looped = Arg{Name: name, Node: p.AddWith(Node{Op: signal.OpEither}, items...)}
		}
	}
	p.at = keyword
	return looped
}

func (p *Parser) isLooped(item ID) bool {
	node, seen := p.Nodes[item], p.Seen(item)
	if node.Op == signal.OpMember {
		return p.Nodes[seen].Op == signal.OpText || isImported(&p.Tree, p.Seen(node.X))
	}
	return p.Nodes[seen].Op == signal.OpText || node.Op == OpLocal && (p.Nodes[seen].Op == signal.OpHandle || isImported(&p.Tree, seen))
}

// listAhead reads a variable or a list's brackets, neither of which a rule acts on.
func (p *Parser) listAhead() ID {
	if token := p.token(); token.Kind == lexer.Name {
		return p.Reference(token.Word, token.Start)
	}
	if p.is('[') && p.token().Pair < p.at+longestPattern && (p.ahead(1).Kind == lexer.String || p.ahead(4).Kind == lexer.String) {
		return p.bracketed(false)
	}
	if p.token().Kind == lexer.Open && !p.is('{') && p.token().Hot && p.holdsOnlyNames() {
		return p.collection()
	}
	return 0
}

// holdsOnlyNames says whether the brackets at hand list names, which may have members.
func (p *Parser) holdsOnlyNames() bool {
	for at := p.at + 1; at < p.token().Pair; at++ {
		if token := p.tokenAt(at); token.Kind != lexer.Name && !is(token, ',') && token.Roles&lexer.Member == 0 {
			return false
		}
	}
	return true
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
