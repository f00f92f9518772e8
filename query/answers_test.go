package query

import (
	"slices"
	"strings"
	"testing"
)

// columnsText writes some columns of each row of a table.
func columnsText(table *Table, names ...string) string {
	var rows []string
	for _, row := range table.Rows {
		var cells []string
		for _, name := range names {
			cells = append(cells, strings.Join(row[slices.IndexFunc(table.Columns, func(c Column) bool { return c.Name == name })], ","))
		}
		rows = append(rows, strings.Join(cells, "/"))
	}
	return strings.Join(rows, " ")
}

// answerCase is a query, some columns of its rows as columnsText writes them, and the services that are a maybe.
type answerCase struct{ query, columns, rows, maybe string }

func wantAnswers(t *testing.T, source Source, cases []answerCase) {
	t.Helper()
	for _, c := range cases {
		answer, err := source.Ask(c.query)
		if err != nil {
			t.Errorf("%s: %v", c.query, err)
			continue
		}
		if got := columnsText(answer.Rows, strings.Fields(c.columns)...); got != c.rows {
			t.Errorf("%s gives %q, want %q", c.query, got, c.rows)
		}
		maybe := ""
		if answer.Maybe != nil {
			maybe = columnsText(answer.Maybe, "service")
		}
		if maybe != c.maybe {
			t.Errorf("%s has the maybe %q, want %q", c.query, maybe, c.maybe)
		}
	}
}

func wantErrors(t *testing.T, source Source, says map[string]string) {
	t.Helper()
	for query, want := range says {
		if _, err := source.Ask(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}
