package tree

import (
	"slices"
	"strings"
)

// Prune blanks the comments of a YAML text, and the blocks under the given keys, at any depth.
// Parsing is dear, and most of a contract or a pod is of no concern. Lines keep their numbers,
// and a text with anchors is left alone.
func Prune(text string, keys ...string) string {
	if strings.Contains(text, ": &") || strings.Contains(text, "- &") {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	pruned := -1
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if content == "" || content[0] == '\n' || content[0] == '#' ||
			pruned >= 0 && (indent > pruned || indent == pruned && strings.HasPrefix(content, "- ")) {
			out.WriteByte('\n')
			continue
		}
		pruned = -1
		if key, opens := strings.CutSuffix(content, ":\n"); opens && slices.Contains(keys, key) {
			pruned = indent
		}
		out.WriteString(line)
	}
	return out.String()
}
