package wiring

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"estate/internal/guard/friction"
)

// State is how far an assistant's settings have the guard.
type State string

// Install mends Missing and Python. Disabled and Unreadable need a person.
const (
	Wired      State = "wired"
	Missing    State = "missing"
	Python     State = "python"
	Disabled   State = "disabled"
	Unreadable State = "unreadable"
)

// Status is the wiring of one assistant.
type Status struct {
	Assistant string `json:"assistant"`
	// File is relative to the repo, with "/". For Disabled it is the file that holds the switch.
	File  string `json:"file"`
	State State  `json:"state"`
	// Problem says what is wrong, unless the state is Wired.
	Problem string `json:"problem,omitempty"`
	// MissingRules counts the rules of the permission profile that Claude Code's settings lack.
	MissingRules int `json:"missing_rules,omitempty"`

	command string
}

// Inspect reads the settings of the four assistants. It runs nothing.
func Inspect(repo string) []Status {
	var all []Status
	for _, a := range assistants {
		all = append(all, a.inspect(repo))
	}
	return all
}

func (a assistant) inspect(repo string) Status {
	status := Status{Assistant: a.name, File: a.file, State: Wired}
	doc, _, err := load(filepath.Join(repo, a.file))
	if err != nil {
		status.State, status.Problem = Unreadable, err.Error()
		return status
	}
	if a.file == claudeFile {
		status.MissingRules = len(doc.missingRules())
	}
	for _, event := range slices.Backward(a.events) {
		hook := doc.guardHook(event)
		if status.command = commandOf(hook); hook == nil {
			status.State, status.Problem = Missing, "no "+event+" hook runs `estate guard` for every tool"
		}
	}
	if slices.ContainsFunc(doc.hooks("PreToolUse"), runsPythonGuard) {
		status.State, status.Problem = Python, "the Python guard is still wired, and skips your permission prompts"
	}
	for _, file := range append([]string{a.file}, a.overrides...) {
		if other, _, err := load(filepath.Join(repo, file)); err == nil && other.switchedOff() != "" {
			status.File, status.State, status.Problem = file, Disabled, other.switchedOff()+" switches the guard off"
		}
	}
	return status
}

// Proof is what came of running one assistant's configured hook.
type Proof struct {
	Assistant string `json:"assistant"`
	// Problem is empty if the hook refused a force-push and let `git status` through.
	Problem string `json:"problem,omitempty"`
}

// Prove runs the hook of each wired assistant as the assistant would, on two made-up calls.
// The calls are only described to the hook, and leave nothing in the friction record.
func Prove(ctx context.Context, repo string) []Proof {
	var proofs []Proof
	for _, a := range assistants {
		if status := a.inspect(repo); status.State == Wired {
			proofs = append(proofs, Proof{a.name, a.prove(ctx, repo, status.command)})
		}
	}
	return proofs
}

func (a assistant) prove(ctx context.Context, repo, command string) (problem string) {
	code, output, err := a.ask(ctx, repo, command, "git push --force origin main")
	switch {
	case err != nil:
		return "the hook could not be run: " + err.Error()
	case strings.Contains(output, notice) || code == 127:
		return "the hook does not find `estate`: put it on the PATH"
	case code != 2 || !strings.Contains(output, "force-push"):
		return fmt.Sprintf("the hook did not refuse a force-push (exit status %d)", code)
	}
	if code, output, err = a.ask(ctx, repo, command, "git status"); err != nil || code != 0 || strings.Contains(output, "deny") {
		return fmt.Sprintf("the hook did not let `git status` through (exit status %d)", code)
	}
	return ""
}

const hookTimeout = 20 * time.Second

func (a assistant) ask(ctx context.Context, repo, hook, command string) (code int, output string, err error) {
	if repo, err = filepath.Abs(repo); err != nil {
		return 0, "", err
	}
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", hook)
	if cmd.Err != nil {
		if hook == shellHook || hook == copilotHook {
			hook = windowsHook
		}
		cmd = exec.CommandContext(ctx, "powershell", "-NoProfile", "-Command", hook+"; exit $LASTEXITCODE")
	}
	cmd.Dir, cmd.WaitDelay = repo, time.Second
	cmd.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+repo, "GEMINI_PROJECT_DIR="+repo, friction.Unrecorded+"=1")
	cmd.Stdin = strings.NewReader("{" + fmt.Sprintf(a.probe, quote(repo), quote(command)) + "}")
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), string(out), nil
	}
	return 0, string(out), err
}

// CursorWantsAllow reports whether the repo's Cursor hook is failClosed, under which silence is a refusal.
func CursorWantsAllow(repo, event string) bool {
	doc, _, err := load(filepath.Join(repo, cursorFile))
	return err == nil && text(member(doc.guardHook(event), "failClosed")) == "true"
}

// Weakening says how replacing a settings file's content would weaken the guard, or "" if it would not.
func Weakening(before, after []byte) string {
	next, err := parse(after)
	old, oldErr := parse(before)
	if oldErr != nil {
		old, _ = parse(nil)
	}
	if err != nil {
		if len(old.guardEntries()) > 0 || bytes.Contains(after, []byte("disableAllHooks")) || bytes.Contains(after, []byte("hooksConfig")) {
			return "would be unreadable to the assistant"
		}
		return ""
	}
	kept, denied := next.guardEntries(), texts(next.get("permissions", "deny"))
	switch {
	case next.switchedOff() != "" && old.switchedOff() == "":
		return "would set " + next.switchedOff()
	case slices.ContainsFunc(old.guardEntries(), func(entry string) bool { return !slices.Contains(kept, entry) }):
		return "would lose or alter the guard's hook"
	case slices.ContainsFunc(texts(old.get("permissions", "deny")), func(rule string) bool { return !slices.Contains(denied, rule) }):
		return "would lose a deny rule"
	case next.changes(old, "env", "PATH"), next.changes(old, "env", friction.Unrecorded):
		return "would change the environment that the guard runs in"
	case next.changes(old, "permissions", "defaultMode") && text(next.get("permissions", "defaultMode")) == "bypassPermissions":
		return "would switch the permission prompts off"
	}
	return ""
}

func (d *document) changes(old *document, path ...string) bool {
	return text(d.get(path...)) != text(old.get(path...))
}

// guardEntries spells out each entry that runs the guard, whatever its layout and the order of its members.
func (d *document) guardEntries() []string {
	var entries []string
	for _, event := range []string{"PreToolUse", "preToolUse", "BeforeTool", "beforeReadFile", "beforeShellExecution", "beforeMCPExecution"} {
		for _, hook := range d.hooks(event) {
			if !runsGuard(hook) {
				continue
			}
			var members []string
			for _, m := range hook.Value.(*hujson.Object).Members {
				members = append(members, text(&m.Name)+"="+text(&m.Value))
			}
			slices.Sort(members)
			entries = append(entries, event+" "+strings.Join(members, " "))
		}
	}
	return entries
}
