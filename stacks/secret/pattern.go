package secret

// CleanPattern is Clean for a regular expression of paths. A piece that goes becomes an expression for any segment.
func CleanPattern(pattern string) string {
	c := cutter{text: pattern}
	for start := 0; start < len(pattern); start++ {
		end := start
		for end < len(pattern) && (isAlnum(pattern[end]) || isOneOf(pattern[end], "-_")) {
			end++
		}
		switch {
		case pattern[start] == '\\':
			start++
		case pattern[start] == '[':
			start += len(upTo(pattern[start:], "]"))
		case end > start:
			if namesGroup := start > 0 && pattern[start-1] == '<'; !namesGroup && !isWords(pattern[start:end]) {
				c.replace(start, end, "(?:[^/]+)")
			}
			start = end - 1
		}
	}
	return c.String()
}
