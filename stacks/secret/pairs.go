package secret

import "strings"

// withoutQueryValues turns ?id=7&sort=asc into ?id=&sort=. It leaves alone the "?" of route patterns: /{id?}, /:id?/x, (?P<id>…), ${X:?}.
func withoutQueryValues(value string) string {
	c := cutter{text: value}
	scheme := strings.Index(value, "://")
	for i := 0; i < len(value); i++ {
		if value[i] != '?' || i > 0 && isOneOf(value[i-1], "(:{") {
			continue
		}
		query := value[i+1 : queryEnd(value, i+1)]
		bare := query != "" && isAlnum(query[0]) && scheme >= 0 && scheme < i
		if bare || strings.Contains(query, "=") && !isOneOf(query[0], "/)=") {
			c.replace(i+1, i+1+len(query), namesIn(query))
		}
		i += len(query)
	}
	return c.String()
}

func queryEnd(value string, i int) int {
	for depth := 0; i < len(value) && !isOneOf(value[i], "\""+spaces); i++ {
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

// namesIn returns a query's names, each with its "=". What follows a credential may be more of it, and must be plainly a word.
func namesIn(query string) string {
	var names []string
	afterSecret := false
	for pair := range strings.SplitSeq(query, "&") {
		name, _, isPair := strings.Cut(pair, "=")
		if isPair && isParameterName(name) && (!afterSecret || disorder(name) <= doubtfulAbove && readsAsWords(name)) {
			names, afterSecret = append(names, name+"="), Named(name)
		}
	}
	return strings.Join(names, "&")
}

func isParameterName(name string) bool {
	for i := range len(name) {
		if c := name[i]; !isAlnum(c) && c < 0x80 && !isOneOf(c, "_-.[]") && (i > 0 || c != '$') {
			return false
		}
	}
	return name != "" && isWords(name)
}

// withoutPairs empties the credentials in password=pw, "password":"pw", --password pw and Bearer pw.
// In a list such as Server=db;User=app or /path;session=1, it empties all that does not say where something is.
func withoutPairs(value string) string {
	if !mayBeSecret(value) && !containsAny(value, "Basic ", ";", "&", "sig=") {
		return value
	}
	c := cutter{text: value}
	isList := strings.Contains(value, ";")
	for i := 1; i < len(value)-1; i++ {
		isSecret := bindsSecret(value, i)
		if !isSecret && !bindsOption(value, i) {
			continue
		}
		start, end := pairValue(value, i+1, isList)
		text := value[start:end]
		if isSecret && (mayStay(nameOf(nameBefore(value, i)), text) || text == "Bearer" || text == "Basic") ||
			!isSecret && (isPlaceholder(text) || strings.Contains(text, "://") || strings.HasPrefix(text, "/")) {
			continue
		}
		c.replace(start, end, "")
		i = end
	}
	return c.String()
}

func bindsSecret(value string, i int) bool {
	switch value[i] {
	case '=':
		name := nameBefore(value, i)
		return value[i+1] != '&' && (Named(name) || name == "sig")
	case ':':
		return (value[i-1] == '"' || value[i-1] == '\'' || value[i+1] == ' ') && nameOf(nameBefore(value, i)) == secretName
	case ' ':
		if !isAlnum(value[i-1]) {
			return false
		}
		name := nameBefore(value, i)
		return name == "Bearer" || name == "Basic" || strings.HasPrefix(name, "--") && nameOf(name) == secretName
	}
	return false
}

// bindsOption reports whether the character at i is the "=" of a pair that follows ";" or "&", and that the map has no use for.
func bindsOption(value string, i int) bool {
	if value[i] != '=' || value[i+1] == '&' {
		return false
	}
	start := i
	for start > max(0, i-longestName) && (isAlnum(value[start-1]) || isOneOf(value[start-1], "_-. ")) {
		start--
	}
	if start == 0 || start == i || value[start-1] != ';' && (value[start-1] != '&' || value[start] == ' ') {
		return false
	}
	key := strings.ToLower(strings.TrimSpace(value[start:i]))
	return !namesPlace(key) && !hasAnySuffix(key, "source", "address", "addr", "endpoint",
		"port", "path", "url", "uri", "accountname", "suffix")
}

// pairValue finds the value that starts at start. In a list it runs up to the next pair, as it may hold ";" itself.
func pairValue(text string, start int, isList bool) (int, int) {
	for start < len(text) && text[start] == ' ' {
		start++
	}
	rest := text[start:]
	switch {
	case rest == "" || rest[0] == ';':
		return start, start
	case rest[0] == '"' || rest[0] == '\'':
		return start + 1, start + 1 + len(upTo(rest[1:], rest[:1]))
	case !isList:
		end := len(upTo(rest, "\""+spaces))
		return start, start + nextPair(rest[:end], ",&")
	}
	return start, start + nextPair(rest, ";\r\n")
}

// nextPair finds the separator that a name and "=" or the end follows, or gives the length of text.
func nextPair(text, separators string) int {
	for end := len(upTo(text, separators)); end < len(text); end += 1 + len(upTo(text[end+1:], separators)) {
		name, _, isPair := strings.Cut(upTo(text[end+1:], separators), "=")
		if end+1 == len(text) || text[end] < ' ' ||
			isPair && disorder(name) <= doubtfulAbove && isParameterName(strings.ReplaceAll(name, " ", "")) {
			return end
		}
	}
	return len(text)
}
