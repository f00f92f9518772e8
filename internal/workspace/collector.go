package workspace

import (
	"runtime"
	"runtime/debug"
)

const (
	// headroom is the least garbage between two collections. A run makes much and keeps little, so
	// with a small heap the collector would hardly pause. A higher GOGC would multiply a large heap too.
	headroom = 128 << 20
	// growth is the garbage allowed beyond that, as a percentage of what is kept. It sets the peak of a large estate.
	growth = 50
)

// RelaxCollector holds a block that is never touched, and so takes no real memory, until release is called.
func RelaxCollector() (release func()) {
	ballast, before := make([]byte, headroom*100/growth), debug.SetGCPercent(growth)
	return func() {
		debug.SetGCPercent(before)
		runtime.KeepAlive(ballast)
	}
}
