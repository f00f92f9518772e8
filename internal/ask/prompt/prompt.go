// Package prompt reads lines at a terminal, with editing, history and completion.
package prompt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// Completer returns the words that could finish typed, and where in it they start.
type Completer func(typed string) (start int, words []string)

// Prompt is a session at one terminal.
type Prompt struct {
	in       *os.File
	terminal *term.Terminal
}

// New starts a session. History is kept in historyFile, or for the session alone if that is empty.
func New(in *os.File, out io.Writer, label, historyFile string, complete Completer) *Prompt {
	return &Prompt{in, newTerminal(in, out, label, historyFile, complete)}
}

func newTerminal(in io.Reader, out io.Writer, label, historyFile string, complete Completer) *term.Terminal {
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, label)
	terminal.History = loadHistory(historyFile)
	terminal.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		start, words := complete(line[:at])
		typed := line[:start] + extend(line[start:at], words)
		if typed == line[:at] && len(words) > 1 {
			fmt.Fprintln(terminal, listing(words))
		}
		return typed + line[at:], len(typed), true
	}
	return terminal
}

// Read returns the next line, or io.EOF after Ctrl-D or Ctrl-C. The terminal is raw only meanwhile.
func (p *Prompt) Read() (line string, err error) {
	fd := int(p.in.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, term.Restore(fd, before)) }()
	if width, height, err := term.GetSize(fd); err == nil && width > 0 {
		_ = p.terminal.SetSize(width, height)
	}
	return p.terminal.ReadLine()
}

// extend lengthens begun as far as all the words agree.
func extend(begun string, words []string) string {
	if len(words) == 0 {
		return begun
	}
	if len(words) == 1 {
		return words[0] + " "
	}
	common := []rune(words[0])
	for _, word := range words {
		for !strings.HasPrefix(word, string(common)) {
			common = common[:len(common)-1]
		}
	}
	if len(string(common)) < len(begun) {
		return begun
	}
	return string(common)
}

func listing(words []string) string {
	const shown = 60
	if len(words) <= shown {
		return strings.Join(words, "  ")
	}
	return fmt.Sprintf("%s  and %d more", strings.Join(words[:shown], "  "), len(words)-shown)
}
