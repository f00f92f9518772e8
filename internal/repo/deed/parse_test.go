package deed

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sample = `estate_agent_version: 0.1.0
repo:
  name: till
  summary: >
    Takes money
    at the café.
  stack: java
  tier: "3"
  owners: '@shop/till'
commands:
  build: ""
  test: mvn test
provides:
  endpoints:
    - path: /v1/sales
      method: post
      summary: Rings one up.
  declared_interface:
    programs: [SALE01]
consumes:
  - service: ledger # nightly
    via: FILE
    evidence: src/Post.java:7
  - service: stock
budget_code: 77
`

func mustParse(t *testing.T, text string) *Deed {
	t.Helper()
	d, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return d
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestParseReadsADeedHoweverItWasSaved(t *testing.T) {
	want := &Deed{
		Version: "0.1.0", Name: "till", Summary: "Takes money at the café.", Stack: "java", StatedTier: Autonomous,
		Owners:    []string{"@shop/till"},
		Commands:  []Command{{"test", "mvn test", 12}},
		Endpoints: []Endpoint{{"POST", "/v1/sales", "Rings one up.", 15}},
		Interface: "programs:\n  - SALE01",
		Consumes: []Dependency{{Service: "ledger", Via: "file", Evidence: "src/Post.java:7", Line: 21},
			{Service: "stock", Via: "unknown", Line: 24}},
	}
	for name, text := range map[string]string{
		"clean":        sample,
		"CRLF":         strings.ReplaceAll(sample, "\n", "\r\n"),
		"BOM":          "\ufeff" + sample,
		"UTF-16":       utf16(sample),
		"other case":   strings.NewReplacer("tier:", "Tier:", "repo:", "REPO:").Replace(sample),
		"closing line": sample + "---\n",
	} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
}

func TestTier(t *testing.T) {
	for fields, want := range map[string]Tier{"stack: go": 2, "stack: AS400": 1, "stack: as400, tier: 2": 2, "tier: 1": 1} {
		if got := mustParse(t, "repo: {name: a, "+fields+"}").Tier(); got != want {
			t.Errorf("%s: tier %d, want %d", fields, got, want)
		}
	}
}

func TestProblemsGiveLineAndCause(t *testing.T) {
	const head = "repo:\n  name: till\n"
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"# nothing\n", 1, "empty"},
		{"repo:\n  stack: go\n", 2, "name is missing"},
		{"repo:\n  name: a/b\n", 2, "plain name"},
		{head + "  tier: 4\n", 3, "not 1, 2 or 3"},
		{head + "  tier: 1\n  tier: 3\n", 4, "already on line 3"},
		{head + "  owners:\n    - @team\nnotes: x\n", 4, "start with @"},
		{head + "  summary: Payments: cards\nnotes: x\n", 3, "colon"},
		{head + "\ttier: 1\nnotes: x\n", 3, "tab"},
		{head + "  summary: caf\xe9\n", 3, "UTF-8"},
		{head + "never_do:\n  - a\n  - Deploy: ever\n", 5, "colon"},
		{head + "never_do:\n  - a\n  - *.pem stays out\n  - b\n", 5, "start with *"},
		{head + "never_do:\n  - a\n  - \"Quick\" fixes\n  - b\n", 5, "quote"},
		{head + "notes: \"C:\\work\"\n", 3, "backslash"},
		{head + "notes: \"open\nstack: go\nmore: x\n", 3, "not closed"},
		{head + "  stack: go\n tier: 1\nnotes: x\n", 4, "expected key"},
		{head + "<<<<<<< HEAD\nnotes: a\n=======\nnotes: b\n>>>>>>> main\n", 3, "merge conflict"},
		{head + "\u00a0\u00a0tier: 1\n", 3, "no-break space"},
		{head + "  tier:\u00a01\n  stack: go\n", 3, "no-break space"},
		{"```yaml\n" + head + "```\n", 1, "code fence"},
		{head + "consumes:\n  - ledger\n", 4, "bare name"},
		{head + "---\nnotes: x\n", 4, "second YAML document"},
		{head + "provides:\n  declared_interface: &a [*a]\n", 4, "nested"},
		{head + strings.Repeat("#", MaxSize), 1, "1 MiB"},
	} {
		_, err := Parse([]byte(c.text))
		if p, ok := errors.AsType[*Problem](err); !ok || p.Line != c.line || !strings.Contains(p.Cause, c.cause) {
			t.Errorf("%.80q: got %v, want line %d and %q", c.text, err, c.line, c.cause)
		}
	}
}

func TestFindStopsAtTheGitRoot(t *testing.T) {
	root := t.TempDir()
	for _, dir := range []string{".agent", "src/deep", "other/.git"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(File(root), []byte(sample), 0o644); err != nil {
		t.Fatal(err)
	}
	if got, err := Find(filepath.Join(root, "src", "deep")); got != root {
		t.Errorf("got %q, %v; want %q", got, err, root)
	}
	if _, err := Find(filepath.Join(root, "other")); !errors.Is(err, ErrNotFound) {
		t.Errorf("another repo's deed was found: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := Parse(data)
		if p, ok := errors.AsType[*Problem](err); err != nil && (!ok || p.Line < 1 || p.Fix == "") {
			t.Fatalf("an error without line and fix: %v", err)
		}
		if err == nil && (d.Name == "" || d.Tier() < Restricted || d.Tier() > Autonomous) {
			t.Fatalf("accepted %+v", d)
		}
	})
}
