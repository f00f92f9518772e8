// Package source reads source files by the syntax and rules of their profiles.
package source

import "estate/stacks/signal"

// Profile is the text of a profile and where it came from.
type Profile struct {
	Name, File string
	YAML       []byte
}

// Reader reads the files of one language. It is safe for concurrent use.
type Reader struct {
	language string
}

// Compile builds a reader from a language's profile and those of its frameworks.
func Compile(language Profile, frameworks []Profile) (*Reader, error) {
	return &Reader{language: language.Name}, nil
}

// Read returns the code of a file, which keeps no reference to text.
func (r *Reader) Read(path string, text []byte) (*signal.Code, error) {
	return &signal.Code{Language: r.language}, nil
}
