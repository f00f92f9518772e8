// Package report is what `estate diff` finds, and the formats in which it says so.
package report

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"estate/internal/diff/rules"
	"estate/ladder/graph"
)

// Report is what a change does to the interfaces of its repo, and who that breaks.
type Report struct {
	Repo    string  `json:"repo"`
	Base    Base    `json:"base"`
	Map     Map     `json:"map"`
	Verdict Verdict `json:"verdict"`
	// Breaks repeats that the Verdict is Breaks.
	Breaks bool `json:"breaks"`
	// Removed holds services, endpoints and topics, Changed the fields, exports and tables, and Unserved the change's own calls.
	Removed  []Finding `json:"removed"`
	Changed  []Finding `json:"changed"`
	Unserved []Finding `json:"unserved"`
	// Accepted repeats findings, with the users that the change breaks on purpose. The other lists leave those out.
	Accepted []Finding `json:"accepted"`
	// Indirect names the services that are hit only through a consumer.
	Indirect     []string `json:"indirect"`
	LandingOrder []string `json:"landing_order"`
	// Doubts are the reasons, beside a maybe, why the change cannot be called safe.
	Doubts []string `json:"doubts"`
	Notes  []string `json:"notes"`
}

// Base is what a change is compared with.
type Base struct {
	Ref    string `json:"ref"`
	Commit string `json:"commit"`
}

// Map says where the users were looked up.
type Map struct {
	// From is a workspace's folder or a graph.json.
	From     string `json:"from"`
	Services int    `json:"services"`
	// Days is its age, or the least that it can be.
	Days int `json:"age_days"`
}

// Verdict is the answer in one word.
type Verdict string

// The verdicts.
const (
	Breaks  Verdict = "breaks"
	Unknown Verdict = "unknown"
	Safe    Verdict = "safe"
)

// Kind is what a finding is about.
type Kind string

// The kinds of finding.
const (
	KindService      Kind = "service"
	KindEndpoint     Kind = "endpoint" // a route, an RPC or a GraphQL field
	KindTopic        Kind = "topic"    // no longer published
	KindSubscription Kind = "subscription"
	KindResponse     Kind = "response"
	KindRequest      Kind = "request"
	KindQuery        Kind = "query"
	KindMessage      Kind = "message"
	KindLibrary      Kind = "library"
	KindTable        Kind = "table"
)

// Subject is the part of a service, or the library, that a finding is about.
type Subject struct {
	Kind    Kind   `json:"kind"`
	Service string `json:"service"`
	Method  string `json:"method,omitempty"`
	Path    string `json:"path,omitempty"`
	Topic   string `json:"topic,omitempty"`
	Table   string `json:"table,omitempty"`
}

// Finding is one incompatible change, with its users.
type Finding struct {
	Subject
	// Field is the path of a field, a column, or an export.
	Field  string     `json:"field,omitempty"`
	Rule   rules.Rule `json:"rule"`
	Detail string     `json:"detail,omitempty"`
	// RenamedTo is a guess.
	RenamedTo string `json:"renamed_to,omitempty"`
	// Was is the line of the base and Now that of the change, relative to the repo.
	Was       string `json:"was,omitempty"`
	Now       string `json:"now,omitempty"`
	Consumers []User `json:"consumers"`
	Maybe     []User `json:"maybe"`
	// Why is set for an accepted finding.
	Why string `json:"why,omitempty"`
}

// User is a service that depends on what is changed. Its evidence is relative to the workspace.
type User struct {
	Service string     `json:"service"`
	Via     graph.Via  `json:"via"`
	Rung    graph.Rung `json:"resolved_by,omitempty"`
	Client  bool       `json:"client"`
	Through []string   `json:"through,omitempty"`
	// Version is the one of a library that it asks for.
	Version string `json:"version,omitempty"`
	// Fits marks a maybe whose line was read in part, and spells some of what is removed. It fails the check.
	Fits     bool     `json:"fits,omitempty"`
	Owners   []string `json:"owners"`
	Evidence []string `json:"evidence"`
}

// Findings gives those that are removed, changed and unserved.
func (r *Report) Findings() iter.Seq[*Finding] {
	return func(yield func(*Finding) bool) {
		for _, list := range [][]Finding{r.Removed, r.Changed, r.Unserved} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// Conclude sets the verdict by the findings and doubts.
func (r *Report) Conclude() {
	if r.Verdict = Safe; len(r.Doubts) > 0 {
		r.Verdict = Unknown
	}
	for f := range r.Findings() {
		if verdict := f.Verdict(); verdict == Breaks || r.Verdict == Safe {
			r.Verdict = verdict
		}
	}
	if r.Breaks = r.Verdict == Breaks; !r.Breaks {
		r.Indirect, r.LandingOrder = []string{}, []string{}
	}
}

// Verdict is that of this finding alone.
func (f *Finding) Verdict() Verdict {
	switch {
	case len(f.Consumers) > 0 || slices.ContainsFunc(f.Maybe, func(u User) bool { return u.Fits }):
		return Breaks
	case len(f.Maybe) > 0:
		return Unknown
	}
	return Safe
}

// Name says what is changed, without its service.
func (f *Finding) Name() string {
	part := func(noun string) string {
		if f.Field == "" {
			return ""
		}
		return noun + " " + f.Field + " of "
	}
	switch endpoint := f.Method + " " + f.Path; f.Kind {
	case KindService:
		return "service " + f.Service
	case KindEndpoint:
		return endpoint
	case KindResponse, KindRequest:
		return part("field") + "the " + string(f.Kind) + " of " + endpoint
	case KindQuery:
		return part("parameter") + endpoint
	case KindMessage:
		return part("field") + "topic " + f.Topic
	case KindLibrary:
		return "export " + f.Field
	case KindTable:
		return part("column") + "table " + f.Table
	}
	return string(f.Kind) + " " + f.Topic
}

// FileAndLine takes evidence apart. The line is 0 if it has none.
func FileAndLine(evidence string) (file string, line int) {
	colon := strings.LastIndexByte(evidence, ':')
	if line, err := strconv.Atoi(evidence[colon+1:]); colon >= 0 && err == nil {
		return evidence[:colon], line
	}
	return evidence, 0
}
