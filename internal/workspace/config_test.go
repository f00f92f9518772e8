package workspace

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"estate/ladder"
)

const fullConfig = `version: 1
domains: ["*.Acme.test"]
aliases:
  payments-api: [pay, billing.acme.test]
  web: shop
skip: [./old-repo/, '*\generated']
keep: web/out

confirmed:
  - {from: web, value: /v1/items, to: catalog}
rejected:
  - from: web
    to: stock
    via: REST
External:
  - value: search.acme.test
`

func TestConfigReadsAsPeopleSaveIt(t *testing.T) {
	want := Config{
		Domains: []string{"acme.test"}, Aliases: map[string][]string{"payments-api": {"pay", "billing.acme.test"}, "web": {"shop"}},
		Skip: []string{"old-repo", "*/generated"}, Keep: []string{"web/out"},
		Confirmed: []ladder.Confirmed{{From: "web", Value: "/v1/items", To: "catalog", Evidence: "estate/config.yaml:10"}},
		Rejected:  []ladder.Rejected{{From: "web", To: "stock", Via: "rest"}},
		External:  []ladder.MarkedExternal{{Value: "search.acme.test"}},
	}
	windows := strings.ReplaceAll(fullConfig, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, text := range []string{fullConfig, "\ufeff" + windows, wide, strings.Replace("---\n"+fullConfig+"---\n", "\n\n", "\n", 1)} {
		if got, err := ParseConfig([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestConfigFaultsHaveALineAndACause(t *testing.T) {
	for text, want := range map[string]string{
		"skip: []\ndomain: a.test":                     `line 2: there is no key "domain"`,
		"skip:\n\t- a":                                 "line 2: the line is indented with a tab",
		"```yaml\nskip: [a]\n```":                      "line 1: the text is in a Markdown code fence",
		"skip:\u00a0[a]\n\n# b\nkeep: [b]":             "line 1: the line holds a no-break space",
		"skip: [a]\n# caf\xe9":                         "line 2: the text is not UTF-8",
		"skip: [a]\nSKIP: [b]":                         "line 2: skip is given twice",
		"future: 1\nversion: 2":                        "line 2: this release reads version 1, not 2",
		"domains:\n  - https://a.test":                 "line 2: a domain is a bare name",
		"rejected:\n  - from: a":                       "line 2: this entry needs `to`",
		"rejected:\n  - a -> b":                        "line 2: expected `key: value` lines",
		"rejected:\n  - {from: a, to: b, via: pigeon}": "line 2: via is one of",
		"aliases:\n  a: b, c":                          "line 2: write the names as a list",
		"skip:\n  - ../other":                          "line 2: expected a path or glob inside",
		"skip:\n  - !keep":                             "line 2: expected one piece of text",
		"skip:\n  - '[a'":                              "line 2: expected a path or glob",
		"skip:\n  - */generated":                       "line 2",
		"skip: [a]\n---\nkeep: [b]":                    "line 2: a second YAML document",
	} {
		if _, err := ParseConfig([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParseConfig(f *testing.F) {
	f.Add([]byte(fullConfig))
	f.Fuzz(func(t *testing.T, data []byte) {
		if config, err := ParseConfig(data); err == nil && slices.Contains(config.Skip, "") {
			t.Error("an empty glob was accepted")
		}
	})
}

func TestOurFoldersAreToldFromRepos(t *testing.T) {
	for files, want := range map[string]string{
		"estate/.estate-output estate/.git/HEAD vault/.estate-output": "estate vault",
		"estate/graph.json vault/Generated/Estate.md":                 "estate vault",
		"estate/config.yaml estate/.git/HEAD estate/README.md":        "estate",
		"estate/concepts.yaml vault/.estate-output":                   "estate vault",
		"estate/stacks/a.yaml estate/.git/HEAD vault/.estate-output":  "estate vault",
		"estate/config.yaml estate/.git/HEAD estate/main.go":          "",
		"estate/main.go vault/main.go vault/config.yaml":              "",
	} {
		w := Workspace{Root: t.TempDir()}
		for file := range strings.FieldsSeq(files) {
			path := filepath.Join(w.Root, file)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte("listen: 80"), 0o644) != nil {
				t.Fatal("cannot write", path)
			}
		}
		if got := strings.Join(w.outputs(), " "); got != want {
			t.Errorf("%s: ours are %q, want %q", files, got, want)
		}
		// Another program's config.yaml is a fault only in a folder of ours.
		if _, err := w.Config(); (err != nil) != (want == "estate") {
			t.Errorf("%s: %v", files, err)
		}
	}
}
