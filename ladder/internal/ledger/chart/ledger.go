package chart

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
)

// Outcome is what became of a line that sends, receives or serves something.
type Outcome struct {
	Service *Service
	At      string
	// Kind is one of the Outcome constants.
	Kind string
	// Finding and Why are for explain: "calls GET /orders", and the reason for the outcome.
	Finding, Why string

	// gaps say what is not known of it, whatever its Kind.
	gaps []graph.Gap
}

// Record writes an outcome in the ledger. Link, External, Choose and Gap call it, and a stage calls it for any other
// end of a line. Only the goroutine that works on the service may call it.
func (c *Chart) Record(o Outcome) {
	own := &c.sheets[o.Service.ID]
	own.end(o.At, o.Kind)
	for _, gap := range o.gaps {
		if gap.Service = o.Service.Name; gap.Method == graph.MethodAny {
			gap.Method = ""
		}
		if len(gap.Pieces()) == 0 {
			gap.Pattern = ""
		}
		if gap.Target == "" {
			gap.RuledOut = c.ruledOut[o.Service]
		}
		own.gaps = append(own.gaps, gap)
	}
	if len(o.gaps) > 0 && o.Kind != OutcomeQuestion && c.Watches(o.At) {
		o.Why = strings.TrimPrefix(o.Why+"; "+o.gaps[0].Why(), "; ")
	}
	c.Note(o.At, o.Finding, o.Kind, o.Why)
}

func (s *sheet) end(at, kind string) {
	if s.outcomes == nil {
		s.outcomes = map[string]string{}
	}
	if known, ok := s.outcomes[at]; !ok || slices.Index(precedence[:], kind) > slices.Index(precedence[:], known) {
		s.outcomes[at] = kind
	}
}

// HasOutcome says whether a line of a service has ended in some way.
func (c *Chart) HasOutcome(s *Service, at string) bool {
	_, has := c.sheets[s.ID].outcomes[at]
	return has
}

// precedence picks the one outcome of a line that has several values: the last is what a reader most needs to know.
var precedence = [...]string{
	OutcomeDropped, OutcomeUnreached, OutcomeSelf, OutcomeExternal, OutcomeTopic, OutcomeEndpoint, OutcomeEdge, OutcomeQuestion, OutcomeGap,
}

// Gap records that a line of a service could not be read whole. It fills the gap's Service.
func (c *Chart) Gap(s *Service, gap graph.Gap) {
	o := Outcome{Service: s, At: gap.Evidence, Kind: OutcomeGap, gaps: []graph.Gap{gap}}
	if c.Watches(o.At) {
		o.Finding = gap.Known()
	}
	c.Record(o)
}

func (s *sheet) drawGaps() []graph.Gap {
	slices.SortStableFunc(s.gaps, compareGaps)
	return slices.CompactFunc(s.gaps, func(a, b graph.Gap) bool { return compareGaps(a, b) == 0 })
}

func compareGaps(a, b graph.Gap) int {
	return cmp.Or(compareEvidence(a.Evidence, b.Evidence), cmp.Compare(a.Side, b.Side), cmp.Compare(a.Pattern, b.Pattern),
		cmp.Compare(a.Method, b.Method), cmp.Compare(a.Target, b.Target), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Detail, b.Detail))
}
