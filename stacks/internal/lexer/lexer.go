package lexer

import (
	"slices"
	"strings"
)

// Kind is the class of a Token.
type Kind uint8

// The kinds of Token. End follows the last one.
const (
	End Kind = iota
	Name
	Number
	String
	Punct
	Open
	Close
)

// Token is a piece of the text, by its offsets.
type Token struct {
	Kind Kind
	// Newline and Space say what stands before the token.
	Newline, Space bool
	// Hot says of a name that its Word is, and of an opening bracket that something within is.
	Hot bool
	// Word is a WordID for a Name, Punct or Open, and else 0.
	Word       int32
	Start, End int32
	// Pair is the index of an opening bracket's closing one. For a String it is the form of its quotes, or Bare.
	Pair int32
	// Roles are those of the Word of a Name or Punct.
	Roles Role
}

// Lexer holds the tokens of one file, and the words of all so far. It is for one goroutine.
type Lexer struct {
	*Table
	vocabulary
	Text   string
	Tokens []Token
	// Networked says that the file shows some sign of the network. In one that does not, a path is a file's and a target a build's.
	Networked bool
	// Unclosed is the offset after the mark of a comment or string that never closes, or 0.
	Unclosed int32

	open []opened
	// heat counts the hot tokens so far.
	heat           int32
	newline, space bool
	// heredoc is the word that ends the text which starts on the next line.
	heredoc string
	// header is the depth of brackets, plus one, at which a keyword waits for its block.
	header  int
	indents []int
	// indented says that margins make blocks, which they do not in an expression inside a string.
	indented bool
	// met holds the flags of all the names so far.
	met flags
	// rereads is how many more bytes may be scanned in vain for the end of an insert.
	rereads int
}

// opened is a bracket that is still open. Its closer is 0 if the text does not spell it.
type opened struct {
	token, heat int32
	closer      byte
}

var closers = [256]byte{'(': ')', '[': ']', '{': '}'}

// NewLexer returns a lexer for the table's language.
func (t *Table) NewLexer(anchors Anchors) *Lexer {
	l := &Lexer{Table: t, vocabulary: newVocabulary(anchors)}
	l.resetWords()
	return l
}

// Lex replaces the tokens with those of text.
func (l *Lexer) Lex(text string) {
	l.begin(text)
	l.scan(0, len(text))
}

func (l *Lexer) begin(text string) {
	if l.spellings > mostSpellings {
		l.resetWords()
	}
	l.Text, l.Tokens, l.indented = text, l.Tokens[:0], l.spec.Indented
	l.Networked, l.Unclosed, l.met, l.rereads = false, 0, 0, 8*(len(text)+longestInsert)
}

// LexWithin adds the tokens of a part of the text after the others, and returns the index of the first.
func (l *Lexer) LexWithin(from, to int) int32 {
	first := int32(len(l.Tokens))
	l.indented = false
	l.scan(from, to)
	return first
}

func (l *Lexer) scan(at, end int) {
	l.open, l.indents, l.header, l.heredoc = l.open[:0], l.indents[:0], 0, ""
	l.newline, l.space = true, true
	for text := l.Text[:end]; at < len(text); {
		if at = l.plain(text, at); at < len(text) {
			at = l.step(text, at)
		}
	}
	l.finish(end)
}

func (l *Lexer) finish(end int) {
	for len(l.open) > 0 {
		l.closeLast(end)
	}
	l.newline = true
	l.add(End, 0, end, end)
	l.Networked = l.Networked || l.met&flagSure != 0
}

// step reads the token, comment or blank at the offset, and returns the offset after it.
func (l *Lexer) step(text string, at int) int {
	c := text[at]
	if l.mayStartMark(c, text[min(at+1, len(text)-1)]) {
		if next := l.marked(l.marks[c], text, at); next > at {
			return next
		}
	}
	switch l.leads[c] {
	case leadsName:
		return l.name(text, at)
	case leadsBlank:
		for l.space, at = true, at+1; len(text)-at >= 8 && text[at] == ' '; {
			at += spaceLanes(lanesOf(text[at:]))
		}
		return at
	case leadsLine:
		return l.lineEnd(text, at)
	case leadsNumber:
		return l.number(text, at)
	default:
		return l.punct(text, at)
	}
}

func (l *Lexer) add(kind Kind, word int32, start, end int) *Token {
	if l.indented && l.newline && kind != End {
		l.indent(start)
	}
	return l.push(kind, word, start, end)
}

// addWord adds a Name or Punct.
func (l *Lexer) addWord(kind Kind, word WordID, start, end int) {
	l.add(kind, word, start, end).Roles = l.Words[word].Roles
}

// Reserve is slices.Grow, but does not write to the new room, which so takes no memory until it is used.
func Reserve[T any](list []T, more int) []T { return append(make([]T, 0, len(list)+more), list...) }

// moreTokens returns how much room to add. The start of a large file tells what the rest needs, so that it is not copied again and again.
func (l *Lexer) moreTokens(at int) int {
	const many = 1 << 16
	count := len(l.Tokens)
	if count < many {
		return count
	}
	return int(int64(len(l.Text)-at)*int64(count)/int64(max(at, count))) + count/8
}

func (l *Lexer) push(kind Kind, word int32, start, end int) *Token {
	if len(l.Tokens) == cap(l.Tokens) {
		l.Tokens = Reserve(l.Tokens, l.moreTokens(start))
	}
	l.Tokens = append(l.Tokens, Token{})
	token := &l.Tokens[len(l.Tokens)-1]
	token.Kind, token.Newline, token.Space, token.Word, token.Start, token.End = kind, l.newline, l.space, word, int32(start), int32(end)
	l.newline, l.space = false, false
	return token
}

func (l *Lexer) name(text string, start int) int {
	at, class := start+1, &l.class
	for len(text)-at >= 8 && nameLanes(lanesOf(text[at:])) == 8 {
		at += 8
	}
	for at < len(text) && class[text[at]]&(classLetter|classDigit) != 0 {
		at++
	}
	if at < len(text) && class[text[at]] == classSuffix && (at+1 == len(text) || text[at+1] != '=') {
		at++
	}
	word := l.lookUp(text[start:at])
	l.meet(&word)
	id, roles := word.id, l.rolesOf(&word)
	switch {
	case word.flags&flagSpecial == 0:
	case l.spec.Sigil != "":
		id = l.withoutSigil(id)
		roles = l.Words[id].Roles
	case !slices.Contains(l.spec.CommentWords, l.Words[id].Text):
		return l.blockWord(id, text, start, at)
	case l.newline:
		return endOfLine(text, at)
	}
	token := l.add(Name, id, start, at)
	token.Hot, token.Roles = word.flags&flagHot != 0, roles
	return at
}

func (l *Lexer) meet(word *slot) {
	l.heat += int32(word.flags & flagHot)
	l.met |= word.flags
}

// withoutSigil leaves the sigil on a variable that is named like a keyword.
func (l *Lexer) withoutSigil(id WordID) WordID {
	if name, ok := strings.CutPrefix(l.Words[id].Text, l.spec.Sigil); ok && name != "" && l.Words[id].Roles == 0 {
		if plain := l.Intern(name); l.Words[plain].Roles&^Noise == 0 {
			return plain
		}
	}
	return id
}

func (l *Lexer) number(text string, start int) int {
	at := start
	for at < len(text) && (l.IsLetter(text[at]) || text[at] == '.' && at+1 < len(text) && l.class[text[at+1]] == classDigit) {
		at++
	}
	l.add(Number, 0, start, at)
	return at
}

func (l *Lexer) punct(text string, at int) int {
	c := text[at]
	switch c {
	case '(', '[', '{':
		l.add(Open, int32(c), at, at+1)
		l.open = append(l.open, opened{int32(len(l.Tokens) - 1), l.heat, closers[c]})
		return at + 1
	case ')', ']', '}':
		l.closeBracket(c, at)
		if l.header != 0 && c == ')' {
			l.afterParameters(text, at+1)
		}
		return at + 1
	case ';':
		l.startBlock(at)
	case '\\':
		if rest := strings.TrimPrefix(text[at+1:], "\r"); strings.HasPrefix(rest, "\n") {
			return len(text) - len(rest) + 1
		}
	case '/':
		if end := l.regexp(text, at); end > at {
			return end
		}
	case ':':
		if end := l.symbol(text, at); end > at {
			return end
		}
	case '=':
		l.afterEquals()
	}
	l.addWord(Punct, int32(c), at, at+1)
	return at + 1
}

// closeBracket pairs a closing bracket with one of the last few still open,
// so that a stray bracket costs one expression and not the file.
func (l *Lexer) closeBracket(c byte, at int) {
	for depth := len(l.open) - 1; depth >= max(0, len(l.open)-3); depth-- {
		if l.open[depth].closer == c {
			for len(l.open) > depth {
				l.closeLast(at)
			}
			return
		}
	}
}

func (l *Lexer) closeLast(at int) {
	last := l.open[len(l.open)-1]
	l.open = l.open[:len(l.open)-1]
	if l.header > len(l.open)+1 {
		l.header = 0
	}
	token := &l.Tokens[last.token]
	token.Pair, token.Hot = int32(len(l.Tokens)), l.heat > last.heat
	l.push(Close, 0, at, at)
}

func (l *Lexer) lineEnd(text string, at int) int {
	if l.header != 0 && !l.continues() {
		l.startBlock(at)
	}
	l.newline, l.space = true, true
	if l.heredoc != "" {
		return l.skipHeredoc(text, at+1)
	}
	return at + 1
}

func endOfLine(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

// last returns the latest token, or an End.
func (l *Lexer) last() Token {
	if len(l.Tokens) == 0 {
		return Token{}
	}
	return l.Tokens[len(l.Tokens)-1]
}
