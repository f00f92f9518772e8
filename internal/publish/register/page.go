package register

import (
	"fmt"
	"slices"
	"strings"

	"estate/internal/base/escape"
)

// page gathers Markdown. What it is given has been escaped.
type page struct{ strings.Builder }

func (p *page) text(block string) {
	if block != "" {
		p.WriteString(block + "\n\n")
	}
}

// section is a heading with a table after its lead, or with the words for an empty one.
func (p *page) section(title, lead, empty string, rows [][]string, columns ...string) {
	p.text("## " + title)
	if len(rows) == 0 {
		p.text(empty)
		return
	}
	p.text(lead)
	for _, row := range slices.Concat([][]string{columns, slices.Repeat([]string{"---"}, len(columns))}, rows) {
		p.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	p.WriteString("\n")
}

func code(text string) string { return escape.MarkdownCodeCell(text) }

func codes(texts []string) string { return first(len(texts), texts) }

// first lists up to n texts, and counts the rest.
func first(n int, texts []string) string {
	var shown []string
	for _, text := range texts[:min(n, len(texts))] {
		shown = append(shown, code(text))
	}
	if rest := len(texts) - n; rest > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), rest)
	}
	return strings.Join(shown, ", ")
}
