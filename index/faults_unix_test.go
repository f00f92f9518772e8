//go:build unix

package index

import (
	"os"
	"syscall"
	"testing"
)

func TestPipesAreNotOpened(t *testing.T) {
	f := newFixture(t, "a/m.src", "a/link.src->pipe.src", "a/.git/config")
	for _, pipe := range []string{"a/pipe.src", "a/.gitignore", "a/.git/HEAD"} {
		f.must(syscall.Mkfifo(f.at(pipe), 0o644))
	}
	got := f.update()
	f.same("repos", got.repos, []string{"a: m.src"})
	f.same("skips", got.skips, []string{"a/.gitignore: not a regular file", "a/link.src: not a regular file", "a/pipe.src: not a regular file"})
}

// leaveRoot makes the whole process an ordinary user until the test ends, since root is refused nothing.
func leaveRoot(t *testing.T) {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return
	}
	if err := syscall.Seteuid(nobody); err != nil {
		t.Skip("there is no user but root:", err)
	}
	t.Cleanup(func() {
		if err := syscall.Seteuid(0); err != nil {
			t.Fatal(err)
		}
	})
}

func TestUnreadableFilesAreReportedAndTriedAgain(t *testing.T) {
	leaveRoot(t)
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
