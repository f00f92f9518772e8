package main

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"estate/internal/ask/profiletest"
	"estate/internal/base/escape"
	"estate/internal/workspace"
	"estate/ladder"
	"estate/stacks"
)

type stacksCmd struct {
	Action string   `arg:"" optional:"" default:"list" enum:"list,test,try" help:"list, test or try."`
	Names  []string `arg:"" optional:"" help:"For test, the profiles; for try, files or folders."`
	Stacks []string `placeholder:"DIR" type:"existingdir" sep:"none" help:"A folder of further profiles. May be repeated."`
	workspaceFlag
	jsonFlag
}

func (*stacksCmd) Help() string {
	return `"test" runs each profile's examples and exits 1 if any fails. "try" prints what the profiles find in a file, or in a
folder taken as one service, in the words that examples use.

Examples:

  estate stacks
  estate stacks test --stacks ./profiles switchboard
  estate stacks try --stacks ./profiles ~/work/billing`
}

func (c *stacksCmd) Run(con *console) error {
	ws, err := workspace.Find(c.Workspace)
	if err != nil && c.Workspace != "" {
		return err
	}
	set, err := ws.Stacks(c.Stacks...)
	if err != nil {
		return err
	}
	switch c.Action {
	case "test":
		return c.test(con, set)
	case "try":
		return c.try(con, set)
	}
	return c.list(con, set)
}

func (c *stacksCmd) list(con *console, set *stacks.Set) error {
	profiles := set.Profiles()
	if c.JSON {
		return printJSON(con, profiles)
	}
	table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PROFILE\tCOVERAGE\tFROM\tREADS")
	for _, p := range profiles {
		cells := []string{p.Name, p.Coverage, p.Origin, strings.TrimSpace(p.Summary + " " + p.Why)}
		for i, cell := range cells {
			cells[i] = escape.Terminal(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

func (c *stacksCmd) test(con *console, set *stacks.Set) error {
	results, err := profiletest.Run(set, c.Names...)
	if err != nil {
		return err
	}
	examples, failures := 0, 0
	var report strings.Builder
	for _, result := range results {
		examples, failures = examples+result.Examples, failures+len(result.Failures)
		for _, failure := range result.Failures {
			fmt.Fprintln(&report, escape.Terminal(fmt.Sprintf("%s:%d: %s", result.File, failure.Line, failure.Message)))
		}
	}
	if c.JSON {
		err = printJSON(con, results)
	} else {
		_, err = fmt.Fprintf(con.out, "%sprofiles: %d, examples: %d, failures: %d\n", report.String(), len(results), examples, failures)
	}
	if err == nil && failures > 0 {
		return exitFound
	}
	return err
}

func (c *stacksCmd) try(con *console, set *stacks.Set) error {
	if len(c.Names) == 0 {
		return errors.New("name a file or folder: `estate stacks try PATH`")
	}
	all := []ladder.Finding{}
	for _, name := range c.Names {
		findings, skipped, err := profiletest.Try(set, name)
		if err != nil {
			return err
		}
		for _, reason := range skipped {
			fmt.Fprintln(con.err, escape.Terminal(reason.Error()))
		}
		all = append(all, findings...)
	}
	if c.JSON {
		return printJSON(con, all)
	}
	for _, finding := range all {
		fmt.Fprintln(con.out, escape.Terminal(fmt.Sprintf("%s:%d: %s", finding.File, finding.Line, finding.Text)))
	}
	return nil
}
