// Package upkeep keeps a repo's deed and context files true: Check reports, Sync regenerates, and Run repairs what is safe.
//
// Section 9 of the specification binds all of it: no hand edit is overwritten, no safety
// rule relaxed and no source file written, and deeds of earlier versions are migrated.
package upkeep

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"estate/internal/guard/wiring"
	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/repo/toolchain"
)

// Repo is a repo whose deed could be read.
type Repo struct {
	Root string
	Deed *deed.Deed
	// Data is the deed as it was written.
	Data []byte
}

// Open reads the deed in root. If it cannot, it returns the finding that says why.
func Open(root string) (*Repo, []finding.Finding) {
	r := &Repo{Root: root}
	data, err := deed.Read(root)
	if err == nil {
		err = r.take(data)
	}
	if p, ok := errors.AsType[*deed.Problem](err); ok {
		return nil, []finding.Finding{{Level: finding.Error, Kind: BadDeed, File: deed.Path, Line: p.Line, Message: p.Cause, Fix: p.Fix}}
	} else if err != nil {
		return nil, []finding.Finding{finding.Failure(deed.Path, err)}
	}
	return r, nil
}

// BadDeed is the kind of finding for a deed that does not parse.
const BadDeed = "bad-deed"

// take makes data the deed, in memory.
func (r *Repo) take(data []byte) error {
	d, err := deed.Parse(data)
	if err == nil {
		r.Deed, r.Data = d, data
	}
	return err
}

// Check changes nothing, and needs neither the map nor other repos. Drift is an error, and the rest are warnings.
func (r *Repo) Check() []finding.Finding {
	var findings []finding.Finding
	for _, f := range contextfile.Inspect(r.Root, r.Deed) {
		findings = append(findings, drift(f)...)
	}
	return slices.Concat(findings, r.cutOff(), r.doubts())
}

// cutOff tells what Codex only writes in its log.
func (r *Repo) cutOff() []finding.Finding {
	size := contextfile.CodexLoad(r.Root)
	if size <= contextfile.CodexLimit {
		return nil
	}
	return []finding.Finding{{
		Level: finding.Warning, Kind: "too-long", File: contextfile.AgentsFile,
		Message: fmt.Sprintf("Codex has %d bytes to load here, and cuts them off at %d", size, contextfile.CodexLimit),
		Fix:     "move long passages of the deed's notes to files of their own, and name those there",
	}}
}

// doubts are what the deed says that the repo does not bear out.
func (r *Repo) doubts() []finding.Finding {
	var findings []finding.Finding
	for _, w := range r.Deed.Warnings {
		findings = append(findings, warning("odd-deed", w.Line, w.Cause, w.Fix))
	}
	if isNewer(r.Deed.Version) {
		findings = append(findings,
			warning("newer-deed", 0, "the deed is from a later version of Estate, so some of it may be ignored", "upgrade Estate"))
	}
	for _, c := range r.Deed.Commands {
		if missing := toolchain.Missing(os.DirFS(r.Root), c.Run); missing != "" {
			findings = append(findings, warning("dead-command", c.Line, "the "+c.Name+" command cannot run: "+missing, r.commandFix(c.Name)))
		}
	}
	return append(findings, r.missingContracts()...)
}

func (r *Repo) commandFix(name string) string {
	for _, c := range toolchain.Commands(os.DirFS(r.Root)) {
		if c.Name == name {
			return "correct it; the repo's files suggest `" + c.Run + "`"
		}
	}
	return "correct it or remove it"
}

// Guard reports each assistant in which the guard is not at work.
func (r *Repo) Guard(level finding.Level) []finding.Finding {
	var findings []finding.Finding
	for _, s := range wiring.Inspect(r.Root) {
		fix, level := "run `estate init`", level
		switch s.State {
		case wiring.Wired:
			continue
		case wiring.Outdated:
			fix, level = "run `estate upkeep`", finding.Warning
		case wiring.Chained:
			fix = "take that part out of your hook's command, and run `estate init`"
		case wiring.Disabled, wiring.Unreadable:
			fix = "correct the file by hand, then " + fix
		}
		findings = append(findings,
			finding.Finding{Level: level, Kind: "guard-" + string(s.State), File: s.File, Message: s.Assistant + ": " + s.Problem, Fix: fix})
	}
	return findings
}

// Wire runs one of the wiring package's installers, and reports it under kind.
func (r *Repo) Wire(kind string, install func(repo string, dryRun bool) ([]wiring.Change, error), dryRun bool) []finding.Finding {
	changes, err := install(r.Root, dryRun)
	var findings []finding.Finding
	for _, c := range changes {
		findings = append(findings, finding.Finding{Level: finding.Done(dryRun), Kind: kind, File: c.File, Message: c.What})
	}
	if err != nil {
		findings = append(findings, finding.Failure("", err))
	}
	return findings
}

func warning(kind string, line int, message, fix string) finding.Finding {
	return finding.Finding{Level: finding.Warning, Kind: kind, File: deed.Path, Line: line, Message: message, Fix: fix}
}
