package ladder_test

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"estate/ladder"
	"estate/stacks"
	"estate/stacks/signal"
)

// Each folder of an archive is a service. Its file `want` lists all that its calls and subscriptions surely read and send.
func TestReadsAndSends(t *testing.T) {
	set, err := stacks.Load()
	if err != nil {
		t.Fatal(err)
	}
	archives, _ := filepath.Glob(filepath.Join("testdata", "usage", "*.txtar"))
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files, wants := map[string][]signal.File{}, map[string]string{}
		for _, file := range archive.Files {
			service, path, _ := strings.Cut(file.Name, "/")
			if path == "want" {
				wants[service] = strings.TrimSpace(string(file.Data))
				continue
			}
			signals, err := set.Extract(path, file.Data)
			if err != nil {
				t.Fatalf("%s: %v", file.Name, err)
			}
			files[service] = append(files[service], signal.File{Path: path, Signals: signals})
		}
		for _, service := range slices.Sorted(maps.Keys(files)) {
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar")+"/"+service, func(t *testing.T) {
				sites := ladder.Usage(files[service], set)
				if got := surely(sites); got != wants[service] {
					t.Errorf("got %q, want %q, in %v", got, wants[service], sites)
				}
			})
		}
	}
}

var usageList = regexp.MustCompile(`(query|sends|reads) \{(.*?)\}`)

// surely writes the sure fields of all sites as "query a; sends b c; reads d". A list that may lack some ends in "...".
func surely(sites []ladder.Finding) string {
	fields := map[string][]string{}
	for _, site := range sites {
		for _, list := range usageList.FindAllStringSubmatch(site.Text, -1) {
			for field := range strings.SplitSeq(list[2], ", ") {
				if !strings.HasSuffix(field, "?") {
					fields[list[1]] = append(fields[list[1]], strings.Replace(field, "...", "~", 1))
				}
			}
		}
	}
	var parts []string
	for _, part := range []string{"query", "sends", "reads"} {
		if fields[part] != nil {
			slices.Sort(fields[part])
			parts = append(parts, part+" "+strings.Replace(strings.Join(slices.Compact(fields[part]), " "), "~", "...", 1))
		}
	}
	return strings.Join(parts, "; ")
}
