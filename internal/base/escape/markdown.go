package escape

import (
	"strings"
	"unicode"
)

// Markdown writes text on one line so that it renders as itself in a
// paragraph, a heading, a list item or a table cell.
func Markdown(text string) string {
	runes := []rune(Terminal(strings.Join(strings.Fields(text), " ")))
	var out strings.Builder
	for i, r := range runes {
		if isMarkup(runes, i) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// isMarkup spares what cannot be markup where it stands, since people and assistants read the source too.
func isMarkup(text []rune, i int) bool {
	switch text[i] {
	case '\\', '`', '*', '[', ']', '<', '>', '&', '|', '~', '#', '$':
		return true
	case '_':
		return !inWord(text, i-1) || !inWord(text, i+1)
	case '-', '+':
		return i == 0
	case '=', '%': // Doubled, they are Obsidian's highlight and comment.
		return i == 0 || text[i-1] == text[i]
	case '.', ')':
		return endsListNumber(text, i)
	}
	return false
}

func inWord(text []rune, i int) bool {
	return i >= 0 && i < len(text) && (unicode.IsLetter(text[i]) || unicode.IsDigit(text[i]))
}

func endsListNumber(text []rune, i int) bool {
	const longestNumber = 9
	return i > 0 && i <= longestNumber && strings.Trim(string(text[:i]), "0123456789") == "" &&
		(i+1 == len(text) || text[i+1] == ' ')
}

// MarkdownCode writes text as a code span, with its backticks. In a table, use MarkdownCodeCell.
func MarkdownCode(text string) string {
	if text == "" {
		return ""
	}
	text = Terminal(text)
	longest, run := 0, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	if strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}

// MarkdownCodeCell writes text as a code span in a table cell.
func MarkdownCodeCell(text string) string {
	// Renderers disagree on whether a backslash before an escaped pipe ends the cell.
	if strings.Contains(text, `\|`) {
		return Markdown(text)
	}
	return strings.ReplaceAll(MarkdownCode(text), "|", `\|`)
}
