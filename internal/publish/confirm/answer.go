// Package confirm records a person's corrections to the map, in the caller's deed or the workspace's config.
package confirm

import (
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
)

// Verdict is the kind of an answer.
type Verdict string

// The verdicts, named as the lists of the workspace's config are.
const (
	Confirmed Verdict = "confirmed"
	External  Verdict = "external"
	Rejected  Verdict = "rejected"
)

// Answer is one correction.
type Answer struct {
	Verdict Verdict `json:"verdict"`
	From    string  `json:"from"`
	// Value is what the question was about; empty for an answer about an edge.
	Value string    `json:"value,omitempty"`
	To    string    `json:"to,omitempty"`
	Via   graph.Via `json:"via,omitempty"`
	// Evidence is the question's first, relative to the workspace.
	Evidence string `json:"evidence,omitempty"`
}

// Pick answers that a question means the service to.
func Pick(q graph.Question, to string) Answer {
	answer := Answer{Verdict: Confirmed, From: q.From, Value: q.Value, To: to, Via: q.Via}
	if len(q.Evidence) > 0 {
		answer.Evidence = q.Evidence[0]
	}
	return answer
}

// Outside answers that a question is about something outside the estate.
func Outside(q graph.Question) Answer { return Answer{Verdict: External, From: q.From, Value: q.Value} }

// Reject answers that the edges between two services are wrong: all of them, if via is empty.
func Reject(g *graph.Graph, from, to string, via graph.Via) (Answer, error) {
	answer := Answer{Verdict: Rejected, From: from, To: to, Via: via}
	if answer.holdsIn(g) {
		return answer, fmt.Errorf("the map has no such edge from %s to %s: `estate q` with `dependencies of %[1]s` lists those that it has",
			from, to)
	}
	return answer, nil
}

// Find returns the question that from has about value. With no value, it returns from's only
// question, or the only one that has to as a candidate.
func Find(g *graph.Graph, from, value, to string) (graph.Question, error) {
	var open []string
	var fitting []graph.Question
	for _, q := range g.Questions {
		if q.From != from {
			continue
		}
		open = append(open, q.Value)
		if q.Value == value {
			return q, nil
		}
		if strings.EqualFold(q.Value, value) || value == "" && (to == "" || slices.Contains(q.Candidates, to)) {
			fitting = append(fitting, q)
		}
	}
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(open) == 0:
		return graph.Question{}, fmt.Errorf("%s has no open question: `estate confirm --list` shows those that there are", from)
	}
	return graph.Question{}, fmt.Errorf("name one of the values that %s has questions about: %s", from, strings.Join(open, ", "))
}

// String says what the answer states.
func (a Answer) String() string {
	switch a.Verdict {
	case Confirmed:
		return fmt.Sprintf("%s in %s means %s", a.Value, a.From, a.To)
	case External:
		return fmt.Sprintf("%s in %s is outside the estate", a.Value, a.From)
	}
	if a.Via != "" {
		return fmt.Sprintf("%s does not depend on %s over %s", a.From, a.To, a.Via)
	}
	return fmt.Sprintf("%s does not depend on %s", a.From, a.To)
}

func (a Answer) holdsIn(g *graph.Graph) bool {
	joined := slices.ContainsFunc(g.Edges, func(e graph.Edge) bool {
		return e.From == a.From && e.To == a.To && (a.Verdict != Rejected || a.Via == "" || e.Via == a.Via)
	})
	return !isAsked(g, a.From, a.Value) && joined == (a.Verdict == Confirmed)
}

func isAsked(g *graph.Graph, from, value string) bool {
	return slices.ContainsFunc(g.Questions, func(q graph.Question) bool { return q.From == from && q.Value == value })
}
