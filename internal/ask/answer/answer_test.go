package answer

import (
	"strings"
	"testing"
	"unicode/utf8"

	"estate/query"
)

func TestColourIsOursAlone(t *testing.T) {
	a := &query.Answer{
		Lead: "T\x1b[2J",
		Rows: &query.Table{
			Columns: []query.Column{{Name: "name"}, {Name: "empty"}, {Name: "client", Kind: query.Bool}, {Name: "evidence", Kind: query.List}},
			Rows:    [][]query.Cell{{{"é\a"}, {""}, {"true"}, {"a:1", "b:2"}}, {{"other"}, {""}, {"false"}, nil}},
		},
	}
	want := "T\\x1b[2J\n\nNAME   CLIENT  EVIDENCE\né\\a    yes     a:1 (+1)\nother  -       -\n"
	if got := Text(a, Screen{}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	coloured := Text(a, Screen{Colour: true})
	if bare := strings.NewReplacer(string(bold), "", string(faint), "", reset, "").Replace(coloured); coloured == want || bare != want {
		t.Errorf("in colour: %q", coloured)
	}
}

func TestEveryWidthIsKeptAndLosesNoName(t *testing.T) {
	a := &query.Answer{
		Lead: "2 services use a-service-with-a-long-name POST /v2/orders/{id}/refunds.", Notes: []string{strings.Repeat("a word ", 30)},
		Rows: &query.Table{
			Columns: []query.Column{{Name: "service"}, {Name: "path"}, {Name: "owners", Kind: query.List}, {Name: "evidence", Kind: query.List}},
			Rows: [][]query.Cell{
				{{"checkout"}, {strings.Repeat("/é", 70)}, {"team-shop", "team-ops"}, {"checkout/" + strings.Repeat("deep/", 30) + "Pay.java:12"}},
				{{"web"}, {"/"}, nil, {"web/a.ts:1"}},
			},
		},
	}
	for width := 20; width < 400; width++ {
		text := Text(a, Screen{Width: width})
		for line := range strings.SplitSeq(text, "\n") {
			if utf8.RuneCountInString(line) > width {
				t.Fatalf("at %d columns: %q", width, line)
			}
		}
		joined := strings.Join(strings.Fields(text), "")
		for _, name := range []string{"team-shop", "team-ops", "Pay.java:12", "web/a.ts:1", strings.Repeat("/é", 70)} {
			if !strings.Contains(joined, name) {
				t.Fatalf("at %d columns, %s is lost:\n%s", width, name, text)
			}
		}
	}
}
