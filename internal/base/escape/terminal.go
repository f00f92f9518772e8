// Package escape keeps text from users' repos text, wherever it is written.
package escape

import (
	"strconv"
	"strings"
	"unicode"
)

// Terminal spells out the characters that would move the cursor, start an
// escape sequence or reorder a line.
func Terminal(text string) string {
	printable := 0
	for printable < len(text) && ' ' <= text[printable] && text[printable] <= '~' {
		printable++
	}
	if !strings.ContainsFunc(text[printable:], unsafeOnTerminal) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafeOnTerminal(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func unsafeOnTerminal(r rune) bool {
	return r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
