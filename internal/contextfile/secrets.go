package contextfile

import (
	"strings"

	"estate/stacks/secret"
)

// WithoutSecrets cuts the credentials out of prose.
func WithoutSecrets(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = secret.Clean("", line)
	}
	return strings.Join(lines, "\n")
}
