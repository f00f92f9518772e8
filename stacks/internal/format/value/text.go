// Package value turns the strings of structured files into Texts, and is the
// one door through which they pass the secret filter.
package value

import (
	"strings"

	"estate/stacks/secret"
	"estate/stacks/signal"
)

// maxLength is the length above which a value is no address, path or name.
const maxLength = 2000

// maxNesting bounds defaults within defaults.
const maxNesting = 8

// Syntax is a way of writing variables. All have ${NAME}, ${NAME:default}, ${NAME:-default} and the hole ${}.
type Syntax uint8

// The syntaxes.
const (
	// Braces is that of Spring, Dropwizard and most settings files.
	Braces Syntax = iota
	// Shell adds $NAME, ${NAME-default} and $$ for a dollar sign.
	Shell
	// Parens adds $(NAME), as in Kubernetes and Xcode.
	Parens
)

// Text reads raw, which is bound to name, and drops what is secret in it.
func (s Syntax) Text(name, raw string) signal.Text {
	if raw = strings.TrimSpace(raw); len(raw) > maxLength {
		return nil
	}
	if !strings.Contains(raw, "$") {
		return signal.Plain(strings.Clone(secret.Clean(name, raw)))
	}
	return clean(name, s.parse(raw, 0))
}

// Plain filters a string that holds no variables.
func Plain(raw string) string {
	if len(raw) > maxLength {
		return ""
	}
	return strings.Clone(secret.Clean("", raw))
}

func (s Syntax) parse(raw string, depth int) signal.Text {
	var text signal.Text
	for raw != "" {
		literal, rest, found := strings.Cut(raw, "$")
		text = appendLiteral(text, literal)
		if !found {
			break
		}
		var part signal.Part
		if part, raw = s.reference(rest, depth); part.Kind == signal.Literal {
			text = appendLiteral(text, part.Name)
		} else {
			text = append(text, part)
		}
	}
	return text
}

// reference reads what follows a dollar sign.
func (s Syntax) reference(raw string, depth int) (part signal.Part, rest string) {
	if strings.HasPrefix(raw, "{") {
		if end := closingBrace(raw); end > 0 {
			return s.variable(raw[1:end], depth), raw[end+1:]
		}
	}
	if strings.HasPrefix(raw, "(") && s != Braces {
		if name, rest, closed := strings.Cut(raw[1:], ")"); closed && s == Shell {
			return signal.Part{Kind: signal.Hole}, rest
		} else if closed {
			return s.variable(name, depth), rest
		}
	}
	if n := nameLength(raw, ""); s == Shell && n > 0 && raw[0] > '9' {
		return signal.Part{Kind: signal.Variable, Name: raw[:n]}, raw[n:]
	}
	if s == Shell {
		raw = strings.TrimPrefix(raw, "$")
	}
	return signal.Part{Name: "$"}, raw
}

func (s Syntax) variable(body string, depth int) signal.Part {
	body = strings.TrimPrefix(strings.TrimPrefix(body, "env:"), "?")
	extra := ".-[]"
	if s == Shell {
		extra = "."
	}
	n := nameLength(body, extra)
	part, rest := signal.Part{Kind: signal.Variable, Name: body[:n]}, body[n:]
	switch operator := strings.TrimPrefix(rest, ":"); {
	case n == 0 || depth > maxNesting:
		return signal.Part{Kind: signal.Hole}
	case operator == "" || operator[0] == '?':
	case operator[0] == '-' || operator[0] == '=':
		part.Default = s.parse(operator[1:], depth+1)
	case rest[0] == ':' && operator[0] != '+':
		part.Default = s.parse(strings.TrimSpace(operator), depth+1)
	default:
		part.Kind = signal.Hole
	}
	return part
}

func nameLength(raw, extra string) int {
	for i := range len(raw) {
		c := raw[i]
		if c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') && strings.IndexByte(extra, c) < 0 {
			return i
		}
	}
	return len(raw)
}

func closingBrace(raw string) int {
	depth := 0
	for i := range len(raw) {
		switch raw[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func appendLiteral(text signal.Text, literal string) signal.Text {
	switch last := len(text) - 1; {
	case literal == "":
	case last >= 0 && text[last].Kind == signal.Literal:
		text[last].Name += literal
	default:
		text = append(text, signal.Part{Name: literal})
	}
	return text
}
