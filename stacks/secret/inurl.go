package secret

import "strings"

const wordBreaks = " \t\r\n\"'`"

// userInfo finds the user info that ends at the last "@" of an address in word:
// scheme://user:pw@host, user:pw@tcp(host) or jdbc:oracle:thin:user/pw@host.
func userInfo(word string) (start, end int, ok bool) {
	if scheme := strings.Index(word, "://"); scheme >= 0 {
		start = scheme + 3
		rest := word[start:]
		authority := rest
		if cut := strings.IndexAny(rest, "/?;"); cut >= 0 {
			authority = rest[:cut]
		}
		if at := strings.LastIndexByte(authority, '@'); at >= 0 {
			if last := strings.LastIndexByte(rest, '@'); strings.Contains(authority[:at], ":") && !strings.ContainsAny(rest[at:last], ".:") {
				at = last
			}
			return start, start + at, true
		}
		// A password may hold the very characters that end a host.
		_, port, has := cutOutsideBraces(authority)
		at := strings.LastIndexByte(rest, '@')
		return start, start + at, has && at > 0 && !isPort(port) && !strings.HasPrefix(authority, "[")
	}
	end = strings.LastIndexByte(word, '@')
	if end < 0 || strings.HasPrefix(word[end:], "@sha") || strings.HasPrefix(word, "mailto:") || word[0] == '/' {
		return 0, 0, false
	}
	if driver := strings.Index(word[:end], ":thin:"); driver >= 0 {
		return driver + len(":thin:"), end, end > driver+len(":thin:")
	}
	colon := strings.IndexByte(word[:end], ':')
	return strings.LastIndexByte(word[:max(colon, 0)], '=') + 1, end, colon >= 0
}

func isPort(text string) bool {
	text, _, _ = strings.Cut(text, ",")
	return text != "" && strings.Trim(text, "0123456789") == "" || isPlaceholder(text)
}

// cutOutsideBraces cuts user:password, leaving ${USER:-app} whole.
func cutOutsideBraces(text string) (before, after string, found bool) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		case ':':
			if depth <= 0 {
				return text[:i], text[i+1:], true
			}
		}
	}
	return text, "", false
}

// addresses yields the bounds of each word of text that holds an "@". A list of URLs is cut at its commas.
func addresses(text string) func(yield func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		for from := 0; ; {
			at := strings.IndexByte(text[from:], '@')
			if at < 0 {
				return
			}
			at += from
			start, end := from+strings.LastIndexAny(text[from:at], wordBreaks)+1, at
			if scheme := strings.LastIndex(text[start:at], "://"); scheme >= 0 {
				start += scheme
			}
			for end < len(text) && strings.IndexByte(wordBreaks, text[end]) < 0 && !strings.HasPrefix(text[end:], "://") {
				end++
			}
			if !yield(start, end) {
				return
			}
			from = end
		}
	}
}
