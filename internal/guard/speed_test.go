package guard

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkAgainstVersion runs the real program, a guard call and `estate version` by turns,
// and reports the ratio of their median times. It must stay under 2.
func BenchmarkAgainstVersion(b *testing.B) {
	program := filepath.Join(b.TempDir(), "estate.exe")
	build := exec.Command("go", "build", "-o", program, "estate/cmd/estate")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	w := newWorld(b, "2")
	timed := func(command, input string) time.Duration {
		cmd := exec.Command(program, command)
		cmd.Dir, cmd.Env, cmd.Stdin = w.Dir, []string{"HOME=" + w.Home}, strings.NewReader(input)
		start := time.Now()
		if err := cmd.Run(); cmd.ProcessState == nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	for _, c := range [][2]string{
		{"read", "read src/app.js"},
		{"shell", "bash cd src && npm test 2>&1 | tail -20 && git status --short"},
		{"refusal", `bash sudo bash -c 'psql -c "drop table orders"'`},
		{"write-20kB", "write src/app.js :: " + strings.Repeat("const total = order.lines.reduce(sum, 0);<n>", 480)},
	} {
		input := w.event(c[1])
		b.Run(c[0], func(b *testing.B) {
			var guard, version []time.Duration
			for b.Loop() {
				guard, version = append(guard, timed("guard", input)), append(version, timed("version", input))
			}
			slices.Sort(guard)
			slices.Sort(version)
			b.ReportMetric(float64(guard[len(guard)/2])/float64(version[len(version)/2]), "x-version")
		})
	}
}
