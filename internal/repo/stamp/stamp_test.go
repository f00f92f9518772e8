package stamp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTheHashIsThePythonImplementations(t *testing.T) {
	got := string(File{Source: deedSource, Body: "# Title\n\nText.\n"}.Bytes())
	if want := "<!-- estate-agent v0.1.0 generated-from=.agent/estate.yaml body-sha=264a09b2def1b16f -->\n" +
		deedNotice + "\n\n# Title\n\nText.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	theirs := "---\ndescription: Anything\nalwaysApply: true\n---\n\n" + got
	if found, _ := Parse([]byte(theirs)); !found.Intact() {
		t.Error("its rule file counts as edited")
	}
	if found, _ := Parse([]byte(strings.Replace(theirs, "true", "false", 1))); found.Intact() {
		t.Error("an edit to its frontmatter went unseen")
	}
}

func TestCompare(t *testing.T) {
	f := File{Source: "map", Front: "type: service", Body: "# A\n\n---\n\nText."}
	text := string(f.Bytes())
	for name, c := range map[string]struct {
		text string
		want State
	}{
		"as written":         {text, Current},
		"CRLF and BOM":       {"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), Current},
		"blank lines around": {"\n" + text + "\n\n", Current},
		"trailing space":     {strings.ReplaceAll(text, "\n", " \n"), Current},
		"empty":              {"\n", Missing},
		"no stamp":           {f.Body, Unmanaged},
		"old body":           {string(File{Source: "map", Front: f.Front, Body: "Old"}.Bytes()), Stale},
		"old frontmatter":    {string(File{Source: "map", Front: "a: b", Body: f.Body}.Bytes()), Stale},
		"added below":        {text + "Mine.\n", HandEdited},
		"added above":        {"Mine.\n" + text, HandEdited},
		"added between":      {strings.Replace(text, "<!--", "Mine.\n<!--", 1), HandEdited},
		"added a property":   {strings.Replace(text, "type:", "tags: [x]\ntype:", 1), HandEdited},
	} {
		if got := f.Compare([]byte(c.text)); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestWriteKeepsLineEndingsAndHandEdits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.md")
	old, now := File{Source: "map", Body: "Old"}, File{Source: "map", Body: "New"}
	crlf := func(f File) string { return strings.ReplaceAll(string(f.Bytes()), "\n", "\r\n") }
	for before, after := range map[string]string{crlf(old): crlf(now), crlf(old) + "Mine": crlf(old) + "Mine", "Mine": "Mine"} {
		if err := os.WriteFile(path, []byte(before), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := now.Write(path)
		if got, _ := os.ReadFile(path); string(got) != after {
			t.Errorf("%q became %q, %v", before, got, err)
		}
	}
}

// Any body that we write is known again as ours, and as edited once a line is added.
func FuzzParse(f *testing.F) {
	for _, body := range []string{"", "# Title\r\n\r\nText.  \n", "---\na: b\n---\n", deedNotice, string(File{Body: "inner"}.Bytes())} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		Parse([]byte(body))
		if !utf8.ValidString(body) || strings.ContainsRune(body, 0) {
			return
		}
		file := File{Source: deedSource, Body: "# Title\n" + body}
		if state := file.Compare(file.Bytes()); state != Current {
			t.Errorf("%q is read back as %s", body, state)
		}
		if state := file.Compare(append(file.Bytes(), "My note.\n"...)); state != HandEdited {
			t.Errorf("%q with a note is %s", body, state)
		}
	})
}
