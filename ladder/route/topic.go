package route

import "strings"

// IsTopicPattern says whether a name has any of the wildcards that MatchTopic knows.
func IsTopicPattern(name string) bool { return strings.ContainsAny(name, "*+#>") }

// MatchTopic says whether a key fits a pattern, in which "*" or "+" is one word, "#" any number and ">" at least one.
// A "*" in the key is a word that could not be read.
func MatchTopic(pattern, key string) bool {
	split := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '/' })
	}
	wanted, given := split(pattern), split(key)
	// reached[j] says that the pattern so far can cover the first j words of the key.
	reached := make([]bool, len(given)+1)
	reached[0] = true
	for _, word := range wanted {
		if word == ">" {
			copy(reached[1:], reached)
			reached[0] = false
		}
		if word == "#" || word == ">" {
			for j := 1; j < len(reached); j++ {
				reached[j] = reached[j] || reached[j-1]
			}
			continue
		}
		for j := len(given); j > 0; j-- {
			reached[j] = reached[j-1] && wordMatches(word, given[j-1])
		}
		reached[0] = false
	}
	return reached[len(given)]
}

func wordMatches(a, b string) bool {
	fits := func(pattern, word string) bool {
		before, after, ok := strings.Cut(pattern, "*")
		return ok && strings.HasPrefix(word, before) && strings.HasSuffix(word[len(before):], after)
	}
	return a == b || a == "+" || fits(a, b) || fits(b, a)
}
