// Package sql reads what SQL of any common dialect does to tables and columns. It keeps names and never values,
// and passes over what it does not know.
package sql

import (
	"strings"
)

// Hole stands in a text for what code puts there at run time.
const Hole = "\x00"

// Part is a piece of a script, and the line on which it starts.
type Part struct {
	Text string
	Line int
}

type tokenKind uint8

const (
	end tokenKind = iota
	word
	quoted
	value
	mark
)

type token struct {
	kind tokenKind
	// text is as written, without quotes; lower is that of a word or mark in lower case.
	text, lower string
	// doubleQuoted says that some dialects take it for a text.
	doubleQuoted bool
	line         int32
	// pair is the index of the bracket that closes this one.
	pair int32
}

type lexer struct {
	text   string
	at     int
	tokens []token
	open   []int32
	// parts are those after the one that ends at partEnd. line is that of the offset counted.
	parts                  []Part
	partEnd, counted, line int
	// rows says that only rows of data are left of the statement, for which no tokens are kept.
	rows bool
}

func lex(parts []Part) []token {
	l := &lexer{parts: parts, text: parts[0].Text}
	if len(parts) > 1 {
		var whole strings.Builder
		for _, part := range parts {
			whole.WriteString(part.Text)
		}
		l.text = whole.String()
	}
	l.tokens = make([]token, 0, len(l.text)/6+1)
	for l.at < len(l.text) {
		l.next()
	}
	l.closeAll()
	return append(l.tokens, token{})
}

func (l *lexer) lineAt(offset int) int32 {
	for offset >= l.partEnd && len(l.parts) > 0 {
		l.counted, l.line = l.partEnd, l.parts[0].Line
		l.partEnd, l.parts = l.partEnd+len(l.parts[0].Text), l.parts[1:]
	}
	l.line, l.counted = l.line+strings.Count(l.text[l.counted:offset], "\n"), offset
	return int32(l.line)
}

func (l *lexer) add(kind tokenKind, from int, text string) {
	t := token{kind: kind, text: text, doubleQuoted: l.text[from] == '"'}
	if kind == word || kind == mark {
		t.lower = strings.ToLower(text)
	}
	if l.rows && t.lower != ";" && (kind != word || len(l.open) > 0) {
		return
	}
	t.line, l.rows = l.lineAt(from), t.lower == "values" && len(l.open) == 0
	l.tokens = append(l.tokens, t)
}

// closeAll ends the brackets that are left open, so that a fault costs one statement.
func (l *lexer) closeAll() {
	for _, at := range l.open {
		if at >= 0 {
			l.tokens[at].pair = int32(len(l.tokens))
		}
	}
	l.open = l.open[:0]
}

// past moves beyond the next closer, and returns what lay before it.
func (l *lexer) past(skip int, closer string) string {
	inside, _, _ := strings.Cut(l.text[l.at+skip:], closer)
	l.at = min(len(l.text), l.at+skip+len(inside)+len(closer))
	return inside
}

func (l *lexer) next() {
	from, rest := l.at, l.text[l.at:]
	starts := func(prefix string) bool { return strings.HasPrefix(rest, prefix) }
	switch c := rest[0]; {
	case c <= ' ' && c != Hole[0]:
		l.at++
	case starts("--"), starts("# "):
		l.past(1, "\n")
	case starts("/*"):
		l.past(2, "*/")
	case c == '\\':
		// An escape of the language around it.
		if l.at++; len(rest) > 1 && strings.IndexByte("nrt", rest[1]) >= 0 {
			l.at++
		}
	case c == '\'':
		l.add(value, from, l.literal())
	case c == '"', c == '`':
		l.name(from, strings.TrimSuffix(l.past(1, rest[:1]), `\`))
	case c == '[' && len(rest) > 1 && isLetter(rest[1]) && (from == 0 || !isWordByte(l.text[from-1])):
		l.name(from, l.past(1, "]"))
	case c == '{', starts("${"), starts("#{"), starts("%("):
		l.past(1, map[bool]string{true: ")", false: "}"}[c == '%'])
		l.word()
		l.add(value, from, "")
	case c == '$' && strings.HasPrefix(strings.TrimLeftFunc(rest[1:], func(r rune) bool { return r < 0x80 && isLetter(byte(r)) }), "$"):
		// The body of a block or function is read like any statement.
		l.past(1, "$")
		l.closeAll()
		l.add(mark, from, ";")
	case strings.IndexByte("@:$%?#", c) >= 0:
		for l.at++; l.at < len(l.text) && l.text[l.at] == c; {
			l.at++
		}
		l.word()
		l.add(value, from, "")
	case isWordByte(c):
		l.plain(from)
	default:
		l.punctuation(c)
	}
}

func (l *lexer) plain(from int) {
	text := l.word()
	isTemplate := strings.HasSuffix(text, "_") && l.at < len(l.text) && strings.IndexByte("{$#%", l.text[l.at]) >= 0
	if isLetter(text[0]) && !strings.Contains(text, Hole) && !isTemplate && !strings.HasPrefix(l.text[l.at:], "'") {
		l.add(word, from, text)
	} else if !strings.HasPrefix(l.text[l.at:], "'") {
		l.add(value, from, "")
	}
}

func (l *lexer) punctuation(c byte) {
	from := l.at
	switch l.at++; {
	case c == ';':
		l.closeAll()
	case c == ')' && len(l.open) > 0:
		if at := l.open[len(l.open)-1]; at >= 0 {
			l.tokens[at].pair = int32(len(l.tokens))
		}
		l.open = l.open[:len(l.open)-1]
	}
	if l.add(mark, from, l.text[from:l.at]); c == '(' && l.rows {
		l.open = append(l.open, -1)
	} else if c == '(' {
		l.open = append(l.open, int32(len(l.tokens)-1))
	}
}

func (l *lexer) word() string {
	from := l.at
	for l.at < len(l.text) && isWordByte(l.text[l.at]) {
		l.at++
	}
	return l.text[from:l.at]
}

// literal reads a text in single quotes. A backslash escapes a quote, unless it is all that the text holds.
func (l *lexer) literal() string {
	from := l.at + 1
	for l.at = from; l.at < len(l.text); l.at++ {
		switch rest := l.text[l.at:]; {
		case strings.HasPrefix(rest, "''"), rest[0] == '\\' && l.at > from:
			l.at++
		case rest[0] == '\'':
			l.at++
			return l.text[from : l.at-1]
		}
	}
	l.at = len(l.text)
	return ""
}

func (l *lexer) name(from int, text string) {
	if IsName(text) {
		l.add(quoted, from, text)
	} else {
		l.add(value, from, "")
	}
}

// IsName says whether a text could be that of a table or column.
func IsName(text string) bool {
	const longest = 128
	for i := range len(text) {
		if c := text[i]; c == Hole[0] || !isWordByte(c) && c != '-' && c != ' ' {
			return false
		}
	}
	return text != "" && len(text) <= longest && isLetter(text[0])
}

func isLetter(c byte) bool   { return c|0x20-'a' < 26 || c == '_' || c >= 0x80 }
func isWordByte(c byte) bool { return isLetter(c) || c-'0' < 10 || c == Hole[0] }
