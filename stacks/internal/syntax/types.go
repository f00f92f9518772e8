package syntax

import (
	"slices"
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// longestAngles bounds the look ahead that tells type arguments from a comparison.
const longestAngles = 80

// pastAngles returns the index after the type arguments at the index, or the index if there are none.
func (p *Parser) pastAngles(start int32) int32 {
	if int(start) < len(p.Tokens) && p.Tokens[start].Word == '<' {
		return p.closingAngle(start)
	}
	return start
}

// PastAngles is pastAngles, for those who read the tokens afterwards.
func (p *Parser) PastAngles(start int32) int32 { return p.pastAngles(start) }

// closingAngle is apart from pastAngles so that the common case is inlined.
func (p *Parser) closingAngle(start int32) int32 {
	depth := 0
	for at, steps := start, 0; steps < longestAngles; at, steps = p.after(at), steps+1 {
		switch token := &p.Tokens[at]; {
		case token.Kind == lexer.Close || token.Kind == lexer.End:
			return start
		case token.Kind != lexer.Punct:
		case is(token, '<'):
			depth++
		case is(token, '>'):
			if depth--; depth == 0 {
				return at + 1
			}
		case !inTypes(p.Words[token.Word].Text):
			return start
		}
	}
	return start
}

func inTypes(operator string) bool {
	return len(operator) == 1 && strings.Contains(",.?:&*|'=+@", operator) || operator == "::" || operator == "->" || operator == "=>"
}

// typeEnd returns the index after the type at the index, or the index if there is none.
func (p *Parser) typeEnd(start int32) int32 {
	at := start
	if is(p.tokenAt(at), '?') || is(p.tokenAt(at), '\\') && p.tokenAt(at).Roles&lexer.Member != 0 {
		at++
	}
	if p.tokenAt(at).Kind != lexer.Name {
		return start
	}
	for at = p.pastAngles(at + 1); p.qualifies(p.tokenAt(at)) && p.tokenAt(at+1).Kind == lexer.Name; {
		at = p.pastAngles(at + 2)
	}
	for {
		switch token := p.tokenAt(at); {
		case is(token, '[') && token.Pair == at+1:
			at += 2
		case is(token, '?') && !token.Space, is(token, '*'), is(token, '&'), token.Roles&lexer.Spread != 0:
			at++
		default:
			return at
		}
	}
}

// qualifies says whether a token joins a type to its package.
func (p *Parser) qualifies(token *lexer.Token) bool {
	return token.Roles&lexer.Member != 0 && !token.Newline && p.Words[token.Word].Text != "->"
}

// typeName reads a type and returns its name, as members of its qualifiers.
// The type inside a wrapper such as Optional<T> stands for the whole.
func (p *Parser) typeName() ID {
	start := p.at
	name := p.innerTypeName()
	p.Nodes[name].IsType = name != 0
	if name != 0 && p.at > start+1 {
		p.Nodes[name].From = start
	}
	return name
}

func (p *Parser) innerTypeName() (name ID) {
	for p.is('*') || p.is('&') || p.is('?') || p.is('\\') || p.is('[') || p.has(lexer.Modifier|lexer.Spread) && p.ahead(1).Kind == lexer.Name {
		if p.is('[') && p.Language.Types == TypesColon {
			p.skip()
			return 0
		}
		p.skip()
	}
	if name = p.inPlace(); name != 0 {
		return name
	}
	if p.token().Kind != lexer.Name {
		if p.is('(') || p.is('{') && is(p.ahead(-1), ':') || p.token().Kind == lexer.String {
			p.skip()
		}
		p.passTypeEnd()
		return 0
	}
	if first := *p.token(); p.qualifies(p.ahead(1)) && p.IsImported(first.Word) {
		name = p.Reference(first.Word, first.Start)
	} else {
		name = p.Add(Node{Op: signal.OpName, Word: first.Word, X: p.Scope, At: first.Start})
	}
	for p.at++; p.qualifies(p.token()) && p.ahead(1).Kind == lexer.Name; p.at += 2 {
		name = p.Add(Node{Op: signal.OpMember, Word: p.ahead(1).Word, X: name, At: p.token().Start})
	}
	end := p.pastAngles(p.at)
	if p.is('[') && !p.token().Space {
		end = p.after(p.at)
	}
	if end > p.at && p.Words[p.Nodes[name].Word].Roles&lexer.Wrapper != 0 && p.nesting < Deepest {
		p.at++
		p.nesting++
		name = p.typeName()
		// What follows the type annotates it.
		for p.Language.Indented && p.at < end && p.take(',') {
			p.expression()
		}
		p.nesting--
	} else if end > p.at {
		mark := len(p.stack)
		p.typeArgumentsTo(end)
		p.Nodes[name].Args = p.store(p.stack[mark:])
		p.stack = p.stack[:mark]
	}
	p.at = end
	p.passTypeEnd()
	return name
}

// passTypeEnd passes what may follow a type's name: marks of arrays and options, unions, a function's result.
func (p *Parser) passTypeEnd() {
	for token := p.token(); !token.Newline; token = p.token() {
		switch {
		case (is(token, '?') || is(token, '!') || is(token, '[') || is(token, '{') && token.Pair == p.at+1) && !token.Space:
			p.skip()
		case is(token, '|') || is(token, '&') || token.Roles&lexer.Arrow != 0 && token.Kind == lexer.Punct && p.ahead(-1).Kind == lexer.Close:
			p.at++
			if end := p.typeEnd(p.at); end > p.at {
				p.at = end
			} else if !p.is('{') {
				p.skip()
			}
		default:
			return
		}
	}
}

// typeArguments pushes the type arguments that stand here.
func (p *Parser) typeArguments() {
	if end := p.pastAngles(p.at); end > p.at {
		p.typeArgumentsTo(end)
	}
}

func (p *Parser) typeArgumentsTo(end int32) {
	p.nesting++
	for p.at++; p.at < end-1 && p.nesting < Deepest; {
		start := p.at
		if name := p.typeName(); name != 0 {
			p.push(TypeArg, name)
		}
		if p.at == start {
			p.at = p.after(p.at)
		}
	}
	p.nesting--
	p.at = end
}

// typeDeclaration reads a class, struct, interface, enum, module or extension.
func (p *Parser) typeDeclaration(before lead) ID {
	kind := signal.ScopeType
	before.marks |= p.MarksOf(p.token())
	if p.has(lexer.Extension) {
		kind = signal.ScopeExtension
	}
	for p.at++; p.has(lexer.Type) && p.ahead(1).Kind == lexer.Name; {
		p.at++
	}
	if p.has(lexer.Function|lexer.Variable) && p.ahead(1).Kind == lexer.Name {
		return p.ledStatement(before)
	}
	return p.namedType(kind, before)
}

// namedType reads a type's name, bases and body.
func (p *Parser) namedType(kind signal.ScopeKind, before lead) ID {
	at := p.token().Start
	p.at = p.pastAngles(p.at)
	var name lexer.WordID
	var bases []ID
	params := p.typeParameters(p.at + 1)
	if p.token().Kind == lexer.Name && !p.has(lexer.Inherits) {
		first := p.typeName()
		name, at = p.Nodes[first].Word, p.Nodes[first].At
		// `impl Trait for Type` names its base first.
		if kind == signal.ScopeExtension && p.has(lexer.Control) {
			p.at++
			bases, name = append(bases, first), p.Nodes[p.typeName()].Word
		}
	} else if p.inType() && p.is('{') {
		// A companion object's members are its class's.
		first := len(p.Records)
		p.within()
		for i := first; i < len(p.Records); i++ {
			p.Records[i].Marks |= before.marks & signal.MarkStatic
		}
		return 0
	}
	mark := p.openScope(kind, name, at)
	p.Scopes[p.Scope].Marks = before.marks
	record := p.record(Record{Kind: signal.DeclaresType, Marks: before.marks, Name: name, At: at, Type: p.underlyingType(), Params: params})
	p.Scopes[p.Scope].Record = record
	d := Declaration{
		Kind: DeclaresType, Name: name, At: at, Notes: before.notes, Bases: p.typeHeader(bases), Value: p.ScopeNode(p.Scope), Record: record,
	}
	p.rules.Declaration(&d)
	p.typeBody(d.Skip)
	id := p.closeScope(mark)
	if name != 0 {
		p.Bind(p.Scope, name, id)
	}
	return id
}

// typeGroup reads `type ( A … ; B … )`.
func (p *Parser) typeGroup() {
	p.at++
	outside, ok := p.enter()
	for ok && !p.done() && !p.tooDeep {
		if p.token().Kind == lexer.Name && p.token().Newline {
			p.namedType(signal.ScopeType, lead{})
		} else {
			p.skip()
		}
	}
	p.leave(outside)
}

func (p *Parser) typeBody(skip bool) {
	if !p.is('{') {
		return
	}
	outside, ok := p.enter()
	if ok && !skip {
		p.statements()
	}
	p.leave(outside)
}

// typeHeader reads what stands between a type's name and its body, and returns its bases.
func (p *Parser) typeHeader(bases []ID) []ID {
	inherits := false
	for !p.done() && !p.is('{') && !p.is(';') && !p.is('=') && !p.tooDeep {
		token := p.token()
		if token.Newline && !p.has(lexer.Inherits) && !p.is('(') && !is(p.ahead(-1), ',') && p.ahead(-1).Roles&lexer.Inherits == 0 {
			break
		}
		switch {
		case p.is('(') && p.Language.Indented:
			outside, _ := p.enter()
			bases = p.typeHeader(p.base(bases))
			p.leave(outside)
		case p.is('('):
			p.parameters(true)
		case p.has(lexer.Inherits) && token.Kind == lexer.Name && is(p.ahead(2), ':'):
			// What follows limits the type's parameters, and names no base.
			for !p.done() && !p.is('{') && !p.is(';') {
				p.skip()
			}
		case p.has(lexer.Inherits) || p.is(','):
			inherits = true
			p.at++
		case token.Kind == lexer.Name && inherits && !p.has(lexer.Modifier):
			bases = p.base(bases)
		case p.has(lexer.Annotation):
			p.at++
		default:
			p.skip()
		}
	}
	for _, base := range bases {
		p.addBase(base)
	}
	return bases
}

// base reads a base type, with the arguments given to its constructor.
func (p *Parser) base(bases []ID) []ID {
	start := p.at
	name := p.typeName()
	if name == 0 {
		p.at = max(p.at, start)
		return bases
	}
	record := p.record(Record{Kind: signal.DeclaresBase, Name: p.Nodes[name].Word, At: p.Nodes[name].At, Type: start})
	if p.is('(') && !p.token().Newline {
		outer := p.inHeader
		p.inHeader = true
		call := p.call(name, true)
		p.Records[record-1].Value, p.inHeader = call, outer
	}
	return append(bases, name)
}

func (p *Parser) addBase(base ID) {
	bases := p.ArgsOf(p.Scopes[p.Scope].Bases)
	if arg := (Arg{Name: p.Nodes[base].Word, Node: base}); len(bases) < 16 && !slices.Contains(bases, arg) {
		p.Scopes[p.Scope].Bases = p.store(append(slices.Clip(bases), arg))
	}
}

// extension returns the scope for the methods that this file declares on a type outside its body.
func (p *Parser) extension(name lexer.WordID, at int32) int32 {
	for _, scope := range p.extensions[max(0, len(p.extensions)-16):] {
		if p.Scopes[scope].Name == name {
			return scope
		}
	}
	p.Scopes = append(p.Scopes, Scope{Kind: signal.ScopeExtension, Name: name, At: at})
	p.extensions = append(p.extensions, int32(len(p.Scopes)-1))
	return int32(len(p.Scopes) - 1)
}

// fieldTags reads `key:"value" other:"value"` as the annotations key("value") and other("value").
func (p *Parser) fieldTags(tags string, at int32) (notes []ID) {
	for {
		key, rest, found := strings.Cut(tags, `:"`)
		if !found {
			return notes
		}
		var value string
		value, tags, _ = strings.Cut(rest, `"`)
		callee := p.Add(Node{Op: signal.OpName, Word: p.Intern(strings.TrimSpace(key)), At: at})
		notes = append(notes, p.AddWith(Node{Op: signal.OpCall, X: callee, At: at}, Arg{Node: p.AddText(value, at)}))
	}
}
