package signal

import "strings"

// maxNesting bounds defaults within defaults.
const maxNesting = 8

// Notation is a way of writing variables. All have ${NAME}, ${NAME:default}, ${NAME:-default} and the hole ${}.
type Notation uint8

// The notations.
const (
	// Braces is that of Spring, Dropwizard and most settings files.
	Braces Notation = iota
	// Shell adds $NAME, ${NAME-default} and $$ for a dollar sign.
	Shell
	// Parens adds $(NAME), as in Kubernetes and Xcode.
	Parens
)

// Parse splits raw into literals and variables.
func (s Notation) Parse(raw string) Text { return s.parse(raw, 0) }

func (s Notation) parse(raw string, depth int) Text {
	var text Text
	for raw != "" {
		literal, rest, found := strings.Cut(raw, "$")
		text = text.Append(literal)
		if !found {
			break
		}
		var part Part
		if part, raw = s.reference(rest, depth); part.Kind == Literal {
			text = text.Append(part.Name)
		} else {
			text = append(text, part)
		}
	}
	return text
}

// reference reads what follows a dollar sign.
func (s Notation) reference(raw string, depth int) (part Part, rest string) {
	if strings.HasPrefix(raw, "{") {
		if end := ClosingBrace(raw); end > 0 {
			return s.variable(raw[1:end], depth), raw[end+1:]
		}
	}
	if strings.HasPrefix(raw, "(") && s != Braces {
		if name, rest, closed := strings.Cut(raw[1:], ")"); closed && s == Shell {
			return Part{Kind: Hole}, rest
		} else if closed {
			return s.variable(name, depth), rest
		}
	}
	if n := nameLength(raw, ""); s == Shell && n > 0 && raw[0] > '9' {
		return Part{Kind: Variable, Name: raw[:n]}, raw[n:]
	}
	if s == Shell {
		raw = strings.TrimPrefix(raw, "$")
	}
	return Part{Name: "$"}, raw
}

func (s Notation) variable(body string, depth int) Part {
	body = strings.TrimPrefix(strings.TrimPrefix(body, "env:"), "?")
	extra := ".-[]"
	if s == Shell {
		extra = "."
	}
	n := nameLength(body, extra)
	part, rest := Part{Kind: Variable, Name: body[:n]}, body[n:]
	switch operator := strings.TrimPrefix(rest, ":"); {
	case n == 0 || depth > maxNesting:
		return Part{Kind: Hole}
	case operator == "" || operator[0] == '?':
	case operator[0] == '-' || operator[0] == '=':
		part.Default = s.parse(operator[1:], depth+1)
	case rest[0] == ':' && operator[0] != '+':
		part.Default = s.parse(strings.TrimSpace(operator), depth+1)
	default:
		part.Kind = Hole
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

// ClosingBrace returns the place of the brace that closes the first one, or -1.
func ClosingBrace(raw string) int {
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

// Append adds a literal, joining it to one that ends the text.
func (t Text) Append(literal string) Text {
	switch last := len(t) - 1; {
	case literal == "":
	case last >= 0 && t[last].Kind == Literal:
		t[last].Name += literal
	default:
		t = append(t, Part{Name: literal})
	}
	return t
}
