// Package query answers questions about an estate from its map alone.
package query

import (
	"cmp"
	"fmt"
	"time"

	"estate/ladder/graph"
	"estate/query/internal/syntax"
	"estate/query/mapdb"
)

// Answer is the result of a query. The tables that a form does not have are nil.
type Answer struct {
	Query string `json:"query"`
	Title string `json:"-"`
	// Lead is the answer in one sentence.
	Lead string `json:"-"`
	Rows *Table `json:"rows"`
	// Reason says why there are no rows.
	Reason string `json:"reason,omitempty"`
	// Unknown is true if the endpoint asked about is neither served nor called.
	Unknown bool `json:"unknown_endpoint,omitempty"`
	// Maybe holds those with a gap that fits, Gateways those that only
	// forward, and Senders those that publish to a handler.
	Maybe    *Table `json:"maybe,omitempty"`
	Gateways *Table `json:"gateways,omitempty"`
	Senders  *Table `json:"senders,omitempty"`
	// Reached holds the entry points that lead to a file.
	Reached *Table   `json:"reached,omitempty"`
	Notes   []string `json:"notes"`
	// Sections, if set, show the rows to people in place of Rows.
	Sections []Section `json:"-"`
	// MaybeTitle replaces the usual heading of Maybe.
	MaybeTitle string `json:"-"`
	// Report is set for an impact, and adds its other keys to the JSON.
	*Report
}

// Section is a table under a heading, which may be empty.
type Section struct {
	Heading string
	*Table
}

// Source is what queries are answered from.
type Source struct {
	Map mapdb.Map
	// CloneUpdated, if set, tells when a repo's clone was last updated, or zero. The map itself holds no time.
	CloneUpdated func(repo string) time.Time
	// Reach, if set, tells which services run a file, or a line of it. The map itself holds no code.
	Reach func(file string, line int) (graph.FileReach, error)
}

// request is one query on its way to an answer.
type request struct {
	Answer
	m      mapdb.Map
	source Source
	query  *syntax.Query
	// subject is what the query is about, in words.
	subject string
	// hops, if set, are the lines that use the subject.
	hops []Hop
}

// Ask answers one query.
func (s Source) Ask(text string) (*Answer, error) {
	r, err := s.answer(text)
	if err != nil {
		return nil, err
	}
	return &r.Answer, nil
}

func (s Source) answer(text string) (*request, error) {
	query, err := syntax.Parse(text)
	if err != nil {
		return nil, err
	}
	r := &request{Answer: Answer{Query: text}, m: s.Map, source: s, query: query}
	if err := r.withinMap(formOf(query).answer(r)); err != nil {
		return nil, err
	}
	r.Notes, r.Lead = once(r.Notes), cmp.Or(r.Reason, r.Lead, r.lead())
	return r, nil
}

type form struct {
	answer  func(*request) error
	columns func() []Column
}

func formOf(q *syntax.Query) form {
	if q.Table != nil {
		return form{(*request).tableUsers, columnsOf[tableUserRow]}
	}
	return map[syntax.Form]form{
		syntax.Consumers:       {(*request).consumers, columnsOf[Consumer]},
		syntax.Impact:          {(*request).impact, columnsOf[Affected]},
		syntax.Outage:          {(*request).outage, columnsOf[outageRow]},
		syntax.Deprecated:      {(*request).deprecated, columnsOf[deprecatedRow]},
		syntax.Dependencies:    {(*request).dependencies, columnsOf[Dependency]},
		syntax.SharedInfra:     {(*request).sharedInfra, columnsOf[infraRow]},
		syntax.Users:           {(*request).users, columnsOf[userRow]},
		syntax.Tables:          {(*request).tables, columnsOf[tableRow]},
		syntax.Endpoints:       {(*request).endpoints, columnsOf[endpointRow]},
		syntax.UnusedEndpoints: {(*request).unusedEndpoints, columnsOf[unusedRow]},
		syntax.Fields:          {(*request).fields, columnsOf[Field]},
		syntax.UnusedFields:    {(*request).unusedFields, columnsOf[unusedFieldRow]},
		syntax.BrokenCalls:     {(*request).brokenCalls, columnsOf[brokenRow]},
		syntax.Why:             {(*request).why, columnsOf[whyRow]},
		syntax.Path:            {(*request).path, columnsOf[hopRow]},
		syntax.Cycles:          {(*request).cycles, columnsOf[cycleRow]},
		syntax.Services:        {(*request).services, columnsOf[serviceRow]},
		syntax.Externals:       {(*request).externals, columnsOf[externalRow]},
		syntax.Questions:       {(*request).questions, columnsOf[questionRow]},
		syntax.Gaps:            {(*request).gaps, columnsOf[Gap]},
		syntax.Changes:         {(*request).changes, columnsOf[mapdb.Change]},
	}[q.Form]
}

// setRows applies the clauses. reason is for when there were no rows to begin with.
func setRows[R any](r *request, rows []R, reason string) error {
	kept, err := refine(r.query, rows)
	r.Rows = tabulate(kept)
	if len(rows) == 0 {
		r.Reason = reason
	} else if len(kept) == 0 {
		r.Reason = fmt.Sprintf("The clauses left none of %d.", len(rows))
	}
	return err
}

func (r *request) target() Target {
	q := r.query
	return Target{Service: textOf(q.Service), Method: q.Method, Path: textOf(q.Path), Topic: textOf(q.Topic), Infra: textOf(q.Infra)}
}

func textOf(term *syntax.Term) string {
	if term == nil {
		return ""
	}
	return term.Text
}

func quote(name string) string { return syntax.Quote(name) }
