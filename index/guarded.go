package index

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// guarded turns a panic into an error, so that one odd file or repo does not stop a run.
func guarded[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in Estate, at %s: %v", panicSite(), cause)
		}
	}()
	return work()
}

func panicSite() string {
	const ownFrames = 2
	for skip := ownFrames; ; skip++ {
		pc, file, line, ok := runtime.Caller(skip)
		if !ok || !strings.HasPrefix(runtime.FuncForPC(pc).Name(), "runtime.") {
			return fmt.Sprintf("%s:%d", path.Base(file), line)
		}
	}
}
