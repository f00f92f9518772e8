package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"estate/internal/diff/report"
)

var editLine = regexp.MustCompile(`(?m)^edit (\S+) (".*") (".*") =(.*)$`)

// TestChangesToWhatIsShared makes each edit of an archive in testdata/shared, and wants just the listed folders to break.
// It has only the published map and the one checkout, as a CI job does.
func TestChangesToWhatIsShared(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	names, _ := filepath.Glob(filepath.Join("..", "..", "testdata", "shared", "*.txtar"))
	if len(names) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			c := mapCase(t, archive)
			published, _ := json.Marshal(c.Graph)
			c.must(os.WriteFile(filepath.Join(c.root, "graph.json"), published, 0o644))
			c.must(os.RemoveAll(filepath.Join(c.root, ".estate")))
			edits := editLine.FindAllStringSubmatch(c.header, -1)
			if len(edits) == 0 {
				t.Fatal("no edits")
			}
			for _, edit := range edits {
				old, _ := strconv.Unquote(edit[2])
				now, _ := strconv.Unquote(edit[3])
				c.same(edit[0], c.brokenBy(edit[1], old, now), strings.Fields(edit[4]))
			}
		})
	}
}

func (c *mappedCase) brokenBy(file, old, now string) []string {
	repo, _, _ := strings.Cut(file, "/")
	c.Chdir(filepath.Join(c.root, repo))
	if _, err := os.Stat(filepath.Join(".git", "objects")); err != nil {
		for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -q -m base"} {
			c.must(exec.CommandContext(c.Context(), "git", strings.Fields(args)...).Run())
		}
	}
	file = filepath.Join(c.root, filepath.FromSlash(file))
	text, err := os.ReadFile(file)
	if c.must(err); !bytes.Contains(text, []byte(old)) {
		c.Fatalf("%s does not hold %q", file, old)
	}
	c.must(os.WriteFile(file, bytes.ReplaceAll(text, []byte(old), []byte(now)), 0o644))
	var out bytes.Buffer
	code := run([]string{"diff", "HEAD", "--json", "--map", filepath.Join(c.root, "graph.json")}, &console{out: &out, err: c.Output()})
	c.must(os.WriteFile(file, text, 0o644))
	var found report.Report
	c.must(json.Unmarshal(out.Bytes(), &found))
	var broken []string
	for _, f := range slices.Concat(found.Removed, found.Changed, found.Unserved) {
		for _, user := range f.Consumers {
			broken = append(broken, user.Service)
		}
	}
	if code != min(1, len(broken)) {
		c.Errorf("%s with %q: exit status %d", file, now, code)
	}
	return c.folders(broken...)
}
