//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"estate/index"
	"estate/internal/base/usertest"
)

// wantRefusal wants a run to fail with advice and keep the map, and the next one to succeed.
func (e *shiftingEstate) wantRefusal(advice string, launcher ...string) {
	old := e.exported()
	cmd, complaint := e.process(launcher...)
	_ = cmd.Run()
	if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(complaint.String(), advice) || e.exported() != old {
		e.Fatalf("%v: %s", cmd.ProcessState, complaint)
	}
	if e.index(); e.exported() == old {
		e.Error("the next run did not replace the map")
	}
}

// A limit on the size of files fails writes as a full disk does.
func TestAFullDiskLeavesTheMap(t *testing.T) {
	e := newShiftingEstate(t)
	e.index()
	for n, blocks := range []string{"0", "1", "16"} {
		e.shift(n + 1)
		e.wantRefusal("free some space", "sh", "-c", "ulimit -f "+blocks+`; exec "$@"`, "sh")
	}
}

// A change of config leaves the index alone, so that it is the map which finds no room.
func TestADiskThatFillsUnderTheMapLeavesTheOldOne(t *testing.T) {
	e := newShiftingEstate(t)
	config := fmt.Sprintf("confirmed: [{from: %s, to: %s, via: file}]", e.plan.Services[0].Name, e.plan.Services[1].Name)
	e.must(os.MkdirAll(filepath.Dir(e.ws.ConfigFile()), 0o755))
	e.must(os.WriteFile(e.ws.ConfigFile(), nil, 0o644))
	e.index()
	e.must(os.WriteFile(e.ws.ConfigFile(), []byte(config), 0o644))
	e.wantRefusal("cannot write the map", "sh", "-c", `ulimit -f 16; exec "$@"`, "sh")
}

func TestAReadOnlyWorkspaceLeavesTheMap(t *testing.T) {
	usertest.LeaveRoot(t)
	e := newShiftingEstate(t)
	chmod := func(mode string) { e.must(exec.Command("chmod", "-R", mode, e.ws.Root).Run()) }
	wantRefusal := func() {
		chmod("a-w")
		var complaint bytes.Buffer
		if code := run([]string{"index", e.ws.Root}, &console{out: io.Discard, err: &complaint}); code != 2 ||
			!strings.Contains(complaint.String(), "needs to write in") {
			t.Errorf("exit status %d: %s", code, &complaint)
		}
	}
	wantRefusal()
	chmod("u+w")
	e.index()
	old := e.exported()
	e.shift(1)
	wantRefusal()
	if e.exported() != old {
		t.Error("the map changed")
	}
	chmod("u+w")
	if e.index(); e.exported() == old {
		t.Error("the next run did not replace the map")
	}
}

func TestCtrlCEndsARunThatWaits(t *testing.T) {
	e := newShiftingEstate(t)
	held, err := index.Open(context.Background(), index.Place{Dir: filepath.Join(e.ws.Root, ".estate")}, 0)
	e.must(err)
	defer held.Close()
	cmd, _ := e.process()
	cmd.Stderr = nil
	pipe, err := cmd.StderrPipe()
	e.must(err)
	e.must(cmd.Start())
	said := bufio.NewReader(pipe)
	first, _ := said.ReadString('\n')
	e.must(cmd.Process.Signal(os.Interrupt))
	rest, _ := io.ReadAll(said)
	_ = cmd.Wait()
	if !strings.HasPrefix(first, "Waiting for process ") || !strings.HasPrefix(string(rest), "Interrupted") ||
		cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("%v: %s%s", cmd.ProcessState, first, rest)
	}
}
