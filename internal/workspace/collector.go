package workspace

import "runtime"

// headroom is the least garbage between two collections. A run makes much and keeps little, so
// with a small heap the collector would hardly pause. A higher GOGC would multiply a large heap too.
const headroom = 64 << 20

// relaxCollector holds a block that is never touched, and so takes no real memory, until release is called.
func relaxCollector() (release func()) {
	ballast := make([]byte, headroom)
	return func() { runtime.KeepAlive(ballast) }
}
