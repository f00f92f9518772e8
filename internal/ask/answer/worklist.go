package answer

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"estate/internal/base/escape"
	"estate/query"
)

// CSV writes a work list for a spreadsheet.
func CSV(out io.Writer, list *query.WorkList) error {
	records := make([][]string, 1+len(list.Items.Rows))
	for at, column := range list.Items.Columns {
		records[0] = append(records[0], column.Name)
		for i, row := range list.Items.Rows {
			records[1+i] = append(records[1+i], escape.Spreadsheet(strings.Join(row[at], ", ")))
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}

// Markdown writes a work list with a table for each owner.
func Markdown(list *query.WorkList) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n\n%s\n", escape.Markdown(list.Title), escape.Markdown(list.Lead))
	items := list.Items
	var shown []int
	// The first column is the owner, and the last the link.
	for at := 1; at < len(items.Columns)-1; at++ {
		if column := items.Columns[at]; !column.Hidden && column.Name != "line" && isFilled(items, at) {
			shown = append(shown, at)
		}
	}
	for i, row := range items.Rows {
		if i == 0 || row[0][0] != items.Rows[i-1][0][0] {
			fmt.Fprintf(&out, "\n## %s\n\n|", cmp.Or(escape.Markdown(row[0][0]), "No owner"))
			for _, at := range shown {
				fmt.Fprintf(&out, " %s |", items.Columns[at].Heading())
			}
			fmt.Fprintf(&out, "\n|%s\n", strings.Repeat("---|", len(shown)))
		}
		out.WriteString("|")
		for _, at := range shown {
			fmt.Fprintf(&out, " %s |", markdownCell(items.Columns, row, at))
		}
		out.WriteString("\n")
	}
	for _, note := range list.Notes {
		fmt.Fprintf(&out, "\n%s\n", escape.Markdown(note))
	}
	return out.String()
}

func markdownCell(columns []query.Column, row []query.Cell, at int) string {
	text, link := strings.Join(row[at], ", "), row[len(row)-1][0]
	switch columns[at].Name {
	case "file":
		if line := slices.IndexFunc(columns, func(c query.Column) bool { return c.Name == "line" }); line >= 0 {
			text += ":" + row[line][0]
		}
	case "evidence":
		text = cellText(columns[at], row[at])
	default:
		link = ""
	}
	if link == "" {
		return escape.MarkdownCodeCell(text)
	}
	return fmt.Sprintf("[%s](%s)", escape.Markdown(text), inLink.Replace(link))
}

var inLink = strings.NewReplacer("(", "%28", ")", "%29", "|", "%7C", " ", "%20", "<", "%3C", ">", "%3E")
