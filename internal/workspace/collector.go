package workspace

import (
	"os"
	"runtime/debug"
)

// relaxCollector spends memory on speed for the length of a run, which makes much garbage and
// keeps little. The user's own GOGC wins. It returns the function that undoes it.
func relaxCollector() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	previous := debug.SetGCPercent(300)
	return func() { debug.SetGCPercent(previous) }
}
