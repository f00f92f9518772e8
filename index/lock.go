package index

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// patience is how long a lock is waited for in silence.
const patience = 200 * time.Millisecond

// lockToWrite leaves the process's id in the file, for those who wait.
func lockToWrite(path string) (*lockedfile.File, error) {
	file, err := lockedfile.Edit(path)
	if err == nil {
		_, _ = fmt.Fprintf(file, "process %-12d", os.Getpid())
	}
	return file, err
}

func lockToRead(path string) (*lockedfile.File, error) { return lockedfile.Open(path) }

// acquire takes a lock of the system's, which ends with its process and so is never stale.
func acquire(ctx context.Context, at Place, lock func(path string) (*lockedfile.File, error)) (io.Closer, error) {
	path := filepath.Join(at.Dir, "lock")
	var file *lockedfile.File
	var err error
	settled := make(chan struct{})
	go func() {
		file, err = lock(path)
		select {
		case settled <- struct{}{}:
		case <-ctx.Done():
			if err == nil {
				_ = file.Close()
			}
		}
	}()
	for slow := time.After(patience); ; {
		select {
		case <-settled:
			return file, err
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-slow:
			if at.Waiting != nil {
				at.Waiting(holderOf(path))
			}
		}
	}
}

func holderOf(path string) string {
	if holder, err := os.ReadFile(path); err == nil && strings.HasPrefix(string(holder), "process ") {
		return strings.TrimSpace(string(holder))
	}
	return "another process"
}
