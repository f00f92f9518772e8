package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

type hopRow struct {
	Hop        int        `json:"hop"`
	From       string     `json:"from"`
	To         string     `json:"to"`
	Via        graph.Via  `json:"via"`
	Rung       graph.Rung `json:"resolved_by" column:"also=rung"`
	Confidence float64    `json:"confidence"`
	Through    []string   `json:"through,omitempty"`
	Evidence   []string   `json:"evidence"`
}

func (r *request) path() error {
	s, err := r.scope("")
	if err != nil {
		return err
	}
	to, err := findService(r.m, r.query.To.Text)
	if err != nil {
		return err
	}
	r.Title = fmt.Sprintf("Path from %s to %s", s.service, to.Name)
	all := linksOf(s.Graph)
	way := all.shortest(s.service, to.Name, false)
	if way == nil {
		if way = all.shortest(s.service, to.Name, true); way != nil {
			r.Notes = append(r.Notes, "This path follows a gateway's rule that no call on the way is seen to use.")
		}
	}
	var rows []hopRow
	for i, u := range way {
		rows = append(rows, hopRow{i + 1, u.from, u.to, u.via, u.rung, u.rung.Confidence(), u.gateways, union(u.evidence)})
	}
	reason := fmt.Sprintf("No chain of dependencies leads from %s to %s.", s.service, to.Name)
	if s.service == to.Name {
		reason = fmt.Sprintf("That is one service: `cycles of %s` shows a way back to it.", quote(to.Name))
	} else if way == nil && all.shortest(to.Name, s.service, false) != nil {
		reason += " One leads the other way."
	}
	return setRows(r, rows, reason)
}

type cycleRow struct {
	Size     int      `json:"size"`
	Services []string `json:"services"`
	// Loop is one way round, and Evidence has a line for each of its hops.
	Loop     string   `json:"loop"`
	Evidence []string `json:"evidence"`
}

func (r *request) cycles() error {
	s, err := r.scope("Cycles")
	if err != nil {
		return err
	}
	all, next := linksOf(s.Graph), map[string][]string{}
	var names []string
	for i := range s.Services {
		name := s.Services[i].Name
		names = append(names, name)
		all[name] = slices.DeleteFunc(all[name], func(u use) bool { return u.verdict == forwards })
		for _, u := range all[name] {
			next[name] = append(next[name], u.to)
		}
	}
	var rows []cycleRow
	for _, cycle := range cyclesAmong(names, next) {
		if s.holds(cycle...) {
			rows = append(rows, cycleOf(all, cycle, cmp.Or(s.service, cycle[0])))
		}
	}
	return setRows(r, rows, fmt.Sprintf("No cycle of dependencies runs through %s.", s))
}

func cycleOf(all links, members []string, start string) cycleRow {
	within := links{}
	for _, member := range members {
		within[member] = all[member]
	}
	out := all[start][slices.IndexFunc(all[start], func(u use) bool { return slices.Contains(members, u.to) })]
	row, loop := cycleRow{Size: len(members), Services: members}, []string{start}
	for _, u := range append([]use{out}, within.shortest(out.to, start, false)...) {
		loop = append(loop, u.to)
		row.Evidence = append(row.Evidence, u.evidence[:min(1, len(u.evidence))]...)
	}
	row.Loop = strings.Join(loop, " -> ")
	return row
}
