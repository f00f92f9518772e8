package main

import (
	"cmp"
	"fmt"

	"estate/internal/repo/adopt"
	"estate/internal/repo/finding"
	"estate/internal/repo/upkeep"
)

type initCmd struct {
	repoFlags
	dryRunFlag
	Force bool `help:"Look at a repo that has a deed again, for its commands and contracts. Its tier, rules and notes stay."`
	MCP   bool `name:"mcp" help:"Also register the estate-mcp server with the assistants."`
}

func (*initCmd) Help() string {
	return `Writes .agent/estate.yaml from what the repo holds, generates the five context files and installs the guard. An existing
context file is folded into the deed and kept as FILE.before-estate-agent. An existing deed is kept, and only its observed key
is written.

Example:

  estate init
  estate init --all ~/work --dry-run`
}

func (c *initCmd) Run(con *console) error {
	roots, err := c.roots()
	if err != nil {
		return err
	}
	var findings []finding.Finding
	options := adopt.Options{Force: c.Force, DryRun: c.DryRun, MCP: c.MCP}
	for i, root := range roots {
		if i == 0 { // With no map, a deed says only what its repo shows.
			options.Estate, _ = upkeep.EstateAround(cmp.Or(c.Workspace, root))
		}
		done := adopt.Repo(root, options)
		if !c.JSON && !c.DryRun {
			done = summary(done, len(roots) == 1)
		}
		findings = append(findings, fromHere(root, done)...)
	}
	err = c.printChanges(con, findings, "Already set up. `estate init --force` looks at the repo again.")
	if err == nil && !c.Quiet && !c.JSON && finding.Count(findings, finding.Changed) > 0 {
		fmt.Fprintln(con.err, "Next: read the deed and correct it, run `estate sync`, and commit. `estate doctor` shows the step after that.")
	}
	return err
}

// summary makes one line of the files that were written for one reason. Details are for a repo that is set up alone.
func summary(findings []finding.Finding, detailed bool) (short []finding.Finding) {
	for _, f := range findings {
		if f.Level == finding.Changed && !detailed {
			f.Detail = nil
		}
		last := len(short) - 1
		if last < 0 || f.Level != finding.Changed || short[last].Level != f.Level || short[last].Message != f.Message {
			short = append(short, f)
		} else if short[last].Detail == nil {
			short[last].Detail = []string{"also " + f.File}
		} else {
			short[last].Detail[len(short[last].Detail)-1] += ", " + f.File
		}
	}
	return short
}

func (c *initCmd) roots() ([]string, error) {
	if c.All {
		ws, err := c.wholeWorkspace()
		if err != nil {
			return nil, err
		}
		return adopt.Roots(ws)
	}
	dir, err := c.folder()
	if err != nil {
		return nil, err
	}
	root, err := adopt.Root(dir, c.Path != "")
	return []string{root}, err
}
