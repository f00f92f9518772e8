package answer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"estate/internal/base/escape"
	"estate/query"
)

const (
	// widest keeps one long cell from pushing all rows apart.
	widest = 64
	// listed is how many items of a list are shown.
	listed = 6
)

// A shownColumn is a column's heading and then its cells, escaped.
type shownColumn struct {
	cells []string
	width int
}

// shownColumns leaves out those with nothing in them.
func shownColumns(table *query.Table) (shown []shownColumn) {
	for at, column := range table.Columns {
		filled := func(row []query.Cell) bool { return !column.IsBlank(row[at]) }
		if column.Hidden || !slices.ContainsFunc(table.Rows, filled) {
			continue
		}
		c := shownColumn{cells: append(make([]string, 0, 1+len(table.Rows)), strings.ToUpper(column.Name)), width: len(column.Name)}
		for _, row := range table.Rows {
			cell := escape.Terminal(cellText(column, row[at]))
			c.cells, c.width = append(c.cells, cell), max(c.width, min(widest, utf8.RuneCountInString(cell)))
		}
		shown = append(shown, c)
	}
	return shown
}

// table writes the heading and then the rows.
func (p *page) table(table *query.Table) {
	const gap = 2
	columns, size := shownColumns(table), 0
	for _, c := range columns {
		for _, cell := range c.cells {
			size += max(c.width, len(cell)) + gap
		}
	}
	p.Grow(size + len(table.Rows))
	var line []byte
	for i, style := 0, faint; i <= len(table.Rows); i, style = i+1, plain {
		line = line[:0]
		for _, c := range columns {
			line = append(line, c.cells[i]...)
			for range gap + max(0, c.width-utf8.RuneCountInString(c.cells[i])) {
				line = append(line, ' ')
			}
		}
		p.line(style, string(bytes.TrimRight(line, " ")))
	}
}

func cellText(column query.Column, cell query.Cell) string {
	shown := listed
	switch {
	case column.IsBlank(cell) && column.Kind != query.Number:
		return "-"
	case column.Kind == query.Bool:
		return "yes"
	case column.Name == "evidence":
		shown = 1
	}
	if len(cell) <= shown {
		return strings.Join(cell, ", ")
	}
	return fmt.Sprintf("%s (+%d)", strings.Join(cell[:shown], ", "), len(cell)-shown)
}
