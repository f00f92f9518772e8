package answer

import (
	"strings"
	"testing"

	"estate/query"
)

func TestColourIsOursAlone(t *testing.T) {
	a := &query.Answer{
		Title: "T\x1b[2J",
		Rows: &query.Table{
			Columns: []query.Column{{Name: "name"}, {Name: "empty"}, {Name: "client", Kind: query.Bool}, {Name: "evidence", Kind: query.List}},
			Rows:    [][]query.Cell{{{"é\a"}, {""}, {"true"}, {"a:1", "b:2"}}, {{"other"}, {""}, {"false"}, nil}},
		},
	}
	want := "T\\x1b[2J (2)\n\nNAME   CLIENT  EVIDENCE\né\\a    yes     a:1 (+1)\nother  -       -\n"
	if got := Text(a, false); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	coloured := Text(a, true)
	if bare := strings.NewReplacer(string(bold), "", string(faint), "", reset, "").Replace(coloured); coloured == want || bare != want {
		t.Errorf("in colour: %q", coloured)
	}
}
