package index

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// spread calls work for 0 to n-1 on up to workers goroutines, one for each share of
// items, and stops at the first error. Calls nest: the repos of a workspace, and then
// the files of each, so that the last or only repo still uses every core.
func spread(ctx context.Context, workers, n, share int, work func(i int) error) error {
	var next atomic.Int64
	drain := func() error {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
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
	if workers = min(workers, n/share); workers <= 1 {
		return drain()
	}
	var group errgroup.Group
	for range workers {
		group.Go(drain)
	}
	return group.Wait()
}
