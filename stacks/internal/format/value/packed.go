package value

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
)

// unpacked replaces each variable that holds several properties for a Java program by those properties.
func unpacked(entries []tree.Entry) []tree.Entry {
	all := make([]tree.Entry, 0, len(entries))
	for _, entry := range entries {
		switch {
		case entry.Key == "SPRING_APPLICATION_JSON":
			root, _ := tree.JSON(entry.Value)
			for _, inner := range root.Flatten() {
				inner.Line = entry.Line
				all = append(all, inner)
			}
		case format.HasAnySuffix(entry.Key, "_OPTS", "_OPTIONS") && strings.Contains(entry.Value, "-D"):
			for _, word := range Words(entry.Value) {
				if key, assigned, _ := strings.Cut(word, "="); strings.HasPrefix(key, "-D") {
					all = append(all, tree.Entry{Key: key[2:], Value: assigned, Line: entry.Line})
				}
			}
		default:
			all = append(all, entry)
		}
	}
	return all
}
