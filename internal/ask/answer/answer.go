// Package answer writes the answer to a query for a person to read.
package answer

import (
	"cmp"
	"fmt"
	"strings"

	"estate/internal/base/escape"
	"estate/query"
)

// Text lays out an answer, with a terminal's colours if colour is set.
func Text(a *query.Answer, colour bool) string {
	p := &page{colour: colour}
	p.line(bold, a.Title+tally(a))
	if a.Reason != "" {
		p.blank()
		p.line(yellow, a.Reason)
	}
	p.section("", a.Rows)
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
		p.line(yellow, note)
	}
	return p.String()
}

func tally(a *query.Answer) string {
	if len(a.Rows.Rows) == 0 {
		return ""
	}
	if a.Report == nil {
		return fmt.Sprintf(" (%d)", len(a.Rows.Rows))
	}
	direct := 0
	for _, affected := range a.Affected {
		if affected.Direct {
			direct++
		}
	}
	return fmt.Sprintf(" (%d directly, %d through others)", direct, len(a.Affected)-direct)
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
	colour bool
}

// line is the one way onto the page, so nothing from a repo gets there unescaped.
func (p *page) line(s style, text string) {
	text = escape.Terminal(text)
	if p.colour && s != plain {
		text = string(s) + text + reset
	}
	p.WriteString(text)
	p.blank()
}

func (p *page) blank() { p.WriteString("\n") }

func (p *page) section(heading string, table *query.Table) {
	if table == nil || len(table.Rows) == 0 {
		return
	}
	p.blank()
	if heading != "" {
		p.line(bold, heading)
	}
	p.table(table)
}

func (p *page) landingOrder(report *query.Report) {
	p.blank()
	if report.ExpandAndContract {
		p.line(bold, "Landing order: expand and contract, since a client app cannot be rolled forward")
	} else {
		p.line(bold, "Landing order")
	}
	for i, step := range report.Steps {
		p.line(plain, fmt.Sprintf("%d. %s", i+1, step.Text))
	}
}
