package stacks

import (
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/glob"
	"estate/stacks/internal/profile"
	"estate/stacks/internal/scope"
	"estate/stacks/internal/source"
)

// handler is what becomes of a file: one of read, code and marker is set.
type handler struct {
	read   format.Reader
	code   func() (*source.Reader, error)
	marker *profile.Detector
	tests  []glob.Pattern
}

// buildFiles puts the readers first, since build.gradle.kts and setup.py are manifests before they are code.
func (s *Set) buildFiles() (*glob.Table[*handler], error) {
	table := &glob.Table[*handler]{}
	for _, reader := range namedReaders() {
		table.Add(&handler{read: reader.read}, reader.globs...)
	}
	var markers []*profile.Detector
	err := s.each(func(e *entry, p *profile.Profile) {
		language := &handler{code: s.readerOf(e)}
		for _, pattern := range p.Tests {
			language.tests = append(language.tests, glob.Compile(pattern))
		}
		table.Add(language, p.Files...)
		for i := range p.Detect {
			markers = append(markers, &p.Detect[i])
		}
	}, "\nfiles:", "{file:", "- file:")
	for _, marker := range markers {
		table.Add(&handler{marker: marker}, marker.File...)
	}
	for _, reader := range generalReaders() {
		table.Add(&handler{read: reader.read}, reader.globs...)
	}
	return table, err
}

// Wants reports whether a file is worth reading, by its path in its repo, written with "/".
func (s *Set) Wants(path string) bool {
	table, err := s.files()
	if err != nil {
		// Extract reports it.
		return true
	}
	h, found := table.Find(strings.ToLower(path))
	return found && !scope.SkipsFile(path, h.code != nil || h.marker != nil && h.marker.Uncovered != "") &&
		!slices.ContainsFunc(h.tests, func(test glob.Pattern) bool { return test.Match(path) })
}

// SkipsDir reports whether a folder, by its path in its repo, can hold no file that Wants.
func (s *Set) SkipsDir(path string) bool { return scope.SkipsDir(path) }

// IsCode reports whether a profile reads a file of that name as source code.
func (s *Set) IsCode(path string) bool {
	table, err := s.files()
	if err != nil {
		return false
	}
	h, found := table.Find(strings.ToLower(path))
	return found && h.code != nil
}
