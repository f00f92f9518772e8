package content

import (
	"strings"

	"estate/ladder/graph"
	"estate/query"
)

// body is a query, request, response or message.
type body struct {
	Part    string `json:"part"`
	Service string `json:"service"`
	Fields  int    `json:"fields"`
	// Open says that there may be more than was read.
	Open bool `json:"open,omitempty"`
	// Uses are by a field's path. A field that is not listed has those of the one that holds it, and in the end those under "".
	Uses map[string]int `json:"uses,omitempty"`
}

// field has the rest of its path for a Name. Within is the list of the fields that it holds.
type field struct {
	Name     string   `json:"name"`
	Type     string   `json:"type"`
	Required bool     `json:"required,omitempty"`
	Values   []string `json:"values,omitempty"`
	Evidence []place  `json:"evidence"`
	Within   *int     `json:"within,omitempty"`
}

type fieldUse struct {
	Service  string     `json:"service"`
	Via      graph.Via  `json:"via"`
	Rung     graph.Rung `json:"rung,omitempty"`
	Maybe    bool       `json:"maybe,omitempty"`
	Evidence []place    `json:"evidence"`
}

func (b *builder) bodies(all []query.Body) (bodies []body) {
	for _, of := range all {
		if of.Fields == nil {
			continue
		}
		part, service := of.Part()
		within := nesting(of.Fields.Rows)
		if _, isKnown := b.fieldsAt[of.Fields]; !isKnown {
			b.fieldsAt[of.Fields] = b.fieldList(within, "")
		}
		bodies = append(bodies, body{part, service, b.fieldsAt[of.Fields], !of.Fields.Whole, b.uses(of, within)})
	}
	return bodies
}

// nesting files rows under the path of the nearest row that holds them, or under "".
func nesting(rows []query.FieldRow) map[string][]query.FieldRow {
	within, listed := map[string][]query.FieldRow{}, map[string]bool{"": true}
	for _, row := range rows {
		if listed[row.Path] {
			continue
		}
		holder := row.Path
		for !listed[holder] {
			holder = holder[:max(0, strings.LastIndexByte(holder, '.'))]
		}
		within[holder], listed[row.Path] = append(within[holder], row), true
	}
	return within
}

func (b *builder) fieldList(within map[string][]query.FieldRow, holder string) int {
	return b.Fields.add(each(within[holder], func(row query.FieldRow) field {
		f := field{Name: row.Path, Type: row.Type, Required: row.Required, Values: row.Values, Evidence: b.places(row.Evidence)}
		if holder != "" {
			f.Name = row.Path[len(holder)+1:]
		}
		if len(within[row.Path]) > 0 {
			f.Within = new(b.fieldList(within, row.Path))
		}
		return f
	}))
}

func (b *builder) uses(of query.Body, within map[string][]query.FieldRow) map[string]int {
	uses := map[string]int{}
	var visit func(holder string, inherited int)
	visit = func(holder string, inherited int) {
		for _, row := range within[holder] {
			at := b.Uses.add(each(of.Users(row.Path), func(h query.Hop) fieldUse {
				return fieldUse{h.User, h.Via, h.Rung, h.Maybe, b.places(h.Evidence...)}
			}))
			if inherited < 0 {
				uses[""], inherited = at, at
			}
			if at != inherited {
				uses[row.Path] = at
			}
			visit(row.Path, at)
		}
	}
	visit("", -1)
	return uses
}
