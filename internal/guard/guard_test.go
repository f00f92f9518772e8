package guard

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"estate/internal/guard/friction"
	"estate/internal/guard/rules"
	"estate/internal/guard/wiring"
	"estate/stacks/secret/secrettest"
)

// world is a home folder with the wired repo work/orders, beside billing at tier 2 and ledger at tier 1.
// Calls are only described to the guard: nothing here runs them.
type world struct {
	testing.TB
	Machine
}

func newWorld(t testing.TB, tier string) world {
	t.Setenv(friction.Unrecorded, "1")
	home := filepath.ToSlash(t.TempDir())
	w := world{t, Machine{Dir: home + "/work/orders", Home: home, Temp: os.TempDir(), Project: home + "/work/orders"}}
	for name, tier := range map[string]string{"orders": tier, "billing": "2", "ledger": "1"} {
		w.put("../"+name+"/.git/HEAD", "ref: refs/heads/main\n")
		w.put("../"+name+"/.agent/estate.yaml", "repo:\n  name: "+name+"\n  summary: Sells things.\n  tier: "+tier+"\n")
	}
	if _, err := wiring.Install(w.Dir, false); err != nil {
		t.Fatal(err)
	}
	return w
}

func (w world) put(name, content string) {
	path := filepath.Join(w.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		w.Fatal(err)
	}
}

// event turns `bash COMMAND`, `pwsh COMMAND`, `read PATH`, `write PATH :: TEXT`, `edit PATH :: OLD :: NEW`
// `json INPUT` or `ASSISTANT TOOL ARGUMENTS` into a hook's input.
func (w world) event(example string) string {
	kind, text, _ := strings.Cut(secrettest.Fill(example, 1), " ")
	parts := append(strings.Split(text, " :: "), "", "")
	tool, input := "Bash", map[string]string{"command": text}
	switch kind {
	case "json":
		return text
	case "copilot", "vscode", "gemini", "claude":
		tool, given, _ := strings.Cut(strings.ReplaceAll(text, "<repo>", w.Dir), " ")
		if !strings.HasPrefix(given, `{"`) {
			data, _ := json.Marshal(map[string]string{"command": given})
			given = string(data)
		}
		sender := map[string]string{
			"copilot": `"timestamp":"1",`, "vscode": `"timestamp":"1",`, "gemini": `"hook_event_name":"BeforeTool",`,
		}[kind]
		return fmt.Sprintf(`{%s"tool_name":%q,"tool_input":%s}`, sender, tool, given)
	case "pwsh":
		tool = "PowerShell"
	case "read":
		tool, input = "Read", map[string]string{"file_path": text}
	case "write":
		tool, input = "Write", map[string]string{"file_path": parts[0], "content": parts[1] + "\n"}
	case "edit":
		tool, input = "Edit", map[string]string{"file_path": parts[0], "old_string": parts[1], "new_string": parts[2]}
	}
	data, _ := json.Marshal(input)
	return fmt.Sprintf(`{"hook_event_name":"PreToolUse","tool_name":%q,"tool_input":%s}`, tool, data)
}

func (w world) ask(example string) Answer {
	return Decide(strings.NewReader(w.event(example)), w.Machine)
}

// want checks that the example is refused by the rule, by any rule for "deny", or let through for "pass".
func (w world) want(rule, example string) {
	w.Helper()
	switch got := w.ask(example); {
	case rule == "pass" && got != Answer{}:
		w.Errorf("%s\n\twant a pass, got %s", example, got.Reason)
	case rule == "deny" && !strings.Contains(got.Reason, "guard allow"), rule == "unreadable" && !strings.Contains(got.Reason, "cannot read"):
		w.Errorf("%s\n\twant %s, got %q", example, rule, got.Reason)
	case rule != "pass" && rule != "deny" && rule != "unreadable" && !strings.Contains(got.Reason, "("+rule+":"):
		w.Errorf("%s\n\twant %s, got %q", example, rule, got.Reason)
	}
}

func TestEveryRuleHoldsItsExamples(t *testing.T) {
	worlds := map[string]world{"1": newWorld(t, "1"), "2": newWorld(t, "2")}
	for _, rule := range Rules() {
		if rule.Why == "" || rule.Instead == "" || len(rule.Refuses) == 0 || len(rule.Passes) == 0 {
			t.Errorf("%s lacks why, instead, deny or pass", rule.ID)
		}
		w := worlds[(rules.Get(rule.ID).Line("tiers") + "2")[:1]]
		for _, example := range rule.Refuses {
			w.want(rule.ID, example)
		}
		for _, example := range rule.Passes {
			w.want("pass", example)
		}
	}
}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			w := newWorld(t, "2")
			for line := range strings.Lines(string(data)) {
				switch first, rest, _ := strings.Cut(strings.TrimSpace(line), " "); first {
				case "", "#":
				case "tier":
					w = newWorld(t, rest)
				case "given":
					name, content, _ := strings.Cut(rest, " :: ")
					w.put(name, secrettest.Fill(content, 1))
				default:
					w.want(first, rest)
					// A line gets the same answer when nothing says which shell it is for.
					if kind, script, _ := strings.Cut(rest, " "); kind == "bash" || kind == "pwsh" {
						w.want(first, "copilot Bash "+script)
					}
				}
			}
		})
	}
}

func TestTheGuardRefusesWhatTheProfileDenies(t *testing.T) {
	w, profile := newWorld(t, "2"), wiring.DenyRules()
	if len(profile) < 105 {
		t.Errorf("%d deny rules, want at least 105", len(profile))
	}
	for _, rule := range profile {
		tool, pattern, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
		w.want("deny", strings.ToLower(tool)+" "+strings.NewReplacer("**", "x", "*", "x").Replace(pattern))
	}
}

func TestLinksAreFollowed(t *testing.T) {
	w := newWorld(t, "2")
	for link, target := range map[string]string{"notes.txt": ".env", "deed": ".agent/estate.yaml", "next": "../billing", "old": "../ledger"} {
		if err := os.Symlink(target, filepath.Join(w.Dir, link)); err != nil {
			t.Skip(err)
		}
	}
	w.want("env-file", "read notes.txt")
	w.want("env-file", "bash cat *.txt")
	w.want("raise-tier", "write deed :: repo: {name: orders, tier: 3}")
	w.want("delete-outside", "bash rm -rf next/")
	w.want("pass", "bash rm -rf next")
	w.want("read-only-tier", "write old/src/a.rpgle :: x")
}

func TestARefusalDoesNotRepeatTheCredential(t *testing.T) {
	w, token := newWorld(t, "1"), secrettest.Fill("ghp_<a36>", 2)
	for _, example := range []string{"bash echo " + token, "bash " + token, "write " + token + " :: x",
		"read .ssh/" + token, "bash echo " + token + " '", "json " + token} {
		if got := w.ask(example); got.Reason == "" || strings.Contains(strings.ToLower(got.Reason), strings.ToLower(token[4:20])) {
			t.Errorf("%s: %q", example, got.Reason)
		}
	}
}

func TestAnExemptionLiftsOneAlarmAlone(t *testing.T) {
	w := newWorld(t, "2")
	reason := w.ask("read .env.test").Reason
	for _, id := range []string{reason[strings.LastIndexByte(reason, ' ')+1:], friction.ID("Read", "environment file", "/r/.env")} {
		if _, err := friction.Exempt(w.Dir, id, "harmless"); err != nil {
			t.Fatal(err)
		}
	}
	w.want("pass", "bash cat .env.test")
	w.want("pass", "read /r/.env")
	w.want("env-file", "bash cat .env.test .env")
	w.want("force-push", "bash cat .env.test; git push -f")
	w.want("unreadable", "bash cat .env.test; eval 'if'")
}

func TestEachAssistantIsAnsweredInItsOwnWay(t *testing.T) {
	w := newWorld(t, "2")
	const env = `"tool_input":{"command":"env"}}`
	for input, want := range map[string]string{
		`{"hook_event_name":"PreToolUse","tool_name":"Bash",` + env:                              "",
		`{"hook_event_name":"BeforeTool","timestamp":"1","tool_name":"run_shell_command",` + env: "",
		"\ufeff\ufeff" + `{"cursor_version":"3","workspace_roots":[],"tool_name":"Shell",` + env: `"agent_message":"estate guard refused`,
		`{"timestamp":1,"toolName":"bash","toolArgs":"{\"command\":\"env\"}"}`:                   `{"permissionDecision":"deny"`,
		`{"hook_event_name":"PreToolUse","timestamp":"1","tool_name":"run_in_terminal",` + env:   `"hookSpecificOutput"`,
	} {
		got := w.ask("json " + input)
		if !strings.Contains(got.Reason, "dump-environment") || !strings.Contains(got.Output, want) ||
			(want != "") != json.Valid([]byte(got.Output)) {
			t.Errorf("%s: %+v", input, got)
		}
		w.want("pass", "json "+strings.Replace(input, "env", "ls", 1))
	}
	w.put(".cursor/hooks.json", `{"hooks":{"preToolUse":[{"command":"estate guard","failClosed":true}]}}`)
	if got := w.ask(
		`json {"cursor_version":"3","hook_event_name":"preToolUse","tool_name":"Shell","tool_input":{"command":"ls"}}`); !strings.Contains(
		got.Output, "allow") {
		t.Errorf("failClosed: %+v", got)
	}
}

func TestWhatIsTooLargeIsRefused(t *testing.T) {
	w := newWorld(t, "2")
	for _, script := range []string{
		strings.Repeat("(", 50000), "f() { f | f; }; f", "echo " + strings.Repeat("{a,b}", 40),
		"a=x;" + strings.Repeat("a=$a$a;", 60), strings.Repeat("sudo ", 5000) + "ls",
	} {
		if got := w.ask("bash " + script); !strings.Contains(got.Reason, "too long or too deeply nested") {
			t.Errorf("%.30s: %q", script, got.Reason)
		}
	}
}

func TestNoProgramTripsTheGuardByLackingArguments(t *testing.T) {
	w := newWorld(t, "2")
	for program := range strings.FieldsSeq(
		"docker git find xargs sed grep cp ssh sh pwsh cmd python node awk npm env cd read trap printf patch curl tar kubectl eval") {
		for _, rest := range []string{"", " ''", " -", " --", " -c", " run", " -- ''"} {
			if got := w.ask("bash " + program + rest); strings.Contains(got.Reason, "the guard failed") {
				t.Errorf("%s%s: %s", program, rest, got.Reason)
			}
		}
	}
}

func FuzzScripts(f *testing.F) {
	for _, rule := range Rules() {
		f.Add(rule.Refuses[0])
	}
	f.Add(`pwsh $p = "a"; & { ri -Recurse $p } > x`)
	f.Add(`bash python3 -c "open('a','w')" | xargs -I% docker run x sh -c 'find % -exec git -c alias.a=b {} +'`)
	f.Add(`json {"toolName":"apply_patch","toolArgs":"*** Update File: a\n-b\n+c"}`)
	w := newWorld(f, "2")
	f.Fuzz(func(t *testing.T, example string) {
		if got := w.ask(example); strings.Contains(got.Reason, "the guard failed") {
			t.Errorf("%q: %s", example, got.Reason)
		}
	})
}

func BenchmarkDecide(b *testing.B) {
	w := newWorld(b, "2")
	for b.Loop() {
		w.ask("bash cd src && npm test 2>&1 | tail -20 && git status --short")
	}
}
