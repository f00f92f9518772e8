package ladder

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/web"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// carryGaps puts the gaps that the survey found in the ledger.
func carryGaps(s *directory.Service, http *web.Web, c *chart.Chart) {
	for _, part := range s.Parts {
		for _, found := range part.Unit.Findings.Gaps {
			gap := graph.Gap{Side: found.Side, Method: found.Method, Reason: found.Reason, Detail: found.Detail, Evidence: part.Cite(found.At)}
			if found.Client != "" {
				http.GapInClient(s, gap, found.Client)
			} else if found.Side == graph.SideCalls && found.Method != graph.MethodRPC {
				http.Gap(s, gap, found.Text)
			} else {
				gap.Pattern = patternOf(found.Text)
				c.Gap(s, gap)
			}
		}
	}
}

// closeLedger makes a gap of whatever has no outcome yet, so that nothing is lost unseen. It returns the number of lines that send.
func closeLedger(s *directory.Service, endpoints int, c *chart.Chart) (sending int) {
	for _, part := range s.Parts {
		found := &part.Unit.Findings
		last := trace.Place{}
		check := func(side graph.Side, at trace.Place) {
			if at == last {
				return
			}
			if last = at; side != graph.SideServes {
				sending++
			}
			if cited := part.Cite(at); !c.HasOutcome(s, cited) {
				c.Gap(s, graph.Gap{Side: side, Reason: graph.GapFault, Evidence: cited})
			}
		}
		for i := range found.Routes {
			check(graph.SideServes, found.Routes[i].At)
		}
		for i := range found.Calls {
			check(graph.SideCalls, found.Calls[i].At)
		}
		for i := range found.Proxies {
			check(graph.SideCalls, found.Proxies[i].At)
		}
		for i := range found.RPCCalls {
			check(graph.SideCalls, found.RPCCalls[i].At)
		}
		for i := range found.Messages {
			check(found.Messages[i].Action.Side(), found.Messages[i].At)
		}
		for _, at := range found.Faults {
			c.Gap(s, graph.Gap{Side: graph.SideCalls, Reason: graph.GapFault, Evidence: part.Cite(at)})
		}
	}
	if server := s.Unit.Traits.Server; server != "" && endpoints == 0 &&
		len(s.Forwards)+len(s.Unit.Findings.Proxies) == 0 && s.Ship == graph.ShipService {
		c.Gap(s, graph.Gap{Side: graph.SideServes, Reason: graph.GapRoutes, Detail: server, Evidence: s.Cite(anyPlace(s))})
	}
	return sending
}

// anyPlace returns a line to cite for what holds of a service as a whole.
func anyPlace(s *directory.Service) trace.Place {
	switch unit := s.Unit; {
	case len(unit.Findings.Listens) > 0:
		return unit.Findings.Listens[0].At
	case len(unit.Dependencies) > 0:
		named := func(d survey.Dependency) bool {
			return strings.Contains(words.Fold(d.Name), words.Fold(unit.Traits.Server))
		}
		return unit.Dependencies[max(0, slices.IndexFunc(unit.Dependencies, named))].At
	}
	return trace.Place{File: s.Unit.Dir}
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
