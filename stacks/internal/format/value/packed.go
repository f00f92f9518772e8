package value

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
)

// unpacked replaces each variable that holds several properties for a Java program by those properties, which outrank the rest.
func unpacked(entries []tree.Entry) []tree.Entry {
	all := make([]tree.Entry, 0, len(entries))
	var stronger []tree.Entry
	for _, entry := range entries {
		switch {
		case entry.Key == "SPRING_APPLICATION_JSON":
			root, _ := tree.JSON(entry.Value)
			for _, inner := range root.Flatten() {
				inner.Line = entry.Line
				stronger = append(stronger, inner)
			}
		case format.HasAnySuffix(entry.Key, "_OPTS", "_OPTIONS") && strings.Contains(entry.Value, "-D"):
			for _, word := range Words(entry.Value) {
				if key, assigned, _ := strings.Cut(word, "="); strings.HasPrefix(key, "-D") {
					stronger = append(stronger, tree.Entry{Key: key[2:], Value: assigned, Line: entry.Line})
				}
			}
		default:
			all = append(all, entry)
		}
	}
	return append(all, stronger...)
}

// Properties returns the settings on a command line, which outrank the environment: -Da.b=c, and then --a.b=c or --A:B=c.
func Properties(command []string, line int) (entries []tree.Entry) {
	for _, mark := range []string{"-D", "--"} {
		for _, argument := range command {
			for _, word := range Words(argument) {
				key, assigned, assigns := strings.Cut(word, "=")
				if key, ok := strings.CutPrefix(key, mark); ok && assigns && strings.ContainsAny(key, ".:") {
					entries = append(entries, tree.Entry{Key: key, Value: assigned, Line: line})
				}
			}
		}
	}
	return entries
}
