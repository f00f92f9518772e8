// Package value turns the strings of structured files into Texts, and is the
// one door through which they pass the secret filter.
package value

import (
	"strings"

	"estate/stacks/secret"
	"estate/stacks/signal"
)

// maxLength is the length above which a value is no address, path or name.
const maxLength = 2000

// Syntax is a notation whose texts pass the filter.
type Syntax signal.Notation

// The syntaxes.
const (
	Braces = Syntax(signal.Braces)
	Shell  = Syntax(signal.Shell)
	Parens = Syntax(signal.Parens)
)

// Text reads raw, which is bound to name, and drops what is secret in it.
func (s Syntax) Text(name, raw string) signal.Text {
	if raw = strings.TrimSpace(raw); len(raw) > maxLength {
		return nil
	}
	if !strings.Contains(raw, "$") {
		return signal.Plain(strings.Clone(secret.Clean(name, raw)))
	}
	return secret.CleanText(name, signal.Notation(s).Parse(strings.Clone(raw)))
}

// Pattern filters a regular expression.
func Pattern(raw string) string { return secret.CleanPattern(raw) }

// Plain filters a string that holds no variables.
func Plain(raw string) string {
	if len(raw) > maxLength {
		return ""
	}
	return strings.Clone(secret.Clean("", raw))
}
