package syntax

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// outline prints a query with nothing left to guess.
func outline(q *Query) string {
	parts := []string{string(q.Form)}
	for i, term := range []*Term{q.Service, q.To, q.Topic, q.Infra, q.Path} {
		if term != nil {
			parts = append(parts, []string{"service", "to", "topic", "infra", "path"}[i]+"="+term.Text)
		}
	}
	if q.Method != "" {
		parts = append(parts, "method="+q.Method)
	}
	if q.Depth != nil {
		parts = append(parts, fmt.Sprint("depth=", *q.Depth))
	}
	if q.Where != nil {
		parts = append(parts, outlineOr(q.Where))
	}
	for _, key := range q.Order {
		parts = append(parts, fmt.Sprint("sort=", key.Column.Text, ",", key.Descending))
	}
	if q.Limit != nil {
		parts = append(parts, fmt.Sprint("limit=", *q.Limit))
	}
	return strings.Join(parts, "|")
}

func outlineOr(or *Or) string {
	var groups []string
	for _, and := range or.Any {
		var all []string
		for _, condition := range and.All {
			all = append(all, outlineCondition(condition))
		}
		groups = append(groups, strings.Join(all, "&"))
	}
	return "(" + strings.Join(groups, ";") + ")"
}

func outlineCondition(c Condition) string {
	switch {
	case c.Not != nil:
		return "!" + outlineCondition(*c.Not)
	case c.Group != nil:
		return outlineOr(c.Group)
	}
	text := c.Comparison.Column.Text + c.Comparison.Operator
	if c.Comparison.NotIn {
		text += "!"
	}
	if c.Comparison.Value != nil {
		text += c.Comparison.Value.Text
	}
	for _, value := range c.Comparison.In {
		text += "[" + value.Text + "]"
	}
	return text
}

var good = map[string]string{
	"consumers of pay":                              "consumers of|service=pay",
	"CONSUMERS Of pay post /v2/orders/<int:id>":     "consumers of|service=pay|path=/v2/orders/<int:id>|method=POST",
	`consumers of "a \"b\""  /x/{id: \d+} limit 2`:  `consumers of|service=a "b"|path=/x/{id: \d+}|limit=2`,
	"consumers of pay v2/charge":                    "consumers of|service=pay|path=v2/charge",
	"consumers of api QUERY order":                  "consumers of|service=api|path=order|method=QUERY",
	"consumers of services":                         "consumers of|service=services",
	"consumers of query /x":                         "consumers of|service=query|path=/x",
	"consumers of order order by service desc, via": "consumers of|service=order|sort=service,true|sort=via,false",
	"consumers of topic order":                      "consumers of|topic=order",
	"consumers of topic":                            "consumers of|service=topic",
	"consumers of topic order by via":               "consumers of|service=topic|sort=via,false",
	`consumers of "topic" /x`:                       "consumers of|service=topic|path=/x",
	"impact of infra cache.internal:6379":           "impact of|infra=cache.internal:6379",
	"impact of infra GET /x":                        "impact of|service=infra|path=/x|method=GET",
	"impact of infra where client":                  "impact of|service=infra|(client)",
	"dependencies of depth depth 2":                 "dependencies of|service=depth|depth=2",
	"shared infra":                                  "shared infra",
	"unused endpoints of 3scale":                    "unused endpoints|service=3scale",
	"why web-app->pay":                              "why|service=web-app|to=pay",
	"path from to to from":                          "path from|service=to|to=from",
	"services where a and not b>=0.7 or (c or d)":   "services|(a&!b>=0.7;(c;d))",
	"services\nwhere owner~'team-*'\r\n":            "services|(owner~team-*)",
	"broken calls where path in (/a,/b/{id})":       "broken calls|(path[/a][/b/{id}])",
	"services where stack NOT IN (go) limit 0":      "services|(stack![go])|limit=0",
}

func TestParse(t *testing.T) {
	for text, want := range good {
		if query, err := Parse(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := outline(query); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

// A ‸ marks where the caret belongs.
var bad = map[string]string{
	"‸":                                    "expected `consumers`, `impact`",
	"‸consumer of pay":                     "did you mean `consumers`?",
	"consumers ‸pay":                       "expected `of`",
	"consumers of‸":                        "ends too soon: expected a service or `topic`",
	"consumers of pay ‸wher x":             "a method, a path, `export`, `where`, `order`, `limit` or the end; did you mean `where`?",
	"consumers of pay GET‸":                "expected a path",
	`consumers of ‸"pay`:                   "never closed",
	"why a ‸b":                             "expected `->`",
	"why a -> ‸":                           "expected a service",
	"users of‸":                            "store or broker",
	"dependencies of a depth ‸x":           "a whole number",
	"services where‸":                      "a column, `not` or `(`",
	"services where a = ‸= b":              "expected a value",
	"services where (a or b‸":              "`)`",
	"services where a in (b,‸)":            "expected a value",
	"services where é ‸b":                  "`~`",
	"services order ‸name":                 "expected `by`",
	"services order by‸":                   "expected a column",
	"services limit 1 ‸where a":            "expected the end",
	"services limit ‸-1":                   "a whole number",
	"services\nwhere a\nlimit ‸1.5":        "\n  limit 1.5\n        ^",
	"services limit ‸99999999999999999999": "too large",
	"services where " + strings.Repeat("(", maxNesting) + "‸(": "too deeply",
}

func TestErrors(t *testing.T) {
	for marked, want := range bad {
		_, err := Parse(strings.Replace(marked, "‸", "", 1))
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.Offset != strings.Index(marked, "‸") || !strings.Contains(fault.Error(), want) {
			t.Errorf("%s: want %q, got %v", marked, want, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range good {
		f.Add(text)
	}
	for text := range bad {
		f.Add(strings.Replace(text, "‸", "", 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse(text); err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || strings.HasSuffix(fault.Message, "expected ") || fault.Error() == "" {
				t.Fatalf("%q: the error does not help: %v", text, err)
			}
		}
		if len(text) < maxLength/4 {
			query, err := Parse("consumers of " + Quote(text) + " /x")
			if err != nil || query.Service == nil || query.Service.Text != text {
				t.Fatalf("%q does not come back from %s: %v", text, Quote(text), err)
			}
		}
	})
}
