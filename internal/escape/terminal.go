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
	if !strings.ContainsFunc(text, unsafeOnTerminal) {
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
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
