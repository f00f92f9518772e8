// Package wiring puts the guard into the assistants' settings, and tells whether it is still there and works.
package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// assistant is how one assistant is told to run the guard.
type assistant struct {
	name, file string
	events     []string
	// grouped hooks stand in {"matcher": …, "hooks": […]}; the other files carry a version.
	grouped bool
	// hook is the JSON of our entry.
	hook func() string
	// overrides are further files that can switch hooks off.
	overrides []string
	// probe is the assistant's input for a shell command, with verbs for the folder and the command.
	probe string
}

const (
	claudeFile = ".claude/settings.json"
	cursorFile = ".cursor/hooks.json"
	geminiFile = ".gemini/settings.json"

	// Copilot and Gemini CLI refuse every call if a hook cannot be started, so the hooks look for estate first.
	notice      = "estate is not installed, so the guard of this repo is off. Install it and run estate doctor."
	noticeJSON  = `{"systemMessage":"` + notice + `"}`
	shellHook   = "if command -v estate >/dev/null 2>&1; then exec estate guard; fi; echo '" + noticeJSON + "'"
	copilotHook = "if command -v estate >/dev/null 2>&1; then exec estate guard; fi; echo '" + notice + "' >&2"
	windowsRun  = "if (Get-Command estate -ErrorAction SilentlyContinue) { estate guard; exit $LASTEXITCODE }; "
	windowsHook = windowsRun + "[Console]::Error.WriteLine('" + notice + "')"

	// These lines go to sh, or on Windows to PowerShell. Each takes the other's half for a comment.
	shellHalf  = "echo `# <#` >/dev/null; " + shellHook + "; exit #> >$null; "
	claudeHook = shellHalf + windowsRun + "echo '" + noticeJSON + "'"
	geminiHook = shellHalf + windowsHook
)

var assistants = []assistant{
	{
		name: "Claude Code", file: claudeFile, events: []string{"PreToolUse"}, grouped: true,
		hook:      func() string { return `{"type":"command","command":` + quote(claudeHook) + `}` },
		overrides: []string{".claude/settings.local.json"},
		probe:     `"hook_event_name":"PreToolUse","cwd":%s,"tool_name":"Bash","tool_input":{"command":%s}`,
	},
	{
		// Cursor goes ahead, and logs it, when a hook's program is missing.
		name: "Cursor", file: cursorFile, events: []string{"preToolUse", "beforeReadFile"},
		hook:  func() string { return `{"command":"estate guard"}` },
		probe: `"hook_event_name":"preToolUse","cursor_version":"3","workspace_roots":[%s],"tool_name":"Shell","tool_input":{"command":%s}`,
	},
	{
		name: "Gemini CLI", file: geminiFile, events: []string{"BeforeTool"}, grouped: true,
		hook:  func() string { return `{"name":"estate-guard","type":"command","command":` + quote(geminiHook) + `}` },
		probe: `"hook_event_name":"BeforeTool","cwd":%s,"tool_name":"run_shell_command","tool_input":{"command":%s}`,
	},
	{
		name: "Copilot", file: ".github/hooks/estate.json", events: []string{"preToolUse"},
		hook: func() string {
			return `{"type":"command","bash":` + quote(copilotHook) + `,"powershell":` + quote(windowsHook) + `}`
		},
		overrides: []string{".github/copilot/settings.json", ".github/copilot/settings.local.json"},
		probe:     `"timestamp":1,"cwd":%s,"toolName":"bash","toolArgs":{"command":%s}`,
	},
}

// commandOf gives the shell command of a hook entry.
func commandOf(hook *hujson.Value) string {
	if command := text(member(hook, "bash")); command != "" {
		return command
	}
	return strings.Join(append([]string{text(member(hook, "command")) + text(member(hook, "exec"))}, texts(member(hook, "args"))...), " ")
}

func runsGuard(hook *hujson.Value) bool {
	command := strings.NewReplacer(`"`, "", `'`, "", ".exe", "").Replace(commandOf(hook))
	return strings.Contains(command, "estate guard")
}

const pythonGuard = ".agent/hooks/secret_guard.py"

func plainCommand(hook *hujson.Value) string {
	return strings.NewReplacer(`"`, "", `'`, "", `\`, "/").Replace(commandOf(hook))
}

func runsPythonGuard(hook *hujson.Value) bool {
	return strings.Contains(plainCommand(hook), pythonGuard)
}

// isPythonGuard reports whether a hook runs the Python implementation's script and nothing else, so that it is ours to take out.
func isPythonGuard(hook *hujson.Value) bool {
	command := strings.TrimSpace(plainCommand(hook))
	words := strings.Fields(command)
	if !strings.HasSuffix(command, pythonGuard) || strings.ContainsAny(command, ";&|<>(`\n") {
		return false
	}
	return !slices.ContainsFunc(words[:len(words)-1], func(word string) bool {
		program := path.Base(word)
		return program != "env" && program != "py" && !strings.HasPrefix(program, "python") && word[0] != '-'
	})
}

// isOldLine spots the line that an earlier release wrote, which only sh can run.
func isOldLine(hook *hujson.Value) bool { return text(member(hook, "command")) == shellHook }

// hooks returns the entries that run on every tool for an event.
func (d *document) hooks(event string) []*hujson.Value {
	var all []*hujson.Value
	entries := elements(d.get("hooks", event))
	for i := range entries {
		if !slices.Contains([]string{"", "*", ".*"}, text(member(&entries[i], "matcher"))) {
			continue
		}
		all = append(all, &entries[i])
		group := elements(member(&entries[i], "hooks"))
		for j := range group {
			all = append(all, &group[j])
		}
	}
	return all
}

// guardHook returns the entry that runs the guard for an event, or nil.
func (d *document) guardHook(event string) *hujson.Value {
	for _, hook := range d.hooks(event) {
		if runsGuard(hook) {
			return hook
		}
	}
	return nil
}

// switchedOff names the setting that stops the guard from running, if any.
func (d *document) switchedOff() string {
	switch {
	case text(d.get("disableAllHooks")) == "true":
		return "disableAllHooks"
	case text(d.get("hooksConfig", "enabled")) == "false":
		return "hooksConfig.enabled"
	case slices.ContainsFunc(texts(d.get("hooksConfig", "disabled")), func(name string) bool { return strings.Contains(name, "estate") }):
		return "hooksConfig.disabled"
	}
	return ""
}
