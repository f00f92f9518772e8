package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// imports gives what each package imports, of those that pattern needs on one system.
func imports(t *testing.T, system, pattern string) map[string][]string {
	t.Helper()
	list := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, pattern)
	list.Env = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=0")
	list.Stderr = t.Output()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		names := strings.Fields(line)
		all[names[0]] = names[1:]
	}
	if len(all["estate/cmd/estate"]) == 0 {
		t.Fatalf("go list %s does not have the program", pattern)
	}
	return all
}

func under(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

// net/url and net/netip only parse text. Whatever can open a connection imports net itself.
func TestProgramLinksNoNetwork(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		for pkg, imported := range imports(t, system, "estate/cmd/estate") {
			if slices.Contains(imported, "net") && (system != "windows" || pkg != "golang.org/x/sys/windows") {
				t.Errorf("on %s, %s imports net", system, pkg)
			}
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	allowed := map[string][]string{
		"stacks":   {"stacks", "internal/repo/deed"},
		"index":    {"index", "stacks"},
		"ladder":   {"ladder", "stacks/signal", "stacks/secret"},
		"query":    {"query", "index/codec", "ladder/graph", "ladder/route", "stacks/decode"},
		"internal": {"internal", "stacks", "index", "ladder", "query"},
		"cmd":      {"internal", "stacks", "index", "ladder", "query"},
		"bench":    {"bench", "internal", "stacks", "index", "ladder", "query"},
	}
	for pkg, imported := range imports(t, "linux", "estate/...") {
		from, ours := strings.CutPrefix(pkg, "estate/")
		if !ours {
			continue
		}
		top, _, _ := strings.Cut(from, "/")
		for _, other := range imported {
			if to, ours := strings.CutPrefix(other, "estate/"); ours && !under(to, allowed[top]...) {
				t.Errorf("%s imports %s, but may import only %v", from, to, allowed[top])
			}
			// The stacks package itself loads users' profiles.
			if other == "os" && (top == "ladder" || top == "stacks" && from != top) {
				t.Errorf("%s imports os, but must not touch the disk", from)
			}
		}
	}
}

func TestEveryHelpHasAnExample(t *testing.T) {
	t.Parallel()
	var script strings.Builder
	for _, c := range commands {
		script.WriteString("exec estate " + c.name + " --help\nstdout '(?s)Examples?:.*\\bestate " + regexp.QuoteMeta(c.name) + "\\b'\n")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "help.txtar"), []byte(script.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Dir: dir, Setup: func(env *testscript.Env) error {
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return nil
	}})
}
