package syntax

import (
	"slices"
	"strconv"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// longestLoopNames bounds the tokens between a loop's two words.
const longestLoopNames = 16

// loopHeader reads `for names in table`, if that is at hand, and makes each name an item of the table.
func (p *Parser) loopHeader() bool {
	first := p.at + 1
	if p.tokenAt(first).Roles&lexer.Prefix != 0 && is(p.tokenAt(first+1), '(') {
		first++
	}
	bracketed := is(p.tokenAt(first), '(') && p.secondLoopWord(first+1) != 0
	if !bracketed && p.secondLoopWord(first) == 0 {
		return false
	}
	p.at = first
	if !bracketed {
		outer := p.inHeader
		p.inHeader = true
		p.loopVariables()
		p.inHeader = outer
		return true
	}
	outside, ok := p.enter()
	if ok {
		p.loopVariables()
	}
	p.leave(outside)
	return true
}

// comprehension pushes the item of `item for name in table`, if the brackets that were just entered hold that.
// The loops are read first, since they declare the item's names.
func (p *Parser) comprehension() bool {
	start, loop := p.at, p.at
	for p.Language.Indented && p.tokenAt(loop).Roles&(lexer.Each|lexer.Control) != lexer.Each|lexer.Control {
		if token := p.tokenAt(loop); token.Kind == lexer.Close || token.Kind == lexer.End || is(token, ',') {
			return false
		}
		loop = p.after(loop)
	}
	if loop == start {
		return false
	}
	p.at = loop
	p.rest()
	p.at = start
	for p.argument(); p.at < loop && !p.tooDeep; {
		p.stray()
	}
	return true
}

// secondLoopWord returns the index of the `in` that follows the names at an index, or 0.
func (p *Parser) secondLoopWord(first int32) int32 {
	for at, steps := first, 0; steps < longestLoopNames; at, steps = p.after(at), steps+1 {
		switch token := p.tokenAt(at); {
		case token.Kind == lexer.Close, token.Kind == lexer.End, is(token, ';'), is(token, '='), token.Roles&lexer.Control != 0:
			return 0
		case token.Roles&lexer.Each != 0 && at > first:
			return at
		case token.Newline && at > first:
			return 0
		}
	}
	return 0
}

func (p *Parser) loopVariables() {
	word := p.secondLoopWord(p.at)
	if word == 0 {
		return
	}
	if p.Language.TableFirst {
		p.variablesAfter(word)
		return
	}
	for p.has(lexer.Variable|lexer.Modifier) && p.at+1 < word {
		p.at++
	}
	var typ ID
	if end := p.typeEnd(p.at); p.Language.Types == TypesBefore && end > p.at && end+1 == word {
		typ = p.typeName()
	}
	first := p.at
	p.at = word + 1
	// An `if` after it is a comprehension's filter, which uses the names.
	table := p.binary()
	if !p.has(lexer.Conditional) {
		table = p.conditional(table)
	}
	end := p.at
	if names := p.loopNames(first, word); len(names) > 0 && table != 0 {
		p.record(Record{Kind: signal.DeclaresItem, Name: names[len(names)-1], At: p.tokenAt(first).Start, Value: table})
	}
	switch start := p.tokenAt(first); {
	case is(start, '{'):
		p.destructure(first, p.item(0, Arg{Node: table}))
	case start.Kind == lexer.Open:
		p.declareItems(p.loopNames(first+1, start.Pair), typ, table)
	default:
		p.declareItems(p.loopNames(first, word), typ, table)
	}
	p.at = end
}

// variablesAfter reads `table as key => item`, whose middle word is at an index.
func (p *Parser) variablesAfter(word int32) {
	table := p.sum()
	var names []lexer.WordID
	for p.at = word + 1; !p.done() && len(names) < 2; p.skip() {
		if p.token().Kind == lexer.Name {
			names = append(names, p.token().Word)
		}
	}
	if len(names) > 0 {
		p.declareItems(names[len(names)-1:], 0, table)
	}
}

func (p *Parser) loopNames(first, end int32) (names []lexer.WordID) {
	for at := first; at < end; at = p.after(at) {
		if token := p.tokenAt(at); token.Kind == lexer.Name && (at == first || is(p.tokenAt(at-1), ',')) {
			names = append(names, token.Word)
		}
	}
	return names
}

// declareItems gives one name each item, and several the parts of each. Where types follow names, the first name is the key.
func (p *Parser) declareItems(names []lexer.WordID, typ, table ID) {
	over, keyed := Arg{Node: table}, p.Language.Types == TypesAfter
	if keyed {
		over.Name = p.Intern(signal.Pairs)
	}
	for place, name := range names {
		args := []Arg{over}
		if keyed || len(names) > 1 {
			args = append(args, Arg{Name: p.Intern(signal.Place), Node: p.AddText(strconv.Itoa(place), 0)})
		}
		if len(names) == 1 && !keyed || keyed && place == 1 {
			args = append(args, p.plainItems(table)...)
		}
		p.declare(name, typ, p.item(name, args...))
	}
}

func (p *Parser) item(name lexer.WordID, args ...Arg) ID {
	id := p.AddWith(Node{Op: signal.OpItem, Word: name}, args...)
	// A table that holds an address does not make one of each thing in it.
	last := args[len(args)-1]
	p.Nodes[id].Hot = p.Words[name].Sense&signal.SenseLocator != 0 || last.Name == p.Intern(signal.AnyItem) && p.IsHot(last.Node)
	return id
}

// plainItems gives any of the items of a list of literals, imports or handles.
func (p *Parser) plainItems(table ID) []Arg {
	list := p.Nodes[p.Seen(table)]
	items := p.ArgsOf(list.Args)
	if list.Op != signal.OpList || len(items) == 0 || slices.ContainsFunc(items, func(item Arg) bool { return !p.isPlainItem(item.Node) }) {
		return nil
	}
	return []Arg{{Name: p.Intern(signal.AnyItem), Node: p.AddWith(Node{Op: signal.OpEither}, items...)}}
}

func (p *Parser) isPlainItem(item ID) bool {
	node, seen := p.Nodes[item], p.Seen(item)
	if node.Op == signal.OpMember {
		return p.Nodes[seen].Op == signal.OpText || isImported(&p.Tree, p.Seen(node.X))
	}
	return p.Nodes[seen].Op == signal.OpText || node.Op == OpLocal && (p.Nodes[seen].Op == signal.OpHandle || isImported(&p.Tree, seen))
}
