package main

import (
	"fmt"
	"io"
)

// table prints Markdown, a row as soon as it is measured.
type table struct {
	out io.Writer
	// wrong counts the answers that were not the true ones.
	wrong int
}

func (t *table) begin(title string) {
	fmt.Fprintf(t.out, "\n### %s\n\n| Work | Measured | Baseline | Result | Target | |\n|---|---|---|---|---|---|\n", title)
}

func (t *table) row(work, measured, baseline, result, target string, met bool) {
	verdict := "met"
	if !met {
		verdict = "MISSED"
	}
	fmt.Fprintf(t.out, "| %s | %s | %s | %s | %s | %s |\n", work, measured, baseline, result, target, verdict)
}

func (t *table) atMost(work string, measured sample, name string, baseline sample, times float64) {
	ratio := measured.over(baseline)
	t.row(work, measured.String(), name+": "+baseline.String(), fmt.Sprintf("%.2f×", ratio), fmt.Sprintf("at most %g×", times), ratio <= times)
}

// aside is a row that has no target.
func (t *table) aside(work string, measured, baseline sample) {
	fmt.Fprintf(t.out, "| %s | %s | | %.2f× | | |\n", work, measured, measured.over(baseline))
}

func (t *table) answer(work, measured string, faults []string) {
	result := "right"
	if len(faults) > 0 {
		t.wrong++
		result = fmt.Sprintf("%d wrong, first: %s", len(faults), faults[0])
	}
	t.row(work, measured, "", result, "right", len(faults) == 0)
}

func megabytes(size int64) string { return fmt.Sprintf("%.1f MB", float64(size)/1e6) }
