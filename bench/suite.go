package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"estate/bench/synth"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

// quickRuns is how many more runs a task of a few milliseconds gets.
const quickRuns = 20

type suite struct {
	table
	scratch string
	runs    int
}

// subject is a workspace under measurement. Its truth is nil unless it was generated.
type subject struct {
	dir   string
	truth *synth.Estate
	size  synth.Size
	first sample
	graph graph.Graph
}

func (on *subject) cache() string { return workspace.Workspace{Root: on.dir}.CacheDir() }

// estate keeps the pointer to the last workspace away from the user's own.
func (s *suite) estate(args ...string) task {
	return task{argv: append([]string{*estateFlag}, args...), env: []string{"HOME=" + s.scratch, "XDG_CACHE_HOME=" + s.scratch}}
}

func result[T any](t task) (value T, err error) {
	out, err := t.command().Output()
	if err != nil {
		return value, fmt.Errorf("%v: %w", t.argv, err)
	}
	return value, json.Unmarshal(out, &value)
}

func (s *suite) folder(dir string) error {
	on := &subject{dir: dir}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == ".estate"):
			return fs.SkipDir
		case entry.Type().IsRegular():
			on.size.Files++
			on.size.Text += textSize(path)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.measure(filepath.Base(dir), on)
}

// textSize is zero for a binary file, or one that cannot be read.
func textSize(path string) int64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1024))
	if info, err := file.Stat(); err == nil && bytes.IndexByte(start, 0) < 0 {
		return info.Size()
	}
	return 0
}

func (s *suite) measure(title string, on *subject) error {
	s.begin(fmt.Sprintf("%s: %d files, %s of text", title, on.size.Files, megabytes(on.size.Text)))
	for _, step := range []func(*subject) error{s.firstIndex, s.rightMap, s.laterIndex, s.query, s.page} {
		if err := step(on); err != nil {
			return err
		}
	}
	return nil
}

func (s *suite) firstIndex(on *subject) error {
	search := task{argv: []string{"rg", "-c", "zzzz", on.dir}, mayFail: 1}
	if _, err := search.once(); err != nil { // This warms the page cache.
		return err
	}
	fromNothing := func(cores string) task {
		t := s.estate("index", on.dir)
		t.env, t.before = append(t.env, "GOMAXPROCS="+cores), func() error { return os.RemoveAll(on.cache()) }
		return t
	}
	tasks := []task{search, fromNothing(""), fromNothing("1"), fromNothing("2")}
	for _, f := range floors {
		tasks = append(tasks, f.task(on.dir, s.scratch))
	}
	got, err := compare(s.runs, tasks...)
	if err != nil {
		return err
	}
	on.first = got[1]
	s.atMost("first index", on.first, "rg", got[0], 2.5)
	for i, f := range floors {
		s.aside(f.work, got[len(got)-len(floors)+i], got[0])
	}
	gain := got[2].over(got[3])
	s.row("two cores against one", got[3].String(), "one core: "+got[2].String(), fmt.Sprintf("%.2f×", gain), "at least 1.7×", gain >= 1.7)
	s.row("peak memory", megabytes(on.first.peak), "", "", "at most 500 MB", on.first.peak <= 500e6)
	stored, err := os.Stat(filepath.Join(on.cache(), "index.db"))
	if err != nil {
		return err
	}
	share := 100 * float64(stored.Size()) / float64(on.size.Text)
	s.row("size of the index", megabytes(stored.Size()), "text: "+megabytes(on.size.Text),
		fmt.Sprintf("%.1f%%", share), "at most 5%", share <= 5)
	return nil
}

func (s *suite) rightMap(on *subject) (err error) {
	if on.graph, err = result[graph.Graph](s.estate("export", "json", "-w", on.dir)); err == nil && on.truth != nil {
		s.answer("the map", fmt.Sprintf("%d services, %d edges", len(on.graph.Services), len(on.graph.Edges)), on.truth.Differences(&on.graph))
	}
	return err
}

func (s *suite) laterIndex(on *subject) error {
	find := task{argv: []string{"find", "-L", on.dir, "-type", "f", "-printf", `%s %T@\n`}, mayFail: 1}
	index := s.estate("index", on.dir)
	got, err := compare(2*s.runs+1, find, index)
	if err != nil {
		return err
	}
	s.atMost("index, nothing changed", got[1], "find", got[0], 1.5)
	idle, err := result[workspace.Summary](s.estate("index", "--json", on.dir))
	if err != nil {
		return err
	}
	s.row("and what it does", fmt.Sprintf("%d files read, map written: %t", idle.FilesRead, idle.MapWritten),
		"", "", "neither", idle.FilesRead == 0 && !idle.MapWritten)
	if on.truth == nil {
		return nil // A user's files are not edited.
	}
	// A blank line at the top moves every route's evidence, so the map is made and written again.
	routes := on.truth.Files(0)[0]
	index.before = func() error {
		routes.Text = "\n" + routes.Text
		return os.WriteFile(filepath.Join(on.dir, on.truth.Services[0].Path, routes.Path), []byte(routes.Text), 0o644)
	}
	if got, err = compare(s.runs, find, index); err == nil {
		s.atMost("index, one file changed", got[1], "find", got[0], 2)
	}
	return err
}

func (s *suite) query(on *subject) error {
	service, route := busiestRoute(&on.graph)
	tasks := []task{{argv: []string{*emptyFlag}}, s.estate("version")}
	text := fmt.Sprintf("consumers of %q %s %s", service, route.Method, route.Path)
	if service != "" {
		tasks = append(tasks, s.estate("q", "-w", on.dir, text))
	}
	got, err := compare(quickRuns*s.runs, tasks...)
	if err != nil {
		return err
	}
	if s.atMost("`estate version`", got[1], "empty program", got[0], 3); service == "" {
		return nil
	}
	s.atMost("`consumers of` the most called route", got[2], "`estate version`", got[1], 3)
	if on.truth == nil {
		return nil
	}
	answer, err := result[struct{ Rows []struct{ Service string } }](s.estate("q", "--json", "-w", on.dir, text))
	var callers, faults []string
	for _, row := range answer.Rows {
		callers = append(callers, row.Service)
	}
	slices.Sort(callers)
	if want := on.truth.Callers(service, route); !slices.Equal(callers, want) {
		faults = append(faults, fmt.Sprintf("%d services call it", len(want)))
	}
	s.answer("and its answer", fmt.Sprintf("%d consumers", len(callers)), faults)
	return err
}

func busiestRoute(g *graph.Graph) (service string, route synth.Route) {
	counts, most := map[string]int{}, 0
	for _, edge := range g.Edges {
		for _, call := range edge.Calls {
			if call.Route == "" || call.Method == "ANY" || call.Target != "" {
				continue
			}
			key := strings.Join([]string{edge.To, call.Method, call.Route}, " ")
			if counts[key]++; counts[key] > most {
				most, service, route = counts[key], edge.To, synth.Route{Method: call.Method, Path: call.Route}
			}
		}
	}
	return service, route
}
