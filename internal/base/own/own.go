// Package own holds the one rule for all that writes among a user's files: we replace only what we can show that we wrote.
// A writer shows it with a Proof, and never follows a link out of the folder that it was asked to work in.
package own

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"

	"estate/internal/base/atomicfile"
	"estate/internal/base/regular"
	"estate/stacks/decode"
)

// ErrForeign refuses a file that holds somebody else's text.
var ErrForeign = errors.New("a file that Estate did not write is there")

// Proof says whether nothing of a person's is lost if a file with this content is replaced.
type Proof func(old []byte) bool

// Edited is the proof of a writer that read the file and kept all of it that is not ours: the file has not changed since.
func Edited(read []byte) Proof {
	return func(old []byte) bool { return bytes.Equal(old, read) }
}

// Signed is the proof for a file that is all ours, and says so near its start.
func Signed(signature string) Proof {
	const opening = 4096
	return func(old []byte) bool {
		text := Text(old)
		return bytes.Contains(text[:min(len(text), opening)], []byte(signature))
	}
}

// Text undoes what a shell or a checkout does to a file unasked: UTF-16, a byte order mark and CRLF.
func Text(data []byte) []byte {
	if decoded, err := decode.Text(nil, data); err == nil {
		data = decoded
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

// File is a file to write.
type File struct {
	// Root is the repo or folder that no link may lead out of, if there is one.
	Root, Path string
	// Proof is not asked about a file that is missing or blank. Without one, any other file is refused.
	Proof Proof
}

// At is a file that may lie anywhere. Only in a repo is it bounded: elsewhere, links are the user's own.
func At(path string, proof Proof) File { return File{Root: RepoOf(path), Path: path, Proof: proof} }

// Check says what Write would do, and writes nothing.
func (f File) Check(data []byte) (changes bool, err error) {
	_, changes, err = f.inspect(data)
	return changes, err
}

// Write gives the file that content atomically, or refuses with ErrForeign or ErrOutside.
func (f File) Write(data []byte) (changed bool, err error) {
	target, changes, err := f.inspect(data)
	if !changes {
		return false, err
	}
	return atomicfile.Write(target, data)
}

func (f File) inspect(data []byte) (target string, changes bool, err error) {
	if target, err = Resolve(f.Root, f.Path); err != nil {
		return "", false, err
	}
	switch old, err := regular.ReadFile(target); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil, bytes.Equal(old, data):
		return "", false, err
	case len(bytes.TrimSpace(Text(old))) > 0 && (f.Proof == nil || !f.Proof(old)):
		return "", false, ErrForeign
	}
	return target, true, nil
}

// Others is the rule for a list that we share with people: it returns the entries that must stay.
func Others[T any](entries []T, weWrote func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(entries), weWrote)
}
