//go:build !linux || portable

package disk

import "time"

// Now is no later than the time that a file changed from here on will get.
// Windows dates files by a clock that ticks every 16 ms.
func Now() time.Time { return time.Now().Add(-20 * time.Millisecond) }
