package yamledit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// Value is something to write.
type Value struct{ node *yaml.Node }

// Field is a key and its value.
type Field struct {
	Key   string
	Value Value
}

// Text is a string, quoted where it would otherwise be read as something else.
func Text(text string) Value { return scalar("!!str", strings.ToValidUTF8(text, "\ufffd")) }

// Int is a number.
func Int(n int) Value { return scalar("!!int", strconv.Itoa(n)) }

// Bool is true or false.
func Bool(b bool) Value { return scalar("!!bool", strconv.FormatBool(b)) }

func scalar(tag, text string) Value {
	return Value{&yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: text}}
}

// List is a sequence.
func List(items ...Value) Value {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, item.node)
	}
	return Value{list}
}

// Texts is a sequence of strings.
func Texts(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = Text(text)
	}
	return List(items...)
}

// Map is a mapping, in the order given. A field whose value is empty text is left out.
func Map(fields ...Field) Value {
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, f := range fields {
		if value := f.Value.node; value.Kind != yaml.ScalarNode || value.Value != "" {
			mapping.Content = append(mapping.Content, Text(f.Key).node, value)
		}
	}
	return Value{mapping}
}

// Format writes a field as the top-level entry of a file.
func Format(f Field) string {
	return strings.Join(emit(spell(Text(f.Key).node)+":", 0, f.Value.node), "\n") + "\n"
}

// emit writes node after lead, which is "key:" or "-" at the given indent.
func emit(lead string, indent int, node *yaml.Node) []string {
	pad := strings.Repeat(" ", indent+2)
	switch {
	case node.Kind == yaml.AliasNode:
		return []string{lead + " *" + node.Value}
	case node.Kind == yaml.ScalarNode && fitsBlock(node.Value):
		lines := []string{lead + " |"}
		for line := range strings.Lines(node.Value) {
			if line = strings.TrimSuffix(line, "\n"); line != "" {
				line = pad + line
			}
			lines = append(lines, line)
		}
		return lines
	case node.Kind == yaml.ScalarNode:
		return []string{strings.TrimRight(lead+" "+spell(node), " ")}
	case len(node.Content) == 0 && node.Kind == yaml.SequenceNode:
		return []string{lead + " []"}
	case len(node.Content) == 0:
		return []string{lead + " {}"}
	}
	lines := []string{lead}
	if node.Kind == yaml.SequenceNode {
		for _, item := range node.Content {
			lines = append(lines, emit(pad+"-", indent+2, item)...)
		}
		return lines
	}
	for pair := range slices.Chunk(node.Content, 2) {
		lines = append(lines, emit(pad+spell(pair[0])+":", indent+2, pair[1])...)
	}
	if strings.HasSuffix(lead, "-") {
		lines[1] = lead + " " + lines[1][len(pad):]
		return lines[1:]
	}
	return lines
}

func fitsBlock(text string) bool {
	return strings.Contains(text, "\n") && !unicode.IsSpace(rune(text[0])) &&
		!strings.ContainsFunc(text, func(c rune) bool { return c != '\n' && c != '\t' && needsEscape(c) })
}

func needsEscape(c rune) bool {
	return unicode.IsControl(c) || strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", c)
}

// spell writes a scalar on one line.
func spell(node *yaml.Node) string {
	switch text := node.Value; {
	case node.Tag != "!!str", isPlain(text):
		return text
	case strings.ContainsFunc(text, needsEscape):
		return strconv.Quote(text)
	default:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
}

func isPlain(text string) bool {
	if text == "" || strings.HasSuffix(text, " ") || strings.HasSuffix(text, ":") ||
		strings.Contains(text, ": ") || strings.Contains(text, " #") {
		return false
	}
	words := []string{"true", "false", "yes", "no", "y", "n", "on", "off", "null", "none"}
	start := text[0] | ' '
	return (start >= 'a' && start <= 'z' || text[0] == '/' || strings.HasPrefix(text, "./")) &&
		!slices.Contains(words, strings.ToLower(text)) && !strings.ContainsFunc(text, needsEscape) && strings.TrimSpace(text) == text
}
