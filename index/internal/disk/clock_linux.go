//go:build !portable

package disk

import (
	"time"

	"golang.org/x/sys/unix"
)

// Now is no later than the time that a file changed from here on will get.
// The kernel dates files by its coarse clock.
func Now() time.Time {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) // The zero time trusts nothing.
	return time.Unix(now.Unix())
}
