package secret

import (
	"slices"
	"strconv"
	"strings"

	"estate/stacks/signal"
)

// joinedName stands for the names that the pieces of a joined text were bound to. Each piece has passed under its own,
// so a generated name that is left is that of a host, a database or a topic.
const joinedName = "host"

// CleanJoined filters a text that was put together from pieces which Clean let pass one by one.
func CleanJoined(value string) string { return Clean(joinedName, value) }

// CleanJoinedText is CleanJoined for a text with unknown parts.
func CleanJoinedText(text signal.Text) signal.Text { return CleanText(joinedName, text) }

// partMark opens what stands for a part that is not literal: ${_0}, ${_1} and so on.
const partMark = "${_"

// CleanText filters a text as one string, since a password may stand between two of its parts. It does not change text.
func CleanText(name string, text signal.Text) signal.Text {
	if len(text) == 1 && text[0].Kind == signal.Literal {
		if cleaned := Clean(name, text[0].Name); cleaned != text[0].Name {
			return signal.Plain(cleaned)
		}
		return text
	}
	var joined strings.Builder
	for i, part := range text {
		switch part.Kind {
		case signal.Literal:
			joined.WriteString(part.Name)
		case signal.Slash:
			joined.WriteString("/" + partMark + strconv.Itoa(i) + "}")
		default:
			joined.WriteString(partMark + strconv.Itoa(i) + "}")
		}
	}
	cleaned := Clean(name, joined.String())
	if cleaned == joined.String() {
		text = slices.Clone(text)
	} else {
		text = partsLeft(text, cleaned)
	}
	for i, part := range text {
		if part.Kind != signal.Literal && part.Kind != signal.Slash {
			text[i] = cleanPart(name, part)
		}
	}
	return text
}

func partsLeft(text signal.Text, cleaned string) (left signal.Text) {
	for cleaned != "" {
		literal, rest, _ := strings.Cut(cleaned, partMark)
		number, rest, _ := strings.Cut(rest, "}")
		cleaned = rest
		i, err := strconv.Atoi(number)
		switch {
		case err != nil || i < 0 || i >= len(text) || text[i].Kind == signal.Literal:
			left = left.Append(literal)
		case text[i].Kind == signal.Slash:
			left = append(left.Append(strings.TrimSuffix(literal, "/")), text[i])
		default:
			left = append(left.Append(literal), text[i])
		}
	}
	return left
}

// cleanPart also looks at a variable's name: what follows a "$" in a password reads as one.
func cleanPart(name string, part signal.Part) signal.Part {
	if part.Kind != signal.Discovered && !isWords(part.Name) {
		return signal.Part{Kind: signal.Hole}
	}
	if len(part.Default) > 0 {
		// The default is bound to both names, and the one that says more decides.
		if nameOf(part.Name) > nameOf(name) || !Named(name) && namesPlace(part.Name) {
			name = part.Name
		}
		part.Default = CleanText(name, part.Default)
	}
	return part
}
