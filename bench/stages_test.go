package main

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"estate/bench/synth"
	"estate/index"
	"estate/index/codec"
	"estate/internal/workspace"
	"estate/ladder"
	"estate/query/mapdb"
	"estate/stacks"
	"estate/stacks/signal"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// signalsOf reads a generated estate without the disk.
func signalsOf(t testing.TB, estate *synth.Estate) (repos []signal.Repo) {
	set, err := builtIn()
	check(t, err)
	for n, service := range estate.Services {
		var files []index.File
		for _, file := range estate.Files(n) {
			files = append(files, index.File{Path: file.Path, Data: []byte(file.Text)})
		}
		repo, err := index.ReadFiles(context.Background(), index.Job{Profiles: set}, index.Heading{Path: service.Path, Name: service.Name}, files)
		check(t, err)
		repos = append(repos, repo)
	}
	return repos
}

var builtIn = sync.OnceValues(func() (*stacks.Set, error) { return stacks.Load() })

func surveysOf(t testing.TB, repos []signal.Repo) []*ladder.RepoSurvey {
	set, err := builtIn()
	check(t, err)
	return ladder.SurveyAll(repos, set)
}

func typical() *synth.Estate { return synth.Plan(synth.Spec{Seed: 1, Services: 50}) }
func large() *synth.Estate   { return synth.Plan(synth.Spec{Seed: 1, Services: 5000, Bare: true}) }

func BenchmarkEncodeSignals(b *testing.B) {
	repos := signalsOf(b, typical())
	var buf []byte
	for b.Loop() {
		buf = codec.Append(buf[:0], &repos)
	}
	b.SetBytes(int64(len(buf)))
}

func BenchmarkDecodeSignals(b *testing.B) {
	repos := signalsOf(b, typical())
	data := string(codec.Append(nil, &repos))
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		_, err := codec.Decode[[]signal.Repo](data)
		check(b, err)
	}
}

func BenchmarkSurvey(b *testing.B) {
	repos := signalsOf(b, typical())
	for b.Loop() {
		surveysOf(b, repos)
	}
}

func BenchmarkJoin(b *testing.B) {
	surveys := surveysOf(b, signalsOf(b, large()))
	for b.Loop() {
		ladder.Join(surveys, ladder.Options{})
	}
}

func BenchmarkWriteMap(b *testing.B) {
	joined := ladder.Join(surveysOf(b, signalsOf(b, large())), ladder.Options{})
	file := filepath.Join(b.TempDir(), "map.db")
	for b.Loop() {
		check(b, mapdb.Write(file, joined))
		check(b, os.Remove(file))
	}
}

// BenchmarkIndex is the one to profile. ESTATE_BENCH_DIR names a workspace to use, whose index is made anew.
func BenchmarkIndex(b *testing.B) {
	ws := workspace.Workspace{Root: os.Getenv("ESTATE_BENCH_DIR")}
	if ws.Root == "" {
		ws.Root = b.TempDir()
		_, err := typical().Write(ws.Root)
		check(b, err)
	}
	update := func(b *testing.B) {
		_, err := ws.Index(context.Background(), workspace.Options{})
		check(b, err)
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			check(b, os.RemoveAll(ws.CacheDir()))
			update(b)
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		update(b)
		for b.Loop() {
			update(b)
		}
	})
}
