package wiring

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"estate/internal/guard/friction"
)

// State is how far an assistant's settings have the guard.
type State string

// Install mends Missing, Outdated and Python. The others need a person.
const (
	Wired      State = "wired"
	Missing    State = "missing"
	Python     State = "python"
	Outdated   State = "outdated"
	Chained    State = "python-chained"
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

	hook *hujson.Value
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
		if status.hook = doc.guardHook(event); status.hook == nil {
			status.State, status.Problem = Missing, "no "+event+" hook runs `estate guard` for every tool"
		}
	}
	switch hooks := doc.hooks("PreToolUse"); {
	case slices.ContainsFunc(hooks, isPythonGuard):
		status.State, status.Problem = Python, "the Python guard is still wired, and skips your permission prompts"
	case slices.ContainsFunc(hooks, isOldLine):
		status.State, status.Problem = Outdated, "the hook works only in sh, and on Windows it may go to PowerShell"
	case slices.ContainsFunc(hooks, runsPythonGuard):
		status.State, status.Problem = Chained, "a hook of your own also runs "+pythonGuard+", which skips your permission prompts"
	}
	for _, file := range append([]string{a.file}, a.overrides...) {
		if other, _, err := load(filepath.Join(repo, file)); err == nil && other.switchedOff() != "" {
			status.File, status.State, status.Problem = file, Disabled, other.switchedOff()+" switches the guard off"
		}
	}
	return status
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
