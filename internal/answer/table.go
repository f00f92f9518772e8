package answer

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"estate/internal/escape"
	"estate/query"
)

const (
	// widest keeps one long cell from pushing all rows apart.
	widest = 64
	// listed is how many items of a list are shown.
	listed = 6
)

// tableLines returns the heading and then the rows. A column with nothing in it is left out.
func tableLines(table *query.Table) []string {
	lines := make([]string, 1+len(table.Rows))
	cells := make([]string, len(lines))
	for at, column := range table.Columns {
		filled := func(row []query.Cell) bool { return !column.IsBlank(row[at]) }
		if column.Hidden || !slices.ContainsFunc(table.Rows, filled) {
			continue
		}
		cells[0] = strings.ToUpper(column.Name)
		width := len(cells[0])
		for i, row := range table.Rows {
			cells[i+1] = escape.Terminal(cellText(column, row[at]))
			width = max(width, min(widest, utf8.RuneCountInString(cells[i+1])))
		}
		for i, cell := range cells {
			lines[i] += cell + strings.Repeat(" ", 2+max(0, width-utf8.RuneCountInString(cell)))
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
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
