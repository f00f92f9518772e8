package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"mvdan.cc/sh/v3/shell"

	"estate/internal/workspace"
	"estate/query/mapdb"
)

func init() {
	// storemap GRAPH_JSON DIR gives a workspace a map without indexing it.
	verbs["storemap"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(storeMap(ts.MkAbs(args[0]), ts.MkAbs(args[1])))
	}
}

func storeMap(graphJSON, dir string) error {
	m, err := mapdb.OpenJSON(graphJSON)
	if err != nil {
		return err
	}
	g, err := m.Graph()
	if err != nil {
		return err
	}
	return mapdb.Write(workspace.Workspace{Root: dir}.MapFile(), g)
}

// TestQueryManual runs every example. One in a console block must print what
// the page shows, and one in an sh block must have rows.
func TestQueryManual(t *testing.T) {
	shop, dir := filepath.Join("..", "..", "testdata", "maps", "shop.json"), t.TempDir()
	if err := storeMap(shop, dir); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"queries.md", "impact.md", "outage.md"} {
		t.Run(name, func(t *testing.T) { runExamples(t, filepath.Join("..", "..", "docs", name), shop, dir) })
	}
}

// runExamples asks each query of a page both of a graph.json and of the workspace that stores the same map.
func runExamples(t *testing.T, page, shop, dir string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	examples := 0
	runBoth := func(line string, flags ...string) string {
		examples++
		stored, published := example(t, line, append(flags, "-w", dir)), example(t, line, append(flags, "--map", shop))
		if stored != published {
			t.Errorf("%s\nfrom map.db:\n%s\nfrom graph.json:\n%s", line, stored, published)
		}
		return stored
	}
	fresh := regexp.MustCompile("(?s)```(console|sh)\n.*?```").ReplaceAllStringFunc(string(text), func(block string) string {
		shown := "```console\n"
		for line := range strings.Lines(block) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				shown += line + runBoth(command)
			} else if strings.HasPrefix(block, "```sh") && strings.HasPrefix(line, "estate ") {
				if out := runBoth(line, "--json"); !strings.Contains(out, "\"rows\": [\n") && !strings.Contains(line, "'changes'") {
					t.Errorf("%s has no rows:\n%s", line, out)
				}
			}
		}
		if strings.HasPrefix(block, "```sh") {
			return block
		}
		return shown + "```"
	})
	if *update {
		err = os.WriteFile(page, []byte(fresh), 0o644)
	} else if fresh != string(text) {
		t.Error("the output on the page is out of date: run this test with -update, and read the diff")
	}
	if err != nil || examples == 0 {
		t.Errorf("ran %d examples: %v", examples, err)
	}
}

func example(t *testing.T, line string, flags []string) string {
	line, _, _ = strings.Cut(line, " # ")
	words, err := shell.Fields(line, nil)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	run(append(words[1:], flags...), &console{out: &out, err: &out})
	return out.String()
}
