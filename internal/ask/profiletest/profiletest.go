// Package profiletest runs profiles on their own examples, and on files that their authors name.
package profiletest

import (
	"fmt"
	"slices"
	"strings"

	"estate/ladder"
	"estate/stacks"
	"estate/stacks/signal"
)

// Result is how one profile did.
type Result struct {
	Profile  string    `json:"profile"`
	File     string    `json:"file"`
	Examples int       `json:"examples"`
	Failures []Failure `json:"failures"`
}

// Failure is a fault at a line of a profile.
type Failure struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Run tests the named profiles, or all. A rule that no example reaches fails too.
func Run(set *stacks.Set, names ...string) ([]Result, error) {
	profiles := set.Profiles()
	for _, name := range names {
		if !slices.ContainsFunc(profiles, func(p stacks.Profile) bool { return p.Name == name }) {
			return nil, fmt.Errorf("no profile is called %q: `estate stacks` lists them", name)
		}
	}
	var results []Result
	for _, p := range profiles {
		if names != nil && !slices.Contains(names, p.Name) {
			continue
		}
		result, err := run(set, p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		results = append(results, result)
	}
	return results, nil
}

func run(set *stacks.Set, p stacks.Profile) (Result, error) {
	examples, err := set.Examples(p)
	if err != nil {
		return Result{}, err
	}
	result := Result{Profile: p.Name, File: p.Origin, Examples: len(examples), Failures: []Failure{}}
	if p.Origin == stacks.BuiltIn {
		result.File = p.Name + ".yaml"
	}
	for _, example := range examples {
		var files []signal.File
		for _, path := range example.Paths() {
			signals, err := set.Extract(path, []byte(example.Files[path]))
			if err != nil {
				return Result{}, err
			}
			files = append(files, signal.File{Path: path, Signals: signals})
		}
		var messages []string
		if example.Gives != nil {
			messages = differences(texts(ladder.Findings(files)), example.Gives)
		}
		if example.Shapes != nil {
			messages = append(messages, differences(texts(ladder.Shapes(files, set)), example.Shapes)...)
		}
		if example.Reads != nil {
			messages = append(messages, differences(texts(ladder.Usage(files, set)), example.Reads)...)
		}
		if example.Tables != nil {
			messages = append(messages, differences(texts(ladder.Tables(files)), example.Tables)...)
		}
		for _, message := range messages {
			result.Failures = append(result.Failures, Failure{example.Line, message})
		}
	}
	unmatched, err := set.Unmatched(p)
	for _, line := range unmatched {
		result.Failures = append(result.Failures, Failure{line, "no example reaches this rule"})
	}
	return result, err
}

func texts(findings []ladder.Finding) (texts []string) {
	for _, finding := range findings {
		texts = append(texts, finding.Text)
	}
	return texts
}

func differences(found, wanted []string) (messages []string) {
	for _, text := range wanted {
		if !slices.Contains(found, strings.TrimSpace(text)) {
			messages = append(messages, "not found: "+text)
		}
	}
	// What could not be read, and what leads where, is checked only by an example that lists some of it.
	isChecked := func(text string) bool {
		kind, _, _ := strings.Cut(text, " ")
		return kind != "unread" && kind != "reach" || slices.ContainsFunc(wanted, func(line string) bool {
			return strings.HasPrefix(line, kind+" ")
		})
	}
	for _, text := range found {
		if !slices.Contains(wanted, text) && isChecked(text) {
			messages = append(messages, "found, but not listed: "+text)
		}
	}
	return slices.Compact(messages)
}
