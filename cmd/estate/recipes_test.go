package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

func init() { verbs["recipe"] = recipe }

// recipe writes the shell of the code block in docs/ci.md that holds some text: `recipe TEXT FILE`.
// Of a YAML block it takes the job of that name.
func recipe(ts *testscript.TestScript, _ bool, args []string) {
	page := ts.ReadFile(filepath.Join(ts.Getenv("TESTDATA"), "..", "docs", "ci.md"))
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		script := block[2]
		if block[1] == "yaml" {
			script = jobScript(ts, []byte(script), args[0])
		} else if !strings.Contains(script, args[0]) {
			continue
		}
		if script != "" {
			ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(script), 0o755))
			return
		}
	}
	ts.Fatalf("docs/ci.md has no recipe %s", args[0])
}

func jobScript(ts *testscript.TestScript, text []byte, name string) string {
	var github struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	ts.Check(yaml.Unmarshal(text, &github))
	var lines []string
	for _, step := range github.Jobs[name].Steps {
		lines = append(lines, step.Run)
	}
	var gitlab map[string]struct {
		Extends string
		Before  []string `yaml:"before_script"`
		Script  []string
	}
	if yaml.Unmarshal(text, &gitlab) == nil {
		lines = slices.Concat(gitlab[gitlab[name].Extends].Before, gitlab[name].Script)
	}
	if len(lines) == 0 {
		return ""
	}
	return "#!/usr/bin/env bash\nset -euo pipefail\n" + strings.Join(lines, "\n") + "\n"
}
