package mappage

import (
	"testing"
	"time"

	"estate/ladder/graph"
)

// BenchmarkGrowth reports how many times as long four times the services take.
func BenchmarkGrowth(b *testing.B) {
	timed := func(g *graph.Graph) time.Duration {
		began := time.Now()
		if _, err := Render(g); err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	}
	small, large := tangled(1, 500), tangled(1, 2000)
	var forSmall, forLarge time.Duration
	for b.Loop() {
		forSmall, forLarge = forSmall+timed(small), forLarge+timed(large)
	}
	b.ReportMetric(forLarge.Seconds()/forSmall.Seconds(), "times")
}
