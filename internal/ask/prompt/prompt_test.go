package prompt

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func session(keys, historyFile string) (lines []string, screen string) {
	complete := func(typed string) (int, []string) {
		start := strings.LastIndex(typed, " ") + 1
		return start, slices.DeleteFunc([]string{"payments", "payouts", "why"}, func(word string) bool {
			return !strings.HasPrefix(word, typed[start:])
		})
	}
	var out strings.Builder
	terminal := newTerminal(strings.NewReader(keys), &out, "> ", historyFile, complete)
	for {
		line, err := terminal.ReadLine()
		if err != nil {
			return lines, out.String()
		}
		lines = append(lines, line)
	}
}

func TestTabCompletesThenLists(t *testing.T) {
	lines, screen := session("w\tp\t\tm\tz\t\r", "")
	if !slices.Equal(lines, []string{"why payments z"}) || !strings.Contains(screen, "payments  payouts") {
		t.Errorf("read %q, showed %q", lines, screen)
	}
}

func TestHistoryOutlivesTheSession(t *testing.T) {
	const up = "\x1b[A"
	file := filepath.Join(t.TempDir(), "history")
	session("cycles\rservices\r\rservices\r", file)
	if lines, _ := session(up+up+"\r", file); !slices.Equal(lines, []string{"cycles"}) {
		t.Errorf("two lines back is %q", lines)
	}
}
