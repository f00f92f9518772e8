// Package profile decodes a profile's header, and applies its detect and settings sections.
package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/glob"
	"estate/stacks/signal"
)

// Format is the version of the profile format.
const Format = 1

// Profile is the part of a profile that does not concern source code.
type Profile struct {
	Format   int
	Name     string
	Summary  string
	Coverage string
	Why      string
	Language Strings
	Files    Strings
	Tests    Strings
	Detect   []Detector
	Settings []SettingRule
	Words    signal.Lexicon

	// Shapes is read for a whole language at once, by stacks.Set.
	Shapes signal.Dialect

	// These belong to package source.
	Syntax, Examples yaml.Node
	Rules            []yaml.Node
}

// Strings is a list, which may be written as its only item.
type Strings []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Strings) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*s = Strings{node.Value}
		return nil
	}
	return node.Decode((*[]string)(s))
}

// ShapesKey starts the section on shapes, which in a built-in profile comes just before the examples.
const ShapesKey = "\nshapes:"

// Head cuts a built-in profile before its sections on source code, which come last.
func Head(text []byte) []byte {
	for _, key := range []string{"\nsyntax:", "\nrules:", ShapesKey, "\nexamples:"} {
		text, _, _ = bytes.Cut(text, []byte(key))
	}
	return text
}

// Decode reads and checks a profile. Its errors read "file:line: cause".
func Decode(file string, text []byte) (*Profile, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	var p Profile
	if err := decoder.Decode(&p); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:1: the profile is empty: start it with format: %d and a name", file, Format)
	} else if err != nil && p.Format <= Format {
		return nil, explain(file, err, text)
	}
	if at, cause := p.check(); cause != "" {
		return nil, fmt.Errorf("%s:%d: %s", file, lineOf(text, at), cause)
	}
	for {
		var more yaml.Node
		switch err := decoder.Decode(&more); {
		case errors.Is(err, io.EOF):
			return &p, nil
		case err != nil:
			return nil, explain(file, err, text)
		case more.Content[0].Tag != "!!null":
			return nil, fmt.Errorf("%s:%d: a second YAML document starts here: give each profile a file of its own", file, more.Line)
		}
	}
}

// check returns the first fault, with a piece of the text at which it stands.
func (p *Profile) check() (at, cause string) {
	switch {
	case p.Format != Format:
		return "format:", fmt.Sprintf("format is %d, and this release reads format %d", p.Format, Format)
	case p.Name == "":
		return "name:", "the profile has no name"
	case !slices.Contains([]string{"", "strong", "partial", "weak"}, p.Coverage):
		return "coverage:", "coverage must be strong, partial or weak"
	case len(p.Files) > 0 && len(p.Language) > 0:
		return "language:", "a profile has files, for a language, or language, for a framework, but not both"
	case len(p.Rules) > 0 && len(p.Files)+len(p.Language) == 0:
		return "rules:", "the rules are for no language: name theirs, as in `language: javascript`"
	}
	if word, found := p.Words.Misfit(); found {
		return word, fmt.Sprintf("%q is no word: give up to %d letters from a to z, as one word of a name has", word, signal.LongestWord)
	}
	for _, pattern := range slices.Concat(p.Files, p.Tests) {
		if !glob.Valid(pattern) {
			return pattern, fmt.Sprintf("%q is not a valid glob", pattern)
		}
	}
	for _, detector := range p.Detect {
		if at, cause := detector.check(); cause != "" {
			return at, cause
		}
	}
	for _, rule := range p.Settings {
		if at, cause := rule.check(); cause != "" {
			return at, cause
		}
	}
	return "", ""
}

func lineOf(text []byte, piece string) int {
	return 1 + bytes.Count(text[:max(bytes.Index(text, []byte(piece)), 0)], []byte("\n"))
}
