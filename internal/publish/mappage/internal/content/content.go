// Package content turns a map into what the page shows: its things, and the relation that the page walks.
// assets/script/content.d.ts describes the same JSON for the script.
package content

import (
	"cmp"

	"estate/internal/publish/mappage/internal/groups"
	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

// Content is all that the page knows. What occurs often is kept once in a pool, and named by its index there.
type Content struct {
	Workspace string            `json:"workspace"`
	Repos     []repo            `json:"repos"`
	Services  []service         `json:"services"`
	Topics    []topic           `json:"topics"`
	Stores    []store           `json:"stores"`
	Tables    []table           `json:"tables"`
	Edges     []edge            `json:"edges"`
	Loose     []looseEnd        `json:"loose"`
	Groupings []groups.Grouping `json:"groupings"`
	Points    []point           `json:"points"`

	Files   pool[string]     `json:"files"`
	Texts   pool[string]     `json:"texts"`
	Starts  pool[start]      `json:"starts"`
	Hops    pool[hop]        `json:"hops"`
	Entries pool[[]entry]    `json:"entries"`
	Fields  pool[[]field]    `json:"fields"`
	Uses    pool[[]fieldUse] `json:"uses"`
}

type builder struct {
	Content
	// points are those of Content.Points, and pointAt their indexes.
	points  []query.Point
	pointAt map[query.Point]int
	starts  map[query.Target]int
	// entriesAt saves encoding again the entries of a line that fits many endpoints.
	entriesAt map[entriesKey]int
	fieldsAt  map[*query.FieldList]int
	// topics are the names of those that have a start.
	topics []string
}

// Of returns the content of a map's page.
func Of(g *graph.Graph) (*Content, error) {
	b := &builder{
		Content: Content{Workspace: g.Workspace, Groupings: groups.Of(g)},
		pointAt: map[query.Point]int{}, starts: map[query.Target]int{}, entriesAt: map[entriesKey]int{}, fieldsAt: map[*query.FieldList]int{},
	}
	m := mapdb.FromGraph(g)
	startsErr := query.Starts(m, b.addStart)
	b.addThings(g)
	b.addTables(g)
	return &b.Content, cmp.Or(startsErr, b.addPoints(query.RelationOf(m)))
}

// each converts a list. The result is never nil, so it is a list in JSON too.
func each[A, B any](list []A, convert func(A) B) []B {
	converted := make([]B, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
