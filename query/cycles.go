package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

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
