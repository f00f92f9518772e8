package tree

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"estate/stacks/internal/format"
)

// firstMask starts a private-use plane, whose characters YAML allows anywhere.
const firstMask, lastMask = 0xF0000, 0xFFFFD

// Masks stand in for pieces of a template that would not parse, one character each.
type Masks []string

// Hide returns the character that Restore turns into text.
func (m *Masks) Hide(text string) string {
	if firstMask+len(*m) > lastMask {
		return ""
	}
	*m = append(*m, text)
	return string(rune(firstMask + len(*m) - 1))
}

// Restore puts back what was hidden, in keys and values.
func (m Masks) Restore(root *Node) {
	if len(m) > 0 {
		root.Walk(func(node *Node) { node.Key, node.Value = m.restore(node.Key), m.restore(node.Value) })
	}
}

func (m Masks) restore(text string) string {
	if !strings.Contains(text, "\xf3") {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if i := int(r) - firstMask; 0 <= i && i < len(m) && out.Len() < MaxParsed>>8 {
			out.WriteString(m[i])
		} else if utf8.ValidRune(r) {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var (
	placeholder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<%.*?%>|\$?\{\{.*?\}\}|\{%.*?%\}|\$\{[^{}\n]*\}|\B@[\w.-]+@\B`)
	})
	erbVariable = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`ENV(?:\[|\.fetch[( ])\s*['"](\w+)['"](?:[^'"\d]*(?:['"]([^'"]*)['"]|(\d+)))?`)
	})
)

// Templated parses documents that a build or start-up script may fill in first. ERB that reads
// the environment becomes ${NAME}; other ERB, {{ … }} and Maven's @name@ become the hole ${}.
func Templated(text string, wanted func(string) bool) ([]*Node, error) {
	if !strings.Contains(text, "<%") && !strings.Contains(text, "{{") {
		if docs, err := Documents(text, wanted); err == nil || !strings.ContainsAny(text, "$@%") {
			return docs, err
		}
	}
	var masks Masks
	var masked strings.Builder
	for line := range strings.Lines(text) {
		if strings.Contains(line, "{{") || strings.Contains(line, "${") || strings.Contains(line, "%") || strings.Count(line, "@") > 1 {
			line = maskLine(line, &masks)
		}
		masked.WriteString(line)
	}
	docs, err := Documents(masked.String(), wanted)
	for _, doc := range docs {
		masks.Restore(doc)
	}
	return docs, err
}

func maskLine(line string, masks *Masks) string {
	// Only a line that starts with one can be nothing but placeholders.
	if format.HasAnyPrefix(strings.TrimSpace(line), "<", "$", "{", "@") && strings.TrimSpace(placeholder().ReplaceAllString(line, "")) == "" {
		return "\n"
	}
	return placeholder().ReplaceAllStringFunc(line, func(piece string) string {
		if strings.HasPrefix(piece, "${") && !strings.HasPrefix(piece, "${{") {
			return masks.Hide(piece)
		}
		if match := erbVariable().FindStringSubmatch(piece); match != nil {
			return masks.Hide("${" + match[1] + ":-" + match[2] + match[3] + "}")
		}
		return masks.Hide("${}")
	})
}
