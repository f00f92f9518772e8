// Package script splits the small programs that serve as manifests, such as
// build.gradle and Gemfile, into words, strings and marks.
package script

import (
	"slices"
	"strings"

	"estate/stacks/internal/format"
)

// Kind is the kind of a Token.
type Kind uint8

// The kinds of Token. None is that of a token past the end.
const (
	None Kind = iota
	// Word may hold dots: libs.spring.web.
	Word
	String
	Mark
)

// Token is a piece of a script. The Text of a String has no quotes.
type Token struct {
	Kind Kind
	Text string
	Line int
}

// Tokens is a script, or the rest of one.
type Tokens []Token

// maxArguments bounds the tokens that Arguments looks at, so that reading stays linear.
const maxArguments = 400

// Scan splits text, whose comments start with one of the markers; "//" brings /* */ with it.
func Scan(text string, comments ...string) Tokens {
	var tokens Tokens
	blocks := slices.Contains(comments, "//")
	for line := 1; text != ""; {
		token, n := Token{Line: line}, 1
		switch c := text[0]; {
		case c <= ' ':
		case format.HasAnyPrefix(text, comments...):
			n = lengthTo(text, 0, "\n")
		case blocks && strings.HasPrefix(text, "/*"):
			n = lengthTo(text, 2, "*/")
		case format.HasAnyPrefix(text, `"""`, "'''"):
			n = lengthTo(text, 3, text[:3])
			token.Kind, token.Text = String, strings.Trim(text[:n], text[:1])
		case c == '"' || c == '\'' || c == '`':
			token.Kind = String
			token.Text, n = quoted(text)
		case isWordByte(c):
			for n < len(text) && (isWordByte(text[n]) || text[n] == '.') {
				n++
			}
			token.Kind, token.Text = Word, text[:n]
		default:
			token.Kind, token.Text = Mark, text[:1]
		}
		if token.Kind != None {
			tokens = append(tokens, token)
		}
		line += strings.Count(text[:n], "\n")
		text = text[n:]
	}
	return tokens
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
}

func lengthTo(text string, from int, end string) int {
	if at := strings.Index(text[from:], end); at >= 0 {
		return from + at + len(end)
	}
	return len(text)
}

// quoted reads a string, which ends with its line if it is not closed.
func quoted(text string) (string, int) {
	var out []byte
	i := 1
	for ; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == text[0] {
			return string(out), i + 1
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out), i
}

// At returns a token, or one of Kind None.
func (t Tokens) At(i int) Token {
	if i < 0 || i >= len(t) {
		return Token{}
	}
	return t[i]
}

// Is reports whether the token is the word or mark text.
func (t Token) Is(text string) bool {
	return t.Kind != String && t.Text == text
}

// Arguments returns what the word at i is given: the tokens in the brackets that
// follow it, or else the rest of its statement.
func (t Tokens) Arguments(i int) Tokens {
	bracketed := t.At(i + 1).Is("(")
	depth, end := 0, i+1
	for ; end < min(len(t), i+maxArguments); end++ {
		token := t[end]
		if depth == 0 && (token.Is(";") || token.Is("{") || token.Line != t[end-1].Line && !t[end-1].Is(",")) {
			break
		}
		if token.Kind == Mark && strings.Contains("([{", token.Text) {
			depth++
		} else if token.Kind == Mark && strings.Contains(")]}", token.Text) {
			if depth--; depth < 0 || depth == 0 && bracketed {
				break
			}
		}
	}
	if bracketed && end > i+1 {
		return t[i+2 : end]
	}
	return t[i+1 : end]
}

// Strings returns the texts of the strings.
func (t Tokens) Strings() []string {
	var texts []string
	for _, token := range t {
		if token.Kind == String {
			texts = append(texts, token.Text)
		}
	}
	return texts
}

// First returns the first string, or "".
func (t Tokens) First() string {
	return t.At(slices.IndexFunc(t, func(token Token) bool { return token.Kind == String })).Text
}

// Has reports whether the word or mark is among the tokens.
func (t Tokens) Has(text string) bool {
	return slices.ContainsFunc(t, func(token Token) bool { return token.Is(text) })
}

// Named returns the string given as name: "x", name = "x", :name => "x" or name("x").
func (t Tokens) Named(name string) string {
	for i, token := range t {
		if !token.Is(name) {
			continue
		}
		j := i + 1
		for t.At(j).Kind == Mark && strings.Contains(":=>(", t[j].Text) {
			j++
		}
		if t.At(j).Kind == String {
			return t[j].Text
		}
	}
	return ""
}
