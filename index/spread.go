package index

import (
	"cmp"
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A crew is the workers of one run.
type crew struct {
	// idle is how many more goroutines could work. It is below zero while some that have waited are catching up.
	idle atomic.Int64
}

// newCrew counts its caller as the first of the workers.
func newCrew(workers int) *crew {
	c := &crew{}
	c.idle.Store(int64(workers - 1))
	return c
}

func (c *crew) hire() bool {
	idle := c.idle.Load()
	return idle > 0 && c.idle.CompareAndSwap(idle, idle-1)
}

// spread calls work for 0 to n-1, and stops at the first error. It takes on any worker that is or falls
// idle, while share items are left. Calls nest: the repos of a workspace, and then the files of each. So a
// worker stays with one repo, whose words are in its core's cache, and the last or only repo still uses every core.
func (c *crew) spread(ctx context.Context, n, share int, work func(i int) error) error {
	var next atomic.Int64
	var helpers errgroup.Group
	var drain func() error
	drain = func() error {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			if n-i > share && c.hire() {
				helpers.Go(func() error {
					defer c.idle.Add(1)
					return drain()
				})
			}
			err := ctx.Err()
			if err == nil {
				err = work(i)
			}
			if err != nil {
				next.Store(int64(n))
				return err
			}
		}
		return nil
	}
	err := drain()
	c.idle.Add(1)
	defer c.idle.Add(-1)
	return cmp.Or(helpers.Wait(), err)
}
