package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query/internal/suggest"
)

type tableRow struct {
	Table string `json:"table" column:"also=name"`
	// DefinedBy is empty for a table that nothing on the map makes.
	DefinedBy string   `json:"defined_by"`
	Writers   []string `json:"writers"`
	Readers   []string `json:"readers"`
	Maybe     []string `json:"maybe"`
	Columns   []string `json:"columns" column:"hidden"`
	Shared    bool     `json:"shared" column:"hidden"`
	Evidence  string   `json:"evidence"`
}

type tableUserRow struct {
	Service   string   `json:"service"`
	DefinedBy string   `json:"defined_by"`
	Access    []string `json:"access"`
	Columns   []string `json:"columns" column:"hidden"`
	Owners    []string `json:"owners"`
	Evidence  []string `json:"evidence"`
}

func (r *request) tables() error {
	s, err := r.scope("Tables")
	if err != nil {
		return err
	}
	var rows []tableRow
	for i := range s.Tables {
		t := &s.Tables[i]
		row := tableRow{Table: t.Name, DefinedBy: t.Owner, Evidence: t.Evidence, Columns: columnNamesOf(t)}
		for _, user := range t.Users {
			if row.Evidence = cmp.Or(row.Evidence, cmp.Or(user.Evidence...)); user.Maybe {
				row.Maybe = append(row.Maybe, user.Service)
				continue
			}
			if row.Shared = row.Shared || t.Owner != "" && user.Service != t.Owner; user.Writes || user.Model {
				row.Writers = append(row.Writers, user.Service)
			}
			if user.Reads || user.Model {
				row.Readers = append(row.Readers, user.Service)
			}
		}
		if s.holds(slices.Concat([]string{t.Owner}, row.Writers, row.Readers, row.Maybe)...) {
			rows = append(rows, row)
		}
	}
	return setRows(r, rows, fmt.Sprintf("No migration, model or query of %s names a table.", s))
}

func columnNamesOf(t *graph.Table) (names []string) {
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	return names
}

func tableNames(g *graph.Graph) (names []string) {
	for i := range g.Tables {
		names = append(names, g.Tables[i].Name)
	}
	return slices.Compact(names)
}

// tablesCalled takes a name in any case, and with any schema before it.
func tablesCalled(g *graph.Graph, name string) (found []*graph.Table) {
	for i := range g.Tables {
		if strings.EqualFold(g.Tables[i].Name, name[strings.LastIndexByte(name, '.')+1:]) {
			found = append(found, &g.Tables[i])
		}
	}
	return found
}

// columnsNamed lists those that the tables have, and those that their users name.
func columnsNamed(tables []*graph.Table) (names []string) {
	for _, t := range tables {
		names = append(names, columnNamesOf(t)...)
		for _, user := range t.Users {
			for _, column := range user.Columns {
				names = append(names, column.Path)
			}
		}
	}
	return union(names)
}

func (r *request) tableUsers() error {
	name, column := r.query.Table.Text, strings.ToLower(textOf(r.query.Column))
	subject := "table " + name
	if column != "" {
		subject += " column " + column
	}
	s, err := r.scope("Users of " + subject)
	if err != nil {
		return err
	}
	r.subject = subject
	tables := tablesCalled(s.Graph, name)
	if tables == nil {
		return &UnknownError{Kind: "table", Name: name, Near: suggest.Nearest(name, tableNames(s.Graph)), Hint: "`tables` lists them"}
	}
	if known := columnsNamed(tables); column != "" && !slices.Contains(known, column) {
		hint := "`tables where table = " + quote(tables[0].Name) + "` lists them, with --json"
		return &UnknownError{Kind: "column", Name: column + " of " + name, Near: suggest.Nearest(column, known), Hint: hint}
	}
	var rows, maybe []tableUserRow
	services := s.byName()
	for _, t := range tables {
		for _, user := range t.Users {
			row, isSure := tableUserOf(t, user, column)
			if service := services[user.Service]; service != nil {
				row.Owners = service.Owners
			}
			if isSure && !user.Maybe {
				rows = append(rows, row)
			} else if row.Evidence != nil {
				maybe = append(maybe, row)
			}
		}
	}
	kept, err := refine(r.query, maybe)
	r.Maybe, r.MaybeTitle = tabulate(kept), "Maybe: the database, or whose column the name is, is not certain"
	return cmp.Or(err, setRows(r, rows, nobodyUses(subject, nil, len(maybe))))
}

// tableUserOf gives the lines that name a column, if one is asked for. isSure says that some line surely does.
func tableUserOf(t *graph.Table, user graph.TableUser, column string) (row tableUserRow, isSure bool) {
	row = tableUserRow{Service: user.Service, DefinedBy: t.Owner}
	for access, has := range map[string]bool{"reads": user.Reads, "writes": user.Writes, "model": user.Model} {
		if has {
			row.Access = append(row.Access, access)
		}
	}
	for _, use := range user.Columns {
		if row.Columns = append(row.Columns, use.Path); use.Path == column {
			row.Evidence, isSure = append(row.Evidence, use.Evidence), isSure || !use.Maybe
		}
	}
	if row.Access, row.Columns = union(row.Access), union(row.Columns); column == "" {
		row.Evidence, isSure = user.Evidence, true
	} else if row.Evidence != nil {
		row.Evidence = union(row.Evidence)
	}
	return row, isSure
}
