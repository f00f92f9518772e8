// Package answer writes the answer to a query for a person to read.
package answer

import (
	"cmp"
	"fmt"
	"strings"

	"estate/internal/base/escape"
	"estate/query"
)

// Screen is what a text is laid out for.
type Screen struct {
	Colour bool
	// Width is in columns, and 0 for no limit.
	Width int
}

// Text lays out an answer.
func Text(a *query.Answer, screen Screen) string {
	p := &page{Screen: screen}
	if a.Reason != "" {
		p.prose(yellow, a.Lead, "")
	} else {
		p.prose(bold, a.Lead, "")
	}
	if a.Sections == nil {
		p.section("", a.Rows)
	}
	for _, section := range a.Sections {
		p.section(section.Heading, section.Table)
	}
	p.section("Entry points that lead to it", a.Reached)
	p.section(cmp.Or(a.MaybeTitle, "Maybe: not every call of theirs could be read"), a.Maybe)
	p.section("Gateways that forward to it", a.Gateways)
	p.section("Senders of what it handles", a.Senders)
	if a.Report != nil && len(a.Steps) > 1 {
		p.landingOrder(a.Report)
	}
	if len(a.Notes) > 0 {
		p.blank()
	}
	for _, note := range a.Notes {
		p.prose(yellow, note, "")
	}
	return p.String()
}

type style string

const (
	plain  style = ""
	bold   style = "\x1b[1m"
	faint  style = "\x1b[2m"
	yellow style = "\x1b[33m"
	reset        = "\x1b[0m"
)

type page struct {
	strings.Builder
	Screen
}

// line is the one way onto the page, so nothing from a repo gets there unescaped.
func (p *page) line(s style, text string) {
	text = escape.Terminal(text)
	if p.Colour && s != plain {
		text = string(s) + text + reset
	}
	p.WriteString(text)
	p.blank()
}

// prose breaks a text between its words to fit the screen. Each line after the first starts with indent.
func (p *page) prose(s style, text, indent string) {
	if p.Width == 0 {
		p.line(s, text)
		return
	}
	rest := []rune(escape.Terminal(text))
	for len(rest) > p.Width {
		end := breakIn(rest[:p.Width+1], len(indent))
		p.line(s, string(rest[:end]))
		rest = []rune(indent + strings.TrimLeft(string(rest[end:]), " "))
	}
	p.line(s, string(rest))
}

// breakIn returns where to end a line that is one too long: after an item of a list, else after a word.
func breakIn(line []rune, indent int) int {
	word := 0
	for at := len(line) - 1; at > indent; at-- {
		if line[at] == ' ' && line[at-1] == ',' && (word == 0 || at > len(line)/4 && indent > 4) {
			return at
		} else if line[at] == ' ' && word == 0 {
			word = at
		}
	}
	return cmp.Or(word, len(line)-1)
}

func (p *page) blank() { p.WriteString("\n") }

func (p *page) section(heading string, table *query.Table) {
	if table == nil || len(table.Rows) == 0 {
		return
	}
	p.blank()
	if heading != "" {
		p.prose(bold, heading, "")
	}
	p.table(table)
}

func (p *page) landingOrder(report *query.Report) {
	p.blank()
	if report.ExpandAndContract {
		p.prose(bold, "Landing order: expand and contract, since a client app cannot be rolled forward", "")
	} else {
		p.line(bold, "Landing order")
	}
	for i, step := range report.Steps {
		p.prose(plain, fmt.Sprintf("%d. %s", i+1, step.Text), "   ")
	}
}
