package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/repo/upkeep"
	"estate/internal/workspace"
)

// repoFlags are shared by the commands that look after one repo, or all of a workspace.
type repoFlags struct {
	Path string `arg:"" optional:"" help:"The repo, or with --all the workspace. Default: here."`
	All  bool   `help:"Do every repo of the workspace, and every deed inside one."`
	workspaceFlag
	findingFlags
}

// findingFlags are shared by the commands whose result is findings.
type findingFlags struct {
	Quiet bool `short:"q" help:"Print only errors."`
	jsonFlag
}

type dryRunFlag struct {
	DryRun bool `help:"Say what would change, and write nothing."`
}

// folder is the one named, as an absolute path.
func (f repoFlags) folder() (string, error) {
	if info, err := os.Stat(filepath.Clean(f.Path)); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder: name a repo", f.Path)
	}
	return filepath.Abs(f.Path)
}

// wholeWorkspace never falls back on the workspace indexed last, as these commands write in every repo.
func (f repoFlags) wholeWorkspace() (workspace.Workspace, error) {
	if _, indexed := workspace.Above("."); !indexed && f.Path+f.Workspace+os.Getenv("ESTATE_WORKSPACE") == "" {
		f.Path = "."
	}
	return workspaceToIndex(f.Path, f.Workspace)
}

// deeds lists the folders to work on. One that has no deed but holds some stands for them all.
func (f repoFlags) deeds() ([]string, error) {
	dir, err := f.folder()
	if err != nil {
		return nil, err
	}
	ws := workspace.Workspace{Root: dir}
	if f.All || f.Workspace != "" && f.Path == "" {
		if ws, err = f.wholeWorkspace(); err != nil {
			return nil, err
		}
	} else if root, err := deed.Find(dir); !errors.Is(err, deed.ErrNotFound) {
		return []string{root}, err
	}
	folders, err := ws.DeedFolders()
	if err == nil && len(folders) == 0 {
		err = deed.ErrNotFound
	}
	return folders, err
}

// eachDeed gathers what do finds in each repo. One bad deed does not stop the rest.
func (f repoFlags) eachDeed(do func(*upkeep.Repo) []finding.Finding) ([]finding.Finding, error) {
	roots, err := f.deeds()
	var all []finding.Finding
	for _, root := range roots {
		repo, findings := upkeep.Open(root)
		if repo != nil {
			findings = do(repo)
		}
		all = append(all, fromHere(root, findings)...)
	}
	return all, err
}

// fromHere makes the findings' files relative to the working folder, so that they can be opened as printed.
func fromHere(root string, findings []finding.Finding) []finding.Finding {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, root); err == nil {
			root = relative
		}
	}
	return finding.Under(filepath.ToSlash(root), findings)
}

// print writes findings, then clean if there were none. It fails if one is an error.
func (f findingFlags) print(con *console, findings []finding.Finding, clean string) error {
	failed := finding.Count(findings, finding.Error) > 0
	if f.JSON {
		if err := printJSON(con, struct {
			OK       bool              `json:"ok"`
			Findings []finding.Finding `json:"findings"`
		}{!failed, append([]finding.Finding{}, findings...)}); err != nil {
			return err
		}
	} else {
		for _, found := range findings {
			if !f.Quiet || found.Level == finding.Error {
				fmt.Fprintln(con.out, found)
			}
		}
		if !f.Quiet && len(findings) == finding.Count(findings, finding.Warning) {
			fmt.Fprintln(con.out, clean)
		}
	}
	if failed {
		return exitFound
	}
	return nil
}

// printChanges is print for a command that writes, to which a bad deed is bad input.
func (f findingFlags) printChanges(con *console, findings []finding.Finding, clean string) error {
	err := f.print(con, findings, clean)
	if slices.ContainsFunc(findings, func(found finding.Finding) bool { return found.Kind == upkeep.BadDeed }) {
		return exitUsage
	}
	return err
}
