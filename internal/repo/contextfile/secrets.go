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
		done = max(done, match.End)
	}
	return out.String() + text[done:]
}

// Printable also cuts from a line what only may be a credential.
func Printable(line string) string { return secret.Clean("", WithoutSecrets(line)) }
