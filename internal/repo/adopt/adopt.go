// Package adopt sets a repo up: a deed from what is found in it, the context files and the guard.
package adopt

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/base/own"
	"estate/internal/guard/wiring"
	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/repo/upkeep"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

// Options are the flags of `estate init`.
type Options struct {
	// Force looks at the repo again although it has a deed.
	Force  bool
	DryRun bool
	MCP    bool
	// Estate is nil if the repo is in no indexed workspace.
	Estate *upkeep.Estate
}

// Repo sets up the repo in root. A deed that is there is kept, and a second run changes nothing.
func Repo(root string, options Options) []finding.Finding {
	repo, findings := upkeep.Open(root)
	old, err := deed.Read(root)
	isNew := errors.Is(err, fs.ErrNotExist)
	if repo == nil && !isNew && (err != nil || !options.Force) {
		return findings
	}
	if _, err := own.Resolve(root, deed.File(root)); err != nil && (isNew || options.Force) {
		return []finding.Finding{finding.Failure(deed.Path, err)}
	}
	s := &setup{root: root, dryRun: options.DryRun, old: old, data: old}
	alone, err := workspace.MapRepo(root)
	if err == nil && (isNew || options.Force) {
		err = s.describe(repo, survey(root, alone))
	}
	if err != nil {
		return []finding.Finding{finding.Failure(deed.Path, err)}
	}
	s.observe(alone, options.Estate)
	if repo, err = s.foldAndSave(repo == nil); err != nil {
		return append(s.findings, finding.Failure(deed.Path, err))
	}
	findings = slices.Concat(s.findings, s.generate(repo), repo.Wire("guard", wiring.Install, options.DryRun))
	findings = append(findings, slices.DeleteFunc(repo.Guard(finding.Warning), func(f finding.Finding) bool {
		return f.Kind != "guard-"+string(wiring.Chained)
	})...)
	if options.MCP {
		findings = append(findings, repo.Wire("mcp", wiring.RegisterMCP, options.DryRun)...)
	}
	return findings
}

type setup struct {
	root   string
	dryRun bool
	// old is the deed on disk, and data the one to be written.
	old, data []byte
	// replaced are the person's files that make way for generated ones.
	replaced []string
	findings []finding.Finding
}

func (s *setup) did(kind, file, message string, detail ...string) {
	s.findings = append(s.findings, finding.Finding{Level: finding.Done(s.dryRun), Kind: kind, File: file, Message: message, Detail: detail})
}

// describe puts what the repo holds into a new deed, or into that of repo.
func (s *setup) describe(repo *upkeep.Repo, found *deed.Deed) (err error) {
	switch {
	case repo != nil:
		s.data, err = refresh(repo, found)
	case len(bytes.TrimSpace(s.old)) > 0:
		// The tier of a deed that cannot be read is unknown, and must not be raised.
		found.StatedTier = deed.Restricted
		fallthrough
	default:
		s.data = format(found)
	}
	if err != nil || bytes.Equal(s.data, s.old) {
		return err
	}
	d, err := deed.Parse(s.data)
	if err != nil {
		return err
	}
	s.did("deed", deed.Path, overview(d), commandLines(d)...)
	if s.old != nil && !s.dryRun {
		return contextfile.Backup(s.root, deed.File(s.root), s.old)
	}
	return nil
}

// observe adds what the repo does to the deed that is to be written.
func (s *setup) observe(alone *graph.Graph, estate *upkeep.Estate) {
	data, err := upkeep.Observe(s.root, s.data, alone, estate)
	if err == nil && bytes.Equal(data, s.data) {
		return
	}
	var d *deed.Deed
	if err == nil {
		_, err = own.Resolve(s.root, deed.File(s.root))
	}
	if err == nil {
		d, err = deed.Parse(data)
	}
	if err != nil {
		s.findings = append(s.findings, upkeep.NotObserved(err))
		return
	}
	s.data, s.findings = data, append(s.findings, upkeep.Observed(d, s.dryRun))
}

// foldAndSave sets files aside only once the deed that holds their text is on disk.
func (s *setup) foldAndSave(newDeed bool) (*upkeep.Repo, error) {
	d, err := deed.Parse(s.data)
	if err != nil {
		return nil, err
	}
	for _, e := range contextfile.FindExisting(s.root, d, newDeed) {
		if e.Text != "" && !strings.Contains(squeezed(d.Notes), squeezed(e.Text)) {
			if s.data, err = deed.AddNotes(s.data, e.Text); err != nil {
				return nil, errors.Join(errors.New(e.Path+" cannot be folded into the deed"), err)
			}
			if d, err = deed.Parse(s.data); err != nil {
				return nil, err
			}
		}
		s.report(e)
	}
	if !s.dryRun {
		err = deed.Save(s.root, s.old, s.data)
		for _, file := range s.replaced {
			if err == nil {
				err = contextfile.SetAside(s.root, filepath.Join(s.root, filepath.FromSlash(file)))
			}
		}
	}
	return &upkeep.Repo{Root: s.root, Deed: d, Data: s.data}, err
}

func squeezed(text string) string { return " " + strings.Join(strings.Fields(text), " ") + " " }

func (s *setup) report(e contextfile.Existing) {
	original := path.Base(e.Path)
	if !e.Stays {
		s.replaced = append(s.replaced, e.Path)
		original += contextfile.BackupSuffix
	}
	if e.Text != "" {
		s.did("folded", e.Path, "folded into the deed's notes; the original is "+original)
	}
	if e.Loss != "" {
		s.findings = append(s.findings, finding.Finding{Level: finding.Warning, Kind: "not-folded", File: e.Path,
			Message: e.Loss, Fix: "compare " + original + " with the deed before you commit either"})
	}
}

func (s *setup) generate(repo *upkeep.Repo) []finding.Finding {
	findings := repo.Sync(upkeep.SyncOptions{DryRun: s.dryRun})
	for i, f := range findings {
		// In a dry run, the files that would be set aside are still there.
		if s.dryRun && slices.Contains(s.replaced, f.File) {
			findings[i] = finding.Finding{Level: finding.Planned, Kind: "missing", File: f.File, Message: "generated from the deed"}
		}
	}
	return findings
}
