package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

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
