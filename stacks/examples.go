package stacks

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/profile"
)

// Example is a piece of code in a profile, with all that must be found in it.
type Example struct {
	Line int
	// Files has the text of each file by its path.
	Files map[string]string
	// Gives lists the findings. One that is not listed must not be found.
	Gives []string
	// Shapes lists the shapes in the same way.
	Shapes []string
	// Reads lists what each call or subscription sends and reads.
	Reads []string
	// Tables lists the tables that are defined and used. Whichever list is nil is not checked.
	Tables []string
}

// Paths returns the paths of the example's files, in order.
func (e Example) Paths() []string { return slices.Sorted(maps.Keys(e.Files)) }

// Examples returns those of a profile's rules, and then its own.
func (s *Set) Examples(p Profile) ([]Example, error) {
	var written struct {
		Rules    []struct{ Examples []yaml.Node }
		Examples []yaml.Node
	}
	if err := yaml.Unmarshal(p.YAML, &written); err != nil {
		return nil, profile.Reword(p.Origin, err)
	}
	var nodes []yaml.Node
	for _, rule := range written.Rules {
		nodes = append(nodes, rule.Examples...)
	}
	var examples []Example
	for _, node := range append(nodes, written.Examples...) {
		var one struct {
			File, Code                   string
			Files                        map[string]string
			Gives, Shapes, Reads, Tables []string
		}
		if err := node.Decode(&one); err != nil {
			return nil, profile.Reword(p.Origin, err)
		}
		if one.Gives == nil && one.Shapes == nil && one.Reads == nil && one.Tables == nil || (one.Code == "") == (one.Files == nil) {
			return nil, fmt.Errorf("line %d: an example has code or files, and gives, which is [] when nothing must be found", node.Line)
		}
		if one.Files == nil {
			one.Files = map[string]string{cmp.Or(one.File, s.exampleFile(p)): one.Code}
		}
		examples = append(examples, Example{node.Line, one.Files, one.Gives, one.Shapes, one.Reads, one.Tables})
	}
	return examples, nil
}

// exampleFile makes a name that the first glob of the profile's language takes.
func (s *Set) exampleFile(p Profile) string {
	for _, e := range s.entries {
		if len(p.Languages) > 0 && e.Name == p.Languages[0] && e.isLanguage() {
			language, _ := e.decoded()
			p.Files = language.Files
		}
	}
	if len(p.Files) == 0 {
		return "example"
	}
	return strings.ReplaceAll(path.Base(p.Files[0]), "*", "example")
}

// Unmatched returns the lines of a profile's rules that have applied to no file that this Set has read.
func (s *Set) Unmatched(p Profile) (lines []int, err error) {
	if _, err := s.files(); err != nil {
		return nil, err
	}
	first := true
	for _, e := range s.entries {
		if e.reader == nil || e.Name != p.Name && !slices.Contains(p.Languages, e.Name) {
			continue
		}
		reader, err := e.reader()
		if err != nil {
			return nil, err
		}
		here := reader.Unmatched(p.Name)
		if first {
			lines, first = here, false
		}
		lines = slices.DeleteFunc(lines, func(line int) bool { return !slices.Contains(here, line) })
	}
	return lines, nil
}
