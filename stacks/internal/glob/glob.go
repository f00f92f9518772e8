// Package glob matches many paths against many patterns, cheaply.
package glob

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether text fits pattern, in which "*" stands for any text, "/" included.
func Match(pattern, text string) bool {
	head, pattern, starred := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, head)
	if !ok || !starred {
		return ok && text == ""
	}
	for {
		if head, pattern, starred = strings.Cut(pattern, "*"); !starred {
			return strings.HasSuffix(text, head)
		}
		if _, text, ok = strings.Cut(text, head); !ok {
			return false
		}
	}
}

// Pattern matches a file's name, or the end of its path if it has a "/".
type Pattern struct {
	text       string
	deep, rich bool
}

// Compile prepares a pattern in the syntax of doublestar.
func Compile(pattern string) Pattern {
	pattern = strings.TrimPrefix(pattern, "**/")
	if strings.Contains(pattern, "/") {
		return Pattern{text: "**/" + pattern, deep: true}
	}
	return Pattern{text: pattern, rich: strings.ContainsAny(pattern, `?[{\`)}
}

// Valid reports whether a pattern is well formed.
func Valid(pattern string) bool { return doublestar.ValidatePattern(pattern) }

// Match reports whether the file at a path with "/" fits.
func (p Pattern) Match(file string) bool {
	name := file[strings.LastIndexByte(file, '/')+1:]
	switch {
	case p.deep:
		last := p.text[strings.LastIndexByte(p.text, '/')+1:]
		return (strings.ContainsAny(last, `?[{}\`) || Match(last, name)) && doublestar.MatchUnvalidated(p.text, file)
	case p.rich:
		return doublestar.MatchUnvalidated(p.text, name)
	}
	return Match(p.text, name)
}

// Table finds the first pattern that a path fits, whatever its letter case.
type Table[T any] struct {
	// byExtension holds under "" the patterns that end in no fixed extension.
	byExtension map[string][]entry[T]
}

type entry[T any] struct {
	Pattern
	value T
}

// Add gives patterns a value. One with a fixed extension outranks one without.
func (t *Table[T]) Add(value T, patterns ...string) {
	if t.byExtension == nil {
		t.byExtension = map[string][]entry[T]{}
	}
	for _, pattern := range patterns {
		pattern = strings.ToLower(pattern)
		extension := path.Ext(pattern)
		if strings.ContainsAny(extension, `*?[]{}\`) {
			extension = ""
		}
		t.byExtension[extension] = append(t.byExtension[extension], entry[T]{Compile(pattern), value})
	}
}

// Find returns the value for a path, which must be in lower case.
func (t *Table[T]) Find(file string) (value T, found bool) {
	for _, extension := range [...]string{path.Ext(file), ""} {
		for _, entry := range t.byExtension[extension] {
			if entry.Match(file) {
				return entry.value, true
			}
		}
	}
	return value, false
}
