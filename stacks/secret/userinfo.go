package secret

import "strings"

const (
	spaces = " \t\r\n"
	// hostEnds are the characters that end the host and port of an address within a longer text.
	hostEnds = "/?#;\"'`" + spaces
	// longestLogin bounds the look ahead from a scheme.
	longestLogin = 2048
)

// withoutUserInfo cuts what stands between "://" and the host. A password may hold any character,
// so all up to the last "@" goes, unless that "@" is plainly part of a path or a query.
func withoutUserInfo(value string) string {
	c := cutter{text: value}
	for start := 0; ; {
		scheme := strings.Index(value[start:], "://")
		if scheme < 0 {
			return c.String()
		}
		start += scheme + len("://")
		rest, _, _ := strings.Cut(value[start:min(len(value), start+longestLogin)], "://")
		rest = upTo(rest, "\r\n")
		if at := userInfoEnd(rest); at >= 0 {
			c.replace(start, start+at+1, verbsOf(rest[:at]))
			start += at + 1
		} else if from, to := loosePassword(rest); from < to {
			c.replace(start+from, start+to, hidden)
			start += to
		}
	}
}

// authorityOf returns the start of text up to where a host and port would end, leaving ${HOST:-a/b} and #{host} whole.
func authorityOf(text string) string {
	for i := 0; i < len(text); i++ {
		if hasAnyPrefix(text[i:], "${", "#{") {
			i += 1 + max(0, strings.IndexByte(upTo(text[i+1:min(len(text), i+longestName)], "@"), '}'))
		} else if isOneOf(text[i], hostEnds) {
			return text[:i]
		}
	}
	return text
}

// userInfoEnd finds the "@" before the host in what follows a scheme, or gives -1.
func userInfoEnd(rest string) int {
	if !strings.Contains(rest, "@") {
		return -1
	}
	head := authorityOf(rest)
	plain := strings.LastIndexByte(head, '@')
	if _, isHost := portOf(head[plain+1:]); !isHost {
		return strings.LastIndexByte(rest, '@')
	}
	at := strings.LastIndexByte(upTo(rest, spaces), '@')
	if at <= plain || isWords(head) && isInPath(head, rest[len(head):at], rest[at+1:]) {
		return plain
	}
	return at
}

// isInPath decides on an "@" that stands after what reads as a host, and between the texts before and after.
func isInPath(head, before, after string) bool {
	if _, _, mayBeLogin := cutOutsideBraces(head); !mayBeLogin {
		return true
	}
	after = authorityOf(after)
	if port, _ := portOf(after); port != "" {
		return false
	}
	if before == "/" {
		return !strings.Contains(after, ".")
	}
	return strings.ContainsAny(before[1:], "/=:{") && disorder(before) <= doubtfulAbove
}

// portOf reads host, host:port or a list of them. It reports false if what follows the colon is no port.
func portOf(authority string) (port string, ok bool) {
	if strings.HasPrefix(authority, "[") {
		return "", true
	}
	_, port, _ = cutOutsideBraces(upTo(authority, ","))
	more := strings.TrimLeft(port, "0123456789")
	switch digits := len(port) - len(more); {
	case digits > len("65535"):
		return port, false
	case more == "" || digits > 0 && isOneOf(more[0], ")]}|\\<.") && !strings.ContainsFunc(more, isLetterRune):
		return port, true
	}
	return port, hasAnyPrefix(more, "${", "$(", "#{", "{", "(", "%s", "%d", "%v", "%(", "\\(") || more == "*" || more == "$" ||
		len(more) == 2 && more[0] == '$' || strings.Contains(strings.ToLower(more), "port") && isWords(more)
}

func isLetterRune(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

// loosePassword finds what stands in a port's place and is none: the "@" may come in the next constant.
func loosePassword(rest string) (from, to int) {
	head := authorityOf(rest)
	if _, ok := portOf(head); ok {
		return 0, 0
	}
	host, _, _ := cutOutsideBraces(head)
	from = len(host) + 1
	return from, from + len(upTo(rest[from:], "\""+spaces))
}

// verbsOf returns what stays of user info: the verbs of a format, so that its later arguments keep their places.
func verbsOf(login string) string {
	var verbs []string
	for i := 0; i+1 < len(login); i++ {
		if verb := login[i : i+2]; verb == "{}" || verb[0] == '%' && isOneOf(verb[1], "sdvq@") {
			verbs = append(verbs, verb)
		}
	}
	if len(verbs) == 0 {
		return ""
	}
	return strings.Join(verbs, ":") + "@"
}

// withoutLogins cuts the user info of addresses with no scheme: user:pw@tcp(host), user/pw@host and pw@host:port.
func withoutLogins(name, value string) string {
	c := cutter{text: value}
	for start := 0; start < len(value); start++ {
		word := upTo(value[start:], "\""+spaces)
		beforeScheme, _, _ := strings.Cut(word, "://")
		if at := strings.LastIndexByte(beforeScheme, '@'); at > 0 {
			from := loginStart(word[:at])
			if strings.HasPrefix(word, "jdbc:") && from > 0 {
				c.replace(start+from, start+at, strings.TrimSuffix(verbsOf(word[from:at]), "@"))
			} else if from < at && isLogin(name+word[:from], word[from:at], word[at+1:]) {
				c.replace(start+from, start+at+1, verbsOf(word[from:at]))
			}
		}
		start += len(word)
	}
	return c.String()
}

// loginStart passes over what leads up to a login in its word: jdbc:oracle:thin:, a key and "=", or ${NAME:.
func loginStart(text string) int {
	if driver := strings.SplitAfterN(text, ":", 4); len(driver) == 4 && driver[0] == "jdbc:" {
		return len(text) - len(driver[3])
	}
	start := strings.LastIndexByte(upTo(text, ":/"), '=') + 1
	if variable, _, ok := cutOutsideBraces(strings.TrimPrefix(text[start:], "${")); ok && strings.Count(text, "{") > strings.Count(text, "}") {
		return min(len(text), start+len("${:")+len(variable))
	}
	return start
}

// isLogin tells what stands before a host from a mailbox, a path, a package's version and a controller's action.
func isLogin(name, before, after string) bool {
	host := authorityOf(after)
	port, _ := portOf(host)
	switch {
	case isOneOf(before[0], "/^@.") || before == "git" || hasAnyPrefix(before, "mailto:", "npm:") ||
		hasAnyPrefix(after, "sha1:", "sha256:", "sha512:"):
		return false
	case port != "" || hasAnyPrefix(after, "(", "//", "tcp(", "unix("):
		return true
	}
	if _, _, hasPassword := cutOutsideBraces(before); hasPassword {
		return true
	}
	if !strings.Contains(before, "/") {
		return strings.Contains(host, ".") && strings.HasPrefix(after[len(host):], "/") && !isVersion(host)
	}
	if containsAny(strings.ToLower(name), "dsn", "conn", "oracle", "database", "db") {
		return true
	}
	isPath := strings.HasSuffix(before, "/") || strings.HasSuffix(before, "}") ||
		strings.Count(before, "/") > 1 && disorder(before) <= doubtfulAbove
	return !isPath && !isVersion(host) && !strings.HasSuffix(before, "Controller")
}

func isVersion(text string) bool {
	if text == "" || text == "main" || text == "master" || text == "latest" || isOneOf(text[0], "^~*<>=") {
		return true
	}
	text = strings.TrimPrefix(text, "v")
	return text != "" && isDigit(text[0]) && strings.Count(text, ".") < 3
}
