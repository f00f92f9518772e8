package contextfile

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"estate/internal/base/ignored"
	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/internal/repo/deed"
	"estate/internal/repo/stamp"
)

// oldCursorFile is folded into a new deed, but not generated.
const oldCursorFile = ".cursorrules"

// Existing is a context file that a person wrote, about to be folded into the deed.
type Existing struct {
	Path string
	// Text is what the deed should take from it.
	Text string
	// Loss says what of the file is not in Text, if anything.
	Loss string
	// Stays marks a file that is not replaced.
	Stays bool
}

// FindExisting reads the files that hold a person's work. A new deed takes all of them;
// one that stood before takes those with no stamp, as a hand edit is promoted only on request.
// What git ignores is private, and the deed is shared, so none takes that.
func FindExisting(root string, d *deed.Deed, newDeed bool) []Existing {
	var all []Existing
	for _, f := range Inspect(root, d) {
		switch {
		case f.State == stamp.Missing:
			all = append(all, f.inOtherCase()...)
		case f.Foreign:
			all = append(all, f.linked()...)
		case f.State == stamp.Unmanaged:
			all = append(all, existing(f.Path, f.data))
		case newDeed && f.State == stamp.HandEdited:
			all = append(all, Existing{Path: f.Path, Text: f.Edit().Added()})
		case newDeed && f.State == stamp.Stale:
			all = append(all, Existing{Path: f.Path, Loss: "it was generated from a deed that is gone"})
		}
	}
	if old := (File{Path: oldCursorFile, root: root}); newDeed && old.pointsTo() == oldCursorFile {
		if data, err := regular.ReadFile(old.location()); err == nil {
			e := existing(oldCursorFile, data)
			e.Stays = true
			all = append(all, e)
		}
	}
	return slices.DeleteFunc(all, func(e Existing) bool { return File{Path: e.Path, root: root}.Ignored() })
}

// Ignored reports whether git leaves out the file, or the file of this repo that it links to.
func (f File) Ignored() bool {
	target, err := own.Resolve(f.root, f.location())
	return ignored.ByGit(f.location()) || err == nil && ignored.ByGit(target)
}

// Private reports whether the file is a person's own, which they keep out of git.
func (f File) Private() bool { return f.State == stamp.Unmanaged && f.Ignored() }

// ImportsAgents reports whether the file has the assistant read AGENTS.md too.
func (f File) ImportsAgents() bool {
	return slices.Contains(strings.Fields(string(own.Text(f.data))), "@"+AgentsFile)
}

func existing(name string, data []byte) Existing {
	found, _ := stamp.Parse(data)
	// An import of one of the five would make the generated file import itself.
	lines := slices.DeleteFunc(strings.Split(found.Body, "\n"), func(line string) bool {
		target, imports := strings.CutPrefix(strings.TrimSpace(line), "@")
		return imports && slices.Contains(Paths, path.Join(path.Dir(name), target))
	})
	text := strings.Join(lines, "\n")
	e := Existing{Path: name, Text: strings.TrimSpace(WithoutSecrets(text))}
	switch {
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		e.Text, e.Loss = strings.ToValidUTF8(strings.ReplaceAll(e.Text, "\x00", ""), "\ufffd"),
			"it is not UTF-8, so some characters could not be read"
	case e.Text != strings.TrimSpace(text):
		e.Loss = "it holds what looks like a credential, which was left out"
	}
	return e
}

// inOtherCase finds a claude.md, which would collide with CLAUDE.md on a teammate's disk.
func (f File) inOtherCase() []Existing {
	dir := filepath.Dir(f.location())
	entries, _ := os.ReadDir(dir)
	var all []Existing
	for _, entry := range entries {
		if name := path.Base(f.Path); entry.Name() != name && strings.EqualFold(entry.Name(), name) && entry.Type().IsRegular() {
			if data, err := regular.ReadFile(filepath.Join(dir, entry.Name())); err == nil {
				all = append(all, existing(path.Join(path.Dir(f.Path), entry.Name()), data))
			}
		}
	}
	return all
}

// linked takes the text of a link to a document of the repo. Any other link is not followed.
func (f File) linked() []Existing {
	if _, err := os.Readlink(f.location()); err != nil || f.pointsTo() == "" {
		return nil
	}
	target, _ := filepath.Rel(resolved(f.root), resolved(f.location()))
	data, err := regular.ReadFile(f.location())
	if err != nil || !filepath.IsLocal(target) ||
		!slices.Contains([]string{".md", ".mdc", ".txt", oldCursorFile}, strings.ToLower(filepath.Ext(target))) {
		return nil
	}
	return []Existing{existing(f.Path, data)}
}
