package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"estate/internal/repo/finding"
	"estate/internal/repo/upkeep"
)

type syncCmd struct {
	repoFlags
	dryRunFlag
	Promote bool `xor:"edits" help:"Move the lines added by hand into the deed's notes."`
	Force   bool `xor:"edits" help:"Drop hand edits, keeping each file as FILE.before-estate-agent."`
}

func (*syncCmd) Help() string {
	return `A file that was edited by hand is left alone and its edit is shown, with exit status 1. At a terminal, sync offers to
promote the edit into the deed.

Example:

  estate sync
  estate sync --promote`
}

func (c *syncCmd) Run(con *console) error {
	options := upkeep.SyncOptions{DryRun: c.DryRun, Force: c.Force}
	if c.Promote {
		options.Promote = func(finding.Finding) bool { return true }
	} else if in, ok := con.in.(*os.File); ok && term.IsTerminal(int(in.Fd())) && !c.Force && !c.DryRun && !c.JSON && !c.Quiet {
		answers := bufio.NewScanner(in)
		options.Promote = func(edit finding.Finding) bool {
			edit.Fix = ""
			fmt.Fprintf(con.err, "%s\nMove the added lines into the deed's notes? [y/N] ", edit)
			return answers.Scan() && strings.HasPrefix(strings.ToLower(strings.TrimSpace(answers.Text())), "y")
		}
	}
	findings, err := c.eachDeed(func(repo *upkeep.Repo) []finding.Finding { return repo.Sync(options) })
	if err != nil {
		return err
	}
	return c.printChanges(con, findings, "The context files already match the deed.")
}
