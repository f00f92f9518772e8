package syntax

import (
	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// mostLabels bounds the alternatives of one case.
const mostLabels = 32

// compare notes what a binary operator says of its sides: that one is tested against constants, or has a key.
func (p *Parser) compare(left ID, operator *lexer.Token, right ID) {
	if left == 0 || right == 0 {
		return
	}
	text := p.Words[operator.Word].Text
	isEquality, isWord := len(text) > 1 && text[1] == '=' && (text[0] == '=' || text[0] == '!'), operator.Kind == lexer.Name
	switch _, isKey := p.Literal(left); {
	case !isEquality && !isWord:
	case isWord && isKey:
		p.AddWith(Node{Op: signal.OpIndex, X: right, At: operator.Start}, Arg{Node: left})
	case p.isConstant(right), isWord && p.Nodes[p.Seen(right)].Op == signal.OpList:
		p.AddWith(Node{Op: signal.OpCompare, X: left, At: operator.Start}, Arg{Node: right})
	case p.isConstant(left):
		p.AddWith(Node{Op: signal.OpCompare, X: right, At: operator.Start}, Arg{Node: left})
	}
}

// isConstant accepts a word in quotes, and a name that is not the function's own or a member of one.
func (p *Parser) isConstant(id ID) bool {
	node := &p.Nodes[p.Seen(id)]
	for node.Op == signal.OpMember {
		node = &p.Nodes[p.Seen(node.X)]
	}
	switch node.Op {
	case signal.OpText:
		return p.Texts[node.Text] >= "A"
	case signal.OpName:
		text := p.Words[node.Word].Text
		return p.Words[node.Word].Roles == 0 && text != "true" && text != "false" && text != "True" && text != "False"
	default:
		return node.Op == signal.OpModule || node.Op == signal.OpScope || node.Op == signal.OpObject
	}
}

// compareCase notes the constants of the case whose labels start at the index. It reads no token.
func (p *Parser) compareCase(subject ID, at int32) {
	if subject == 0 {
		return
	}
	mark, start := len(p.stack), p.tokenAt(at).Start
	for more := true; more && len(p.stack)-mark < mostLabels; at++ {
		var label ID
		if label, at = p.labelAt(at); label == 0 {
			break
		}
		p.push(0, label)
		more = is(p.tokenAt(at), ',') || is(p.tokenAt(at), '|')
	}
	if len(p.stack) > mark {
		p.collect(Node{Op: signal.OpCompare, X: subject, At: start}, mark)
	}
}

// labelAt returns the literal or the dotted name at the index, or 0, and the index after it.
func (p *Parser) labelAt(at int32) (label ID, next int32) {
	isCase := p.tokenAt(at).Roles&lexer.Member != 0
	if isCase {
		at++
	}
	switch token := p.tokenAt(at); {
	case token.Kind == lexer.String:
		return p.AddText(p.Text[token.Start:token.End], token.Start), at + 1
	case token.Kind != lexer.Name || token.Roles != 0:
		return 0, at
	case !isCase && p.Words[token.Word].Text >= "_" && p.tokenAt(at+1).Roles&lexer.Member == 0:
		return 0, at
	default:
		label = p.Reference(token.Word, token.Start)
	}
	for at++; p.tokenAt(at).Roles&lexer.Member != 0 && p.tokenAt(at+1).Kind == lexer.Name; at += 2 {
		label = p.Add(Node{Op: signal.OpMember, X: label, Word: p.tokenAt(at + 1).Word, At: p.tokenAt(at).Start})
	}
	if !p.isConstant(label) {
		return 0, at
	}
	return label, at
}
