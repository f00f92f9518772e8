//go:build unix

package wiring

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// standIn answers as the guard does.
const standIn = `#!/bin/sh
read -r call
case $call in *--force*) echo force-push >&2; exit 2;; esac
`

// onlyShell leaves one shell on the PATH, and returns the folder that is the PATH.
func onlyShell(t *testing.T, name string) string {
	t.Helper()
	shell, err := exec.LookPath(name)
	if err != nil {
		t.Skip(err)
	}
	bin := t.TempDir()
	script := "#!/bin/sh\nPATH=" + bin + "\nexec " + shell + " \"$@\"\n"
	if name == "pwsh" {
		// Some builds start through a script that needs the usual tools.
		script = strings.Replace(script, bin, bin+":/usr/bin:/bin:"+filepath.Dir(shell), 1)
		t.Setenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
		t.Setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
		t.Setenv("POWERSHELL_UPDATECHECK", "Off")
		t.Setenv("HOME", t.TempDir())
	}
	if err := os.WriteFile(filepath.Join(bin, name), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	return bin
}

func TestTheHookWorksInBothShells(t *testing.T) {
	for _, shell := range []string{"sh", "pwsh"} {
		t.Run(shell, func(t *testing.T) {
			bin := onlyShell(t, shell)
			settings := func(line string) string {
				return repoWith(t, map[string]string{claudeFile: `{"hooks":{"PreToolUse":[{"hooks":[{"command":` + quote(line) + `}]}]}}`})
			}
			repo := settings(claudeHook)
			if got := Prove(t.Context(), repo); !strings.Contains(got[0].Problem, "does not find") {
				t.Errorf("without estate: %+v", got)
			}
			if err := os.WriteFile(filepath.Join(bin, "estate"), []byte(standIn), 0o755); err != nil {
				t.Fatal(err)
			}
			if got := Prove(t.Context(), repo); got[0].Problem != "" {
				t.Errorf("with estate: %+v", got)
			}
			if got := Prove(t.Context(), settings(shellHook)); strings.Contains(got[0].Problem, "in PowerShell") != (shell == "pwsh") {
				t.Errorf("the line for sh alone: %+v", got)
			}
		})
	}
}
