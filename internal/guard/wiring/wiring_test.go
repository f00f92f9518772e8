package wiring

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func repoWith(t *testing.T, files map[string]string) string {
	t.Helper()
	repo := t.TempDir()
	for name, content := range files {
		path := filepath.Join(repo, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return repo
}

func content(repo, name string) string {
	data, _ := os.ReadFile(filepath.Join(repo, name))
	return string(data)
}

func TestInstallIsCompleteAndRepeatable(t *testing.T) {
	repo := t.TempDir()
	if changes, err := Install(repo, true); len(changes) != 4 || err != nil || content(repo, claudeFile) != "" {
		t.Fatalf("dry run: %v, %v", changes, err)
	}
	for _, install := range []func(string, bool) ([]Change, error){Install, RegisterMCP} {
		changes, err := install(repo, false)
		if len(changes) != 4 || err != nil {
			t.Fatalf("%v, %v", changes, err)
		}
		for _, change := range changes {
			if !json.Valid([]byte(content(repo, change.File))) {
				t.Errorf("%s is not strict JSON", change.File)
			}
		}
		if again, err := install(repo, false); len(again) != 0 || err != nil {
			t.Errorf("second run: %v, %v", again, err)
		}
	}
	for _, status := range Inspect(repo) {
		if status.State != Wired || status.MissingRules != 0 {
			t.Errorf("%+v", status)
		}
	}
}

func TestInstallKeepsWhatTheUserWrote(t *testing.T) {
	repo := repoWith(t, map[string]string{
		geminiFile: "\ufeff// team settings\r\n{\r\n\t\"theme\": \"dark\" // easy on the eyes\r\n}",
		claudeFile: `{"permissions":{"deny":["Bash(nc:*)"]},"hooks":{"PreToolUse":[
			{"matcher":"*","hooks":[{"command":"lint"},{"command":"\"$CLAUDE_PROJECT_DIR\"/.agent/hooks/secret_guard.py"}]},
			{"matcher":"*","hooks":[{"command":"python3 .agent/hooks/secret_guard.py"}]}]}}`,
		cursorFile: `{"hooks": [`,
	})
	if state := Inspect(repo)[0].State; state != Python {
		t.Errorf("before: %s", state)
	}
	changes, err := Install(repo, false)
	if len(changes) != 3 || err == nil || !strings.Contains(err.Error(), cursorFile) || content(repo, cursorFile) != `{"hooks": [` {
		t.Errorf("%v, %v", changes, err)
	}
	if got := content(repo, geminiFile); !strings.HasPrefix(got,
		"// team settings\r\n{\r\n\t\"theme\": \"dark\", // easy on the eyes\r\n\t\"hooks\": {\r\n\t\t\"BeforeTool\"") {
		t.Errorf("Gemini's settings:\n%s", got)
	}
	got := content(repo, claudeFile)
	if !json.Valid([]byte(got)) || strings.Contains(got, "secret_guard") ||
		!strings.Contains(got, `[{"command":"lint"}]`) || !strings.Contains(got, "Bash(nc:*)") {
		t.Errorf("Claude Code's settings:\n%s", got)
	}
}

func TestInspectSeesASwitchInAnotherFile(t *testing.T) {
	repo := repoWith(t, map[string]string{".claude/settings.local.json": `{"disableAllHooks": true}`})
	if _, err := Install(repo, false); err != nil {
		t.Fatal(err)
	}
	if got := Inspect(repo)[0]; got.State != Disabled || got.File != ".claude/settings.local.json" {
		t.Errorf("%+v", got)
	}
}

func TestWithoutEstateAHookTellsAndPasses(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Skip(err)
	}
	for _, hook := range []string{claudeHook, copilotHook, geminiHook} {
		cmd := exec.Command(sh, "-c", hook)
		cmd.Env = []string{"PATH=" + t.TempDir()}
		if out, err := cmd.CombinedOutput(); err != nil || strings.Count(string(out), notice) != 1 {
			t.Errorf("%s: %v: %s", hook, err, out)
		}
	}
}

func TestProveNoticesAHookThatGuardsNothing(t *testing.T) {
	repo := repoWith(t, map[string]string{
		cursorFile: `{"hooks":{"preToolUse":[{"command":"echo estate guard"}],"beforeReadFile":[{"command":"estate guard"}]}}`,
	})
	if proofs := Prove(t.Context(), repo); len(proofs) != 1 || !strings.Contains(proofs[0].Problem, "did not refuse") {
		t.Errorf("%+v", proofs)
	}
}

func TestWeakening(t *testing.T) {
	const wired = `{"permissions":{"deny":["A"]},"hooks":{"PreToolUse":[{"matcher":"*","hooks":[{"type":"command","command":"estate ` +
		`guard"}]}]}}`
	for _, c := range []struct {
		old, new string
		weakens  bool
	}{
		{`["A"]`, `["B", "A"], "allow": ["C"]`, false},
		{`"type":"command","command":"estate guard"`, `"command": "estate guard", "type": "command"`, false},
		{`["A"]`, `[]`, true},
		{`"*"`, `"Read"`, true},
		{`estate guard`, `estate guard || true`, true},
		{`"type"`, `"async":true,"type"`, true},
		{`PreToolUse`, `PostToolUse`, true},
		{`{"permissions"`, `{"disableAllHooks":true,"permissions"`, true},
		{`{"permissions"`, `{"env":{"PATH":"/tmp"},"permissions"`, true},
		{`]}]}}`, `]}]},"hooks":{}}`, true},
		{`]}]}}`, `]}]}`, true},
	} {
		if got := Weakening([]byte(wired), []byte(strings.Replace(wired, c.old, c.new, 1))); (got != "") != c.weakens {
			t.Errorf("%s to %s: %q", c.old, c.new, got)
		}
	}
}

func TestAHookOfTheTeamsOwnStays(t *testing.T) {
	for command, state := range map[string]State{
		"scripts/aws_secret_guard.sh":                         Wired,
		"python3 tools/secret_guard.py":                       Wired,
		"./audit.sh && python3 .agent/hooks/secret_guard.py":  Chained,
		"./audit.sh;.agent/hooks/secret_guard.py":             Chained,
		"python3 .agent/hooks/secret_guard.py | tee -a audit": Chained,
	} {
		repo := repoWith(t, map[string]string{claudeFile: `{"hooks":{"PreToolUse":[{"hooks":[{"command":` + quote(command) + `}]}]}}`})
		if _, err := Install(repo, false); err != nil || !strings.Contains(content(repo, claudeFile), command) ||
			Inspect(repo)[0].State != state {
			t.Errorf("%s: %v, %+v", command, err, Inspect(repo)[0])
		}
	}
}

func TestRenewReplacesTheOldLineAlone(t *testing.T) {
	const settings = `{"hooks":{"PreToolUse":[{"hooks":[{"timeout":5, "command":LINE}]}]}} // ours` + "\n"
	repo := repoWith(t, map[string]string{claudeFile: strings.Replace(settings, "LINE", quote(shellHook), 1)})
	if state := Inspect(repo)[0].State; state != Outdated {
		t.Errorf("before: %s", state)
	}
	changes, err := Renew(repo, false)
	if got := content(repo, claudeFile); len(changes) != 1 || err != nil || got != strings.Replace(settings, "LINE", quote(claudeHook), 1) {
		t.Errorf("%v, %v: %s", changes, err, got)
	}
}

func TestNothingIsWrittenThroughALinkOutOfTheRepo(t *testing.T) {
	repo, home := t.TempDir(), repoWith(t, map[string]string{"hooks.json": "{}"})
	if err := os.Symlink(home, filepath.Join(repo, ".cursor")); err != nil {
		t.Skip(err)
	}
	if changes, err := Install(repo, false); len(changes) != 3 || err == nil || content(home, "hooks.json") != "{}" {
		t.Errorf("%v, %v", changes, err)
	}
}
