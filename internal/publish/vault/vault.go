// Package vault writes the map as linked Markdown notes, beside folders that belong to people.
package vault

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/internal/repo/finding"
	"estate/internal/repo/stamp"
	"estate/internal/workspace"
	"estate/internal/workspace/outdir"
	"estate/ladder/graph"
)

const (
	generated  = "Generated"
	indexFile  = generated + "/Estate.md"
	readmeFile = "README.md"
	updatedKey = "updated"
	// pythonNotes keeps the Python implementation's notes, in which a hand edit cannot be told.
	pythonNotes = ".before-estate-agent"
)

type humanTree struct{ name, purpose string }

var humanTrees = []humanTree{
	{"Concepts", "a note for each concern that runs across services."},
	{"Investigations", "a note for each problem that was chased, and what it taught."},
	{"Decisions", "a note for each choice, with the options that lost and why."},
	{"Runbooks", "a note for each procedure, step by step."},
}

// Options say what to write where.
type Options struct {
	Dir string
	// Shared is for a folder that the index must go on reading. It gets no marker: notes give no signals.
	Shared   bool
	Concepts []Concept
	// Now is recorded in the index note, if anything changes.
	Now    time.Time
	DryRun bool
}

// Write brings the vault up to date with the map. The findings' files are relative to the vault.
func Write(g *graph.Graph, options Options) []finding.Finding {
	w := &writer{Options: options, disk: readContents(options.Dir), root: cmp.Or(own.RepoOf(options.Dir), options.Dir)}
	p := newPlan(g, options.Concepts, w.disk)
	notes := p.notes()
	w.mark()
	w.setPythonNotesAside()
	// Removing comes first, for a name that changes only in case.
	w.removeGone(notes)
	for _, file := range slices.Sorted(maps.Keys(notes)) {
		w.write(file, notes[file])
	}
	w.writeIndex(p)
	w.scaffold(p)
	return slices.Concat(w.disk.problems, w.findings, w.disk.brokenLinks(p.targets))
}

type writer struct {
	Options
	// root is what no link may lead out of.
	root     string
	disk     *contents
	findings []finding.Finding
	changed  bool
}

func (w *writer) location(file string) string { return filepath.Join(w.Dir, filepath.FromSlash(file)) }

// change does something to a file, unless this is a dry run, and records it.
func (w *writer) change(kind, file, message string, do func(location string) error) {
	done := finding.Finding{Level: finding.Done(w.DryRun), Kind: kind, File: file, Message: message}
	_, err := own.Resolve(w.root, w.location(file))
	if err == nil && !w.DryRun {
		err = do(w.location(file))
	}
	if err != nil {
		done = finding.Failure(file, err)
	}
	w.findings = append(w.findings, done)
}

func (w *writer) warn(kind, file, message, fix string) {
	w.findings = append(w.findings, finding.Finding{Level: finding.Warning, Kind: kind, File: file, Message: message, Fix: fix})
}

func (w *writer) mark() {
	if !w.Shared {
		w.create(workspace.OutputMarker, outdir.Notice)
	} else if marker, _ := regular.ReadFile(outdir.Marker(w.Dir)); string(own.Text(marker)) == outdir.Notice {
		w.change("removed", workspace.OutputMarker, "it hid this folder's other files from the index", os.Remove)
	}
}

func (w *writer) setPythonNotesAside() {
	for _, file := range slices.Sorted(maps.Keys(w.disk.python)) {
		w.change("set-aside", file, "written by the Python implementation, and kept in "+pythonNotes, func(location string) error {
			kept := w.location(pythonNotes + "/" + file)
			for exists(kept) {
				kept += "~"
			}
			if _, err := own.Resolve(w.root, kept); err != nil {
				return err
			}
			if err := os.MkdirAll(filepath.Dir(kept), 0o755); err != nil {
				return err
			}
			return os.Rename(location, kept)
		})
	}
}

func (w *writer) removeGone(notes map[string]stamp.File) {
	gone := func(file string) bool {
		_, wanted := notes[file]
		return !wanted && file != indexFile && strings.HasPrefix(file, generated+"/") && strings.HasSuffix(file, ".md")
	}
	for _, file := range slices.Sorted(maps.Keys(w.disk.ours)) {
		if gone(file) {
			w.changed = true
			w.change("removed", file, "its subject is gone", os.Remove)
		}
	}
	for _, file := range w.disk.human {
		if gone(file) {
			w.warn("kept", file, "has no subject on the map, but holds a person's text", "move it to one of your own folders, or delete it")
		}
	}
}

func (w *writer) write(file string, note stamp.File) {
	old, ours := w.disk.ours[file]
	_, python := w.disk.python[file]
	switch {
	case ours && note.Compare(old) == stamp.Current:
	case !ours && !python && exists(w.location(file)):
		if file != readmeFile {
			w.warn(string(stamp.HandEdited), file, "was edited by hand, so it is not updated",
				"move your text to one of your own folders, and delete the note")
		}
	default:
		w.changed = true
		w.change("written", file, "generated from the map", func(location string) error {
			// Unlike Replace, Write spares a Python note that could not be set aside.
			_, err := note.Write(location)
			return err
		})
	}
}

// writeIndex keeps the time that the index holds, unless a note has changed.
func (w *writer) writeIndex(p *plan) {
	old := w.disk.ours[indexFile]
	found, _ := stamp.Parse(old)
	_, updated, _ := strings.Cut(found.Front, updatedKey+": ")
	if w.changed || p.indexNote(strings.Trim(updated, "'")).Compare(old) != stamp.Current {
		w.write(indexFile, p.indexNote(w.Now.UTC().Format(time.RFC3339)))
	}
}

func (w *writer) scaffold(p *plan) {
	w.write(readmeFile, readme())
	for _, tree := range humanTrees {
		if !exists(w.location(tree.name)) {
			w.create(tree.name+"/"+readmeFile,
				"# "+tree.name+"\n\nKeep here "+tree.purpose+" Link to the services that it concerns, and it shows in their backlinks.\n")
		}
	}
	for _, c := range p.concepts {
		w.create(p.conceptFiles[c.Name], p.conceptNote(c))
		for _, name := range c.Services {
			if _, known := p.byName[name]; !known {
				w.warn("gone-service", p.conceptFiles[c.Name], "concepts.yaml names "+name+", which is not on the map", "correct it there")
			}
		}
	}
}

// create writes a file only if there is none.
func (w *writer) create(file, text string) {
	if !exists(w.location(file)) {
		w.change("scaffolded", file, "created, and never touched again", func(location string) error {
			_, err := own.File{Path: location}.Write([]byte(text))
			return err
		})
	}
}

func exists(location string) bool {
	_, err := os.Lstat(location)
	return err == nil
}
