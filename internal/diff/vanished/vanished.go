// Package vanished finds the names that a change takes out of a repo's text. It knows no language, and so it
// still sees a field or a topic go where the code that sends it could not be followed.
package vanished

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Edit is a file on the two sides of a change. A side that lacks it is nil.
type Edit struct {
	Path          string
	Before, After []byte
}

// Place is where a name stood.
type Place struct {
	File string
	Line int
	// spelling is how it was written there, and others are the spellings of the same words that the file had too.
	spelling string
	others   []string
	// deleted says that the whole file is gone.
	deleted bool
}

// Names holds the words that some file has lost, and that did not move to another.
type Names struct {
	places map[string][]Place
	edits  []Edit
}

// In compares the sides of the edited files.
func In(edits []Edit) *Names {
	var lost []Place
	gained := map[string]bool{}
	for _, edit := range edits {
		before, after := wordsOf(edit.Before), wordsOf(edit.After)
		spellings := map[string][]string{}
		for word := range before {
			spellings[fold(word)] = append(spellings[fold(word)], word)
		}
		for _, word := range slices.Sorted(maps.Keys(before)) {
			if after[word] == 0 {
				lost = append(lost, Place{edit.Path, before[word], word, spellings[fold(word)], edit.After == nil})
			}
		}
		for word := range after {
			gained[word] = gained[word] || before[word] == 0
		}
	}
	names := &Names{map[string][]Place{}, edits}
	for _, place := range lost {
		if !gained[place.spelling] {
			names.places[fold(place.spelling)] = append(names.places[fold(place.spelling)], place)
		}
	}
	return names
}

// IsEmpty says that no name was lost.
func (n *Names) IsEmpty() bool { return len(n.places) == 0 }

// All lists the names as they were spelled, in order.
func (n *Names) All() (names []string) {
	for _, places := range n.places {
		for _, place := range places {
			names = append(names, place.spelling)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Find returns the places that lost a name on the wire. Another style of writing counts
// only in a file that never spelled it, since there a serialiser makes the one from the other.
func (n *Names) Find(name string) (places []Place) {
	hasMoved := isPath(name) && slices.ContainsFunc(n.edits,
		func(edit Edit) bool { return Has(edit.After, name) && !Has(edit.Before, name) })
	for i := 0; isPath(name) && !hasMoved && i < len(n.edits); i++ {
		if edit := n.edits[i]; !Has(edit.After, name) && Has(edit.Before, name) {
			before, _, _ := bytes.Cut(edit.Before, []byte(name))
			places = append(places, Place{File: edit.Path, Line: 1 + bytes.Count(before, []byte("\n")), spelling: name})
		}
	}
	for _, place := range n.places[fold(name)] {
		// Any file that is deleted takes words such as id with it.
		if (place.spelling == name || !slices.Contains(place.others, name)) && (!place.deleted || isCompound(name)) {
			places = append(places, place)
		}
	}
	return places
}

// Spells says whether a text has a name in any style of writing.
func Spells(text []byte, name string) bool {
	folded := fold(name)
	for word := range words(text) {
		if len(word) >= len(folded) && len(word) <= 2*len(folded) && fold(string(word)) == folded {
			return true
		}
	}
	return false
}

// Has says whether a text has a name just as it is written.
func Has(text []byte, name string) bool {
	return bytes.Contains(text, []byte(name)) && (isPath(name) || wordsOf(text)[name] != 0)
}

// isPath holds for a value such as that of a patch, which is several words.
func isPath(name string) bool { return strings.Contains(name, "/") }

// IsExact says that the place spelled a name as the wire does.
func (p Place) IsExact(name string) bool { return p.spelling == name }

func isCompound(name string) bool {
	return strings.ContainsAny(name, "_-./") || name != strings.ToUpper(name) && strings.ToLower(name[1:]) != name[1:]
}

func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

// wordsOf gives the first line of each word.
func wordsOf(text []byte) map[string]int {
	first := map[string]int{}
	for word, line := range words(text) {
		if first[string(word)] == 0 {
			first[string(word)] = line
		}
	}
	return first
}

// words yields each run of letters, digits and underscores with its line, and also each run of those that dots or hyphens join.
func words(text []byte) iter.Seq2[[]byte, int] {
	isLetter := func(b byte) bool { return b == '_' || b >= 0x80 || b-'0' < 10 || (b|0x20)-'a' < 26 }
	return func(yield func([]byte, int) bool) {
		line, joined := 1, -1
		for at := 0; at < len(text); at++ {
			if !isLetter(text[at]) {
				if text[at] == '\n' {
					line++
				}
				continue
			}
			start := at
			for at+1 < len(text) && isLetter(text[at+1]) {
				at++
			}
			if !yield(text[start:at+1], line) {
				return
			}
			goesOn := at+2 < len(text) && (text[at+1] == '.' || text[at+1] == '-') && isLetter(text[at+2])
			if goesOn && joined < 0 {
				joined = start
			} else if !goesOn && joined >= 0 {
				if !yield(text[joined:at+1], line) {
					return
				}
				joined = -1
			}
		}
	}
}
