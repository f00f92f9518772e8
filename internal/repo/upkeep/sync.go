package upkeep

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/repo/stamp"
)

// SyncOptions say what becomes of a file that holds a person's work. By default it is left alone.
type SyncOptions struct {
	DryRun bool
	// Force replaces it, keeping a backup.
	Force bool
	// Promote, if set, is shown the edit and says whether what it adds goes into the deed's notes.
	Promote func(edit finding.Finding) bool
}

// Sync regenerates the context files.
func (r *Repo) Sync(options SyncOptions) []finding.Finding {
	promoted, findings := r.promote(options)
	for _, f := range contextfile.Inspect(r.Root, r.Deed) {
		done := finding.Finding{Level: finding.Done(options.DryRun), Kind: string(f.State), File: f.Path, Message: "generated from the deed"}
		write := f.Write
		switch {
		case f.Outdated():
		case f.State.Human() && !f.Foreign && (options.Force || slices.Contains(promoted, f.Path)):
			write = f.Replace
			done.Message += "; the old text is kept in " + path.Base(f.Path) + contextfile.BackupSuffix
		default:
			findings = append(findings, drift(f)...)
			continue
		}
		if !options.DryRun {
			if err := write(); err != nil {
				done = finding.Failure(f.Path, err)
			}
		}
		findings = append(findings, done)
	}
	return append(findings, r.cutOff()...)
}

// promote saves edits in the deed, before any file is replaced, and returns the files that they came from.
func (r *Repo) promote(options SyncOptions) (promoted []string, findings []finding.Finding) {
	if options.Promote == nil {
		return nil, nil
	}
	var taken []string
	for _, f := range contextfile.Inspect(r.Root, r.Deed) {
		if !f.State.Human() || f.Foreign || f.Private() {
			continue
		}
		added := f.Edit().Added()
		if added == "" || !options.Promote(drift(f)[0]) {
			continue
		}
		if !slices.Contains(taken, added) {
			data, err := deed.AddNotes(r.Data, added)
			if err == nil {
				err = r.save(data, options.DryRun)
			}
			if err != nil {
				findings = append(findings, finding.Failure(deed.Path, err))
				continue
			}
		}
		taken, promoted = append(taken, added), append(promoted, f.Path)
		findings = append(findings, finding.Finding{
			Level: finding.Done(options.DryRun), Kind: "promoted", File: deed.Path, Message: "the lines added to " + f.Path + " are in notes",
		})
	}
	return promoted, findings
}

func (r *Repo) save(data []byte, dryRun bool) error {
	if _, err := deed.Parse(data); err != nil {
		return err
	}
	if !dryRun {
		if err := deed.Save(r.Root, r.Data, data); err != nil {
			return err
		}
	}
	return r.take(data)
}

// drift says how a file differs from what the deed gives, if it does.
func drift(f contextfile.File) []finding.Finding {
	found := finding.Finding{Level: finding.Error, Kind: string(f.State), File: f.Path, Fix: "run `estate sync`"}
	switch {
	case f.Err != nil:
		found = finding.Failure(f.Path, f.Err)
	case f.State == stamp.Current:
		return nil
	case f.Private() && f.ImportsAgents():
		return nil
	case f.Private():
		found.Level, found.Kind = finding.Warning, "private"
		found.Message = "is ignored by git, so it is left as it is, and whoever reads it is not told what the deed says"
		found.Fix = "add the line `@AGENTS.md` to it, or move your text to a file such as CLAUDE.local.md and run `estate sync`"
	case f.State == stamp.Missing && f.Ignored():
		found.Level, found.Message = finding.Warning, "has not been generated, and git ignores it"
	case f.State == stamp.Missing:
		found.Message = "has not been generated"
	case f.State == stamp.Stale:
		found.Message = "is not what the deed now gives"
	case f.Foreign:
		found.Message, found.Fix = "links to a file that Estate does not generate",
			"run `estate init`, which folds in a document of this repo; remove any other link"
	case f.State == stamp.Unmanaged:
		found.Message, found.Fix = "was written by hand, not generated", "run `estate init` to fold it into the deed"
	default:
		found.Message, found.Detail = "was edited by hand", shown(f.Edit())
		found.Fix = "`estate sync --promote` moves the added lines into the deed's notes; `estate sync --force` drops the edit"
	}
	return []finding.Finding{found}
}

func shown(edit contextfile.Edit) []string {
	const most = 40
	var lines []string
	for _, line := range edit.Lines[:min(most, len(edit.Lines))] {
		lines = append(lines, line[:1]+contextfile.Printable(line[1:]))
	}
	if len(edit.Lines) > most {
		lines = append(lines, fmt.Sprintf("and %d more lines", len(edit.Lines)-most))
	}
	if !edit.Exact {
		lines = append(lines, "The deed has changed too, so not all of these lines are the edit.")
	} else if slices.ContainsFunc(edit.Lines, func(line string) bool { return strings.HasPrefix(line, "-") }) {
		lines = append(lines, "Removed lines come back unless they are changed in the deed.")
	}
	return lines
}
