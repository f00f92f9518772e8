package lexer

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// deepestInsert bounds strings inside inserts inside strings.
const deepestInsert = 8

// marked reads the comment, string or long operator at the offset, and returns
// where it ends, or the offset itself when none starts there.
func (l *Lexer) marked(marks []mark, text string, at int) int {
	for i := range marks {
		m := &marks[i]
		if len(m.text) > 1 && (at+1 == len(text) || text[at+1] != m.text[1] || len(m.text) > 2 && !strings.HasPrefix(text[at:], m.text)) {
			continue
		}
		after := at + len(m.text)
		switch m.kind {
		case markLineComment:
			if m.mayAnnotate && l.roles[text[at:min(len(text), after+1)]]&Annotation != 0 {
				continue
			}
			return endOfLine(text, after)
		case markBlockComment:
			end := l.blockComment(text, after, l.spec.BlockComments[m.form][1])
			if l.spec.CommentAnnotations != nil {
				l.commentAnnotations(text[:end], after)
			}
			return end
		case markQuote:
			quote := &l.spec.Strings[m.form]
			if end, ok := l.quoteEnd(text, after, quote, 0); ok {
				if l.literal(int32(m.form), after, end); end == len(text) {
					l.noteUnclosed(text, after)
				}
				return min(len(text), end+len(quote.Close))
			}
		case markHeredoc:
			if end := l.startHeredoc(text, after); end > after {
				return end
			}
		case markOperator:
			l.addWord(Punct, l.Intern(m.text), at, after)
			return after
		}
	}
	return at
}

// noteUnclosed passes over the part of a file that is read again by itself, as an insert is.
func (l *Lexer) noteUnclosed(text string, at int) {
	if len(text) == len(l.Text) && l.Unclosed == 0 && strings.TrimSpace(text[at:]) != "" {
		l.Unclosed = int32(at)
	}
}

func (l *Lexer) blockComment(text string, at int, closer string) int {
	size := strings.Index(text[at:], closer)
	if size < 0 {
		l.noteUnclosed(text, at)
		return len(text)
	}
	l.space = true
	l.newline = l.newline || strings.IndexByte(text[at:at+size], '\n') >= 0
	return at + size + len(closer)
}

// commentAnnotations adds the tokens of each `* @Name(…)` in the comment that text ends with.
func (l *Lexer) commentAnnotations(text string, at int) {
	for ; at < len(text); at = endOfLine(text, at) + 1 {
		line := strings.TrimLeft(text[at:], " \t*")
		name, _, called := strings.Cut(line[:min(len(line), 64)], "(")
		if !called || name == "" || name[0] != '@' || !slices.Contains(l.spec.CommentAnnotations, name[strings.LastIndexAny(name, `@\`)+1:]) {
			continue
		}
		at = len(text) - len(line)
		l.newline = true
		l.addWord(Punct, '@', at, at+1)
		at = l.commentedCall(text, at+1)
		l.newline = true
	}
}

// commentedCall reads a name and its bracketed arguments, less the stars that start their lines.
func (l *Lexer) commentedCall(text string, at int) int {
	depth := len(l.open)
	for opened := false; at < len(text) && (!opened || len(l.open) > depth); opened = len(l.open) > depth || opened {
		switch c := text[at]; {
		case c == '"':
			at = max(at+1, l.marked(l.marks[c], text, at))
		case l.IsLetter(c):
			at = l.name(text, at)
		case c <= ' ' || c == '*':
			at++
		default:
			at = l.punct(text, at)
		}
	}
	for len(l.open) > depth {
		l.closeLast(at)
	}
	return at
}

// literal adds a string token that spans its content, without the quotes.
func (l *Lexer) literal(form int32, start, end int) {
	l.add(String, 0, start, end).Pair = form
	text, quote := l.Text[start:end], &l.spec.Strings[form]
	if strings.IndexByte(text, '/') >= 0 ||
		quote.Insert[0] != "" && strings.ContainsAny(text, "{$(") && signal.SenseOf(text)&signal.SenseLocator != 0 {
		l.heat++
		l.Networked = l.Networked || !strings.HasPrefix(text, ".") && strings.Count(text, " ") < 2
	}
}

// quoteEnd returns the offset of the mark that closes the string whose content starts at the offset.
func (l *Lexer) quoteEnd(text string, start int, quote *Quote, depth int) (int, bool) {
	limit := len(text)
	if quote.Longest > 0 {
		longest := quote.Longest
		if start < len(text) && text[start] == '\\' {
			longest = len(`\u{10FFFF}`)
		}
		limit = min(limit, start+longest+1)
	}
	closer, insert := quote.Close[0], quote.Close[0]
	if quote.Insert[0] != "" && depth < deepestInsert {
		insert = quote.Insert[0][0]
	}
	for at := start; at < limit; at++ {
		c := text[at]
		if c != closer && c != insert && c != '\\' && c != '\n' {
			continue
		}
		switch {
		case c == closer && strings.HasPrefix(text[at:], quote.Close):
			return at, true
		case c == insert && c != closer && l.rereads > 0 && quote.OpensInsert(text, at):
			if end, ok := l.insertEnd(text, at+len(quote.Insert[0]), quote, depth); ok {
				at = end + len(quote.Insert[1]) - 1
			} else if l.rereads -= end - at; end > at+longestInsert {
				insert = closer
			}
		case c == '\\' && !quote.Raw:
			at++
		case c == '\n' && !quote.Multiline:
			return 0, false
		}
	}
	// A string left open runs to the end, so that no text is scanned twice.
	return len(text), quote.Multiline && quote.Longest == 0
}

// OpensInsert says whether an inserted expression starts at the offset. A doubled "{" does not.
func (q *Quote) OpensInsert(text string, at int) bool {
	if q.Insert[0] == "{" && (strings.HasPrefix(text[at+1:], "{") || at > 0 && text[at-1] == '{') {
		return false
	}
	return q.Insert[0] != "" && strings.HasPrefix(text[at:], q.Insert[0])
}

const longestInsert = 2000

// InsertEnd returns the offset of the mark that closes the insert whose expression starts at the offset.
func (l *Lexer) InsertEnd(start, limit int, quote *Quote) (int, bool) {
	return l.insertEnd(l.Text[:limit], start, quote, 0)
}

func (l *Lexer) insertEnd(text string, start int, quote *Quote, depth int) (int, bool) {
	text = text[:min(len(text), start+longestInsert)]
	brackets := 0
	for at := start; at < len(text); at++ {
		c := text[at]
		switch {
		case brackets == 0 && strings.HasPrefix(text[at:], quote.Insert[1]):
			return at, true
		case c == '(' || c == '[' || c == '{':
			brackets++
		case c == ')' || c == ']' || c == '}':
			brackets--
		case c == '\n' && !quote.Multiline:
			return at, false
		default:
			at = l.pastQuote(text, at, depth+1)
		}
	}
	return len(text), false
}

// pastQuote returns the offset of the last byte of the string that starts at the offset, or the offset.
func (l *Lexer) pastQuote(text string, at, depth int) int {
	for _, m := range l.marks[text[at]] {
		if m.kind == markQuote && l.class[text[at]] != classLetter && strings.HasPrefix(text[at:], m.text) {
			quote := &l.spec.Strings[m.form]
			if end, ok := l.quoteEnd(text, at+len(m.text), quote, depth); ok {
				return end + len(quote.Close) - 1
			}
		}
	}
	return at
}

const longestRegexp = 400

func (l *Lexer) regexp(text string, start int) int {
	if !l.spec.Regexps || !l.expectsValue() || strings.HasPrefix(text[start:], "/>") {
		return start
	}
	inClass := false
	for at := start + 1; at < min(len(text), start+longestRegexp) && text[at] != '\n'; at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.add(String, 0, start+1, at).Pair = Bare
			for at++; at < len(text) && l.IsLetter(text[at]); {
				at++
			}
			return at
		}
	}
	return start
}

func (l *Lexer) expectsValue() bool {
	last := l.last()
	return last.Kind == Open || last.Kind == Punct && last.Word != '<' || last.Kind == Name && l.Words[last.Word].Roles&(Return|Control) != 0
}

func (l *Lexer) symbol(text string, start int) int {
	at := start + 1
	if !l.spec.Symbols || at == len(text) || l.class[text[at]] != classLetter || start > 0 && l.IsLetter(text[start-1]) {
		return start
	}
	for at < len(text) && l.class[text[at]]&(classLetter|classDigit|classSuffix) != 0 {
		at++
	}
	l.add(String, 0, start+1, at).Pair = Bare
	return at
}

func (l *Lexer) startHeredoc(text string, start int) int {
	at := start
	if at < len(text) && (text[at] == '\'' || text[at] == '"') {
		at++
	}
	word := at
	for at < len(text) && l.IsLetter(text[at]) {
		at++
	}
	if at == word || text[word] < 'A' || text[word] > 'Z' {
		return start
	}
	l.heredoc = text[word:at]
	l.add(String, 0, at, at).Pair = Bare
	return min(len(text), at+word-start)
}

func (l *Lexer) skipHeredoc(text string, at int) int {
	closer := l.heredoc
	l.heredoc = ""
	for at < len(text) {
		end := endOfLine(text, at)
		if line := strings.TrimLeft(text[at:end], " \t"); strings.HasPrefix(line, closer) {
			return end - len(line) + len(closer)
		}
		at = end + 1
	}
	return len(text)
}
