package synth

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const monorepoName = "platform"

// TruthFile is where Write puts the Estate as JSON. It is hidden, so that no tool under test reads it.
const TruthFile = ".truth.json"

// Size counts what was written. Text leaves out the images.
type Size struct{ Files, Text int64 }

// Write lays the estate out as a workspace in dir.
func (e *Estate) Write(dir string) (Size, error) {
	var files, text atomic.Int64
	write := func(under string, all []File) error {
		for _, file := range all {
			if err := file.write(filepath.Join(dir, under)); err != nil {
				return err
			}
			files.Add(1)
			text.Add(int64(len(file.Text)))
		}
		return nil
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, service := range e.Services {
		group.Go(func() error {
			all := e.Files(i)
			if !e.Spec.Monorepo {
				all = append(all, gitFolder(service.Name, i)...)
			}
			return write(service.Path, all)
		})
	}
	if e.Spec.Monorepo {
		group.Go(func() error { return write(monorepoName, gitFolder(monorepoName, 0)) })
	}
	truth, err := json.Marshal(e)
	err = errors.Join(err, group.Wait(), File{Path: TruthFile, Text: string(truth)}.write(dir))
	return Size{files.Load(), text.Load()}, err
}

func (f File) write(dir string) error {
	path := filepath.Join(dir, filepath.FromSlash(f.Path))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(f.Text), 0o644); err != nil || f.Padded == 0 {
		return err
	}
	return os.Truncate(path, int64(f.Padded))
}

func gitFolder(name string, n int) []File {
	return []File{
		{Path: ".git/HEAD", Text: "ref: refs/heads/main\n"},
		{Path: ".git/refs/heads/main", Text: strings.Repeat(fmt.Sprintf("%08x", n+1), 5) + "\n"},
		{Path: ".git/config", Text: "[remote \"origin\"]\n\turl = git@git.example.com:acme/" + name + ".git\n"},
	}
}
