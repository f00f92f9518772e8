package secret

import "strings"

// A piece is a stretch of letters, digits, and the signs that tokens and passwords hold and that give an address no structure.
func inPiece(text string, i int) bool {
	switch c := text[i]; c {
	case '-', '_', '+', '~', '%', '!', '*', '^':
		return true
	case '$', '#':
		return i+1 < len(text) && isAlnum(text[i+1])
	default:
		return isAlnum(c) || c >= 0x80
	}
}

func pieceEnd(text string, i int) int {
	for i < len(text) && inPiece(text, i) {
		i++
	}
	return i
}

// withoutGenerated hides each piece that does not look like words, unless it is a host or a database.
func withoutGenerated(name, value string) string {
	c := cutter{text: value}
	for start := 0; start < len(value); start++ {
		if value[start] == '[' {
			start += classLength(value[start:])
			continue
		}
		end := pieceEnd(value, start)
		if !isWords(value[start:end]) && !isPlace(name, value, start, end) {
			start, end = widened(value, c.done, start, end)
			switch {
			case start == 0 && end == len(value):
				return ""
			case start > 0 && value[start-1] == '{':
				c.replace(start, end, strings.Trim(hidden, "{}"))
			default:
				c.replace(start, end, hidden)
			}
		}
		start = max(start, end-1)
	}
	return c.String()
}

// classLength passes over a class of a regular expression, such as [a-zA-Z0-9_], or gives 0.
func classLength(text string) int {
	class := upTo(text[:min(len(text), longestName)], "]")
	if containsAny(class, "a-z", "A-Z", "0-9", "a-f", "A-F", "1-9") {
		return len(class)
	}
	return 0
}

// isPlace reports whether a piece says where something is. Clouds generate such names, and do so in lower case.
func isPlace(name, text string, start, end int) bool {
	const longestLabel = 63
	if end-start > longestLabel || strings.Trim(text[start:end], "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return false
	}
	before := text[max(0, start-2*longestName):start]
	if path, inPath := strings.CutSuffix(before, "/"); inPath && !strings.HasSuffix(path, "/") {
		scheme, host, isURL := strings.Cut(path, "://")
		return isURL && !strings.Contains(host, "/") && containsAny(scheme, "jdbc", "postgres", "sql", "maria", "mongo", "amqp", "clickhouse")
	}
	if strings.HasSuffix(before, "=") {
		name = nameBefore(text, start-1)
	}
	return endsAsHost(text[end:]) || namesPlace(name) && (start == 0 || isOneOf(text[start-1], "=.-"))
}

// endsAsHost reports whether text starts with the further labels of a host's name.
func endsAsHost(text string) bool {
	labels := upTo(text[:min(len(text), 2*longestName)], hostEnds+":,)")
	last := strings.TrimSuffix(labels[strings.LastIndexByte(labels, '.')+1:], "}")
	if !strings.HasPrefix(labels, ".") || last == "" {
		return false
	}
	return strings.Count(labels, ".") > 1 && (strings.Contains(last, "{") || isLower(last[0]) && isWords(last)) ||
		strings.Contains(" com net org io dev app cloud local internal ", " "+last+" ")
}

// widened adds to a dropped piece what may be more of the same token: the rest of its segment of a path, and doubtful neighbours.
func widened(text string, floor, start, end int) (int, int) {
	inSegment := func(i int) bool { return inPiece(text, i) || isOneOf(text[i], ".:=") }
	first := start
	for first > floor && inSegment(first-1) {
		first--
	}
	if first > 0 && text[first-1] == '/' && !strings.HasSuffix(text[:first], "://") {
		for start = first; end < len(text) && inSegment(end); {
			end++
		}
	}
	for start > floor+1 && isOneOf(text[start-1], "/.:'&") {
		from := start - 1
		for from > floor && inPiece(text, from-1) {
			from--
		}
		if !isDoubtful(text[from : start-1]) {
			break
		}
		start = from
	}
	for end+1 < len(text) && isOneOf(text[end], "/.:'&") && isDoubtful(text[end+1:pieceEnd(text, end+1)]) {
		end = pieceEnd(text, end+1)
	}
	for end < len(text) && text[end] == '=' {
		end++
	}
	return start, end
}

// isDoubtful accepts a piece in both letter cases, as base 64 is, that is not plainly words.
func isDoubtful(piece string) bool {
	return piece != strings.ToLower(piece) && disorder(piece) > doubtfulAbove
}
