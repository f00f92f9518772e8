package format

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxDepth is how deeply a structured file may nest.
const MaxDepth = 200

// The errors that refuse a whole file.
var (
	ErrTooDeep = errors.New("nested too deeply")
	ErrTooBig  = errors.New("file too big")
)

// Fault is a mistake at a line of a file. Its Cause never quotes the file, which may hold secrets.
type Fault struct {
	Line  int
	Cause string
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %s", f.Line, f.Cause) }

// Faultf makes a Fault.
func Faultf(line int, cause string, args ...any) error {
	return &Fault{Line: line, Cause: fmt.Sprintf(cause, args...)}
}

// LineIn returns the number that follows marker in a parser's message, or 0.
func LineIn(message, marker string) int {
	_, rest, _ := strings.Cut(message, marker)
	line, _ := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
	return line
}

// CheckDepth refuses text whose brackets would take a recursive parser too deep.
func CheckDepth(text string) error {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{', '[', '(':
			if depth++; depth > MaxDepth {
				return ErrTooDeep
			}
		case '}', ']', ')':
			depth = max(depth-1, 0)
		case '"':
			for i++; i < len(text) && text[i] != '"' && text[i] != '\n'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '#', '/':
			i += commentLength(text[i:])
		}
	}
	return nil
}

func commentLength(text string) int {
	if rest, ok := strings.CutPrefix(text, "/*"); ok {
		comment, _, _ := strings.Cut(rest, "*/")
		return len("/*") + len(comment) + len("*")
	}
	if !HasAnyPrefix(text, "#", "//") {
		return 0
	}
	comment, _, _ := strings.Cut(text, "\n")
	return len(comment)
}

// Lines turns offsets into line numbers, quickly when they come in order.
type Lines struct {
	Text             string
	offset, newlines int
}

// At returns the line that holds the byte at offset.
func (l *Lines) At(offset int) int {
	offset = min(offset, len(l.Text))
	if offset >= l.offset {
		l.newlines += strings.Count(l.Text[l.offset:offset], "\n")
	} else {
		l.newlines -= strings.Count(l.Text[offset:l.offset], "\n")
	}
	l.offset = offset
	return l.newlines + 1
}
