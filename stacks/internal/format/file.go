// Package format holds what the readers of structured files share. Each kind of
// file has a package below it, and stacks lists which names go to which reader.
package format

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"estate/stacks/internal/needle"
	"estate/stacks/signal"
)

// File is the input of a reader, and collects its output.
type File struct {
	// Path is relative to the repo; Name is its last element in lower case.
	Path, Name string
	// Text is valid UTF-8 with "\n" line ends.
	Text string
	signal.Signals
	// Marks are facts about a manifest for the detect sections to judge, such as "plugin:war".
	Marks []string
	// Script is the code that the file embeds, on its own lines, and ScriptExt the extension of its language.
	Script, ScriptExt string
}

// Reader reads one kind of file. What it has read before an error is kept.
type Reader func(*File) error

// New prepares decoded text for a reader.
func New(name string, text []byte) *File {
	clean := string(text)
	if !utf8.Valid(text) {
		clean = strings.ToValidUTF8(clean, "\uFFFD")
	}
	clean = strings.ReplaceAll(strings.ReplaceAll(clean, "\r\n", "\n"), "\r", "\n")
	// A no-break space comes with text pasted from a page, and is meant as a space.
	clean = strings.ReplaceAll(clean, "\u00a0", " ")
	return &File{Path: name, Name: strings.ToLower(path.Base(name)), Text: clean}
}

// Has reports whether the text contains any of the words. It is far cheaper than parsing.
func (f *File) Has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return needle.Contains(f.Text, word) })
}

// HasKey reports whether any of the words starts a line, as the top-level keys of YAML do.
func (f *File) HasKey(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(f.Text, word) || needle.Contains(f.Text, "\n"+word)
	})
}

// Stem is Name without its extension.
func (f *File) Stem() string {
	return strings.TrimSuffix(f.Name, path.Ext(f.Name))
}

// Folder is the name of the file's folder, in lower case.
func (f *File) Folder() string {
	return strings.ToLower(path.Base(path.Dir(f.Path)))
}

// Under reports whether a folder above the file has one of the names, given in lower case.
func (f *File) Under(names ...string) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(f.Path)), "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}

// Mark records a fact about a manifest.
func (f *File) Mark(kind, name string) {
	f.Marks = append(f.Marks, kind+":"+name)
}

// Deploys returns the file's Deployment, which it starts if need be.
func (f *File) Deploys(platform signal.Platform) *signal.Deployment {
	if f.Deployment == nil {
		f.Deployment = &signal.Deployment{Platform: platform}
	}
	return f.Deployment
}

// Configure adds a Config unless it is empty.
func (f *File) Configure(config signal.Config) {
	if len(config.Settings) > 0 {
		f.Configs = append(f.Configs, config)
	}
}

// Slashed writes a path from a file with "/".
func Slashed(name string) string {
	return strings.ReplaceAll(name, `\`, "/")
}

// HasAnyPrefix reports whether text starts with one of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasAnySuffix reports whether text ends with one of the suffixes.
func HasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
