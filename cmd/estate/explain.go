package main

import (
	"fmt"
	"text/tabwriter"

	"estate/internal/ask/explain"
	"estate/internal/base/escape"
	"estate/internal/workspace"
)

type explainCmd struct {
	File string `arg:"" help:"A file of the workspace, by its path from here or from the workspace."`
	workspaceFlag
	jsonFlag
}

func (*explainCmd) Help() string {
	return `Lists what was found in the file when it was last indexed, and what became of each finding.

Example:

  estate explain checkout/src/pay.ts`
}

func (c *explainCmd) Run(con *console) error {
	ws, err := workspace.Find(c.Workspace)
	if err != nil {
		return err
	}
	report, err := explain.File(ws, c.File)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(con, report)
	}
	fmt.Fprintf(con.out, "%s: %s\n", escape.Terminal(report.File), escape.Terminal(report.ReadAs))
	table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	for _, f := range report.Findings {
		fmt.Fprintf(table, "%5d\t%s\t%s: %s\n", f.Line, escape.Terminal(f.Finding), f.Outcome, escape.Terminal(f.Detail))
	}
	if len(report.Findings) == 0 {
		fmt.Fprintln(con.out, "Nothing in it reached the map.")
	}
	return table.Flush()
}
