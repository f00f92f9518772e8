package secret

import (
	"slices"
	"strings"
)

func isLower(c byte) bool { return c-'a' < 26 }
func isUpper(c byte) bool { return c-'A' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }
func isAlnum(c byte) bool { return (c|0x20)-'a' < 26 || isDigit(c) }

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

func hasAnySuffix(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// upTo returns text as far as the first of the stops.
func upTo(text, stops string) string {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return text[:end]
	}
	return text
}

// isPlaceholder reports whether the whole of text stands for a value that is given elsewhere.
func isPlaceholder(text string) bool {
	if len(text) < 2 {
		return false
	}
	first, last := text[0], text[len(text)-1]
	switch first {
	case '$':
		return last == '}' || last == ')' || len(text) == 2 || isVariable(text[1:])
	case '%':
		return len(text) == 2 || last == '%' || text[1] == '(' || text[1] == '[' || len(text) == 4 && text[2] == '$'
	case '{', '#':
		return last == '}'
	case '<':
		return last == '>'
	case '\\':
		return text[1] == '('
	}
	return false
}

func isVariable(text string) bool {
	return !isDigit(text[0]) && readsAsWords(text) && !strings.ContainsFunc(text, func(r rune) bool { return r != '_' && !isAlnum(byte(r)) })
}

// isDummy recognises what people write in place of a credential.
func isDummy(text string) bool {
	lower := strings.ToLower(text)
	return longestRepeat(text) >= 7 || containsAny(text, "xxxx", "XXXX", "****", "...", "your", "YOUR", "Your", "fake", "FAKE", "Fake") ||
		containsAny(lower, "example", "sample", "dummy", "placeholder", "changeme", "change_me",
			"change-me", "redacted", "replace", "notreal", "abcdefg") ||
		strings.Contains(lower, "1234567") && !strings.Contains(lower, "-") || strings.Contains(lower, "deadbeef")
}

func longestRepeat(text string) int {
	longest, run := 0, 0
	for i := range len(text) {
		if i == 0 || text[i] != text[i-1] {
			run = 0
		}
		run++
		longest = max(longest, run)
	}
	return longest
}

// readsAsWords tells names and prose from generated text: nearly all of it is runs of letters
// that could be spoken, with at most a number or two between them.
func readsAsWords(text string) bool {
	var spoken, odd, numbers, pieces int
	for i := 0; i < len(text); {
		start := i
		switch {
		case isDigit(text[i]):
			for i < len(text) && isDigit(text[i]) {
				i++
			}
			numbers++
			odd += max(0, i-start-4)
		case isAlnum(text[i]):
			i = wordEnd(text, i)
			pieces++
			switch word := text[start:i]; {
			case speakable(word):
				spoken += len(word)
			case (start > 0 && isAlnum(text[start-1])) || (i < len(text) && isAlnum(text[i])) || len(word) > 5:
				odd += len(word)
			}
		default:
			i++
		}
	}
	return numbers <= 2 && odd*4 <= spoken && pieces > 0
}

// wordEnd finds the end of the word at i in camelCase, PascalCase or UPPER text.
func wordEnd(text string, i int) int {
	start := i
	for i < len(text) && isUpper(text[i]) {
		i++
	}
	if i-start > 1 {
		if i < len(text) && isLower(text[i]) {
			i--
		}
		return i
	}
	for i < len(text) && isLower(text[i]) {
		i++
	}
	return i
}

func speakable(word string) bool {
	if len(word) <= 3 {
		var lower [3]byte
		for i := range len(word) {
			lower[i] = word[i] | 0x20
		}
		switch string(lower[:len(word)]) {
		case "id", "db", "to", "of", "in", "is", "by", "on", "my", "no", "or", "url", "jwt", "aws", "sql", "ssl",
			"tls", "ssh", "pwd", "api", "app", "env", "old", "add", "use", "the", "and":
			return true
		}
		return len(word) == 3 && isLower(word[1]) && !isVowel(word[0]) && isVowel(word[1]) && !strings.ContainsAny(word, "qzjQZJ")
	}
	vowels, run, rare := 0, 0, 0
	for i := range len(word) {
		if c := word[i] | 0x20; c == 'q' || c == 'z' || c == 'j' || c == 'x' {
			rare++
		}
		if run++; isVowel(word[i]) {
			vowels, run = vowels+1, 0
		}
		if run > 4 {
			return false
		}
	}
	return vowels*6 >= len(word) && rare <= 1
}

func isVowel(c byte) bool { return strings.IndexByte("aeiouy", c|0x20) >= 0 }

// looksGenerated reports whether text is long enough and disordered enough to have come from a generator.
func looksGenerated(text string, least int) bool {
	return len(text) >= least && !readsAsWords(text) && !isDummy(text) &&
		strings.ContainsFunc(text, func(r rune) bool { return isLower(byte(r) | 0x20) })
}
