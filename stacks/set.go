// Package stacks turns a file's name and bytes into signals, by the profiles of
// languages, frameworks and ecosystems. It knows no other file and never reads the disk,
// except to load users' profiles.
package stacks

import (
	"errors"

	"estate/stacks/signal"
)

// The reasons why Extract refuses a file.
var (
	ErrBinary   = errors.New("binary file")
	ErrMinified = errors.New("minified file")
	ErrTooBig   = errors.New("file too big")
	ErrTooDeep  = errors.New("nested too deeply")
)

// MaxFileSize is the size in bytes above which no file is read.
const MaxFileSize = 16 << 20

// Set is the profiles in use. It is safe for concurrent use.
type Set struct{}

// Profile describes one profile of a Set.
type Profile struct {
	Name, Summary string
	// Languages are those that a framework's profile is for.
	Languages []string
	// Files are the globs of a language's source files.
	Files []string
	// Coverage is strong, partial or weak, and Why says what is missed.
	Coverage, Why string
	// Origin is "built in", or the path of a user's file.
	Origin string
	YAML   []byte
}

// Load returns the built-in profiles and those in dirs, which add to them or replace them by name.
func Load(dirs ...string) (*Set, error) { return &Set{}, nil }

// Digest changes whenever the same file could give other signals.
func (s *Set) Digest() uint64 { return 1 }

// Wants reports whether a file is worth reading, by its path in its repo, written with "/".
func (s *Set) Wants(path string) bool { return false }

// SkipsDir reports whether a folder, by its path in its repo, can hold no file that Wants.
func (s *Set) SkipsDir(path string) bool { return false }

// Extract returns what a file says, or nil if that is nothing. It keeps no reference to data.
func (s *Set) Extract(path string, data []byte) (*signal.Signals, error) { return nil, nil }

// Profiles lists the profiles by name.
func (s *Set) Profiles() []Profile { return nil }
