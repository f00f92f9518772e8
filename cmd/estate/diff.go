package main

import (
	"errors"
	"io"
	"strings"

	"estate/internal/base/buildinfo"
	"estate/internal/diff"
	"estate/internal/diff/report"
	"estate/internal/workspace"
)

type diffCmd struct {
	Base   string `arg:"" optional:"" help:"The branch or commit to compare with. Default: the pull request's target in CI, else the main branch."`
	Dir    string `short:"C" default:"." placeholder:"DIR" type:"existingdir" help:"A folder of the checkout. Default: this one."`
	Repo   string `placeholder:"NAME" help:"What the map calls this repo, if its remote and folder do not tell."`
	Format string `enum:"text,json,markdown,github,gitlab,sarif" default:"text" help:"One of: ${enum}."`
	Strict bool   `help:"Exit 1 also if the verdict is unknown."`
	Accept bool   `help:"Record this change's breaks in .agent/accepted.yaml, so that it passes. Needs --why."`
	Why    string `placeholder:"TEXT" help:"The reason for --accept, which reviewers will read."`
	jsonFlag
	mapFlags
}

func (*diffCmd) Help() string {
	return "Lists the endpoints, topics, fields, exports and tables that this checkout removes or changes, uncommitted edits included, " +
		`and who uses each. Exits 1 if that breaks anyone.

Example:

  estate diff
  estate diff origin/main --map graph.json --format markdown
  estate diff --accept --why "The old app is switched off on Monday"`
}

func (c *diffCmd) Run(con *console) error {
	why := strings.TrimSpace(c.Why)
	if c.Accept != (why != "") {
		return errors.New(`--accept and --why go together: estate diff --accept --why "the reason"`)
	}
	defer workspace.RelaxCollector()()
	ws, err := c.mapWorkspace()
	if c.Map != "" && c.Workspace != "" { // For its profiles and config.
		ws, err = workspace.At(c.Workspace)
	}
	if err != nil {
		return err
	}
	r, err := diff.Check(diff.Options{Dir: c.Dir, Base: c.Base, Repo: c.Repo, Workspace: ws, MapFile: c.Map, Accept: why})
	if err != nil {
		return err
	}
	if err := c.print(con, r); err != nil {
		return err
	}
	if r.Verdict == report.Breaks || c.Strict && r.Verdict == report.Unknown {
		return exitFound
	}
	return nil
}

func (c *diffCmd) print(con *console, r *report.Report) error {
	render := r.Text
	switch {
	case c.JSON || c.Format == "json":
		return printJSON(con, r)
	case c.Format == "gitlab":
		return printJSON(con, r.CodeQuality())
	case c.Format == "sarif":
		return printJSON(con, r.SARIF(buildinfo.Version))
	case c.Format == "markdown":
		render = r.Markdown
	case c.Format == "github":
		render = r.Annotations
	}
	_, err := io.WriteString(con.out, render())
	return err
}
