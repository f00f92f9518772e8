package contextfile

import (
	"slices"
	"strings"

	"estate/stacks/secret"
)

// WithoutSecrets replaces what is surely a credential, and leaves all other text as it is.
func WithoutSecrets(text string) string {
	var out strings.Builder
	done := 0
	for _, match := range slices.SortedFunc(secret.Find(text), func(a, b secret.Match) int { return a.Start - b.Start }) {
		if match.Start >= done {
			out.WriteString(text[done:match.Start] + "(credential removed)")
		}
		done = max(done, match.End, armourEnd(text, match.Start))
	}
	return out.String() + text[done:]
}

// armourEnd is the end of a key block that begins at start, whose lines a match need not cover.
func armourEnd(text string, start int) int {
	const closing = "-----END"
	rest := text[start:]
	if !strings.HasPrefix(strings.TrimLeft(rest, "-"), "BEGIN") {
		return 0
	}
	end := strings.Index(rest, closing)
	if end < 0 {
		paragraph, _, _ := strings.Cut(rest, "\n\n")
		return start + len(paragraph)
	}
	last, _, _ := strings.Cut(rest[end:], "\n")
	return start + end + len(last)
}

// Printable also cuts from a line what only may be a credential.
func Printable(line string) string { return secret.Clean("", WithoutSecrets(line)) }
