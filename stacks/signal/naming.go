package signal

import (
	"iter"
	"strings"
)

// Words yields the runs of letters in a name, split where their case changes:
// "getHTTPBase_url" has get, HTTP, Base and url.
func Words(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(name); {
			start := i
			for i < len(name) && isUpper(name[i]) {
				i++
			}
			plural := i < len(name) && name[i] == 's' && (i+1 == len(name) || !isLower(name[i+1]))
			if i-start > 1 && i < len(name) && isLower(name[i]) && !plural {
				i--
			} else {
				for i < len(name) && isLower(name[i]) {
					i++
				}
			}
			if i == start {
				i++
			} else if !yield(name[start:i]) {
				return
			}
		}
	}
}

// LastWord returns the last of a name's Words, which says what the thing is.
func LastWord(name string) (last string) {
	for word := range Words(name) {
		last = word
	}
	return last
}

// SendsMessage accepts names such as sendMessage and SendEventAsync, whose words say little one by one.
func SendsMessage(name string) bool {
	return len(name) > len("send") && strings.EqualFold(name[:len("send")], "send") &&
		(strings.Contains(name, "essage") || strings.Contains(name, "vent"))
}

// IsShouted says whether name is written like an environment variable.
func IsShouted(name string) bool {
	for i := range len(name) {
		if c := name[i]; !isUpper(c) && c != '_' && (c < '0' || c > '9') {
			return false
		}
	}
	return len(name) > 2 && isUpper(name[0])
}

// Verb returns the HTTP verb that word spells in any letter case, or "".
func Verb(word string) string {
	for _, verb := range [...]string{"GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS"} {
		same := len(word) == len(verb)
		for i := 0; same && i < len(verb); i++ {
			same = word[i]&^0x20 == verb[i]
		}
		if same {
			return verb
		}
	}
	return ""
}

// VerbIn returns the first of the words in name that is an HTTP verb, or "".
func VerbIn(name string) string {
	for word := range Words(name) {
		if verb := Verb(word); verb != "" {
			return verb
		}
	}
	return ""
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
