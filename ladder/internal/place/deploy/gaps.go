package deploy

import (
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// Gap is a part of a deployment that could not be worked out, so that an address may be missing.
type Gap struct {
	File   string
	Line   int
	Reason graph.GapReason
	Detail string
	// Origin is that of the workloads which it concerns, and Name that of their release.
	Origin, Name string
}

func unreadable(file string, line int, detail string) Gap {
	return Gap{File: file, Line: line, Reason: graph.GapUnreadable, Detail: detail}
}

func limit(file string, line int, detail string) Gap {
	return Gap{File: file, Line: line, Reason: graph.GapLimit, Detail: detail}
}

func (p *planner) unreadable(file string, line int, detail string) {
	p.Gaps = append(p.Gaps, unreadable(file, line, detail))
}

func (p *planner) limit(file string, line int, detail string) {
	p.Gaps = append(p.Gaps, limit(file, line, detail))
}

// addProblems makes a gap of each part of a file that was not read.
func (p *planner) addProblems(file signal.File) {
	for _, problem := range file.Problems {
		if strings.Contains(problem.Message, " bound ") {
			p.limit(p.inWorkspace(file.Path), problem.Line, problem.Message)
		} else {
			p.unreadable(p.inWorkspace(file.Path), problem.Line, problem.Message)
		}
	}
}
