package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"estate/index/codec"
	"estate/internal/workspace"
	"estate/stacks/secret/secrettest"
)

var plantedSeeds = flag.Uint64("seeds", 8, "how many estates to plant credentials in")

// telling is how many characters in a row count as a credential's leak.
const telling = 9

// plantedEstate knows where each stretch of each credential was put.
type plantedEstate struct {
	random *rand.Rand
	places map[string]string
}

func (p *plantedEstate) pick(choices ...string) string { return choices[p.random.IntN(len(choices))] }

func (p *plantedEstate) fill(format string, least, most int) string {
	return secrettest.Fill(fmt.Sprintf(format, least+p.random.IntN(most-least+1)), p.random.Uint64())
}

func (p *plantedEstate) credential(kind string) string {
	signs := strings.Split("/'$!#%&*+=?@:;,~^()", "")
	switch {
	case kind == "token":
		return p.fill(p.pick("<a%d>", "<h%d>", "<l%d>", "<U%d>", "<a20>-<a%d>", "x_<a%d>", "<a24>+<a%d>==", "<h8>-<h4>-<h4>-<h4>-<h%d>"), 28, 48)
	case kind == "start", kind == "end":
		return p.fill(p.pick("<a%d>", "<h%d>"), 22, 26)
	case kind == "signs":
		return p.fill("<a%d>", 24, 30) + p.pick(signs...) + p.fill("<a%d>", 24, 30)
	case p.random.IntN(3) == 0:
		// No test of looks can catch these.
		var word string
		for range 6 {
			word += p.pick(strings.Split("bdfglmnprstv", "")...) + p.pick("a", "e", "i", "o", "u")
		}
		return word
	case kind == "value":
		return p.fill(p.pick("<a%d>", "<h%d>", "<d%d>", "<a9>-<l%d>"), telling, 32)
	}
	return p.fill(p.pick("<a%d>", "<d%d>"), 0, 12) + p.pick(signs...) + p.fill("<a%d>", telling, 14) +
		p.pick(signs...) + p.fill("<l%d>", 0, 12)
}

func (p *plantedEstate) write(t *testing.T, root string) {
	archive, err := txtar.ParseFile(filepath.Join("..", "..", "testdata", "planted.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	slot := regexp.MustCompile(`«\w+»`)
	for i, file := range archive.Files {
		var text string
		for line := range strings.Lines(string(file.Data)) {
			text += slot.ReplaceAllStringFunc(line, func(kind string) string {
				made := p.credential(strings.Trim(kind, "«»"))
				for at := 0; at+telling <= len(made); at++ {
					p.places[strings.ToLower(made[at:at+telling])] = fmt.Sprintf("%s in %s: %s", made, file.Name, strings.TrimSpace(line))
				}
				return made
			})
		}
		archive.Files[i].Data = []byte(text)
	}
	if err := txtar.Write(archive, root); err != nil {
		t.Fatal(err)
	}
}

// search reports each credential once, at the first output that holds it.
func (p *plantedEstate) search(t *testing.T, output string, data []byte, reported map[string]bool) {
	data = bytes.ToLower(data)
	for at := 0; at+telling <= len(data); at++ {
		if place := p.places[string(data[at:at+telling])]; place != "" && !reported[place] {
			reported[place] = true
			t.Errorf("%s holds %q of %s", output, data[at:at+telling], place)
		}
	}
}

func TestNoPlantedCredentialIsStored(t *testing.T) {
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	for seed := range *plantedSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := &plantedEstate{rand.New(rand.NewPCG(seed, 0)), map[string]string{}}
			ws, out, reported := workspace.Workspace{Root: t.TempDir()}, t.TempDir(), map[string]bool{}
			p.write(t, ws.Root)
			repos, _ := os.ReadDir(ws.Root)
			runs := [][]string{
				{"scan", ws.Root, "--no-write-back", "--skipped", "--out", out},
				{"vault", ws.Root, "--out", filepath.Join(out, "vault")},
			}
			for _, format := range []string{"json", "mermaid", "dot", "backstage", "openapi pay", "openapi till", "openapi vault"} {
				runs = append(runs, append(strings.Fields("export "+format), "-w", ws.Root))
			}
			for _, query := range []string{"fields of till", "fields of vault", "consumers of kit", "tables", "deprecated", "gaps"} {
				runs = append(runs, []string{"q", "--format", "csv", "-w", ws.Root, query})
			}
			for _, repo := range repos {
				runs = append(runs, []string{"index", "--shard", filepath.Join(out, repo.Name()+".shard"), filepath.Join(ws.Root, repo.Name())})
			}
			for _, args := range runs {
				var printed bytes.Buffer
				if err := dispatch(args, &console{out: &printed, err: &printed}); err != nil {
					t.Fatalf("%v: %v\n%s", args, err, &printed)
				}
				p.search(t, "what "+args[0]+" printed", printed.Bytes(), reported)
			}
			// The index is compressed, so what it holds is searched as well as its bytes.
			surveys, err := ws.Surveys()
			if err != nil {
				t.Fatal(err)
			}
			for _, survey := range surveys {
				p.search(t, "a survey in the index", codec.Append(nil, survey), reported)
			}
			for _, folder := range []string{out, ws.CacheDir()} {
				eachFile(t, folder, func(name string, data []byte) { p.search(t, name, data, reported) })
			}
			// What the map needs is still there, so the files were read.
			published, _ := os.ReadFile(filepath.Join(out, "graph.json"))
			for _, needed := range []string{
				"oracle.acme.internal:1521", "mysql.acme.internal:3306", "api.partner.example", "/v1/hooks/", "git.acme.example/acme/pay",
				`"api_key"`, "Keys.SIGNING_KEY", `"card"`,
			} {
				if !bytes.Contains(published, []byte(needed)) {
					t.Errorf("the map lacks %s", needed)
				}
			}
		})
	}
}

func eachFile(t *testing.T, folder string, visit func(name string, data []byte)) {
	tree := os.DirFS(folder)
	if err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		visit(name, data)
		return err
	}); err != nil {
		t.Fatal(err)
	}
}

func TestTheBytesOfAnotherReleasesIndexAreGone(t *testing.T) {
	e := newShiftingEstate(t)
	e.index()
	held := []byte(secrettest.Fill("<a32>", 1))
	for _, name := range []string{"index.db", "map.db"} {
		file := filepath.Join(e.ws.CacheDir(), name)
		data, err := os.ReadFile(file)
		e.must(err)
		// A map ends with its layout, its size and its hash.
		data[len(data)-3*8]++
		copy(data[len(data)/2:], held)
		e.must(os.WriteFile(file, data, 0o644))
	}
	e.must(os.WriteFile(filepath.Join(e.ws.CacheDir(), "index.db.seal"), []byte("build 1 profiles 1 content 1\n"), 0o644))
	// Even a run that makes no new map must not leave the old one.
	e.must(os.RemoveAll(filepath.Join(e.ws.Root, e.plan.Services[0].Path)))
	if _, err := e.ws.Index(t.Context(), workspace.Options{Strict: true}); !errors.Is(err, workspace.ErrIncomplete) {
		t.Fatalf("a strict run gave %v", err)
	}
	eachFile(t, e.ws.CacheDir(), func(name string, data []byte) {
		if bytes.Contains(data, held) {
			t.Errorf("%s still holds the credential", name)
		}
	})
}
