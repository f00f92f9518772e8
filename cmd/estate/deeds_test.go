package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"estate/stacks/secret/secrettest"
)

func init() {
	verbs["hashtree"] = hashTree
	verbs["addline"] = addLine
	verbs["swaptext"] = swapText
}

// hashTree lists a folder's files with their hashes, less git's and the index's: `hashtree DIR FILE`.
func hashTree(ts *testscript.TestScript, _ bool, args []string) {
	var list strings.Builder
	tree := os.DirFS(ts.MkAbs(args[0]))
	ts.Check(fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" || entry.Name() == ".estate":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		data, err := fs.ReadFile(tree, name)
		fmt.Fprintf(&list, "%s %x\n", name, sha256.Sum256(data))
		return err
	}))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(list.String()), 0o644))
}

// addLine appends to a file, filling in a credential as secrettest does: `addline FILE TEXT`.
func addLine(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+secrettest.Fill(args[1], 1)+"\n"), 0o644))
}

// swapText replaces text that must be in a file. <n> is a line feed, and <r> a carriage return: `swaptext FILE OLD NEW`.
func swapText(ts *testscript.TestScript, _ bool, args []string) {
	breaks := strings.NewReplacer("<n>", "\n", "<r>", "\r")
	text, old := ts.ReadFile(args[0]), breaks.Replace(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, breaks.Replace(args[2]))), 0o644))
}
