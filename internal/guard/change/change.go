// Package change describes what a tool call would do to a file, whether it comes as new content, edits or a patch.
package change

import "strings"

// Kind is the sort of a change.
type Kind uint8

// Opaque is a change whose result cannot be told beforehand.
const (
	Opaque Kind = iota
	Replace
	Append
	Edit
	Delete
)

// Change is what would happen to one file.
type Change struct {
	Path string
	Kind Kind
	// Text is the new content for Replace, and what is added for Append.
	Text  string
	Edits []Replacement
}

// Replacement puts New in the place of the first Old, or of all.
type Replacement struct {
	Old, New string
	All      bool
}

// Apply returns the file's content after the change, if that can be told.
func (c Change) Apply(content string) (string, bool) {
	switch c.Kind {
	case Replace:
		return c.Text, true
	case Append:
		return content + c.Text, true
	case Edit:
		content = unixLines(content)
		for _, edit := range c.Edits {
			old, count := unixLines(edit.Old), 1
			if !strings.Contains(content, old) {
				return "", false
			} else if edit.All && old != "" {
				count = -1
			}
			if old == "" {
				content += edit.New
			} else {
				content = strings.Replace(content, old, edit.New, count)
			}
		}
		return content, true
	}
	return "", false
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// Added is the text that the change brings in. Lines that an edit only repeats are left out.
func (c Change) Added() string {
	var out strings.Builder
	out.WriteString(c.Text)
	for _, edit := range c.Edits {
		old := map[string]bool{}
		for line := range strings.SplitSeq(edit.Old, "\n") {
			old[line] = true
		}
		for line := range strings.SplitSeq(edit.New, "\n") {
			if !old[line] || strings.Contains(line, "-----BEGIN") {
				out.WriteString(line + "\n")
			}
		}
	}
	return out.String()
}
