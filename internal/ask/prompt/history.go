package prompt

import (
	"os"
	"strings"

	"estate/internal/base/atomicfile"
	"estate/internal/base/escape"
)

const remembered = 500

// history is a convenience: a file that cannot be read or written leaves it to the session.
type history struct {
	file  string
	lines []string
}

func loadHistory(file string) *history {
	h := &history{file: file}
	data, _ := os.ReadFile(file)
	for line := range strings.Lines(string(data)) {
		h.lines = append(h.lines, escape.Terminal(strings.TrimSpace(line)))
	}
	return h
}

func (h *history) Add(line string) {
	if line = strings.TrimSpace(line); line == "" || h.Len() > 0 && h.At(0) == line {
		return
	}
	h.lines = append(h.lines[max(0, h.Len()+1-remembered):], line)
	if h.file != "" {
		_, _ = atomicfile.Write(h.file, []byte(strings.Join(h.lines, "\n")+"\n"))
	}
}

func (h *history) Len() int { return len(h.lines) }

func (h *history) At(back int) string { return h.lines[len(h.lines)-1-back] }
