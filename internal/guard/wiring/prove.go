package wiring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"estate/internal/guard/friction"
)

// Proof is what came of running one assistant's configured hook.
type Proof struct {
	Assistant string `json:"assistant"`
	// Problem is empty if the hook refused a force-push and let `git status` through.
	Problem string `json:"problem,omitempty"`
}

// Prove runs the hook of each wired assistant as it is written, in each shell that would get it here, on two made-up calls.
// The calls are only described to the hook, and leave nothing in the friction record.
func Prove(ctx context.Context, repo string) []Proof {
	var proofs []Proof
	for _, a := range assistants {
		status := a.inspect(repo)
		if status.State != Wired && status.State != Outdated {
			continue
		}
		proof := Proof{Assistant: a.name}
		for _, l := range a.launches(status.hook) {
			if problem := a.prove(ctx, repo, l.argv); problem != "" {
				proof.Problem = problem + l.where
				break
			}
		}
		proofs = append(proofs, proof)
	}
	return proofs
}

// launch is one way in which a hook is started.
type launch struct {
	where string
	argv  []string
}

func (a assistant) launches(hook *hujson.Value) []launch {
	command := text(member(hook, "command"))
	if args := member(hook, "args"); args != nil {
		return []launch{{"", append([]string{cmp.Or(text(member(hook, "exec")), command)}, texts(args)...)}}
	}
	powerShell := "powershell"
	if installed("pwsh") {
		powerShell = "pwsh"
	}
	inSh := launch{"", []string{"sh", "-c", commandOf(hook)}}
	inPowerShell := launch{", in PowerShell", []string{
		powerShell, "-NoProfile", "-NonInteractive", "-Command", cmp.Or(text(member(hook, "powershell")), command, "exit 1"),
	}}
	switch {
	case !installed("sh") || text(member(hook, "shell")) == "powershell":
		return []launch{inPowerShell}
	case runtime.GOOS != "windows":
		return []launch{inSh}
	case a.file == claudeFile:
		// Claude Code takes Git Bash, and Copilot CLI runs the same hook in PowerShell.
		return []launch{inSh, inPowerShell}
	}
	return []launch{inPowerShell}
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func (a assistant) prove(ctx context.Context, repo string, argv []string) (problem string) {
	code, output, err := a.ask(ctx, repo, argv, "git push --force origin main")
	switch {
	case err != nil:
		return "the hook could not be run: " + err.Error()
	case code == 0 && strings.Contains(output, notice) || code == 127:
		return "the hook does not find `estate`: put it on the PATH"
	case code != 2 && !strings.Contains(output, `"deny"`) || !strings.Contains(output, "force-push"):
		return fmt.Sprintf("the hook did not refuse a force-push (exit status %d)", code)
	}
	if code, output, err = a.ask(ctx, repo, argv, "git status"); err != nil || code != 0 || strings.Contains(output, "deny") {
		return fmt.Sprintf("the hook did not let `git status` through (exit status %d)", code)
	}
	return ""
}

const hookTimeout = 20 * time.Second

func (a assistant) ask(ctx context.Context, repo string, argv []string, command string) (code int, output string, err error) {
	if repo, err = filepath.Abs(repo); err != nil {
		return 0, "", err
	}
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.WaitDelay = repo, time.Second
	cmd.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+repo, "GEMINI_PROJECT_DIR="+repo, friction.Unrecorded+"=1")
	cmd.Stdin = strings.NewReader("{" + fmt.Sprintf(a.probe, quote(repo), quote(command)) + "}")
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), string(out), nil
	}
	return 0, string(out), err
}
