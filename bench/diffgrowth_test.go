package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"estate/internal/diff"
	"estate/internal/diff/report"
	"estate/internal/workspace"
)

// A change is a workspace, and an edit to its repo "own". A path or a line that holds "§" is written once for each number.
type change struct {
	name         string
	files, edits map[string]string
}

const (
	express  = "const app = require('express')();\n"
	nats     = "const nc = await require('nats').connect();\n"
	manifest = `{"dependencies": {"express": "5"}}`
)

var changes = []change{
	{
		"renamed routes",
		map[string]string{
			"own/package.json": manifest, "own/a.js": express + "app.get('/v1/r§/:id', show);\n",
			"web/package.json": "{}", "web/a.js": "fetch('http://own/v1/r§/7');\n",
		},
		map[string]string{"own/a.js": express + "app.get('/v2/r§/:id', show);\n"},
	},
	{
		"monorepo",
		map[string]string{
			"own/s§/package.json": manifest, "own/s§/Dockerfile": "FROM node\n",
			"own/s§/a.js": express + "app.get('/v1/r§', show);\nfetch('http://s0/v1/r0');\n",
		},
		map[string]string{"own/s§/a.js": express + "app.get('/v2/r§', show);\nfetch('http://s0/v1/r0');\n"},
	},
	{
		"renamed topics",
		map[string]string{
			"own/package.json": "{}", "own/a.js": nats + "nc.publish('order.t§', data);\n",
			"web/package.json": "{}", "web/a.js": nats + "nc.subscribe('order.t§');\n",
		},
		map[string]string{"own/a.js": nats + "nc.publish('sale.t§', data);\n"},
	},
	{
		"hub",
		map[string]string{
			"own/package.json": manifest, "own/a.js": express + "app.get('/v1/r§', show);\n",
			"s§/package.json": manifest, "s§/a.js": express + "fetch('http://own/v1/r§');\napp.get('/p', q => fetch('http://own' + q.url));\n",
		},
		map[string]string{"own/a.js": express + "app.get('/health', show);\n"},
	},
}

func (c change) write(b *testing.B, root string, files map[string]string, n int) {
	each := func(text string, visit func(numbered func(string) string)) {
		for i := 0; i == 0 || i < n && strings.Contains(text, "§"); i++ {
			visit(func(s string) string { return strings.ReplaceAll(s, "§", strconv.Itoa(i)) })
		}
	}
	for path, text := range files {
		each(path, func(numbered func(string) string) {
			file, content := filepath.Join(root, numbered(path)), text
			if strings.Contains(path, "§") {
				content = numbered(text)
			}
			var out strings.Builder
			for line := range strings.Lines(content) {
				each(line, func(numbered func(string) string) { out.WriteString(numbered(line)) })
			}
			if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
				b.Fatal(err)
			}
			if err := os.WriteFile(file, []byte(out.String()), 0o644); err != nil {
				b.Fatal(err)
			}
		})
	}
}

// prepare indexes the workspace, and then makes the edit.
func (c change) prepare(b *testing.B, n int) diff.Options {
	ws := workspace.Workspace{Root: b.TempDir()}
	dir := filepath.Join(ws.Root, "own")
	c.write(b, ws.Root, c.files, n)
	for _, command := range []string{"init -q", "add .", "-c user.name=a -c user.email=a@example.invalid commit -q -m base"} {
		if out, err := exec.Command("git", append([]string{"-C", dir}, strings.Fields(command)...)...).CombinedOutput(); err != nil {
			b.Fatalf("git %s: %v: %s", command, err, out)
		}
	}
	if _, err := ws.Index(b.Context(), workspace.Options{}); err != nil {
		b.Fatal(err)
	}
	c.write(b, ws.Root, c.edits, n)
	return diff.Options{Dir: dir, Base: "HEAD", Workspace: ws}
}

// BenchmarkGrowthOfDiff is BenchmarkGrowth for a change of four times the size, and gives the growth of what is allocated too.
func BenchmarkGrowthOfDiff(b *testing.B) {
	measure := func(b *testing.B, options diff.Options) (seconds, bytes float64) {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		began := time.Now()
		r, err := diff.Check(options)
		if err != nil || r.Verdict != report.Breaks || r.Text() == "" {
			b.Fatalf("the change should break its users: %v", err)
		}
		seconds = time.Since(began).Seconds()
		runtime.ReadMemStats(&after)
		return seconds, float64(after.TotalAlloc - before.TotalAlloc)
	}
	for _, c := range changes {
		b.Run(c.name, func(b *testing.B) {
			small, large := c.prepare(b, 800), c.prepare(b, 3200)
			for b.Loop() {
				seconds, bytes := measure(b, small)
				moreSeconds, moreBytes := measure(b, large)
				b.ReportMetric(moreSeconds/seconds, "times")
				b.ReportMetric(moreBytes/bytes, "times-bytes")
			}
		})
	}
}
