package contextfile

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"estate/internal/repo/stamp"
)

// Edit is what a person changed in a generated file. It holds no secret.
type Edit struct {
	// Lines are those added, each after a "+", and those removed, each after a "-".
	Lines []string
	// Exact is false if the deed has changed too, so that Lines may also hold what it no longer gives.
	Exact bool
}

// Added is the text that the edit brought in, less any statement of a tier.
func (e Edit) Added() string {
	var text strings.Builder
	for _, line := range e.Lines {
		if added, ok := strings.CutPrefix(line, "+"); ok && !statesARule(added) {
			text.WriteString(added + "\n")
		}
	}
	return strings.TrimSpace(text.String())
}

// Edit compares a file that holds a person's work with the text that was generated.
func (f File) Edit() Edit {
	found, stamped := stamp.Parse(f.data)
	original, exact := "", true
	if stamped {
		original, exact = generatedText(found, f.want.Body)
	}
	lines := changedLines(original, found.Body)
	if stamped && !found.FrontIntact() {
		// These are settings, not notes, so they are shown but never promoted.
		lines = append(lines, "~ the frontmatter was changed")
	}
	return Edit{Lines: lines, Exact: exact}
}

// generatedText finds the text that the stamp was made from: the one that the deed gives now,
// or else the file without one run of lines. Failing both, it settles for the former.
func generatedText(found stamp.Found, current string) (text string, exact bool) {
	for _, text := range []string{current, found.Body} {
		if found.WasGenerated(text) {
			return text, true
		}
	}
	lines := strings.SplitAfter(found.Body, "\n")
	budget := 64 << 20
	for end := len(lines); end > 0; end-- {
		for start := end - 1; start >= 0 && budget > 0; start-- {
			if text := strings.Join(slices.Concat(lines[:start], lines[end:]), ""); found.WasGenerated(text) {
				return strings.TrimSpace(text), true
			}
			budget -= len(found.Body)
		}
	}
	return current, false
}

func changedLines(before, after string) []string {
	if before != "" {
		before = WithoutSecrets(before) + "\n"
	}
	const headerLines = 3
	lines := strings.Split(string(diff.Diff("", []byte(before), "", []byte(WithoutSecrets(after)+"\n"))), "\n")
	return slices.DeleteFunc(lines[min(headerLines, len(lines)):], func(line string) bool {
		return !strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "-")
	})
}
