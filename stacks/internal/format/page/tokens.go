package page

import "strings"

// token is a path, a literal or a mark of an expression.
type token struct {
	kind tokenKind
	// text is a path's steps with "." between them, which starts with one if it is relative to the value at hand.
	text string
	at   int
	// called says that arguments follow a path, and sigil that "$" or "@" stands before it.
	called, sigil bool
}

type tokenKind uint8

const (
	isMark tokenKind = iota
	isPath
	isLiteral
)

func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if t.text == text && t.kind != isLiteral && !t.sigil {
			return true
		}
	}
	return false
}

// tokensOf splits the text up to its end, from an offset on.
func tokensOf(text string, at int) (tokens []token) {
	for at < len(text) {
		c, start := text[at], at
		followsValue := at > 0 && (text[at-1] == ')' || text[at-1] == ']')
		switch {
		case c <= ' ':
			at++
		case c == '"' || c == '\'':
			size := strings.IndexByte(text[at+1:], c)
			if at++; size >= 0 {
				tokens, at = append(tokens, token{kind: isLiteral, text: text[at : at+size], at: start}), at+size+1
			}
		case c-'0' < 10, c == '.' && followsValue:
			for at++; at < len(text) && (nameEnd(text, at) > at || text[at] == '.'); {
				at++
			}
		case isLetter(c) || c == '.' || (c == '$' || c == '@') && !strings.HasPrefix(text[at+1:], "{"):
			var t token
			t, at = pathAt(text, at)
			tokens = append(tokens, t)
		default:
			for at++; at < len(text) && strings.IndexByte("=!<>:", c) >= 0 && (text[at] == '=' || text[at] == '>' && c == '='); {
				at++
			}
			tokens = append(tokens, token{text: text[start:at], at: start})
		}
	}
	return tokens
}

// pathAt reads a name with the members, keys and calls without arguments that follow it.
func pathAt(text string, at int) (token, int) {
	t := token{kind: isPath, at: at, sigil: text[at] == '$' || text[at] == '@'}
	var steps strings.Builder
	if t.sigil {
		at++
	}
	for end := nameEnd(text, at); ; end = nameEnd(text, at) {
		steps.WriteString(text[at:end])
		if at = end; strings.HasPrefix(text[at:], "$") && !strings.HasPrefix(text[at:], "${") && steps.Len() > 0 {
			// The name of a stream.
			steps.WriteByte('$')
			at++
		}
		if strings.HasPrefix(text[at:], "? ") && steps.Len() > 0 && isLetter(text[at-1]) {
			// A Ruby predicate.
			at++
		}
		for next := afterStep(text, at, &steps); next > at; next = afterStep(text, at, &steps) {
			at = next
		}
		rest := text[at:]
		mark := len(rest) - len(strings.TrimLeft(rest, "?!&"))
		switch {
		case strings.HasPrefix(rest[mark:], ".") && mark < 2:
			mark++
		case strings.HasPrefix(rest[mark:], "->"):
			mark += len("->")
		default:
			mark = 0
		}
		if mark == 0 || nameEnd(rest, mark) == mark {
			t.text, t.called = steps.String(), strings.HasPrefix(rest, "(")
			if at == t.at {
				t.text, at = ".", at+1
			}
			return t, at
		}
		steps.WriteByte('.')
		at += mark
	}
}

// afterStep adds the key, the index or the empty call at an offset to a path, and returns the offset after it.
func afterStep(text string, at int, steps *strings.Builder) int {
	const longestKey = 80
	rest := text[at:min(len(text), at+longestKey)]
	if steps.Len() == 0 {
		return at
	}
	if strings.HasPrefix(rest, "()") {
		steps.WriteString("()")
		return at + len("()")
	}
	opener, closer := "[", byte(']')
	if strings.HasPrefix(rest, ".get(") {
		opener, closer = ".get(", ')'
	}
	end := strings.IndexByte(rest, closer)
	if !strings.HasPrefix(rest, opener) || end < 0 {
		return at
	}
	key, _, _ := strings.Cut(rest[len(opener):end], ",")
	name := strings.Trim(key, `"':`)
	switch isWord := nameEnd(name, 0) == len(name) && name != ""; {
	case isWord && name != key:
		steps.WriteString("." + name)
	case !isWord || opener != "[":
		return at
	}
	return at + end + 1
}

func isKeyword(word string) bool {
	switch word {
	case "if", "elif", "elsif", "elseif", "else", "unless", "for", "foreach", "forelse",
		"each", "in", "of", "do", "end", "and", "or", "not", "is",
		"let", "var", "const", "set", "assign", "as", "with", "range", "list", "call", "macro", "include", "extends", "import", "from",
		"render",
		"partial", "template", "define", "block", "true", "false", "True", "False", "none", "None", "null", "nil", "undefined", "eq", "ne",
		"endif", "endfor", "endblock", "endcall", "endmacro", "endset", "endwith", "switch", "case", "when", "track", "function", "new",
		"model", "using", "inject", "section", "code", "page", "await", "async", "return", "while", "isset", "empty":
		return true
	}
	return false
}
