package syntax

import (
	"slices"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// This file reads the statements that test whether a value is there: `if (!a || b == null) …` and `if err != nil …`.

// A longer test is not read, and of a longer body only the first calls are kept.
const (
	longestTest    = 200
	mostGuardCalls = 6
)

// operandAt is an operand of a test, and the tokens that it takes up.
type operandAt struct {
	start, end int32
	value      ID
}

// guard is one branch of a control statement, while it is read.
type guard struct {
	// start and end are the tokens of its test.
	start, end int32
	// isFirm says that it is an "if" that its function comes to whatever other tests gave.
	isFirm bool
	// operands and sites are how many there were before its test, and before its body.
	operands, sites int
	// result and conditioned are those of before its body.
	result      ID
	conditioned int32
}

// openGuard starts on the test at hand. It is firm only after branches that were guards too.
func (p *Parser) openGuard(afterGuards bool) guard {
	p.testing++
	keyword := p.textAt(p.at - 1)
	isIf := keyword == "if" || keyword == "elif" || keyword == "elseif"
	return guard{start: p.at, operands: len(p.operands), isFirm: isIf && afterGuards && p.conditioned != p.Scope+1}
}

// enterGuard ends the test. A body without one, such as that of "try", is no more conditional than what is around it.
func (p *Parser) enterGuard(g *guard) {
	p.testing--
	g.end, g.sites, g.result, g.conditioned = p.at, len(p.Sites), p.Scopes[p.Scope].Result, p.conditioned
	if keyword := p.textAt(g.start - 1); keyword != "try" && keyword != "with" && keyword != "using" {
		p.conditioned = p.Scope + 1
	}
}

// closeGuard notes what the test says of the body that has just been read, and says whether it is of missing values.
func (p *Parser) closeGuard(g *guard) bool {
	p.conditioned = g.conditioned
	if name := g.end - 3; name >= g.start && p.isMark(name+1, "!=") && p.tokenAt(name+2).Roles&lexer.Null != 0 &&
		(name == g.start || is(p.tokenAt(name-1), ';')) {
		for i := g.sites; i < len(p.Sites); i++ {
			if p.Sites[i].IfSet == 0 {
				p.Sites[i].IfSet = p.tokenAt(name).Word
			}
		}
	}
	records := len(p.Records)
	if g.isFirm && g.end-g.start <= longestTest && p.inFunction() {
		if outcome := p.outcomeOf(g); outcome != nil {
			p.recordMissing(g, g.start, g.end, outcome)
		}
	}
	p.operands = p.operands[:g.operands]
	return len(p.Records) > records
}

// outcomeOf returns what a guard's body returns and calls.
func (p *Parser) outcomeOf(g *guard) (outcome []Arg) {
	if result := p.Scopes[p.Scope].Result; result != g.result {
		if args := p.ArgsOf(p.Nodes[result].Args); g.result != 0 && p.Nodes[result].Op == signal.OpEither && len(args) > 0 {
			result = args[len(args)-1].Node
		}
		outcome = append(outcome, Arg{Node: result})
	}
	for _, site := range p.Sites[g.sites:min(len(p.Sites), g.sites+mostGuardCalls)] {
		callee := p.Nodes[p.Nodes[site.Node].X]
		if callee.Op != signal.OpMember || p.Words[p.Nodes[callee.X].Word].Roles&lexer.Noise == 0 {
			outcome = append(outcome, Arg{Node: site.Node})
		}
	}
	return outcome
}

// recordMissing notes each value whose absence alone makes the tokens from start to end true.
func (p *Parser) recordMissing(g *guard, start, end int32, outcome []Arg) {
	for is(p.tokenAt(start), '(') && p.tokenAt(start).Pair == end-1 {
		start, end = start+1, end-1
	}
	for at := start; at < end; at = p.after(at) {
		if p.isMark(at, "||") || p.isMark(at, "or") {
			p.recordMissing(g, start, at, outcome)
			p.recordMissing(g, at+1, end, outcome)
			return
		}
	}
	if value, marks := p.missing(g, start, end); value != 0 {
		p.record(Record{Kind: signal.DeclaresGuard, Marks: marks, At: p.tokenAt(start).Start, Value: value, Wire: outcome})
	}
}

// missing returns the value that one test finds missing, or 0. The marks are those of a DeclaresGuard.
func (p *Parser) missing(g *guard, start, end int32) (ID, signal.Marks) {
	operand := func(start, end int32) ID {
		at := slices.IndexFunc(p.operands[g.operands:], func(o operandAt) bool { return o.start == start && o.end == end })
		if at >= 0 {
			return p.operands[g.operands+at].value
		}
		if token := p.tokenAt(start); end == start+1 && token.Kind == lexer.Name {
			return p.Reference(token.Word, token.Start)
		}
		return 0
	}
	first, last := p.tokenAt(start), p.tokenAt(end-1)
	isZero := last.Kind == lexer.String && last.Start == last.End || p.Text[last.Start:last.End] == "0"
	isEqual := p.isMark(end-2, "==") || p.isMark(end-2, "===") || p.isMark(end-2, "is")
	switch {
	case end <= start:
	case p.isMark(start, "!") && !p.isMark(start+1, "!"), p.isMark(start, "not"):
		return operand(start, end), 0
	case isEqual && last.Roles&lexer.Null != 0:
		return operand(start, end-2), 0
	case isEqual && isZero:
		return operand(start, end-2), signal.MarkDefaulted
	case first.Kind == lexer.String && p.isMark(start+1, "not") && p.isMark(start+2, "in"):
		if table := operand(start+3, end); table != 0 {
			key := p.AddText(p.Text[first.Start:first.End], first.Start)
			return p.AddWith(Node{Op: signal.OpIndex, X: table, At: first.Start}, Arg{Node: key}), 0
		}
	case end > start+2:
		return operand(start, end), signal.MarkProperty
	}
	return 0, 0
}

func (p *Parser) isMark(at int32, text string) bool { return p.textAt(at) == text }

// textAt returns the name or punctuation at an index, or "".
func (p *Parser) textAt(at int32) string {
	if token := p.tokenAt(at); token.Kind == lexer.Name || token.Kind == lexer.Punct {
		return p.Words[token.Word].Text
	}
	return ""
}
