package ladder

import (
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/web"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/stacks/signal"
)

// carryGaps puts the gaps that the survey found in the ledger.
func carryGaps(s *directory.Service, http *web.Web, c *chart.Chart) {
	for _, part := range s.Parts {
		for _, found := range part.Unit.Findings.Gaps {
			gap := graph.Gap{Side: found.Side, Method: found.Method, Reason: found.Reason, Detail: found.Detail, Evidence: part.Cite(found.At)}
			if found.Side == graph.SideCalls && found.Method != graph.MethodRPC {
				http.Gap(s, gap, found.Text)
			} else {
				gap.Pattern = patternOf(found.Text)
				c.Gap(s, gap)
			}
		}
	}
}

// patternOf writes a path or topic with what is not literal in it left open.
func patternOf(text signal.Text) string {
	var pattern strings.Builder
	for _, part := range text {
		switch {
		case part.Kind == signal.Literal:
			pattern.WriteString(part.Name)
		case part.Kind == signal.Slash:
			pattern.WriteByte('/')
		case part.Kind == signal.Hole && part.Name != trace.AnyStretch.Name:
			pattern.WriteString("{" + part.Name + "}")
		default:
			pattern.WriteString(graph.Unknown)
		}
	}
	return pattern.String()
}
