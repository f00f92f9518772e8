package guard

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"estate/internal/guard/change"
	"estate/internal/guard/hook"
)

var corpus = flag.String("corpus", "", "a folder of repos, whose every text file is put to the guard as a write")

// TestCorpus lists the alarms on real code, for a person to read: go test -v -run Corpus -corpus ~/work
func TestCorpus(t *testing.T) {
	if *corpus == "" {
		t.Skip("no -corpus")
	}
	w := newWorld(t, "2")
	files, refused := 0, 0
	err := filepath.WalkDir(*corpus, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" && entry.IsDir() || entry.Name() == ".estate" {
			return fs.SkipDir
		} else if !entry.Type().IsRegular() {
			return nil
		}
		data, err := os.ReadFile(path)
		if err != nil || bytes.IndexByte(data, 0) >= 0 {
			return err
		}
		call := hook.Call{Changes: []change.Change{{Path: "." + path[len(*corpus):], Kind: change.Replace, Text: string(data)}}}
		j := newJudge(call, w.Machine)
		if files, err = files+1, j.call(call); len(j.alarms) > 0 {
			refused++
			t.Logf("%s: %d alarms, first %s: %.40q", path, len(j.alarms), j.alarms[0].detail, j.alarms[0].evidence)
		}
		return err
	})
	if t.Logf("%d of %d files refused", refused, files); err != nil || files == 0 {
		t.Errorf("%d files read: %v", files, err)
	}
}
