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
	name  string
	cells []string
	// width is that which its cells are padded to.
	width int
}

const gap = 2

func isFilled(table *query.Table, at int) bool {
	return slices.ContainsFunc(table.Rows, func(row []query.Cell) bool { return !table.Columns[at].IsBlank(row[at]) })
}

// shownColumns leaves out those with nothing in them.
func (p *page) shownColumns(table *query.Table) (shown []shownColumn) {
	for at, column := range table.Columns {
		if column.Hidden || !isFilled(table, at) {
			continue
		}
		name := column.Heading()
		c := shownColumn{name, append(make([]string, 0, 1+len(table.Rows)), strings.ToUpper(name)), len(name)}
		for _, row := range table.Rows {
			cell := escape.Terminal(cellText(column, row[at]))
			c.cells, c.width = append(c.cells, cell), max(c.width, min(max(widest, p.Width), utf8.RuneCountInString(cell)))
		}
		// A few long paths had better run on than push the other columns under the rows.
		if name == "path" && p.Width > 0 {
			c.width = min(c.width, p.Width/2)
		}
		shown = append(shown, c)
	}
	return shown
}

// fit moves columns under their rows until the rest fit the screen: the evidence, then the widest. The first one stays.
func (p *page) fit(columns []shownColumn) (beside, under []shownColumn) {
	total := -gap
	for _, c := range columns {
		total += c.width + gap
	}
	moved := make([]bool, len(columns))
	need := func(at int) int {
		switch columns[at].name {
		case "evidence":
			return p.Width + 1
		case "path":
			return 0
		}
		return columns[at].width
	}
	for left := len(columns); p.Width > 0 && total > p.Width && left > 1; left-- {
		worst := 0
		for at := 1; at < len(columns); at++ {
			if !moved[at] && (worst == 0 || need(at) >= need(worst)) {
				worst = at
			}
		}
		moved[worst], total = true, total-columns[worst].width-gap
	}
	for at, c := range columns {
		if moved[at] {
			under = append(under, c)
		} else {
			beside = append(beside, c)
		}
	}
	return beside, under
}

// table writes the heading and then the rows.
func (p *page) table(table *query.Table) {
	columns, under := p.fit(p.shownColumns(table))
	size := 0
	for _, c := range columns {
		size += (c.width + gap) * len(c.cells)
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
		p.prose(style, string(bytes.TrimRight(line, " ")), "  ")
		for _, c := range under {
			if i > 0 && c.cells[i] != "-" {
				p.underRow(c.name, c.cells[i])
			}
		}
	}
}

// underRow writes a cell on a line of its own. A file that is too long loses its middle folders.
func (p *page) underRow(name, cell string) {
	const indent = "    "
	if name != "evidence" {
		p.prose(faint, indent+strings.ReplaceAll(name, "_", " ")+": "+cell, indent+"  ")
		return
	}
	parts := strings.Split(cell, "/")
	for from := 2; utf8.RuneCountInString(indent+cell) > p.Width && from < len(parts); from++ {
		cell = parts[0] + "/…/" + strings.Join(parts[from:], "/")
	}
	p.prose(faint, indent+cell, indent)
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
