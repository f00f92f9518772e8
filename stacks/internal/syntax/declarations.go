package syntax

import (
	"cmp"
	"strconv"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// declaration reads a field, variable or method that starts with no keyword, if one is here.
func (p *Parser) declaration(before lead) bool {
	token, next := p.token(), p.ahead(1)
	if p.enumConstant() {
		return true
	}
	if p.Language.Types == TypesBefore && p.typedDeclaration(before) {
		return true
	}
	if is(token, '*') && next.Kind == lexer.Name && p.inType() && p.Language.Types == TypesAfter {
		p.at++
		p.fields(before)
		return true
	}
	if token.Kind != lexer.Name {
		return false
	}
	switch {
	case p.inType() && !p.Language.BareCalls && p.isMethod(p.at):
		p.at++
		p.function(before, token.Word, token.Start, 0)
	case p.inType() && p.Language.Types == TypesAfter:
		p.fields(before)
	case p.Language.Types == TypesColon && (p.inType() || p.Language.ImplicitLocals) && p.colonAt(p.at+1) &&
		(p.ahead(2).Kind == lexer.Name || p.typesMembers()) && !p.inHeader,
		p.inType() && (before.modified || before.notes != nil) && (is(next, '=') || is(next, ';')):
		p.variable(before, 0)
	default:
		return false
	}
	return true
}

// typesMembers says whether all that follows a name and a colon here is a type, even if it starts with no name.
func (p *Parser) typesMembers() bool { return p.inType() && !p.Language.BareCalls }

// enumConstant reads `NAME(arguments)` among a type's members as a construction of that type.
func (p *Parser) enumConstant() bool {
	name, next := *p.token(), p.ahead(1)
	if name.Kind != lexer.Name || !is(next, '(') || !p.inType() || name.Word == p.Scopes[p.Scope].Name ||
		!signal.IsShouted(p.Words[name.Word].Text) {
		return false
	}
	if after := p.tokenAt(next.Pair + 1); !is(after, ',') && !is(after, ';') && after.Kind != lexer.Close {
		return false
	}
	p.at++
	p.declare(name.Word, 0, p.call(p.ScopeNode(p.Scope), true))
	return true
}

// colonAt says whether a type follows, after a mark such as the "?" of an optional field.
func (p *Parser) colonAt(at int32) bool {
	token := p.tokenAt(at)
	return is(token, ':') || (is(token, '?') || is(token, '!')) && is(p.tokenAt(at+1), ':')
}

// isMethod says whether the name at the index is followed by parameters and a body.
func (p *Parser) isMethod(at int32) bool {
	at = p.pastAngles(at + 1)
	if !is(p.tokenAt(at), '(') {
		return false
	}
	next := p.tokenAt(p.after(at))
	return is(next, '{') && p.Language.Braces != BracesFunction || is(next, ':') && !p.Language.Indented ||
		p.Language.Types == TypesBefore && (is(next, ';') || next.Roles&(lexer.Arrow|lexer.Inherits) != 0) ||
		is(next, '{') && p.tokenAt(at-1).Roles&lexer.Constructor != 0
}

// typedDeclaration reads `Type name …`.
func (p *Parser) typedDeclaration(before lead) bool {
	start := p.at
	if p.inType() {
		start = p.pastAngles(start)
	}
	end := p.typeEnd(start)
	// A constructor written outside its type has only a qualified name.
	if is(p.tokenAt(end), '(') && end >= start+3 && p.tokenAt(end-1).Word == p.tokenAt(end-3).Word && !p.inFunction() {
		p.at = end
		p.outsideMethod(before, p.tokenAt(end-3).Word, *p.tokenAt(end - 1), 0)
		return true
	}
	// A named constructor, `Type.name(…)`, is a function of its type.
	if is(p.tokenAt(end), '(') && end == start+3 && p.inType() && p.tokenAt(start).Word == p.Scopes[p.Scope].Name {
		p.at, before.marks = end, before.marks|signal.MarkStatic
		p.function(before, p.tokenAt(end-1).Word, p.tokenAt(end-1).Start, 0)
		return true
	}
	name, owner := p.tokenAt(end), lexer.WordID(0)
	for name.Kind == lexer.Name && name.Roles&lexer.Getter != 0 && p.tokenAt(end+1).Kind == lexer.Name {
		end++
		name = p.tokenAt(end)
	}
	if end == start || name.Kind != lexer.Name || name.Roles&(lexer.Operator|lexer.Cast|lexer.Control|lexer.Default|lexer.New) != 0 ||
		p.tokenAt(start).Roles&(lexer.Prefix|lexer.New) != 0 {
		return false
	}
	for p.tokenAt(end+1).Roles&lexer.Member != 0 && p.tokenAt(end+2).Kind == lexer.Name {
		end += 2
		name, owner = p.tokenAt(end), name.Word
	}
	next := p.tokenAt(p.pastAngles(end + 1))
	isGetter := is(next, '{') || next.Roles&lexer.Arrow != 0
	if !is(next, '(') && !is(next, '=') && !is(next, ';') && !is(next, ',') && !is(next, ':') && !isGetter &&
		(!next.Newline || !p.inType() || p.Language.Braces != BracesFunction) {
		return false
	}
	p.at, before.written = start, start
	typ := p.typeName()
	p.at = end
	switch {
	case is(next, '(') && p.inFunction() && is(p.tokenAt(next.Pair+1), ';'):
		p.at++
		p.declare(name.Word, typ, p.call(typ, true))
	case is(next, '(') && owner != 0 && !p.inType():
		p.at++
		p.outsideMethod(before, owner, *name, typ)
	case is(next, '('), next.Roles&lexer.Arrow != 0:
		p.at++
		p.function(before, name.Word, name.Start, typ)
	default:
		p.variable(before, typ)
	}
	return true
}

// outsideMethod reads the rest of `Type::name(…)`.
func (p *Parser) outsideMethod(before lead, owner lexer.WordID, name lexer.Token, result ID) {
	outer := p.Scope
	p.Scope = p.extension(owner, name.Start)
	p.function(before, name.Word, name.Start, result)
	p.Scope = outer
}

// variables reads what follows a keyword such as var: one variable, several, a group, or a pattern.
func (p *Parser) variables(before lead) {
	if p.is('(') && p.Language.Types == TypesAfter {
		outside, ok := p.enter()
		for ok && !p.done() {
			if p.token().Kind == lexer.Name {
				p.variable(before, 0)
			} else {
				p.skip()
			}
		}
		p.leave(outside)
		return
	}
	if p.Language.Types == TypesBefore && p.typedDeclaration(before) {
		return
	}
	for more := true; more && !p.done() && !p.tooDeep; {
		for p.has(lexer.Modifier) && p.ahead(1).Kind == lexer.Name {
			p.at++
		}
		switch token := p.token(); {
		case token.Kind == lexer.Name && p.has(lexer.Function):
			p.keywordFunction(before)
			return
		case token.Kind == lexer.Name && is(p.ahead(1), '(') && p.ahead(2).Kind == lexer.Name:
			// `let Some(name) = …` binds the name within.
			name := p.ahead(2).Word
			p.at = p.after(p.at + 1)
			p.declare(name, 0, p.initializer(0))
		case token.Kind == lexer.Name:
			p.variable(before, 0)
		case token.Kind == lexer.Open:
			pattern := p.at
			p.skip()
			value := p.initializer(p.declaredType())
			end := p.at
			p.destructure(pattern, value)
			p.at = end
		default:
			return
		}
		more = p.is(',') && (is(p.ahead(2), '=') || is(p.ahead(2), ',') || is(p.ahead(2), ';')) && !p.inType() && p.take(',')
	}
}

// variable reads a name, its type if that follows, and its value.
func (p *Parser) variable(before lead, typ ID) {
	name := *p.token()
	p.at++
	if p.Language.Types == TypesAfter {
		for p.is(',') && p.ahead(1).Kind == lexer.Name {
			p.at += 2
		}
	}
	r := Record{Kind: signal.DeclaresField, Marks: before.marks, Name: name.Word, At: name.Start, Type: before.written}
	if typ == 0 {
		written, marks := p.nextType()
		r.Type, r.Marks = cmp.Or(r.Type, written), r.Marks|marks
		typ = p.declaredType()
	}
	var value ID
	if p.is('{') && !p.inHeader && (!p.token().Newline || p.Language.Types == TypesBefore) {
		r.Marks |= signal.MarkProperty
		value = p.accessors(name)
	}
	if p.has(lexer.Assign) {
		r.Marks |= signal.MarkDefaulted
	}
	value = p.Combine(signal.OpEither, value, p.initializer(typ))
	if p.has(lexer.Getter) && is(p.ahead(1), '(') && p.ahead(1).Pair == p.at+2 && p.Language.Types == TypesColon {
		p.at++
		value = p.anonymousFunction()
	}
	var record int32
	if r.Value = value; p.inType() || p.Scope == 0 && r.Type != 0 {
		record = p.record(r)
	}
	if before.notes != nil {
		d := Declaration{Kind: DeclaresField, Name: name.Word, At: name.Start, Type: typ, Notes: before.notes, Value: value, Record: record}
		p.rules.Declaration(&d)
		value = d.Value
	}
	p.declare(name.Word, typ, value)
}

func (p *Parser) declaredType() ID {
	switch {
	case p.Language.Types == TypesColon && p.colonAt(p.at):
		for !p.take(':') {
			p.at++
		}
	case p.Language.Types != TypesAfter || p.token().Newline:
		return 0
	}
	return p.typeName()
}

func (p *Parser) initializer(typ ID) ID {
	if !p.has(lexer.Assign) {
		return 0
	}
	p.at++
	p.expected = typ
	value := p.assignment()
	p.expected = 0
	return value
}

// accessors reads the body of a computed property as a function, unless it only says `get; set;`.
func (p *Parser) accessors(name lexer.Token) ID {
	if is(p.ahead(2), ';') {
		p.skip()
		return 0
	}
	mark := p.openScope(signal.ScopeFunction, name.Word, name.Start)
	if p.ahead(1).Roles&lexer.Getter != 0 {
		outside, ok := p.enter()
		if p.at++; ok {
			p.body(true)
		}
		p.leave(outside)
	} else {
		p.body(true)
	}
	return p.closeScope(mark)
}

// fields reads `a, b Type`, or an embedded type alone.
func (p *Parser) fields(before lead) {
	name, next, start := *p.token(), p.ahead(1), p.at
	switch {
	case next.Newline || next.Kind == lexer.Close || next.Roles&lexer.Member != 0 || next.Kind == lexer.String || is(next, '[') && !next.Space:
		base := p.typeName()
		p.rules.Declaration(&Declaration{
			Kind: DeclaresType, Name: p.Scopes[p.Scope].Name, At: p.Nodes[base].At, Bases: []ID{base}, Value: p.ScopeNode(p.Scope),
		})
		p.addBase(base)
		p.tagged(Record{Kind: signal.DeclaresBase, Name: p.Nodes[base].Word, At: name.Start, Type: start}, start, base)
		p.declare(p.Nodes[base].Word, base, 0)
	case is(p.ahead(2), '{') && p.ahead(2).Space:
		// A field whose type is written in place is that type, under the field's name.
		p.InPlace = append(p.InPlace, InPlace{start + 1, int32(len(p.Scopes))})
		p.namedType(signal.ScopeType, before)
		p.tagged(Record{Kind: signal.DeclaresField, Name: name.Word, At: name.Start, Type: start + 1}, start, 0)
	case is(next, '('):
		p.at++
		p.function(before, name.Word, name.Start, 0)
	default:
		for p.at++; p.is(',') && p.ahead(1).Kind == lexer.Name; {
			p.at += 2
		}
		written, typ := p.at, ID(0)
		if !p.token().Newline {
			typ = p.typeName()
		}
		for at := start; at < written; at += 2 {
			name := p.tokenAt(at)
			p.declare(name.Word, typ, p.tagged(Record{Kind: signal.DeclaresField, Name: name.Word, At: name.Start, Type: written}, start, typ))
		}
	}
	for !p.done() && !p.token().Newline && !p.is(';') {
		p.skip()
	}
}

// tagged records the field whose line starts at the index, and returns the value that rules make of its tags.
func (p *Parser) tagged(r Record, start int32, typ ID) ID {
	d := Declaration{Kind: DeclaresField, Name: r.Name, At: r.At, Type: typ, Notes: p.tagOf(start), Record: p.record(r)}
	if d.Notes != nil {
		p.rules.Declaration(&d)
	}
	return d.Value
}

// destructure declares the names in the pattern at the index as members of value.
func (p *Parser) destructure(pattern int32, value ID) {
	p.at = pattern
	byName := p.is('{')
	outside, ok := p.enter()
	for place := 0; ok && !p.done(); place++ {
		if token := *p.token(); token.Kind == lexer.Name {
			p.at++
			var part ID
			switch op := p.Nodes[p.Seen(value)].Op; {
			case byName:
				part = p.member(value, token.Word, token.Start)
				// To take a name from a module is to import it, and no use of it.
				if op == signal.OpModule && p.Nodes[part].Made == 0 {
					p.Nodes[part].Written = true
				}
			case op == signal.OpParam || op == signal.OpList || op == signal.OpArgument:
				part = p.AddWith(Node{Op: signal.OpIndex, X: value, Hot: p.IsHot(value)}, Arg{Node: p.AddText(strconv.Itoa(place), token.Start)})
			case place == 0:
				// Of several results the first is the value, and the rest its errors and the like.
				part = value
			default:
				from := p.AddWith(Node{Op: signal.OpIndex, X: value}, Arg{Node: p.AddText(strconv.Itoa(place), token.Start)})
				part = p.Add(Node{Op: signal.OpHole, Word: token.Word, X: from})
			}
			if byName && p.take(':') && p.token().Kind == lexer.Open {
				p.destructure(p.at, part)
				continue
			}
			if p.token().Kind == lexer.Name {
				token = *p.token()
				p.at++
			}
			p.declare(token.Word, 0, p.Combine(signal.OpDefault, part, p.initializer(0)))
		} else if p.has(lexer.Spread) && p.ahead(1).Kind == lexer.Name {
			p.declare(p.ahead(1).Word, 0, value)
		}
		for !p.done() && !p.take(',') {
			p.skip()
		}
	}
	p.leave(outside)
}
