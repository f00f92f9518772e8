// Package explain says what was found in one file of a workspace, and what became of it.
package explain

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/workspace"
	"estate/ladder"
	"estate/stacks/signal"
)

// Report is the account of one file.
type Report struct {
	// File is relative to the workspace.
	File string `json:"file"`
	// ReadAs says what kind of file it was taken for, or why it was not read.
	ReadAs   string               `json:"read_as"`
	Findings []ladder.Explanation `json:"findings"`
}

// File explains the file called name, as it was when last indexed.
func File(ws workspace.Workspace, name string) (Report, error) {
	file, err := locate(ws, name)
	if err != nil {
		return Report{}, err
	}
	surveys, err := ws.Surveys()
	if err != nil {
		return Report{}, err
	}
	config, err := ws.Config()
	if err != nil {
		return Report{}, err
	}
	report := Report{File: file, ReadAs: "it lies in no repo of the last index run", Findings: []ladder.Explanation{}}
	// Surveys are in the order of their paths, so the innermost repo comes last.
	for _, survey := range slices.Backward(surveys) {
		if inRepo, ok := strings.CutPrefix(file, survey.Path+"/"); ok || survey.Path == "." {
			repo, err := ws.Signals(survey.Path)
			if err != nil {
				return Report{}, err
			}
			report.ReadAs = readAs(repo, inRepo)
			break
		}
	}
	options := ws.LadderOptions(config)
	if options.Charts, err = ws.Stacks(); err != nil {
		return Report{}, err
	}
	report.Findings = append(report.Findings, ladder.Explain(surveys, options, file)...)
	return report, nil
}

// locate returns the path in the workspace of a file that is named from here or from there.
func locate(ws workspace.Workspace, name string) (string, error) {
	here, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	for _, full := range []string{here, filepath.Join(ws.Root, name)} {
		relative, err := filepath.Rel(ws.Root, full)
		if err != nil || !filepath.IsLocal(relative) {
			continue
		}
		if info, err := os.Stat(full); err == nil && !info.IsDir() {
			return filepath.ToSlash(relative), nil
		}
	}
	return "", fmt.Errorf("%s is no file of the workspace %s: name one by its path from here or from there", name, ws.Root)
}

func readAs(repo signal.Repo, path string) string {
	i := slices.IndexFunc(repo.Files, func(file signal.File) bool { return file.Path == path })
	switch {
	case i < 0:
		return "it gave no signals, or was skipped (`estate index --skipped` lists those)"
	case ladder.SetsAside(repo, path):
		return "set aside as a test, mock, example or document"
	case repo.Files[i].Uncovered != "":
		return "no profile reads " + repo.Files[i].Uncovered
	}
	file := repo.Files[i]
	var kinds []string
	if file.Code != nil {
		kinds = append(kinds, file.Code.Language+" source")
	}
	for _, kind := range []struct {
		name string
		is   bool
	}{
		{"a manifest", file.Manifest != nil}, {"a container image", file.Image != nil}, {"settings", len(file.Configs) > 0},
		{"a deployment file", file.Deployment != nil}, {"a contract", file.Contract != nil}, {"gateway rules", len(file.Forwards) > 0},
		{"values for a chart", file.Values != nil && !file.Values.Doubtful},
		{"a deed", file.Deed != nil}, {"owners", len(file.Owners)+len(file.Components) > 0}, {"a summary", file.Summary != ""},
	} {
		if kind.is {
			kinds = append(kinds, kind.name)
		}
	}
	for _, problem := range file.Problems {
		kinds = append(kinds, fmt.Sprintf("a fault on line %d (%s)", problem.Line, problem.Message))
	}
	return "read as " + strings.Join(kinds, ", ")
}
