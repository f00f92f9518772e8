// Package contextfile generates the five files that assistants read, from the deed alone.
package contextfile

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/internal/repo/deed"
	"estate/internal/repo/stamp"
)

const (
	// AgentsFile is the one of the five that most assistants read.
	AgentsFile = "AGENTS.md"
	cursorFile = ".cursor/rules/00-estate.mdc"
)

// Paths are the five files, relative to the repo.
var Paths = []string{AgentsFile, "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md", cursorFile}

// File is one of the five, as it was found.
type File struct {
	// Path is one of Paths.
	Path  string
	State stamp.State
	// Foreign marks a link to a file that is not one of the five. Such a file is never written.
	Foreign bool
	// Err says why the file could not be read or written.
	Err error

	root string
	data []byte
	want stamp.File
}

// Outdated reports whether the file is missing or stale, so that writing it loses nothing.
func (f File) Outdated() bool { return f.State == stamp.Missing || f.State == stamp.Stale }

// Sync writes the missing and stale files of the repo in root, and leaves alone any that holds a person's work.
// It returns the files as Inspect found them. One that fails does not stop the others.
func Sync(root string, d *deed.Deed) ([]File, error) {
	files := Inspect(root, d)
	var errs []error
	for i, f := range files {
		if f.Outdated() {
			files[i].Err = f.Write()
		}
		errs = append(errs, files[i].Err)
	}
	return files, errors.Join(errs...)
}

// Inspect compares the files in root with what the deed gives. It leaves out
// a file that only points to another of the five, as a link or as `@AGENTS.md`.
func Inspect(root string, d *deed.Deed) []File {
	body := render(d)
	var files []File
	for _, name := range Paths {
		f := File{Path: name, root: root, want: stamp.File{Source: deed.Path, Body: body}}
		if name == cursorFile {
			f.want.Front = "description: How to work in this repo\nalwaysApply: true"
		}
		if target := f.pointsTo(); target == name {
			f.read()
		} else if slices.Contains(Paths, target) && (File{Path: target, root: root}).pointsTo() == target {
			continue
		} else {
			f.State, f.Foreign = stamp.Unmanaged, true
		}
		files = append(files, f)
	}
	return files
}

func (f File) location() string { return filepath.Join(f.root, filepath.FromSlash(f.Path)) }

func (f *File) read() {
	data, err := regular.ReadFile(f.location())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.Err = err
		return
	}
	f.data, f.State = data, f.want.Compare(data)
}

// pointsTo returns the path, relative to the repo, of the file that really holds f's text.
func (f File) pointsTo() string {
	root, dir := resolved(f.root), resolved(filepath.Dir(f.location()))
	relative := func(target string) string {
		rel, _ := filepath.Rel(root, target)
		return filepath.ToSlash(rel)
	}
	if !filepath.IsLocal(relative(dir)) {
		return ""
	}
	if link, err := os.Readlink(f.location()); err == nil {
		if !filepath.IsAbs(link) {
			link = filepath.Join(dir, link)
		}
		if target := relative(filepath.Join(resolved(filepath.Dir(link)), filepath.Base(link))); target != f.Path {
			return target
		}
		return ""
	}
	// Where links are off, as on Windows, git writes a link as a file that holds the target's path.
	if info, err := os.Stat(f.location()); err == nil && info.Size() < 128 {
		data, _ := regular.ReadFile(f.location())
		found, _ := stamp.Parse(data)
		if target := path.Join(path.Dir(f.Path), strings.TrimPrefix(found.Body, "@")); slices.Contains(Paths, target) {
			return target
		}
	}
	return f.Path
}

// resolved follows the links in as much of a folder's path as exists.
func resolved(dir string) string {
	dir, _ = filepath.Abs(dir)
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	if parent := filepath.Dir(dir); parent != dir {
		return filepath.Join(resolved(parent), filepath.Base(dir))
	}
	return dir
}

// Write gives the file the text that the deed gives, whatever it holds now.
func (f File) Write() error {
	if f.Foreign {
		return errors.New(f.Path + " links to a file that Estate does not generate")
	}
	target, err := own.Resolve(f.root, f.location())
	if err != nil {
		return err
	}
	return f.want.Replace(target, f.data)
}
