package value

import (
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// Settings keeps the entries that could carry an address, name, port, path or topic.
func (s Syntax) Settings(entries []tree.Entry) []signal.Setting {
	var settings []signal.Setting
	for _, entry := range unpacked(entries) {
		if entry.Key == "" || len(entry.Key) > maxLength || !telling(entry.Key, strings.TrimSpace(entry.Value)) {
			continue
		}
		text := s.Text(entry.Key, entry.Value)
		if len(text) == 0 && !namesAddress(entry.Key) {
			continue
		}
		settings = append(settings, signal.Setting{Key: Plain(entry.Key), Value: text, Line: entry.Line})
	}
	return settings
}

func telling(key, raw string) bool {
	switch {
	case raw == "":
		return namesAddress(key)
	case strings.Contains(raw, "\n"):
		return false
	case strings.Contains(raw, "://"):
		return true
	case isQuantity(raw):
		return format.HasAnySuffix(signal.FoldKey(key), "port", "ports", "version", "db", "database", "host", "addr", "address")
	case strings.Contains(raw, " "):
		// Of values with spaces, only lists and connection strings are not prose.
		return strings.ContainsAny(raw, "=;$") || !strings.Contains(strings.ReplaceAll(raw, ", ", ""), " ")
	}
	return len(raw) > 5 || !slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "null", "none"}, strings.ToLower(raw))
}

// isQuantity reports whether raw is a number, with at most a short unit.
func isQuantity(raw string) bool {
	unit := strings.TrimLeft(raw, "-0123456789.")
	return len(unit) < len(raw) && len(unit) <= 2 && strings.Count(raw, ".") < 2 && raw[0] != '.' && !strings.ContainsAny(unit, "/:")
}

func namesAddress(key string) bool {
	return format.HasAnySuffix(signal.FoldKey(key), "url", "uri", "host", "hostname", "addr", "address",
		"endpoint", "origin", "server", "servers", "topic", "queue")
}
