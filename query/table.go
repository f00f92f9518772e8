package query

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Table is the rows of an answer. As JSON it is a list of objects.
type Table struct {
	Columns []Column
	// Rows has a cell for each column.
	Rows [][]Cell
}

// Kind is the type of a column.
type Kind int

// The kinds of column.
const (
	Text Kind = iota
	List
	Number
	Bool
)

// Column is a field of a row type, named by its json tag. Its column tag may
// say hidden, emptyIsAll, and also=NAME for another name in clauses.
type Column struct {
	Name string
	Kind Kind
	// Hidden columns are in JSON and clauses, but not in the table for people.
	Hidden bool

	also                  string
	omitEmpty, emptyIsAll bool
}

// Cell is the items of a List, or the one text of any other kind.
type Cell []string

func columnsOf[R any]() []Column {
	var columns []Column
	for field := range reflect.TypeFor[R]().Fields() {
		name, omit, _ := strings.Cut(field.Tag.Get("json"), ",")
		options := field.Tag.Get("column")
		_, also, _ := strings.Cut(options, "also=")
		columns = append(columns, Column{
			Name: name, Kind: kindOf(field.Type), Hidden: strings.Contains(options, "hidden"),
			also: also, omitEmpty: omit != "", emptyIsAll: strings.Contains(options, "emptyIsAll"),
		})
	}
	return columns
}

func kindOf(t reflect.Type) Kind {
	switch t.Kind() {
	case reflect.Slice:
		return List
	case reflect.Int, reflect.Float64:
		return Number
	case reflect.Bool:
		return Bool
	}
	return Text
}

func tabulate[R any](rows []R) *Table {
	table := &Table{Columns: columnsOf[R](), Rows: make([][]Cell, len(rows))}
	width := len(table.Columns)
	cells, texts := make([]Cell, width*len(rows)), make([]string, 0, width*len(rows))
	for i := range rows {
		row := reflect.ValueOf(&rows[i]).Elem()
		table.Rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
		for at := range table.Columns {
			if field := row.Field(at); field.Kind() == reflect.Slice {
				table.Rows[i][at], _ = reflect.TypeAssert[[]string](field)
			} else {
				texts = append(texts, textIn(field))
				table.Rows[i][at] = slices.Clip(texts[len(texts)-1:])
			}
		}
	}
	return table
}

func textIn(field reflect.Value) string {
	switch field.Kind() {
	case reflect.Int:
		return strconv.FormatInt(field.Int(), 10)
	case reflect.Float64:
		return strconv.FormatFloat(field.Float(), 'f', -1, 64)
	case reflect.Bool:
		return strconv.FormatBool(field.Bool())
	}
	return field.String()
}

// IsBlank says whether a cell of this column is empty, false or zero.
func (c Column) IsBlank(cell Cell) bool {
	return len(cell) == 0 || cell[0] == "" || c.Kind == Bool && cell[0] == "false" || c.Kind == Number && cell[0] == "0"
}

// answersTo takes a column's name in the singular too.
func (c Column) answersTo(name string) bool {
	name = strings.ToLower(name)
	return name != "" && slices.Contains([]string{c.Name, strings.TrimSuffix(c.Name, "s"), c.also, c.Heading()}, name)
}

// MarshalJSON keeps the columns in their order.
func (t *Table) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	out.WriteByte('[')
	for i, row := range t.Rows {
		if i > 0 {
			out.WriteByte(',')
		}
		before := `{"`
		for at, column := range t.Columns {
			if column.omitEmpty && column.IsBlank(row[at]) {
				continue
			}
			out.WriteString(before + column.Name + `":`)
			before = `,"`
			switch column.Kind { // text always encodes
			case Text:
				_ = encoder.Encode(row[at][0])
			case List:
				_ = encoder.Encode(orEmpty(row[at]))
			default:
				out.WriteString(row[at][0])
			}
		}
		out.WriteByte('}')
	}
	out.WriteByte(']')
	return out.Bytes(), nil
}

// values returns the distinct texts in a column, sorted. A nil table has none.
func (t *Table) values(column string) []string {
	if t == nil {
		return nil
	}
	var all []string
	for _, row := range t.Rows {
		all = append(all, t.cell(row, column)...)
	}
	return union(all)
}

// cell returns that of a row in a column, or nil if there is no such column.
func (t *Table) cell(row []Cell, column string) Cell {
	if at := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == column }); at >= 0 {
		return row[at]
	}
	return nil
}

// Heading is a column's name for people. Clauses take that too.
func (c Column) Heading() string {
	if c.Name == "ship" {
		return "released_as"
	}
	return c.Name
}
