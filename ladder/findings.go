package ladder

import (
	"iter"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Finding is one thing that a service's code does, in the words that profiles' examples use.
type Finding struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Findings follows the references among files as if they were one service, without any configuration.
func Findings(files []signal.File) []Finding {
	var all []Finding
	program := trace.Of(trace.Sources{Own: files})
	for _, lines := range []iter.Seq2[trace.Place, string]{program.Findings.Lines(), program.ReachLines()} {
		for at, text := range lines {
			all = append(all, Finding{at.File, at.Line, text})
		}
	}
	for at, text := range trace.DeploymentLines(files) {
		all = append(all, Finding{at.File, at.Line, text})
	}
	return all
}
