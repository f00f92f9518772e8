package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"estate/internal/publish/vault"
	"estate/internal/repo/finding"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

// mappedWorkspace is shared by the commands that take an indexed workspace as their argument.
type mappedWorkspace struct {
	Dir string `arg:"" optional:"" name:"workspace" help:"The folder that holds the repos."`
	workspaceFlag
}

func (f mappedWorkspace) wholeMap() (*graph.Graph, workspace.Workspace, error) {
	ws, err := workspaceToIndex(f.Dir, f.Workspace)
	if err != nil {
		return nil, ws, err
	}
	return mapFlags{workspaceFlag: workspaceFlag{ws.Root}}.wholeMap()
}

type vaultCmd struct {
	mappedWorkspace
	Out string `placeholder:"DIR" help:"The vault's folder. Default: vault in the workspace."`
	dryRunFlag
	findingFlags
}

func (*vaultCmd) Help() string {
	return `Writes a note for each service, store and called endpoint under Generated/, from the last index run. Concepts/,
Investigations/, Decisions/ and Runbooks/ are yours. A note that was edited by hand is never overwritten or removed.

Example:

  estate index ~/work && estate vault ~/work`
}

func (c *vaultCmd) Run(con *console) error {
	g, ws, err := c.wholeMap()
	if err != nil {
		return err
	}
	options := vault.Options{Now: time.Now(), DryRun: c.DryRun}
	if options.Dir, err = vault.Folder(ws.Root, c.Out, g); err != nil {
		return err
	}
	options.Shared = vault.IsShared(ws.Root, options.Dir, g)
	if options.Concepts, err = vault.ReadConcepts(filepath.Join(filepath.Dir(ws.ConfigFile()), "concepts.yaml")); err != nil {
		return err
	}
	findings := vault.Write(g, options)
	if !c.JSON {
		findings = condensed(findings, "written", "set-aside")
	}
	return c.print(con, fromHere(options.Dir, findings), "The vault is up to date.")
}

// condensed puts one line in place of a long list of findings of one kind.
func condensed(findings []finding.Finding, kinds ...string) []finding.Finding {
	const longest = 10
	for _, kind := range kinds {
		isKind := func(f finding.Finding) bool { return f.Kind == kind }
		rest := slices.DeleteFunc(slices.Clone(findings), isKind)
		if n := len(findings) - len(rest); n > longest {
			all := findings[slices.IndexFunc(findings, isKind)]
			all.File, all.Message = "", fmt.Sprintf("%d notes %s", n, all.Message)
			findings = slices.Insert(rest, 0, all)
		}
	}
	return findings
}
