package main

import (
	"fmt"

	"estate/internal/repo/finding"
	"estate/internal/repo/upkeep"
)

type checkCmd struct {
	repoFlags
	Format string `enum:"text,json,github" default:"text" help:"One of: ${enum}. github adds annotations."`
}

func (*checkCmd) Help() string {
	return `Exits 1 if the deed is bad, or a context file is missing, stale, hand-edited or unmanaged. A command that cannot run and
a guard that is not wired are warnings. It needs only this checkout, and writes nothing.

Example:

  estate check --quiet
  estate check --format github`
}

func (c *checkCmd) Run(con *console) error {
	findings, err := c.eachDeed(func(repo *upkeep.Repo) []finding.Finding {
		return append(repo.Check(), repo.Guard(finding.Warning)...)
	})
	if err != nil {
		return err
	}
	c.JSON = c.JSON || c.Format == "json"
	if c.Format == "github" && !c.JSON {
		for _, found := range findings {
			fmt.Fprintln(con.out, found.Annotation())
		}
	}
	return c.print(con, findings, "The context files match the deed.")
}
