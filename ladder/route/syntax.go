package route

import "strings"

// split cuts a path at the slashes outside brackets, and ends it at its query or fragment.
func split(path string) []string {
	pieces := make([]string, 0, 8)
	start := 0
	add := func(end int) {
		if end > start {
			pieces = append(pieces, path[start:end])
		}
		start = end + 1
	}
	balanced := true
	for i := 0; i < len(path); i++ {
		switch c := path[i]; {
		case c == '/':
			add(i)
		case c == '?' && !marksOptional(path[start:], i-start), c == '#' && !strings.HasPrefix(path[i:], "#{"):
			add(i)
			return pieces
		case balanced && closerOf(c) != 0:
			end := Closing(path, i)
			balanced = end >= 0
			i = max(i, end)
		}
	}
	add(len(path))
	return pieces
}

// marksOptional says whether the question mark at rest[i] ends a segment like ":id?".
func marksOptional(rest string, i int) bool {
	return rest[0] == ':' && (i == len(rest)-1 || rest[i+1] == '/')
}

func closerOf(opener byte) byte {
	switch opener {
	case '{':
		return '}'
	case '<':
		return '>'
	case '[':
		return ']'
	case '(':
		return ')'
	}
	return 0
}

// Closing finds the bracket that closes the one at text[open], or -1.
func Closing(text string, open int) int {
	depth := 0
	for i, closer := open, closerOf(text[open]); i < len(text); i++ {
		switch text[i] {
		case text[open]:
			depth++
		case closer:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// parameter is a variable part of a segment.
type parameter struct {
	name           string
	rest, optional bool
}

func normalizeSegment(segment string, last bool) string {
	if !strings.ContainsAny(segment, "{}<[(:*$^\\/?# \t\r\n") {
		return segment
	}
	var out strings.Builder
	for i := 0; i < len(segment); {
		found, end := readParameter(segment, i)
		if end == i {
			if keepsLiteral(segment, i, out.Len() == 0) {
				out.WriteByte(segment[i])
			}
			i++
			continue
		}
		whole := out.Len() == 0 && strings.Trim(segment[end:], "$") == ""
		out.WriteString("{" + found.name)
		if whole && last && found.rest {
			out.WriteString("...")
		} else if whole && found.optional {
			out.WriteByte('?')
		}
		out.WriteByte('}')
		i = end
	}
	return out.String()
}

// keepsLiteral drops anchors, escapes and stray brackets.
func keepsLiteral(segment string, i int, first bool) bool {
	switch segment[i] {
	case '$':
		return first && i+1 < len(segment) && isWordStart(segment[i+1]) // OData's /$batch
	case ':':
		return !first
	}
	return !strings.ContainsRune("{}<[(^\\/?# \t\r\n", rune(segment[i]))
}

// readParameter reads the parameter at segment[i]; end is i when there is none.
func readParameter(segment string, i int) (found parameter, end int) {
	switch c := segment[i]; {
	case c == '*':
		start := i + len(segment[i:]) - len(strings.TrimLeft(segment[i:], "*"))
		name := word(segment[start:])
		return parameter{name: orDefault(name, "rest"), rest: true}, start + len(name)
	case c == '.' && i == 0 && (strings.HasPrefix(segment, ".*") || strings.HasPrefix(segment, ".+")):
		return parameter{name: "rest", rest: true}, 2
	case c == ':' && (i == 0 || strings.ContainsRune(".-@", rune(segment[i-1]))) && word(segment[i+1:]) != "":
		return readColon(segment, i)
	case closerOf(c) != 0:
		if end := Closing(segment, i); end >= 0 {
			return readBracket(c, segment[i+1:end]), end + 1
		}
	}
	return parameter{}, i
}

func readColon(segment string, i int) (found parameter, end int) {
	found.name = word(segment[i+1:])
	end = i + 1 + len(found.name)
	if end < len(segment) && (segment[end] == '(' || segment[end] == '{') {
		if last := Closing(segment, end); last >= 0 {
			found.rest = matchesSlashes(segment[end+1 : last])
			end = last + 1
		}
	}
	if end < len(segment) && strings.ContainsRune("?*+", rune(segment[end])) {
		found.optional = segment[end] == '?'
		found.rest = found.rest || !found.optional
		end++
	}
	return found, end
}

func readBracket(opener byte, inside string) parameter {
	var found parameter
	switch opener {
	case '{':
		name, rule, _ := strings.Cut(inside, ":")
		found.name = word(strings.TrimLeft(name, "* "))
		found.rest = strings.HasPrefix(name, "*") || strings.HasSuffix(name, "...") || strings.HasSuffix(name, "+") ||
			strings.HasSuffix(name, "*") || rule == "path" || matchesSlashes(strings.TrimSpace(rule))
		found.optional = strings.HasSuffix(inside, "?") || strings.Contains(name, "=")
	case '<':
		converter, name, ok := strings.Cut(inside, ":")
		found.name = word(orDefault(name, converter))
		found.rest = ok && converter == "path" || strings.HasSuffix(inside, "..")
	case '[':
		found.name = word(strings.TrimLeft(inside, "[."))
		found.rest = strings.Contains(inside, "...")
		found.optional = strings.HasPrefix(inside, "[")
	case '(':
		if head, rule, ok := strings.Cut(inside, ">"); ok && strings.HasPrefix(head, "?") {
			found.name, inside = word(strings.TrimLeft(strings.TrimPrefix(head, "?P"), "?<")), rule
		}
		found.rest = matchesSlashes(inside)
	}
	found.name = orDefault(found.name, "param")
	return found
}

func matchesSlashes(rule string) bool { return rule == ".*" || rule == ".+" || rule == "*" }

func word(text string) string {
	if text == "" || !isWordStart(text[0]) {
		return ""
	}
	end := 1
	for end < len(text) && (isWordStart(text[end]) || text[end] >= '0' && text[end] <= '9') {
		end++
	}
	return text[:end]
}

func isWordStart(c byte) bool { return c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' }

func orDefault(text, fallback string) string {
	if text == "" {
		return fallback
	}
	return text
}

// isParameter says whether a normalized segment is one parameter and nothing else.
func isParameter(segment string) bool {
	return strings.HasPrefix(segment, "{") && strings.IndexByte(segment, '}') == len(segment)-1
}

// segmentKey lowers a normalized segment and empties its parameters.
func segmentKey(segment string) string {
	switch {
	case !strings.Contains(segment, "{"):
		return strings.ToLower(segment)
	case IsCatchAll(segment):
		return restKey
	case isParameter(segment):
		return parameterKey
	}
	var out strings.Builder
	for segment != "" {
		literal, rest, found := strings.Cut(segment, "{")
		out.WriteString(strings.ToLower(literal))
		if found {
			out.WriteString(parameterKey)
		}
		_, segment, _ = strings.Cut(rest, "}")
	}
	return out.String()
}

const (
	parameterKey = "{}"
	restKey      = "{...}"
)

// isPlain says whether a path has only simple words and whole {name} parameters, and so is in the common form already.
func isPlain(path string) bool {
	if len(path) < 2 || path[0] != '/' || path[len(path)-1] == '/' {
		return false
	}
	for i := 1; i < len(path); i++ {
		switch c := path[i]; {
		case isWordStart(c), c >= '0' && c <= '9', c == '-', c == '/' && path[i-1] != '/':
		case c == '{' && path[i-1] == '/':
			name := word(path[i+1:])
			if i += len(name) + 1; name == "" || i == len(path) || path[i] != '}' {
				return false
			}
		default:
			return false
		}
	}
	return true
}
