// Package finding is the one kind of result that the commands which look after a repo share.
package finding

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"estate/internal/base/escape"
)

// Level says what a finding asks of the reader.
type Level string

// The levels, gravest first.
const (
	Error   Level = "error"   // fails the command
	Warning Level = "warning" // needs a person, but fails nothing
	Changed Level = "changed" // was repaired or written
	Planned Level = "planned" // would be, but for --dry-run
	OK      Level = "ok"
)

// Finding is something seen or done.
type Finding struct {
	Level Level `json:"level"`
	// Kind is a word for scripts to match, such as stale or hand-edited.
	Kind string `json:"kind"`
	// File is written with "/".
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	// Fix is the next step.
	Fix string `json:"fix,omitempty"`
	// Detail is lines to show as they are, such as a diff.
	Detail []string `json:"detail,omitempty"`
}

// Done is the level of a change: Changed, or Planned in a dry run.
func Done(dryRun bool) Level {
	if dryRun {
		return Planned
	}
	return Changed
}

// Failure reports an error that stopped the work on one file.
func Failure(file string, err error) Finding {
	return Finding{Level: Error, Kind: "failed", File: file, Message: err.Error()}
}

// Count gives the number of findings of a level.
func Count(findings []Finding, level Level) int {
	n := 0
	for _, f := range findings {
		if f.Level == level {
			n++
		}
	}
	return n
}

// Under returns the findings with their files placed in a folder.
func Under(dir string, findings []Finding) []Finding {
	findings = slices.Clone(findings)
	for i, f := range findings {
		if f.File != "" || dir != "." {
			findings[i].File = path.Join(dir, f.File)
		}
	}
	return findings
}

// String is the finding for a terminal, on one line or several.
func (f Finding) String() string {
	place := f.File
	if f.Line > 0 {
		place = fmt.Sprintf("%s:%d", place, f.Line)
	}
	if place != "" {
		place += ": "
	}
	lines := []string{fmt.Sprintf("%-8s %s%s [%s]", f.Level, place, f.Message, f.Kind)}
	lines = append(lines, f.Detail...)
	if f.Fix != "" {
		lines = append(lines, "fix: "+f.Fix)
	}
	for i, line := range lines {
		lines[i] = escape.Terminal(line)
	}
	// The bar keeps a CI runner from taking a quoted line for a command of its own.
	return strings.Join(lines, "\n       | ")
}

// Annotation is the finding as a GitHub Actions command.
func (f Finding) Annotation() escape.Annotation {
	level := map[Level]string{Error: "error", Warning: "warning"}[f.Level]
	return escape.Annotation{Level: cmp.Or(level, "notice"), File: f.File, Line: f.Line,
		Title: "Estate: " + f.Kind, Message: strings.TrimSpace(f.Message + "\n" + f.Fix)}
}
