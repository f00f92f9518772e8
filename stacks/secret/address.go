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

func withoutUserInfo(value string) string {
	var out strings.Builder
	done := 0
	for from, to := range addresses(value) {
		start, end, ok := userInfo(value[from:to])
		if !ok {
			continue
		}
		out.WriteString(value[done : from+start])
		done = from + end + 1
		user, password, _ := cutOutsideBraces(value[from+start : from+end])
		if !isPlaceholder(user) {
			user = ""
		}
		if isPlaceholder(password) {
			out.WriteString(user + ":" + password + "@")
		} else if user != "" {
			out.WriteString(user + "@")
		}
	}
	if done == 0 {
		return value
	}
	return out.String() + value[done:]
}

// withoutQuery leaves alone the "?" of route patterns: /{id?}, /:id?/x, (?P<id>…), ${X:?}.
func withoutQuery(value string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(value); i++ {
		if value[i] != '?' || i > 0 && strings.IndexByte("(:{", value[i-1]) >= 0 {
			continue
		}
		query := value[i+1 : queryEnd(value, i+1)]
		bare := query != "" && isAlnum(query[0]) && strings.Contains(value[:i], "://")
		if bare || strings.Contains(query, "=") && strings.IndexByte("/)=", query[0]) < 0 {
			out.WriteString(value[done : i+1])
			done = i + 1 + len(query)
		}
		i += len(query)
	}
	if done == 0 {
		return value
	}
	return out.String() + value[done:]
}

func queryEnd(value string, i int) int {
	for depth := 0; i < len(value) && strings.IndexByte(wordBreaks, value[i]) < 0; i++ {
		if value[i] == '{' {
			depth++
		} else if value[i] == '}' {
			if depth--; depth < 0 {
				break
			}
		}
	}
	return i
}

// withoutPathTokens hides the generated segments of a URL's path, as webhooks have.
func withoutPathTokens(value string) string {
	scheme := strings.Index(value, "://")
	if scheme < 0 && !strings.Contains(value, "hook") {
		return value
	}
	var out strings.Builder
	done := 0
	for at := scheme + 3; at < len(value); {
		slash := strings.IndexByte(value[at:], '/')
		if slash < 0 {
			break
		}
		start := at + slash + 1
		for at = start; at < len(value) && (isAlnum(value[at]) || value[at] == '-' || value[at] == '_'); {
			at++
		}
		if segment := value[start:at]; value[start-2] != '/' && looksGenerated(segment, 20) && strings.ContainsAny(segment, "0123456789") {
			out.WriteString(value[done:start] + hidden)
			done = at
		}
	}
	if done == 0 {
		return value
	}
	return out.String() + value[done:]
}

// withoutPairs empties the credentials in Password=pw; password=pw, "password":"pw", --password pw and Bearer pw.
func withoutPairs(value string) string {
	if !mayBeSecret(value) && !strings.Contains(value, "Basic ") {
		return value
	}
	var out strings.Builder
	done := 0
	for i := 1; i < len(value)-1; i++ {
		if !bindsSecret(value, i) {
			continue
		}
		start, end := pairValue(value, i+1)
		if text := value[start:end]; text != "" && !mayStay(nameOf(nameBefore(value, i)), text) && text != "Bearer" && text != "Basic" {
			out.WriteString(value[done:start])
			done, i = end, end
		}
	}
	if done == 0 {
		return value
	}
	return out.String() + value[done:]
}

func bindsSecret(value string, i int) bool {
	switch value[i] {
	case '=':
		return Named(nameBefore(value, i))
	case ':':
		return (value[i-1] == '"' || value[i+1] == ' ') && nameOf(nameBefore(value, i)) == secretName
	case ' ':
		if !isAlnum(value[i-1]) {
			return false
		}
		name := nameBefore(value, i)
		return name == "Bearer" || name == "Basic" || strings.HasPrefix(name, "--") && nameOf(name) == secretName
	}
	return false
}

// longestName bounds the look back from a separator.
const longestName = 80

// nameBefore returns the name that stands before the separator at i, past any quote or bracket.
func nameBefore(text string, i int) string {
	floor := max(0, i-longestName)
	for i > floor && strings.IndexByte(" \t\"'`]\\", text[i-1]) >= 0 {
		i--
	}
	start := i
	for start > floor && (isAlnum(text[start-1]) || strings.IndexByte("_-.", text[start-1]) >= 0) {
		start--
	}
	return text[start:i]
}

func pairValue(text string, start int) (int, int) {
	for start < len(text) && text[start] == ' ' {
		start++
	}
	stops := " \t\r\n,&\""
	switch rest := text[start:]; {
	case rest == "":
	case rest[0] == '"' || rest[0] == '\'':
		stops = rest[:1]
		start++
	case strings.Contains(text[:min(len(text), start+longestName)], ";"):
		stops = ";\r\n"
	}
	if length := strings.IndexAny(text[start:], stops); length >= 0 {
		return start, start + length
	}
	return start, len(text)
}
