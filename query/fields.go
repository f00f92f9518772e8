package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query/internal/suggest"
	"estate/query/internal/syntax"
	"estate/query/mapdb"
)

// Field is a field of an endpoint or a topic, with its users.
type Field struct {
	Service string `json:"service" column:"hidden"`
	// Of is the endpoint or topic.
	Of       string   `json:"of" column:"also=endpoint"`
	Part     part     `json:"part"`
	Field    string   `json:"field"`
	Type     string   `json:"type"`
	Required bool     `json:"required"`
	Values   []string `json:"values,omitempty" column:"hidden"`
	Users    []string `json:"users"`
	Maybe    []string `json:"maybe"`
	Evidence string   `json:"evidence"`
}

type unusedFieldRow struct {
	Service  string   `json:"service"`
	Of       string   `json:"of" column:"also=endpoint"`
	Part     part     `json:"part"`
	Field    string   `json:"field"`
	Maybe    []string `json:"maybe"`
	Evidence string   `json:"evidence"`
	Owners   []string `json:"owners" column:"hidden"`
}

// rows lists a carrier's fields by path. whole is false if there are more than could be read or listed.
func (c carrier) rows() (rows []Field, whole bool) {
	types := c.service.Types
	fields, whole := types.Flatten(c.shape)
	for _, field := range fields {
		row := Field{
			Service: c.service.Name, Of: c.name, Part: c.part, Field: field.Path, Type: typeText(types, &field.Shape),
			Required: field.Required, Evidence: field.Evidence,
		}
		for _, value := range field.Holds.Values {
			row.Values = append(row.Values, value.Text)
		}
		for _, hop := range c.users(field.Path) {
			if hop.Maybe {
				row.Maybe = append(row.Maybe, hop.User)
			} else {
				row.Users = append(row.Users, hop.User)
			}
		}
		row.Users = orEmpty(union(row.Users))
		row.Maybe = orEmpty(without(union(row.Maybe), row.Users))
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Field) int { return cmp.Compare(a.Field, b.Field) })
	top, _ := types.Element(c.shape)
	return rows, whole && !top.Open
}

// typeText names what a field holds: a kind, an enum, or a list or map of those.
func typeText(types graph.Types, shape *graph.Shape) string {
	const deepest = 4
	text := ""
	resolved, _ := types.Resolve(shape)
	for depth := 0; resolved.Items != nil && depth < deepest; depth++ {
		text += string(resolved.Kind) + " of "
		resolved, _ = types.Resolve(resolved.Items)
	}
	if resolved.Values != nil {
		return text + "enum"
	}
	return text + cmp.Or(string(resolved.Kind), "unknown")
}

func (r *request) fields() error {
	f, err := find(r.m, r.target())
	if err != nil {
		return err
	}
	if f.unknown != nil {
		return f.unknown
	}
	carriers, err := r.carriers(f)
	if err != nil {
		return err
	}
	r.subject = f.target.String()
	r.Title, r.Notes = "Fields of "+f.target.String(), f.notes
	var rows []Field
	var open []string
	for _, c := range carriers {
		more, whole := c.rows()
		// Most requests have no body, so one that was not read is not worth a word.
		if rows = append(rows, more...); !whole && (c.shape != nil || c.part == inResponse || c.part == inMessage) {
			open = append(open, fmt.Sprintf("the %s of %s", c.part, c.name))
		}
	}
	if open != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("There may be more than was read in %s.", some(open)))
	}
	return setRows(r, rows, fmt.Sprintf("No field of %s was read.", f.target))
}

// narrowToField leaves a finding only those who use one field, with the lines at which they do.
func (r *request) narrowToField(f *finding) error {
	asked := r.query.Field
	if f.target.Path == "" && f.target.Topic == "" {
		return r.query.Errorf(asked, "a field belongs to an endpoint or a topic: name that first")
	}
	if f.unknown != nil {
		return f.unknown
	}
	carriers, err := r.carriers(f)
	if err != nil {
		return err
	}
	var having, open []carrier
	for _, c := range carriers {
		switch found, mayHave := c.service.Types.Find(c.shape, asked.Text); {
		case found.Field != nil:
			having = append(having, c)
		case mayHave && (c.shape != nil || c.part == inResponse || c.part == inMessage):
			open = append(open, c)
		}
	}
	if near := suggest.Nearest(asked.Text, fieldPaths(carriers)); having == nil && open == nil {
		hint := "`fields of " + f.target.Phrase() + "` lists them"
		return &UnknownError{Kind: "field", Name: asked.Text + " of " + f.target.String(), Near: near, Hint: hint}
	} else if having == nil {
		having = open
		f.notes = append(f.notes, fmt.Sprintf("%s is not among the fields that were read, but there may be more.", asked.Text))
		if near != nil {
			f.notes = append(f.notes, "Did you mean "+suggest.Or(near)+"?")
		}
	}
	f.hops, f.uses = nil, uses{}
	for _, c := range having {
		f.add(c.users(asked.Text)...)
	}
	return nil
}

func fieldPaths(carriers []carrier) (paths []string) {
	for _, c := range carriers {
		fields, _ := c.service.Types.Flatten(c.shape)
		for _, field := range fields {
			paths = append(paths, field.Path)
		}
	}
	return union(paths)
}

// fieldWords completes the name of a field.
func (s Source) fieldWords(soFar *syntax.Query) []string {
	r := &request{m: s.Map, source: s, query: soFar}
	f, err := find(s.Map, r.target())
	if err != nil || f.target.Infra != "" {
		return nil
	}
	carriers, _ := r.carriers(f)
	return fieldPaths(carriers)
}

func (r *request) unusedFields() error {
	s, err := r.scope("Unused fields", graph.SideServes)
	if err != nil {
		return err
	}
	var rows []unusedFieldRow
	m, gateways, read := mapdb.FromGraph(s.Graph), gatewayGaps{}, 0
	for i := range s.Services {
		service := &s.Services[i]
		if !s.holds(service.Name) {
			continue
		}
		carriers, err := carriersOfService(s.Graph, m, service, gateways)
		if err != nil {
			return err
		}
		for _, c := range carriers {
			if slices.ContainsFunc(c.hops, func(hop Hop) bool { return !hop.Maybe }) {
				fields, _ := c.rows()
				rows, read = append(rows, unusedAmong(fields, service.Owners)...), read+len(fields)
			}
		}
	}
	if len(rows) > 0 {
		r.Notes = append(r.Notes, "Unused means that no other service on the map is seen to read or send it. "+
			"Endpoints and topics that nobody uses at all are left out: see `unused endpoints`.")
	}
	if read == 0 {
		return setRows(r, rows, fmt.Sprintf("No field was read from what is used of %s.", s))
	}
	return setRows(r, rows, fmt.Sprintf("Every field that was read from %s has a user.", s))
}

// unusedAmong keeps the fields without a user. One that is listed stands for those within it.
func unusedAmong(fields []Field, owners []string) (rows []unusedFieldRow) {
	listed := map[string]bool{}
	for _, field := range fields {
		within := field.Field[:max(0, strings.LastIndexByte(field.Field, '.'))]
		if listed[field.Field] = len(field.Users) == 0; listed[field.Field] && !listed[within] {
			rows = append(rows, unusedFieldRow{field.Service, field.Of, field.Part, field.Field, field.Maybe, field.Evidence, orEmpty(owners)})
		}
	}
	return rows
}
