package query

import (
	"fmt"

	"estate/ladder/graph"
)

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
