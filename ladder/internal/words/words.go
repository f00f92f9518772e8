// Package words compares names as whole words, whatever their case and separators.
package words

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// Fold gives all spellings of a name one form: Order-History and orderHistory are "orderhistory".
func Fold(name string) string {
	for i := range len(name) {
		if !isLower(name[i]) && !isDigit(name[i]) {
			return signal.FoldKey(name)
		}
	}
	return name
}

// Split cuts a name at its separators and changes of case, and lowers the words.
func Split(name string) []string {
	found := make([]string, 0, 4)
	start := 0
	cut := func(end, next int) {
		if end > start {
			found = append(found, strings.ToLower(name[start:end]))
		}
		start = next
	}
	for i := range len(name) {
		switch c := name[i]; {
		case !isLower(c) && !isUpper(c) && !isDigit(c):
			cut(i, i+1)
		case i > start && isUpper(c) && (!isUpper(name[i-1]) || i+1 < len(name) && isLower(name[i+1])):
			cut(i, i)
		}
	}
	cut(len(name), len(name))
	return found
}

// Last returns what follows the last of any of the separators.
func Last(name, separators string) string {
	return name[strings.LastIndexAny(name, separators)+1:]
}

// Singular drops an English plural ending, so that ORDER_URL can be compared with orders.
func Singular(word string) string {
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(word, "s")
}

// Set is a list of words with a space before and after each. Unlike a map it costs nothing at start-up.
type Set string

// Has says whether word is in the set.
func (s Set) Has(word string) bool {
	for rest := string(s); word != ""; {
		i := strings.Index(rest, word)
		if i < 0 {
			break
		}
		if i > 0 && rest[i-1] == ' ' && strings.HasPrefix(rest[i+len(word):], " ") {
			return true
		}
		rest = rest[i+len(word):]
	}
	return false
}

// HasAny says whether one of the words is in the set.
func (s Set) HasAny(list []string) bool { return slices.ContainsFunc(list, s.Has) }

// Without returns the words that are not in the set.
func (s Set) Without(list []string) []string { return slices.DeleteFunc(slices.Clone(list), s.Has) }

func isLower(c byte) bool { return c >= 'a' && c <= 'z' || c >= 0x80 }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }
