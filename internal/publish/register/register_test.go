package register

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"estate/ladder/graph"
)

func TestMarkupStaysText(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "testdata", "maps", "markup.json"))
	if err != nil {
		t.Fatal(err)
	}
	var g graph.Graph
	if err := json.Unmarshal(data, &g); err != nil {
		t.Fatal(err)
	}
	body := Body(&g)
	if strings.ContainsAny(body, "\a\r\x1b\u202e") {
		t.Errorf("a control character in:\n%s", body)
	}
	inert := regexp.MustCompile("\\\\.|``.+?``|`[^`]+`")
	rows, cells := 0, 0
	for line := range strings.Lines(body) {
		if !strings.HasPrefix(line, "|") {
			cells = 0
			continue
		}
		rows++
		n := strings.Count(line, "|") - strings.Count(line, `\|`)
		if cells != 0 && n != cells || strings.ContainsAny(inert.ReplaceAllString(line, ""), "<>[]`#") {
			t.Errorf("this row breaks its table, or holds markup: %s", line)
		}
		cells = n
	}
	if want := 6*2 + 8; rows != want {
		t.Errorf("%d table rows, want %d", rows, want)
	}
}
