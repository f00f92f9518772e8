package syntax

import (
	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// assignment reads an expression, and the assignment to it if one follows.
func (p *Parser) assignment() ID {
	start := p.at
	target := p.expression()
	if p.at == start {
		return 0
	}
	further := p.at
	several := p.passTargets()
	roles := p.token().Roles
	if roles&(lexer.Assign|lexer.Declare|lexer.Append) == 0 || p.token().Newline {
		return target
	}
	p.at++
	if p.nesting++; p.nesting > Deepest {
		p.tooDeep = true
		return 0
	}
	value := p.assignment()
	if roles&lexer.Append != 0 {
		value = p.Combine(signal.OpConcat, target, value)
	}
	p.assignTo(target, value, roles)
	for ; several && is(p.tokenAt(further), ',') && p.take(','); further += 2 {
		name := p.tokenAt(further + 1)
		p.assignTo(p.Reference(name.Word, name.Start), p.expression(), roles)
	}
	p.nesting--
	return value
}

func (p *Parser) assignTo(target, value ID, roles lexer.Role) {
	node := p.Nodes[target]
	p.Nodes[target].Written = target != 0
	p.Settings = append(p.Settings, Arg{Name: node.Word, Node: value})
	anchored := p.Words[node.Word].Anchor != 0 ||
		(node.Op == signal.OpMember || node.Op == signal.OpIndex) && p.Words[p.Nodes[node.X].Word].Anchor != 0
	if roles&lexer.Declare != 0 && (node.Op == OpLocal || node.Op == signal.OpName) {
		p.declare(node.Word, 0, value)
	} else if !anchored || !p.rules.Assignment(target, value) {
		p.Assign(target, value)
	}
}

// passTargets passes the further names in `a, b = …`.
func (p *Parser) passTargets() bool {
	at := p.at
	for is(p.tokenAt(at), ',') && p.tokenAt(at+1).Kind == lexer.Name && at < p.at+16 {
		at += 2
	}
	several := at > p.at && p.tokenAt(at).Roles&(lexer.Assign|lexer.Declare) != 0 &&
		(p.Language.ImplicitLocals || p.Language.Types == TypesAfter)
	if several {
		p.at = at
	}
	return several
}
