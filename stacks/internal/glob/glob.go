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
	text string
	// head and tail are how a name that fits starts and ends, which rules most out at a glance.
	head, tail string
	// folder is what the path holds, if a deep pattern spells it.
	folder     string
	deep, rich bool
}

// Compile prepares a pattern in the syntax of doublestar.
func Compile(pattern string) Pattern {
	pattern = strings.TrimPrefix(pattern, "**/")
	p := Pattern{text: pattern, deep: strings.Contains(pattern, "/"), rich: strings.ContainsAny(pattern, `?[{\`)}
	if name := nameOf(pattern); !p.rich {
		p.head, _, _ = strings.Cut(name, "*")
		p.tail = name[strings.LastIndexByte(name, '*')+1:]
		p.folder = pattern[:max(0, strings.IndexAny(pattern, "*/"))]
	}
	if p.deep {
		p.text = "**/" + pattern
	}
	return p
}

func nameOf(file string) string { return file[strings.LastIndexByte(file, '/')+1:] }

// Valid reports whether a pattern is well formed.
func Valid(pattern string) bool { return doublestar.ValidatePattern(pattern) }

// Match reports whether the file at a path with "/" fits.
func (p *Pattern) Match(file string) bool { return p.match(file, nameOf(file)) }

func (p *Pattern) match(file, name string) bool {
	switch {
	case !strings.HasPrefix(name, p.head) || !strings.HasSuffix(name, p.tail):
		return false
	case p.deep:
		// Most of these name a folder, and to look for that is far quicker than to match.
		return strings.Contains(file, p.folder) && doublestar.MatchUnvalidated(p.text, file)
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
	name := nameOf(file)
	for _, extension := range [...]string{path.Ext(name), ""} {
		entries := t.byExtension[extension]
		for i := range entries {
			if entries[i].match(file, name) {
				return entries[i].value, true
			}
		}
	}
	return value, false
}
