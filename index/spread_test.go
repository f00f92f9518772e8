package index

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"
)

func TestNestedWorkIsDoneOnce(t *testing.T) {
	for workers := 1; workers <= 5; workers++ {
		c := newCrew(workers)
		var done [20][50]atomic.Int32
		err := c.spread(t.Context(), len(done), 1, func(repo int) error {
			return c.spread(t.Context(), len(done[repo]), 4, func(file int) error { done[repo][file].Add(1); return nil })
		})
		for repo := range done {
			for file := range done[repo] {
				if times := done[repo][file].Load(); times != 1 || err != nil {
					t.Fatalf("%d workers did an item %d times, with error %v", workers, times, err)
				}
			}
		}
		if idle := c.idle.Load(); idle != int64(workers-1) {
			t.Errorf("of %d workers, %d are idle at the end", workers, idle)
		}
	}
}

func TestAWorkerThatFallsIdleJoinsTheLastRepo(t *testing.T) {
	c := newCrew(2)
	together := errors.New("two files were read at once")
	var reading atomic.Int32
	err := c.spread(t.Context(), 2, 1, func(repo int) error {
		return c.spread(t.Context(), 10_000*repo, 8, func(int) error {
			defer reading.Add(-1)
			if reading.Add(1) > 1 {
				return together
			}
			time.Sleep(time.Millisecond)
			return nil
		})
	})
	if !errors.Is(err, together) {
		t.Errorf("got %v", err)
	}
}
