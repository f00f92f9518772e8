package gateway

import (
	"strings"

	"estate/stacks/internal/format"
)

// directive is a statement of nginx's or Caddy's configuration.
type directive struct {
	name      string
	arguments []string
	block     []*directive
	line      int
}

func (d *directive) argument(i int) string {
	if i < len(d.arguments) {
		return d.arguments[i]
	}
	return ""
}

// directiveParser reads statements that end with ";", or with their line if byLine.
type directiveParser struct {
	text   string
	at     int
	byLine bool
	lines  format.Lines
}

func parseDirectives(text string, byLine bool) ([]*directive, error) {
	p := directiveParser{text: text, byLine: byLine, lines: format.Lines{Text: text}}
	open := []*directive{{}}
	var current *directive
	for {
		word, quoted, ok := p.next()
		parent := open[len(open)-1]
		switch {
		case !ok && len(open) > 1:
			return open[0].block, format.Faultf(parent.line, "a block is not closed")
		case !ok:
			return parent.block, nil
		case !quoted && word == ";":
			current = nil
		case !quoted && word == "}":
			open, current = open[:max(len(open)-1, 1)], nil
		case !quoted && word == "{" && current != nil && strings.HasSuffix(current.name, "_lua_block"):
			start := p.at
			p.skipScript()
			current.arguments, current.line = []string{p.text[start:max(start, min(p.at, len(p.text))-1)]}, p.lines.At(start)
			current = nil
		case !quoted && word == "{":
			if current == nil {
				current = &directive{line: p.lines.At(p.at)}
			}
			if open, current = append(open, current), nil; len(open) > format.MaxDepth {
				return nil, format.ErrTooDeep
			}
		case current == nil:
			current = &directive{name: word, line: p.lines.At(p.at)}
			parent.block = append(parent.block, current)
		default:
			current.arguments = append(current.arguments, word)
		}
	}
}

func (p *directiveParser) next() (word string, quoted, ok bool) {
	for p.at < len(p.text) {
		rest := p.text[p.at:]
		switch c := rest[0]; {
		case c == '\n' && p.byLine:
			p.at++
			return ";", false, true
		case c <= ' ':
			p.at++
		case c == '#':
			p.at += lengthBefore(rest, "\n")
		case strings.HasPrefix(rest, "{%"):
			p.at += lengthBefore(rest, "%}") + 2
		case c == '"' || c == '\'':
			n := 1
			for ; n < len(rest) && rest[n] != c; n++ {
				if rest[n] == '\\' && n+1 < len(rest) {
					n++
				}
			}
			p.at += n + 1
			return rest[1:n], true, true
		default:
			n := p.wordLength(rest)
			p.at += n
			return rest[:n], false, true
		}
	}
	return "", false, false
}

// wordLength takes ${NAME} and {{ name }} as part of a word.
func (p *directiveParser) wordLength(text string) int {
	n := 0
	for n < len(text) && text[n] > ' ' {
		switch rest := text[n:]; {
		case strings.HasPrefix(rest, "{{"):
			n += lengthBefore(rest, "}}") + 2
		case p.byLine:
			n++
		case strings.HasPrefix(rest, "${"):
			n += lengthBefore(rest, "}") + 1
		case rest[0] == ';' || rest[0] == '{' || rest[0] == '}':
			return max(n, 1)
		default:
			n++
		}
	}
	return min(n, len(text))
}

func (p *directiveParser) skipScript() {
	for depth := 1; depth > 0 && p.at < len(p.text); p.at++ {
		switch rest := p.text[p.at:]; {
		case rest[0] == '{':
			depth++
		case rest[0] == '}':
			depth--
		case rest[0] == '"' || rest[0] == '\'':
			p.at += lengthBefore(rest[1:], rest[:1]) + 1
		case strings.HasPrefix(rest, "--"):
			p.at += lengthBefore(rest, "\n")
		}
	}
}

func lengthBefore(text, end string) int {
	before, _, _ := strings.Cut(text, end)
	return len(before)
}
