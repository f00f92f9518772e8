package yamledit

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestEditsTouchNothingElse(t *testing.T) {
	set := func(path string, v Value) func([]byte) ([]byte, error) {
		return func(data []byte) ([]byte, error) { return Set(data, path, v) }
	}
	add := func(data []byte) ([]byte, error) {
		return Append(data, "uses", Map(Field{"service", Text("b")}, Field{"via", Text("rest")}, Field{"note", Text("")}))
	}
	ab := Texts([]string{"a", "b"})
	for name, c := range map[string]struct {
		edit          func([]byte) ([]byte, error)
		before, after string
	}{
		"new key":       {set("l", ab), "# top\nk:   'v'  # why\n\n# end\n", "# top\nk:   'v'  # why\n\n# end\nl:\n  - a\n  - b\n"},
		"only comments": {set("m.l", ab), "# top\n", "# top\nm:\n  l:\n    - a\n    - b\n"},
		"nested key":    {set("m.n", Int(1)), "m:\n    k: v\n\n# next\nz: 1\n", "m:\n    k: v\n    'n': 1\n\n# next\nz: 1\n"},
		"no change":     {set("l", ab), "L: [a, 'b']\n", "L: [a, 'b']\n"},
		"flow list":     {set("l", ab), "l: [c] # why\nz: 1\n", "# why\nl:\n  - a\n  - b\nz: 1\n"},
		"items stay": {set("l", ab), "l: # all\n# ours\n- 'b' # old\n- c # gone\n\nz: 1\n",
			"l: # all\n- a\n# ours\n- 'b' # old\n# gone\n\nz: 1\n"},
		"emptied list": {set("l", List()), "l:\n  - a\nz: 1\n", "l: []\nz: 1\n"},
		"in an item": {set("l.1.at", Text("f:9")), "l:\n  - at: f:1\n  - at: f:2 # here\n    k: v\n",
			"l:\n  - at: f:1\n  - at: f:9 # here\n    k: v\n"},
		"text with marks": {set("t", Text("# A\n\nb\n")), "t: |\n  # Old\nz: 1\n", "t: |\n  # A\n\n  b\nz: 1\n"},
		"closing marker":  {set("k", Text("no")), "---\nz: 1\n...\n", "---\nz: 1\nk: 'no'\n...\n"},
		"append": {add, "uses:\n  -\n    service: a\n# next\nz: 1\n",
			"uses:\n  -\n    service: a\n  - service: b\n    via: rest\n# next\nz: 1\n"},
		"append to null": {add, "uses:\nz: 1\n", "uses:\n  - service: b\n    via: rest\nz: 1\n"},
		"append to flow": {add, "uses: [{service: a}]\n", "uses:\n  - service: a\n  - service: b\n    via: rest\n"},
		"append again":   {add, "uses:\n- {service: b, via: rest}\n", "uses:\n- {service: b, via: rest}\n"},
	} {
		for saved, as := range map[string]func(string) string{
			"LF":   func(s string) string { return s },
			"CRLF": func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
			"BOM":  func(s string) string { return "\ufeff" + s },
			"UTF-16": func(s string) string {
				s, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s)
				return s
			},
		} {
			if got, err := c.edit([]byte(as(c.before))); string(got) != as(c.after) {
				t.Errorf("%s, %s: got %q, %v; want %q", name, saved, got, err, as(c.after))
			}
		}
	}
}

func TestAnEditThatWouldChangeAnotherValueIsRefused(t *testing.T) {
	for _, text := range []string{"l: &x [a]\nm: *x\n", "{l: [a]}\n", "- a\n", "l: [\n"} {
		if got, err := Set([]byte(text), "l", Text("b")); err == nil {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAnyTextReadsBack(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", " ", "\n", "\t", "#", ":", "'", `"`, `\`, "-", "no", "1", "\x1b", "é", "\u2028", "\r", "@", "|"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		var got map[string][]string
		written := Format(Field{"k", List(Text(text))})
		if err := yaml.Unmarshal([]byte(written), &got); err != nil || strings.TrimRight(got["k"][0], "\n") != strings.TrimRight(text, "\n") {
			t.Fatalf("%q was read as %q, %v", written, got, err)
		}
	})
}

func FuzzSet(f *testing.F) {
	f.Add("# top\nl:\n  # ours\n  - k: a\n  -\n    k: |\n      b\nz: [1]\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"l", "l.0.k", "m.k"} {
			once, err := Set([]byte(text), path, Texts([]string{"a", "b"}))
			if err != nil {
				continue
			}
			if twice, err := Set(once, path, Texts([]string{"a", "b"})); string(twice) != string(once) {
				t.Fatalf("%q then %q, %v", once, twice, err)
			}
		}
	})
}
