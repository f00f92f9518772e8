package index

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var thisProgram = Maker{"1.0", "abc"}

func (f *fixture) shard(repo string, by Maker, profiles uint64) string {
	repos, result, err := ReadRepo(context.Background(), f.job, repo)
	f.must(err)
	file := filepath.Join(f.TempDir(), "the.shard")
	f.must(os.WriteFile(file, EncodeShard(by, profiles, repos, result.Skips), 0o644))
	return file
}

func (f *fixture) merge(files ...string) (repos []string, result Result, err error) {
	ix, err := Open(context.Background(), Place{Dir: f.place.Dir + ".merged"}, 0)
	f.must(err)
	defer ix.Close()
	result, err = ix.Merge(context.Background(), f.job, Shards{Files: files, Reader: thisProgram})
	for _, repo := range ix.Paths() {
		repos = append(repos, ix.Derived(repo))
	}
	return repos, result, err
}

func TestMergeEqualsOneRun(t *testing.T) {
	f := newFixture(t, origin("a", "host.test:a"), origin("copy", "host.test:a"), "a/m.src=1", "a/blob.src=\x00",
		"a/sub/.git/HEAD", "a/sub/n.src", "b/m.src=2", "b/gen/g.src")
	files := []string{f.shard("copy", thisProgram, 0), f.shard("b", thisProgram, 0), f.shard("a", thisProgram, 0)}
	for _, rules := range []Rules{{}, {Skip: []string{"*/gen"}}} {
		f.job.Rules = rules
		merged, result, err := f.merge(files...)
		f.must(err)
		if f.same("repos", merged, f.update().repos); len(result.Skips) != 2 {
			t.Errorf("skips: %v", result.Skips)
		}
	}
	merged, _, err := f.merge(files[1])
	f.must(err)
	f.same("one shard", merged, []string{"b: m.src=2"})
}

func TestABadShardIsRefusedByName(t *testing.T) {
	f := newFixture(t, "a/m.src", "b/m.src")
	good := f.shard("a", thisProgram, 0)
	_, _, err := f.merge(good)
	f.must(err)
	edited := func(edit func([]byte) []byte) string {
		file := f.shard("b", thisProgram, 0)
		data, err := os.ReadFile(file)
		f.must(err)
		f.must(os.WriteFile(file, edit(data), 0o644))
		return file
	}
	for cause, file := range map[string]string{
		"another version, estate 0.9 (commit def)": f.shard("b", Maker{"0.9", "def"}, 0),
		"different profiles":                       f.shard("b", thisProgram, 1),
		"both hold the repo a":                     f.shard("a", thisProgram, 0),
		"not a shard":                              edited(func([]byte) []byte { return nil }),
		"cut short":                                edited(func(data []byte) []byte { return data[:len(data)-20] }),
		"damaged":                                  edited(func(data []byte) []byte { data[len(data)-12]++; return data }),
	} {
		repos, _, err := f.merge(good, file)
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), file) {
			t.Errorf("want %q, got %v", cause, err)
		}
		f.same("the index afterwards", repos, []string{"a: m.src"})
	}
}
