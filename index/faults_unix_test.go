//go:build unix

package index

import (
	"os"
	"syscall"
	"testing"

	"estate/internal/base/usertest"
)

func TestPipesAreNotOpened(t *testing.T) {
	f := newFixture(t, "a/m.src", "a/link.src->pipe.src", "a/.git/config")
	for _, pipe := range []string{"a/pipe.src", "a/.gitignore", "a/.git/HEAD"} {
		f.must(syscall.Mkfifo(f.at(pipe), 0o644))
	}
	got := f.update()
	f.same("repos", got.repos, []string{"a: m.src"})
	f.same("skips", got.skips,
		[]string{"a/.gitignore: not a regular file", "a/link.src: not a regular file", "a/pipe.src: not a regular file"})
}

func TestUnreadableFilesAreReportedAndTriedAgain(t *testing.T) {
	usertest.LeaveRoot(t)
	f := newFixture(t, "a/m.src", "a/shut.src", "a/shut/x.src", "b/m.src")
	chmod := func(mode os.FileMode) {
		for _, path := range []string{"a/shut.src", "a/shut", "b"} {
			f.must(os.Chmod(f.at(path), mode))
		}
	}
	chmod(0)
	got := f.update()
	chmod(0o755)
	if f.same("skips", got.skips, []string{"a/shut.src: unreadable", "a/shut/: unreadable", "b/: unreadable"}); len(got.Failed) != 1 {
		t.Errorf("failed: %v", got.Failed)
	}
	f.same("repos", f.update().repos, []string{"a: m.src shut.src shut/x.src", "b: m.src"})
}
