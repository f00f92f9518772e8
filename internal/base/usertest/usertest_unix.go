//go:build unix

// Package usertest lets tests of file permissions run under root, which is refused nothing.
package usertest

import (
	"os"
	"syscall"
	"testing"
)

// LeaveRoot makes the whole process an ordinary user until the test ends.
func LeaveRoot(t *testing.T) {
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
