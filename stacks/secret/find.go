package secret

import (
	"bytes"
	"encoding/base64"
	"iter"
	"strings"
	"unicode/utf8"
)

// The kinds that are known by where they stand and not by their shape.
const (
	kindInURL    = "password-in-url"
	kindInHeader = "authorization-header"
	kindAssigned = "assigned-secret"
	kindOption   = "password-option"
)

// Find yields the credentials in a text: first those of a known shape, then those known by their place.
// Where Clean errs towards cutting, Find errs towards silence: a value must look generated to count.
func Find(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		shaped := map[int]bool{}
		for found, ok := nextToken(text, 0); ok; found, ok = nextToken(text, found.End) {
			if shaped[found.Start] = true; !yield(found) {
				return
			}
		}
		for from, to := range addresses(text) {
			if found, ok := passwordInURL(text, from, to); ok && !shaped[found.Start] && !yield(found) {
				return
			}
		}
		for i := 1; i < len(text)-1; i++ {
			if !separates[text[i]] {
				continue
			}
			if found, ok := boundAt(text, i); ok {
				if i = found.End; !shaped[found.Start] && !yield(found) {
					return
				}
			}
		}
	}
}

var separates = [256]bool{'=': true, ':': true, ' ': true, '>': true, ',': true, '(': true}

// The least lengths at which a generated value counts.
const (
	shortestInURL    = 8
	shortestPassword = 12
	shortestKey      = 16
	// shortestLooseKey is for a name that only may mean a credential, such as FOO_KEY.
	shortestLooseKey = 24
	// shortestUserToken is for a token in the place of a URL's user. The public keys of error trackers have 32.
	shortestUserToken = 36
	// shortestSealed is the least length of a sealed secret, which starts with the size of its RSA block.
	shortestSealed = 300
	longestValue   = 1024
)

func passwordInURL(text string, from, to int) (Match, bool) {
	word := text[from:to]
	start, end, ok := userInfo(word)
	if !ok || start == 0 && !strings.Contains(word, "@tcp(") || start > 0 && !containsAny(word, "://", "@tcp(", ":thin:") {
		return Match{}, false
	}
	user, password, _ := cutOutsideBraces(strings.Replace(word[start:end], "/", ":", 1))
	if isLiteralSecret(user, shortestUserToken) && !isUUID(user) && strings.HasPrefix(word, "://") {
		return Match{kindInURL, from + start, from + start + len(user)}, true
	}
	return Match{kindInURL, from + end - len(password), from + end}, isLiteralSecret(password, shortestInURL)
}

// boundAt looks at the value that follows the separator at i, and if that could be a credential, at the name before.
func boundAt(text string, i int) (Match, bool) {
	start, end, quoted := valueAfter(text, i+1)
	if end-start < shortestPassword {
		return Match{}, false
	}
	kind, name := bindingAt(text, i, quoted)
	if text[i] == ' ' && strings.HasPrefix(text[start:], "-p") && strings.Contains(text[max(0, i-longestName):i], "mysql") {
		kind, name, start = kindOption, "password", start+len("-p")
	}
	if kind == "" || !Named(name) {
		return Match{}, false
	}
	value := text[start:end]
	if pair, err := base64.StdEncoding.DecodeString(value); kind == kindInHeader && err == nil &&
		bytes.Contains(pair, []byte(":")) && utf8.Valid(pair) {
		_, password, _ := strings.Cut(string(pair), ":")
		return Match{kind, start, end}, isLiteralSecret(password, shortestInURL)
	}
	least, counts := leastFor(name, value)
	return Match{kind, start, end}, counts && (quoted || !strings.Contains(value, ".")) && isLiteralSecret(value, least)
}

// sha1Digits is the length of a stored password that is a hash.
const sha1Digits = 40

// leastFor says how long a value must be to count under a name, if it can count at all.
func leastFor(name, value string) (least int, counts bool) {
	switch lower := strings.ToLower(name); {
	case containsAny(lower, "public", "publishable", "page", "next", "cancel", "hash", "salt", "csrf",
		"xsrf", "sync", "continu", "idempot", "example", "mock", "fake", "dummy"),
		containsAny(lower, "site_key", "gpg_key", "pgp_key"), len(value) >= shortestSealed && strings.HasPrefix(value, "Ag"):
		return 0, false
	case nameOf(name) == keyName:
		return shortestLooseKey, strings.HasSuffix(name, "_KEY") || strings.HasSuffix(lower, "auth")
	case containsAny(lower, "pass", "pwd"):
		return shortestPassword, len(value) != sha1Digits || strings.Trim(value, "0123456789abcdef") != ""
	}
	// In code, a "token" that is a UUID is mostly the id of something.
	return shortestKey, !isUUID(value) || !containsAny(name, "token", "Token")
}

// bindingAt returns the name that the separator at i binds, in the ways that code, config and command lines do it.
func bindingAt(text string, i int, quoted bool) (kind, name string) {
	name = nameBefore(text, i)
	switch before := text[max(0, i-2*longestName):i]; text[i] {
	case '=', ':':
		if strings.HasSuffix(before, ":") {
			name = nameBefore(text, i-1)
		}
		if left := strings.TrimRight(before, " "); strings.HasSuffix(left, "set; }") ||
			strings.HasSuffix(left, "]") && strings.Trim(name, "0123456789") == "" {
			// Secret { get; set; } = …, password[32] = ….
			name = nameBefore(left, max(0, strings.LastIndexAny(left, "{[")))
		}
		switch strings.ToLower(name) {
		case "value", "default", "string", "str":
			// The name stands further left: password: String = …, key="Password" value=…, name: PASSWORD\nvalue: ….
			left := strings.TrimRight(before[:max(0, strings.LastIndex(before, name))], " \t\r\n,:&{")
			name = nameBefore(left, len(left))
		}
		return kindAssigned, name
	case '>':
		if strings.HasSuffix(before, "=") {
			return kindAssigned, nameBefore(text, i-1)
		} else if strings.HasSuffix(before, "<"+name) || strings.HasSuffix(before, ` name="`+name+`"`) {
			return kindAssigned, name
		}
	case ',':
		if quoted && strings.HasSuffix(strings.TrimRight(before, `"'`), name) && Named(name) &&
			strings.HasSuffix(strings.TrimRight(strings.TrimSuffix(strings.TrimRight(before, `"'`), name), `"'`), "(") {
			return kindAssigned, name
		} else if quoted && takesLogin(before) {
			return kindAssigned, "password"
		}
	case '(':
		if quoted && (strings.HasPrefix(name[strings.LastIndexByte(name, '.')+1:], "set") || strings.HasSuffix(name, ".password")) {
			return kindAssigned, name
		} else if quoted && isConversion(name) {
			return kindAssigned, nameBefore(before, max(0, strings.LastIndexAny(before, "=\n")))
		}
	case ' ':
		if fallback := fallbackFor(before); quoted && fallback != "" {
			return kindAssigned, fallback
		}
		return bindingBySpace(before, name, quoted)
	}
	return "", ""
}

// isConversion knows the calls that only wrap a literal, as in password = []byte(…).
func isConversion(callee string) bool {
	switch callee {
	case "byte", "String", "from", "Buffer.from", "SecretStr", "UTF8.GetBytes", "Encoding.UTF8.GetBytes":
		return true
	}
	return false
}

// takesLogin reports whether text ends with the user in a call such as BasicAuth(user, password).
func takesLogin(text string) bool {
	open := strings.LastIndexAny(text, "()\n")
	if open < 0 || text[open] != '(' {
		return false
	}
	callee := strings.ToLower(strings.TrimRight(text[:open], "= "))
	if commas := strings.Count(text[open:], ","); commas > 0 {
		return commas == 1 && strings.HasSuffix(callee, "getconnection")
	}
	return strings.HasSuffix(callee, "auth") || strings.HasSuffix(callee, "credential") || strings.HasSuffix(callee, "credentials")
}

// fallbackFor returns the name in text that ends like `env.NAME ||` or `getenv("NAME") or`.
func fallbackFor(text string) string {
	for _, operator := range [...]string{"||", "??", "?:", " or"} {
		if left, ok := strings.CutSuffix(text, operator); ok {
			return nameBefore(left, len(strings.TrimRight(left, " )")))
		}
	}
	return ""
}

func bindingBySpace(before, name string, quoted bool) (kind, bound string) {
	switch {
	case !strings.HasSuffix(before, name):
	case name == "Bearer" || name == "Basic" || strings.EqualFold(name, "token") && strings.Contains(before, "uthorization"):
		return kindInHeader, "authorization"
	case strings.HasPrefix(name, "--"):
		return kindOption, name
	case name == "-u" && strings.Contains(before, "curl "), name == "-p" && containsAny(before, "login ", "sshpass -p"),
		name == "-a" && strings.Contains(before, "redis-cli "),
		strings.HasSuffix(before, "IDENTIFIED BY"), strings.HasSuffix(before, "identified by"),
		name == "PASSWORD", name == "requirepass", name == "ConvertTo-SecureString",
		name == "password" && (quoted || strings.Contains(before, "login ")):
		return kindOption, "password"
	case strings.HasSuffix(before[:max(0, strings.LastIndexByte(before, ' '))], " set") && containsAny(before, "config", "secret"):
		return kindOption, name
	case strings.HasSuffix(before, "ENV "+name), strings.HasSuffix(before, "#define "+name):
		return kindAssigned, name
	}
	return "", ""
}

// valueAfter finds a literal that starts at i or after the spaces that align it. Code that goes on, as in name(…), is none.
func valueAfter(text string, i int) (start, end int, quoted bool) {
	if text[i-1] != ' ' {
		for i < len(text) && (text[i] == ' ' || text[i] == '\t') {
			i++
		}
	}
	if i+1 < len(text) && (text[i] == '\\' || startsLiteral[text[i]] && (text[i+1] == '"' || text[i+1] == '\'')) {
		i++
	}
	if quoted = i < len(text) && (text[i] == '"' || text[i] == '\'' || text[i] == '`'); quoted {
		i++
	}
	limit := min(len(text), i+longestValue)
	for end = i; end < limit && text[end] > ' ' && text[end] < 0x7f && !endsValue[text[end]] && (quoted || !endsBareValue[text[end]]); {
		end++
	}
	if end < len(text) && (quoted && !endsValue[text[end]] || !quoted && strings.IndexByte("([", text[end]) >= 0) {
		return i, i, quoted
	}
	return i, end, quoted
}

var (
	// startsLiteral has the letters that some languages put before a quote.
	startsLiteral = [256]bool{'b': true, 'r': true, 'u': true, 'f': true, 'L': true, 'N': true, '@': true}
	endsValue     = [256]bool{'"': true, '\'': true, '`': true, '\\': true}
	endsBareValue = [256]bool{',': true, ';': true, '&': true, '<': true, '(': true, ')': true, '[': true, ']': true, '}': true}
)

// isLiteralSecret sets aside references, hashes, keys that are meant to be public, and what was typed as a stand-in.
func isLiteralSecret(value string, least int) bool {
	if len(value) < least || isPlaceholder(value) || isAddress(value) || strings.IndexByte("$<{%@.#[^", value[0]) >= 0 {
		return false
	}
	if containsAny(value, "${", "{{", "$(", "#{", "%s", "::", "->", "ENC[", "ENC(", "arn:", "sha256",
		"sha512", "vault:", "pbkdf2", "pk_live_", "pk_test_", "phc_") {
		return false
	}
	lower := strings.ToLower(value)
	typed := containsAny(lower, "passw", "passphrase", "secret", "token", "api_key", "apikey", "asdf", "qwert") ||
		strings.HasPrefix(value, "asd") ||
		strings.Trim(value, "abcdefghijklmnopqrstuvwxyz-_") == "" || repeatsItself(value)
	return !typed && looksGenerated(value, least)
}

// repeatsItself tells a mashed keyboard from a generator, by runs of three characters that come again.
func repeatsItself(value string) bool {
	value, repeats := value[:min(len(value), 48)], 0
	for i := 0; i+3 < len(value); i++ {
		if strings.Contains(value[i+1:], value[i:i+3]) {
			repeats++
		}
	}
	return repeats >= 5
}

// Weak reports whether a match is of the sort that tests make up: known only by its place, and short or in one letter case.
func (m Match) Weak(text string) bool {
	value := text[m.Start:m.End]
	placed := m.Kind == kindInURL || m.Kind == kindInHeader || m.Kind == kindAssigned || m.Kind == kindOption
	return placed && (len(value) < shortestKey || value == strings.ToLower(value) || value == strings.ToUpper(value))
}

func isUUID(text string) bool {
	return len(text) == 36 && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-'
}
