package syntax

import (
	"errors"
	"slices"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// Deepest is the limit on brackets and expressions within each other.
const Deepest = 400

// ErrTooDeep means that a file nests past Deepest.
var ErrTooDeep = errors.New("brackets are nested more than 400 deep")

// Rules is told of what the parser finds, in the order of the text.
type Rules interface {
	// Expression is given each call, member, index and name whose word is an anchor.
	Expression(id ID)
	// Assignment says whether it has dealt with an assignment.
	Assignment(target, value ID) bool
	// DeclaredType returns what a variable of the type stands for, or 0.
	DeclaredType(typ ID) ID
	Declaration(d *Declaration)
}

// DeclarationKind is what a Declaration declares.
type DeclarationKind uint8

// The kinds of Declaration.
const (
	DeclaresType DeclarationKind = 1 << iota
	DeclaresFunction
	DeclaresField
	DeclaresParam
)

// Declaration is a type or function before its body is read, or a field or parameter.
type Declaration struct {
	Kind DeclarationKind
	Name lexer.WordID
	At   int32
	// Type is the declared type of a field or parameter, or of a function's result.
	Type ID
	// Param is the declared type of a function's first parameter.
	Param        ID
	Bases, Notes []ID
	// Value is the scope itself, or what a field or parameter holds, which a rule may replace.
	Value ID
	// Skip is set by a rule to leave the body unread.
	Skip bool
	// Record is its place in Tree.Records, counted from 1.
	Record int32
}

// Parser reads one file after another, reusing its memory. It is for one goroutine.
type Parser struct {
	*lexer.Lexer
	Tree
	Language *Language
	// Scope is the innermost scope that is open.
	Scope int32
	// Thorough says that any method call of the file may be one on a client.
	Thorough bool

	rules Rules
	at    int32
	// stack holds the arguments of the lists being read.
	stack   []Arg
	locals  []variable
	changes []change
	// block is the depth of blocks, nesting that of the parser's own recursion.
	block, nesting int32
	// inHeader says that "{" starts the body of a control statement.
	inHeader bool
	// expected is the declared type that a `new(…)` without one constructs.
	expected ID
	// subject is the value in the header of the innermost control statement, which its cases test.
	subject ID
	// pending is the value of the token at hand, where that is known already.
	pending            ID
	inCascade, tooDeep bool
	// testing counts the tests of control statements that are being read, and operands has theirs.
	testing  int32
	operands []operandAt
	// conditioned is the scope, plus one, of the innermost body that a test governs.
	conditioned int32
	// unmarked is the index of the token before which no element of markup closes.
	unmarked int32
	// extensions are the scopes made for methods that are declared outside their type.
	extensions []int32
}

// NewParser returns a parser that tells rules what it finds.
func (l *Language) NewParser(anchors lexer.Anchors, rules Rules) *Parser {
	return &Parser{Lexer: l.table.NewLexer(anchors), Language: l, rules: rules}
}

// Room is the memory that a parser needs in proportion to a file. Parsers of all languages can take turns with it.
type Room struct {
	tokens []lexer.Token
	nodes  []Node
	args   []Arg
}

// Swap exchanges the parser's memory for that in room. It must not be in use.
func (p *Parser) Swap(room *Room) {
	p.Tokens, room.tokens = room.tokens, p.Tokens
	p.Nodes, room.nodes = room.nodes, p.Nodes
	p.Args, room.args = room.args, p.Args
}

const manyTokens = 1 << 19

// Start lexes text and empties the tree.
func (p *Parser) Start(text string) {
	p.forget(0)
	p.Lex(text)
	p.reset()
	if count := len(p.Tokens); count < manyTokens {
		p.Nodes, p.Args = slices.Grow(p.Nodes, count/2), slices.Grow(p.Args, count/4)
	} else {
		p.Nodes, p.Args, p.Texts = lexer.Reserve(p.Nodes, count), lexer.Reserve(p.Args, count/2), lexer.Reserve(p.Texts, count/2)
		p.Scopes, p.Records, p.Sites = lexer.Reserve(p.Scopes, count/16), lexer.Reserve(p.Records, count/8), lexer.Reserve(p.Sites, count/8)
	}
	p.Scope, p.at, p.block, p.nesting, p.subject = 0, 0, 0, 0, 0
	p.testing, p.conditioned, p.unmarked, p.operands = 0, 0, 0, p.operands[:0]
	p.stack, p.changes, p.extensions = p.stack[:0], p.changes[:0], p.extensions[:0]
	p.Thorough, p.inHeader, p.inCascade, p.tooDeep, p.pending, p.expected = false, false, false, false, 0, 0
}

// Parse fills the tree from the text given to Start.
func (p *Parser) Parse() error {
	p.at = 0
	p.statements()
	if p.tooDeep {
		return ErrTooDeep
	}
	return nil
}

// ExpressionAt parses a part of the file as one expression.
func (p *Parser) ExpressionAt(from, to int) ID {
	at, inHeader, unmarked := p.at, p.inHeader, p.unmarked
	p.at, p.inHeader = p.LexWithin(from, to), false
	id := p.expression()
	p.at, p.inHeader, p.unmarked = at, inHeader, unmarked
	return id
}

func (p *Parser) token() *lexer.Token { return &p.Tokens[p.at] }

// ahead returns the token n places on, which must not be past the End.
func (p *Parser) ahead(n int32) *lexer.Token { return p.tokenAt(p.at + n) }

func (p *Parser) tokenAt(at int32) *lexer.Token {
	return &p.Tokens[min(int(at), len(p.Tokens)-1)]
}

// done says whether the brackets being read, or the file, end here.
func (p *Parser) done() bool {
	kind := p.Tokens[p.at].Kind
	return kind == lexer.Close || kind == lexer.End
}

// skip passes one token, or one pair of brackets with all that is in them.
func (p *Parser) skip() {
	if !p.done() {
		p.at = p.after(p.at)
	}
}

func (p *Parser) after(at int32) int32 {
	if token := &p.Tokens[at]; token.Kind == lexer.Open {
		return token.Pair + 1
	}
	return at + 1
}

func (p *Parser) has(role lexer.Role) bool { return p.token().Roles&role != 0 }

func is(token *lexer.Token, c byte) bool { return token.Word == int32(c) }

func (p *Parser) is(c byte) bool { return is(p.token(), c) }

func (p *Parser) take(c byte) bool {
	found := p.is(c)
	if found {
		p.at++
	}
	return found
}

// enter steps inside the brackets at hand, and returns what leave needs to step past them.
func (p *Parser) enter() (outside position, ok bool) {
	outside = position{p.token().Pair + 1, p.inHeader}
	p.at++
	p.inHeader = false
	p.nesting++
	p.tooDeep = p.tooDeep || p.nesting > Deepest
	return outside, !p.tooDeep
}

type position struct {
	at       int32
	inHeader bool
}

func (p *Parser) leave(outside position) {
	p.at, p.inHeader = outside.at, outside.inHeader
	p.nesting--
}

// collect adds a node whose arguments are those on the stack above mark.
func (p *Parser) collect(node Node, mark int) ID {
	id := p.AddWith(node, p.stack[mark:]...)
	p.stack = p.stack[:mark]
	return id
}

func (p *Parser) push(name lexer.WordID, node ID) {
	p.stack = append(p.stack, Arg{Name: name, Node: node})
}

const hotSenses = signal.SenseLocator | signal.SenseClient | signal.SenseRouter | signal.SenseConfig

func (p *Parser) hotName(word lexer.WordID) bool {
	sense := p.Words[word].Sense
	return sense&hotSenses != 0 && (p.Networked || sense&signal.SenseConfig != 0)
}

// offer lets the rules see a node whose word may start one of them.
func (p *Parser) offer(id ID, word lexer.WordID) ID {
	if p.Words[word].Anchor != 0 {
		p.rules.Expression(id)
	}
	return id
}
