package main

import (
	"io"

	"estate/internal/diff"
	"estate/internal/workspace"
)

type diffCmd struct {
	Base   string `arg:"" optional:"" help:"The branch or commit to compare with. Default: the pull request's target in CI, else the main branch."`
	Dir    string `short:"C" default:"." placeholder:"DIR" type:"existingdir" help:"A folder of the checkout. Default: this one."`
	Repo   string `placeholder:"NAME" help:"What the map calls this repo, if its remote and folder do not tell."`
	Format string `enum:"text,json,markdown,github" default:"text" help:"One of: ${enum}. markdown is for a comment, and github adds annotations."`
	Strict bool   `help:"Exit 1 also for a user that is only a maybe."`
	jsonFlag
	mapFlags
}

func (*diffCmd) Help() string {
	return `Lists the endpoints, RPCs and topics that this checkout removes or renames, uncommitted changes included, and who still uses each. Exits 1 if anyone does.

Example:

  estate diff
  estate diff origin/main --map graph.json --format markdown`
}

func (c *diffCmd) Run(con *console) error {
	g, ws, err := c.wholeMap()
	if err != nil {
		return err
	}
	if c.Map != "" && c.Workspace != "" { // For its profiles and config.
		if ws, err = workspace.At(c.Workspace); err != nil {
			return err
		}
	}
	report, err := diff.Check(diff.Options{Dir: c.Dir, Base: c.Base, Repo: c.Repo, Workspace: ws}, g)
	if err != nil {
		return err
	}
	if err := c.print(con, report); err != nil {
		return err
	}
	if report.Breaks || c.Strict && report.InDoubt() {
		return exitFound
	}
	return nil
}

func (c *diffCmd) print(con *console, report *diff.Report) error {
	render := report.Text
	switch {
	case c.JSON || c.Format == "json":
		return printJSON(con, report)
	case c.Format == "markdown":
		render = report.Markdown
	case c.Format == "github":
		render = report.Annotations
	}
	_, err := io.WriteString(con.out, render())
	return err
}
