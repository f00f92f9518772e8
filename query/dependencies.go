package query

import (
	"cmp"
	"fmt"
	"slices"

	"estate/ladder/graph"
)

// Dependency is a service that is used: by the one asked about, or at a greater Depth by From.
type Dependency struct {
	Service    string     `json:"service"`
	Depth      int        `json:"depth"`
	From       string     `json:"from"`
	Via        graph.Via  `json:"via"`
	Rung       graph.Rung `json:"resolved_by" column:"also=rung"`
	Confidence float64    `json:"confidence"`
	Through    []string   `json:"through,omitempty"`
	Evidence   []string   `json:"evidence"`
	Calls      []string   `json:"calls" column:"hidden"`
	Ship       graph.Ship `json:"ship" column:"hidden"`
	Stack      string     `json:"stack" column:"hidden"`
	Owners     []string   `json:"owners" column:"hidden"`
	Envs       []string   `json:"envs,omitempty" column:"hidden,emptyIsAll"`
}

func (r *request) dependencies() error {
	s, err := r.scope("Dependencies")
	if err != nil {
		return err
	}
	maxDepth := 1
	if r.query.Depth != nil {
		if maxDepth = *r.query.Depth; maxDepth < 1 {
			return fmt.Errorf("a depth of %d reaches nothing: give 1 or more", maxDepth)
		}
	}
	var rows []Dependency
	services := s.byName()
	linksOf(s.Graph).reach(s.service, maxDepth, false, func(u use, depth int) {
		to := services[u.to]
		rows = append(rows, Dependency{
			u.to, depth, u.from, u.via, u.rung, u.rung.Confidence(), u.gateways,
			union(u.evidence), union(u.calls), to.Ship, to.Stack, to.Owners, u.env,
		})
	})
	slices.SortStableFunc(rows, func(a, b Dependency) int { return cmp.Or(a.Depth-b.Depth, cmp.Compare(a.Service, b.Service)) })
	r.Notes = append(r.Notes, otherDependencies(s)...)
	return setRows(r, rows, fmt.Sprintf("%s is not seen to use another service.", s.service))
}

// otherDependencies names what a service needs that is not a service on the map.
func otherDependencies(s scope) []string {
	var notes []string
	stores, outside := s.storesAndExternals()
	if len(stores) > 0 {
		notes = append(notes, fmt.Sprintf("Its stores and brokers: %s.", some(stores)))
	}
	if len(outside) > 0 {
		notes = append(notes, fmt.Sprintf("Outside the estate: %s.", some(outside)))
	}
	if slices.ContainsFunc(s.Questions, func(q graph.Question) bool { return s.holds(q.From) }) {
		notes = append(notes, fmt.Sprintf("An open question may add more: see `questions of %s`.", quote(s.service)))
	}
	return notes
}
