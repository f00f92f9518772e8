package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"estate/internal/deed"
	"estate/internal/finding"
	"estate/internal/outdir"
	"estate/internal/upkeep"
	"estate/internal/workspace"
)

// repoFlags are shared by the commands that look after one repo, or all of a workspace.
type repoFlags struct {
	Path string `arg:"" optional:"" help:"The repo, or with --all the workspace. Default: here."`
	All  bool   `help:"Do every repo of the workspace."`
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

// workspaceRepos lists the folders of the workspace's repos. It never
// falls back on the workspace indexed last, as these commands write in every repo.
func (f repoFlags) workspaceRepos() ([]string, error) {
	if _, indexed := workspace.Above("."); !indexed && f.Path+f.Workspace+os.Getenv("ESTATE_WORKSPACE") == "" {
		f.Path = "."
	}
	ws, err := workspaceToIndex(f.Path, f.Workspace)
	if err != nil {
		return nil, err
	}
	return repoFolders(ws)
}

func repoFolders(ws workspace.Workspace) ([]string, error) {
	repos, err := ws.Repos()
	ours, _ := outdir.Find(ws.Root)
	var folders []string
	for _, repo := range repos {
		if !repo.Loose && repo.Dir != ours {
			folders = append(folders, repo.Dir)
		}
	}
	if err == nil && len(folders) == 0 {
		err = fmt.Errorf("there are no repos in %s: name the folder that holds them", ws.Root)
	}
	return folders, err
}

// deeds lists the repos to work on. A folder that has no deed but holds repos that do stands for them all.
func (f repoFlags) deeds() ([]string, error) {
	dir, err := f.folder()
	if err != nil {
		return nil, err
	}
	var folders []string
	if f.All || f.Workspace != "" && f.Path == "" {
		if folders, err = f.workspaceRepos(); err != nil {
			return nil, err
		}
	} else if root, err := deed.Find(dir); !errors.Is(err, deed.ErrNotFound) {
		return []string{root}, err
	} else {
		folders, _ = repoFolders(workspace.Workspace{Root: dir})
	}
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		_, err := os.Lstat(deed.File(folder))
		return err != nil
	})
	if len(folders) == 0 {
		return nil, deed.ErrNotFound
	}
	return folders, nil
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
