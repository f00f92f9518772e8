package lexer

import (
	"hash/maphash"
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
	// Word is a WordID; for a String, the form of its quotes.
	Word       int32
	Start, End int32
	// Pair is the index of an opening bracket's closing one.
	Pair int32
}

// Lexer holds the tokens of one file, and the words of all so far. It is for one goroutine.
type Lexer struct {
	*Table
	Text   string
	Tokens []Token
	Words  []Word
	// Networked says that the file shows some sign of the network. In one that does not, a path is a file's and a target a build's.
	Networked bool

	anchors Anchors
	seed    maphash.Seed
	slots   []slot
	open    []opened
	// heat counts the hot tokens so far.
	heat           int32
	newline, space bool
	// heredoc is the word that ends the text which starts on the next line.
	heredoc string
	// header is the depth of brackets, plus one, at which a keyword waits for its block.
	header  int
	indents []int
	// nested says that an expression inside a string is being read.
	nested bool
}

type opened struct{ token, heat int32 }

// NewLexer returns a lexer for the table's language.
func (t *Table) NewLexer(anchors Anchors) *Lexer {
	l := &Lexer{Table: t, anchors: anchors, seed: maphash.MakeSeed()}
	l.resetWords()
	return l
}

// bytesPerToken is on the low side for real code, so that the tokens seldom outgrow their memory.
const bytesPerToken = 5

// Lex replaces the tokens with those of text.
func (l *Lexer) Lex(text string) {
	if len(l.Words) > mostWords {
		l.resetWords()
	}
	l.Text, l.Tokens, l.nested = text, slices.Grow(l.Tokens[:0], len(text)/bytesPerToken), false
	l.Networked = false
	l.scan(0, len(text))
}

// LexWithin adds the tokens of a part of the text after the others, and returns the index of the first.
func (l *Lexer) LexWithin(from, to int) int32 {
	first := int32(len(l.Tokens))
	l.nested = true
	l.scan(from, to)
	return first
}

func (l *Lexer) scan(at, end int) {
	l.open, l.indents, l.header, l.heredoc = l.open[:0], l.indents[:0], 0, ""
	l.newline, l.space = true, true
	text, class := l.Text[:end], &l.class
	for at < len(text) {
		c := text[at]
		if class[c] == classBlank {
			l.space = true
			for at++; len(text)-at >= 4 && text[at:at+4] == "    "; {
				at += 4
			}
			continue
		}
		if l.mayStartMark(text, at) {
			if next := l.marked(l.marks[c], text, at); next > at {
				at = next
				continue
			}
		}
		switch {
		case class[c] == classLetter:
			at = l.name(text, at)
		case c == '\n':
			at = l.lineEnd(text, at)
		case class[c] == classDigit:
			at = l.number(text, at)
		default:
			at = l.punct(text, at)
		}
	}
	for len(l.open) > 0 {
		l.closeLast(end)
	}
	l.newline = true
	l.add(End, 0, end, end)
}

func (l *Lexer) add(kind Kind, word int32, start, end int) {
	if l.newline && l.spec.Indented && !l.nested && kind != End {
		l.indent(start)
	}
	l.push(kind, word, start, end)
}

func (l *Lexer) push(kind Kind, word int32, start, end int) {
	l.Tokens = append(l.Tokens, Token{})
	token := &l.Tokens[len(l.Tokens)-1]
	token.Kind, token.Newline, token.Space, token.Word, token.Start, token.End = kind, l.newline, l.space, word, int32(start), int32(end)
	l.newline, l.space = false, false
}

func (l *Lexer) name(text string, start int) int {
	at, class := start+1, &l.class
	for at < len(text) && class[text[at]]&(classLetter|classDigit) != 0 {
		at++
	}
	if at < len(text) && class[text[at]] == classSuffix && (at+1 == len(text) || text[at+1] != '=') {
		at++
	}
	word := l.lookUp(text[start:at])
	if word.hot {
		l.heat++
	}
	l.Networked = l.Networked || word.sure
	switch {
	case l.spec.Sigil != "":
		word.id = l.withoutSigil(word.id)
	case !word.special:
	case slices.Contains(l.spec.CommentWords, l.Words[word.id].Text):
		if l.newline {
			return endOfLine(text, at)
		}
	default:
		return l.blockWord(word.id, text, start, at)
	}
	l.add(Name, word.id, start, at)
	l.Tokens[len(l.Tokens)-1].Hot = word.hot
	return at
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
		l.open = append(l.open, opened{int32(len(l.Tokens) - 1), l.heat})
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
	l.add(Punct, int32(c), at, at+1)
	return at + 1
}

// closeBracket pairs a closing bracket with one of the last few still open,
// so that a stray bracket costs one expression and not the file.
func (l *Lexer) closeBracket(c byte, at int) {
	opener := int32(c - 2)
	if c == ')' {
		opener = '('
	}
	for depth := len(l.open) - 1; depth >= max(0, len(l.open)-3); depth-- {
		if token := l.Tokens[l.open[depth].token]; token.Word == opener && token.End > token.Start {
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
