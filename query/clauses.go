package query

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"estate/query/internal/suggest"
	"estate/query/internal/syntax"
)

// refine applies a query's where, order by and limit.
func refine[R any](q *syntax.Query, rows []R) ([]R, error) {
	if q.Where == nil && q.Order == nil && q.Limit == nil {
		return rows, nil
	}
	table := tabulate(rows)
	c := compiler{query: q, columns: table.Columns}
	keeps, compare := c.or(q.Where), c.order(q.Order)
	if c.err != nil {
		return nil, c.err
	}
	var kept []int
	for i, row := range table.Rows {
		if keeps(row) {
			kept = append(kept, i)
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return compare(table.Rows[a], table.Rows[b]) })
	if q.Limit != nil {
		kept = kept[:min(len(kept), *q.Limit)]
	}
	refined := make([]R, len(kept))
	for i, at := range kept {
		refined[i] = rows[at]
	}
	return refined, nil
}

type predicate func(row []Cell) bool

// compiler checks clauses against columns, so a mistake is found even if there are no rows. It keeps the first error.
type compiler struct {
	query   *syntax.Query
	columns []Column
	err     error
}

func (c *compiler) fail(at *syntax.Term, format string, args ...any) {
	c.err = cmp.Or(c.err, c.query.Errorf(at, format, args...))
}

func (c *compiler) or(or *syntax.Or) predicate {
	if or == nil {
		return func([]Cell) bool { return true }
	}
	groups := make([][]predicate, len(or.Any))
	for i, and := range or.Any {
		for _, condition := range and.All {
			groups[i] = append(groups[i], c.condition(condition))
		}
	}
	return func(row []Cell) bool {
		return slices.ContainsFunc(groups, func(all []predicate) bool {
			return !slices.ContainsFunc(all, func(holds predicate) bool { return !holds(row) })
		})
	}
}

func (c *compiler) condition(condition syntax.Condition) predicate {
	switch {
	case condition.Not != nil:
		holds := c.condition(*condition.Not)
		return func(row []Cell) bool { return !holds(row) }
	case condition.Group != nil:
		return c.or(condition.Group)
	}
	return c.comparison(condition.Comparison)
}

// comparison holds for a list if it holds for any item; != and `not in`, if no item is equal.
func (c *compiler) comparison(comparison *syntax.Comparison) predicate {
	at := c.column(comparison.Column)
	column := c.columns[at]
	values, operator := comparison.In, comparison.Operator
	if comparison.Value != nil {
		values = []syntax.Term{*comparison.Value}
	}
	if len(values) == 0 {
		return func(row []Cell) bool { return !column.IsBlank(row[at]) }
	}
	var tests []func(string) bool
	for _, value := range values {
		tests = append(tests, c.test(column, operator, value))
	}
	negated := operator == "!=" || comparison.NotIn
	return func(row []Cell) bool {
		cell := row[at]
		if len(cell) == 0 {
			if column.emptyIsAll {
				return true
			}
			cell = Cell{""}
		}
		return negated != slices.ContainsFunc(tests, func(test func(string) bool) bool { return slices.ContainsFunc(cell, test) })
	}
}

func (c *compiler) test(column Column, operator string, value syntax.Term) func(string) bool {
	if operator == "~" {
		return glob(value.Text).MatchString
	}
	if _, err := strconv.ParseFloat(value.Text, 64); column.Kind == Number && err != nil {
		c.fail(&value, "%s is a number", column.Name)
	}
	if column.Kind == Bool && !strings.EqualFold(value.Text, "true") && !strings.EqualFold(value.Text, "false") {
		c.fail(&value, "%s is true or false", column.Name)
	}
	return func(item string) bool {
		switch order := compareItems(column.Kind, item, value.Text); {
		case order < 0:
			return operator == "<" || operator == "<="
		case order > 0:
			return operator == ">" || operator == ">="
		}
		return operator != "<" && operator != ">"
	}
}

// glob differs from a file glob in that * crosses slashes, and braces stand for themselves.
func glob(pattern string) *regexp.Regexp {
	expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?")))
	return regexp.MustCompile("(?is)^" + expression + "$")
}

func compareItems(kind Kind, a, b string) int {
	if kind == Number {
		x, _ := strconv.ParseFloat(a, 64)
		y, _ := strconv.ParseFloat(b, 64)
		return cmp.Compare(x, y)
	}
	return cmp.Compare(strings.ToLower(a), strings.ToLower(b))
}

func (c *compiler) order(keys []syntax.Sort) func(a, b []Cell) int {
	columns := make([]int, len(keys))
	for i, key := range keys {
		columns[i] = c.column(key.Column)
	}
	return func(a, b []Cell) int {
		for i, at := range columns {
			order := slices.CompareFunc(a[at], b[at], func(x, y string) int { return compareItems(c.columns[at].Kind, x, y) })
			if keys[i].Descending {
				order = -order
			}
			if order != 0 {
				return order
			}
		}
		return 0
	}
}

func (c *compiler) column(name *syntax.Term) int {
	at := slices.IndexFunc(c.columns, func(column Column) bool { return column.Name == name.Text })
	if at < 0 {
		at = slices.IndexFunc(c.columns, func(column Column) bool { return column.answersTo(name.Text) })
	}
	if at >= 0 {
		return at
	}
	names := columnNames(c.columns)
	if near := suggest.Nearest(name.Text, names); len(near) > 0 {
		c.fail(name, "there is no column %q: did you mean %s?", name.Text, suggest.Or(near))
	} else {
		c.fail(name, "there is no column %q: expected %s", name.Text, suggest.Or(names))
	}
	return 0
}

func columnNames(columns []Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}
