package stacks

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
)

var update = flag.Bool("update", false, "rewrite the expected signals in testdata/formats")

// password stands in the samples wherever a secret could; it must reach no signal.
const password = "hunter2"

// eachArchive visits the archives of samples, where each file is followed by its expected signals.
func eachArchive(t testing.TB, visit func(name string, archive *txtar.Archive)) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join("testdata", "formats", "*.txtar"))
	if len(names) == 0 {
		t.Fatal("no samples")
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		visit(name, archive)
	}
}

func TestSamplesGiveTheirSignals(t *testing.T) {
	set, _ := builtInSet()
	eachArchive(t, func(name string, archive *txtar.Archive) {
		for i := 0; i < len(archive.Files); i += 2 {
			sample, want := archive.Files[i], &archive.Files[i+1]
			signals, err := extract(t, sample.Name, string(sample.Data))
			got := dump(signals)
			if *update {
				want.Data = []byte(got)
			}
			if err != nil || got != string(want.Data) || strings.Contains(got, password) || !set.Wants(sample.Name) {
				t.Errorf("%s (wanted: %v, error: %v) gives\n%swant\n%s", sample.Name, set.Wants(sample.Name), err, got, want.Data)
			}
		}
		if *update {
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	eachArchive(t, func(_ string, archive *txtar.Archive) {
		for i := 0; i < len(archive.Files); i += 2 {
			path, text, want := archive.Files[i].Name, string(archive.Files[i].Data), string(archive.Files[i+1].Data)
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			for way, saved := range map[string]string{
				"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\uFEFF" + text, "UTF-16": wide,
				"no-break spaces": strings.ReplaceAll(text, ": ", ":\u00a0"), "no last newline": strings.TrimSuffix(text, "\n"),
				"trailing spaces": strings.ReplaceAll(text, "\n", "  \n"),
			} {
				if signals, err := extract(t, path, saved); err != nil || dump(signals) != want {
					t.Errorf("%s with %s: error %v, gives\n%s", path, way, err, dump(signals))
				}
			}
		}
	})
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	deep := func(open string) string { return strings.Repeat(open, 10_000) }
	for _, c := range []struct {
		path, text string
		want       error
	}{
		{"application.yml", bomb, ErrTooDeep},
		{"application.yml", "a: &a [*a]\n", ErrTooDeep},
		{"application.yml", "a: " + deep("[") + deep("]"), ErrTooDeep},
		{"package.json", deep(`{"a":`), ErrTooDeep},
		{"package.json", `[/*/ " */` + deep("["), ErrTooDeep},
		{"Cargo.toml", "a = " + deep("["), ErrTooDeep},
		{"Cargo.toml", deep("a.") + "a = 1", ErrTooDeep},
		{"pom.xml", deep("<a>"), ErrTooDeep},
		{"main.tf", "a = " + deep("("), ErrTooDeep},
		{"main.tf", `a = "${` + deep("("), ErrTooDeep},
		{"main.tf", "a = " + deep("!-") + "b", ErrTooDeep},
		{"main.tf", "a = " + deep("b ? c : d ? e : ") + "f", ErrTooDeep},
		{"main.tf", `a = "` + deep("%{if b}%{for c in d}") + `"`, ErrTooDeep},
		{"main.tf", "a = <<END\n" + deep("b\nc\n") + "END\n", ErrTooBig},
		{"a.proto", "service A {}" + deep("message A {"), ErrTooDeep},
		{"a.graphql", deep("{a"), ErrTooDeep},
		{"nginx.conf", deep("location / {") + "proxy_pass x;", ErrTooDeep},
		{"build.gradle", deep("a {"), ErrTooDeep},
		{"package.json", "{\x00}", ErrBinary},
		{"package.json", strings.Repeat(" ", MaxFileSize+1), ErrTooBig},
	} {
		if signals, err := extract(t, c.path, c.text); !errors.Is(err, c.want) || signals != nil {
			t.Errorf("%s %.20q: error %v, want %v", c.path, c.text, err, c.want)
		}
	}
}

func TestTerraformIsNotEvaluated(t *testing.T) {
	loops := strings.Repeat("[for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : ", 20) + "1" + strings.Repeat("]", 20)
	signals, err := extract(t, "a.tfvars", `pay = {port = 8080, "url" = "http://pay", size = 1e999999999, "${`+loops+`}" = 1}`)
	if got := dump(signals); err != nil || !strings.Contains(got, "pay.url Value=http://pay") ||
		!strings.Contains(got, "pay.port Value=8080") {
		t.Errorf("error %v, gives %s", err, got)
	}
}

// wantNoPanic looks for an error of no known kind, which is what Extract makes of a panic.
func wantNoPanic(t *testing.T, path, text string) {
	t.Helper()
	_, err := extract(t, path, text)
	if err != nil && !slices.ContainsFunc([]error{ErrBinary, ErrMinified, ErrTooDeep, ErrTooBig},
		func(known error) bool { return errors.Is(err, known) }) {
		t.Errorf("%s: %v", path, err)
	}
}

func FuzzReaders(f *testing.F) {
	var paths []string
	eachArchive(f, func(_ string, archive *txtar.Archive) {
		for i := 0; i < len(archive.Files); i += 2 {
			f.Add(uint16(len(paths)), string(archive.Files[i].Data))
			paths = append(paths, archive.Files[i].Name)
		}
	})
	// The cases hold the formats that have no sample.
	cases, _ := filepath.Glob(filepath.Join("..", "testdata", "cases", "*.txtar"))
	for _, name := range cases {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if signals, _ := extract(f, file.Name, string(file.Data)); signals != nil && signals.Code == nil {
				f.Add(uint16(len(paths)), string(file.Data))
				paths = append(paths, file.Name)
			}
		}
	}
	f.Fuzz(func(t *testing.T, kind uint16, text string) {
		wantNoPanic(t, paths[int(kind)%len(paths)], text)
	})
}

func TestAFileCutShortBreaksNoReader(t *testing.T) {
	eachArchive(t, func(_ string, archive *txtar.Archive) {
		for i := 0; i < len(archive.Files); i += 2 {
			sample := archive.Files[i]
			for end := range len(sample.Data) {
				if _, err := extract(t, sample.Name, string(sample.Data[:end])); err != nil {
					t.Errorf("the first %d bytes of %s: %v", end, sample.Name, err)
					break
				}
			}
		}
	})
}
