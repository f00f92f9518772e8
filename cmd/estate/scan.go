package main

import (
	"fmt"
	"io"

	"estate/internal/base/escape"
	"estate/internal/publish/scan"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

type scanCmd struct {
	Dir string `arg:"" optional:"" name:"workspace" help:"The folder that holds the repos."`
	workspaceFlag
	Out         string `placeholder:"DIR" help:"Write ESTATE.md, graph.json and map.html in this folder."`
	NoWriteBack bool   `help:"Leave deeds and context files alone."`
	DryRun      bool   `help:"Index, and list the files that would change."`
	indexFlags
}

func (*scanCmd) Help() string {
	return `Indexes, then writes ESTATE.md, estate/graph.json and estate/map.html. Each existing deed is told its neighbours, and
its context files are regenerated. A file that a person wrote or edited is left alone.

Example:

  estate scan ~/work
  estate scan --no-write-back --out public`
}

func (c *scanCmd) Run(con *console) error {
	if c.Dir+c.Workspace == "" && workspace.StartsHere() {
		c.Dir = "."
	}
	ws, err := workspaceToIndex(c.Dir, c.Workspace)
	if err != nil {
		return err
	}
	if c.Dir+c.Workspace == "" && !c.Quiet {
		fmt.Fprintf(con.err, "Scanning %s\n", escape.Terminal(ws.Root))
	}
	// Only the first index run is reported, and under --json the scan's result is the only one.
	indexCon := &console{out: con.out, err: con.err}
	if c.JSON {
		indexCon.out = io.Discard
	}
	options := scan.Options{Root: ws.Root, Out: c.Out, KeepDeeds: c.NoWriteBack, DryRun: c.DryRun}
	result, err := scan.Publish(options, func() (*graph.Graph, error) {
		defer func() { indexCon = &console{out: io.Discard, err: io.Discard} }()
		return c.freshMap(indexCon, ws)
	})
	for _, note := range result.Notes {
		fmt.Fprintln(con.err, escape.Terminal(note))
	}
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(con, result)
	case !c.Quiet:
		c.printWritten(con.out, result)
	}
	return nil
}

func (c *scanCmd) printWritten(out io.Writer, result scan.Result) {
	verb := "Wrote"
	if c.DryRun {
		verb = "Would write"
	}
	for _, file := range result.Written {
		fmt.Fprintln(out, verb, escape.Terminal(file))
	}
	if len(result.Written) == 0 {
		fmt.Fprintln(out, escape.Terminal(fmt.Sprintf("%s, %s and %s are up to date.", result.Register, result.Graph, result.Page)))
	}
}

// freshMap brings a workspace's map up to date, and loads it.
func (f indexFlags) freshMap(con *console, ws workspace.Workspace) (*graph.Graph, error) {
	if err := f.build(con, ws, ws.Refresh); err != nil {
		return nil, err
	}
	g, _, err := mapFlags{workspaceFlag: workspaceFlag{ws.Root}}.wholeMap()
	return g, err
}
