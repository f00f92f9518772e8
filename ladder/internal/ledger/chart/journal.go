package chart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"estate/ladder/graph"
)

// What can become of a finding.
const (
	OutcomeEdge     = "edge"
	OutcomeEndpoint = "endpoint"
	OutcomeTopic    = "topic"
	OutcomeStore    = "store"
	OutcomeSetting  = "setting"
	OutcomeQuestion = "question"
	OutcomeExternal = "external"
	OutcomeSelf     = "self-call"
	// OutcomeDropped is for what is known not to be a use of any service. Whatever may be one is a gap.
	OutcomeDropped = "dropped"
	// OutcomeUnreached is for code that nothing in the service leads to.
	OutcomeUnreached = "unreached"
	OutcomeGap       = "gap"
)

// Entry says what became of one finding in a file.
type Entry struct {
	Line    int    `json:"line"`
	Finding string `json:"finding"`
	// Outcome is edge, endpoint, topic, store, setting, question, external, self-call, unreached, gap or dropped.
	Outcome string `json:"outcome"`
	Detail  string `json:"detail"`
}

// journal keeps the entries of one file.
type journal struct {
	watched string
	// lock lets services be worked on in parallel.
	lock    sync.Mutex
	entries []Entry
}

// Watches says whether a note about this evidence would be kept, so that callers can spare the work of wording it.
func (j *journal) Watches(at string) bool {
	return j.watched != "" && at[:max(0, strings.LastIndexByte(at, ':'))] == j.watched
}

// Note tells explain what became of a finding that is no site of the ledger, such as a setting. A site goes to Record.
func (j *journal) Note(at, finding, outcome, detail string) {
	if j.Watches(at) {
		line, _ := strconv.Atoi(at[len(j.watched)+1:]) // evidence always ends in a number
		j.lock.Lock()
		defer j.lock.Unlock()
		j.entries = append(j.entries, Entry{Line: line, Finding: finding, Outcome: outcome, Detail: detail})
	}
}

func (c *Chart) recordCall(l Link, kind, why string, gaps ...graph.Gap) {
	o := Outcome{Service: l.From, At: l.Call.Evidence, Kind: kind, Why: why, gaps: gaps}
	if c.Watches(o.At) {
		o.Finding = describe(l.Call)
	}
	c.Record(o)
}

func describe(call graph.Call) string {
	switch {
	case call.Forward:
		return "forwards " + call.Path
	case call.Waits:
		return "asks " + call.Topic
	case call.Topic != "":
		return "receives " + call.Topic
	case call.Path != "":
		return "calls " + call.Method + " " + call.Path
	}
	return "uses a service"
}

func (c *Chart) recordLink(l Link, gaps []graph.Gap) {
	if c.watched == "" {
		c.recordCall(l, OutcomeEdge, "", gaps...)
		return
	}
	detail := l.From.Name + " -> " + l.To.Name + " by " + string(l.Rung)
	if l.Call.Target != "" {
		detail += ", and on to " + l.Call.Target
	}
	if l.Call.Rule != "" {
		detail += " (" + l.Call.Rule + ")"
	}
	c.recordCall(l, OutcomeEdge, detail, gaps...)
	for _, step := range l.Call.Trail {
		c.Note(step.Evidence, step.Note, OutcomeSetting, l.From.Name+" -> "+l.To.Name)
	}
}

// Entries returns the journal in the order of the file's lines.
func (j *journal) Entries() []Entry {
	slices.SortFunc(j.entries, func(a, b Entry) int {
		return cmp.Or(a.Line-b.Line, cmp.Compare(a.Finding, b.Finding), cmp.Compare(a.Outcome, b.Outcome), cmp.Compare(a.Detail, b.Detail))
	})
	return slices.Compact(j.entries)
}
