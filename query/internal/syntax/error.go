package syntax

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"

	"estate/query/internal/suggest"
)

// Error is a fault at one place in a query.
type Error struct {
	Text    string
	Offset  int
	Message string
}

// Error gives the message, the line and a caret under the place.
func (e *Error) Error() string {
	if strings.TrimSpace(e.Text) == "" {
		return e.Message
	}
	start := strings.LastIndexByte(e.Text[:e.Offset], '\n') + 1
	line, _, _ := strings.Cut(e.Text[start:], "\n")
	// One space for each character that would not take one column.
	line = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || r == utf8.RuneError {
			return ' '
		}
		return r
	}, line)
	return fmt.Sprintf("%s\n  %s\n  %s^", e.Message, line, strings.Repeat(" ", utf8.RuneCountInString(e.Text[start:e.Offset])))
}

// Errorf makes an error that points at a term.
func (q *Query) Errorf(at *Term, format string, args ...any) error {
	return &Error{q.Text, at.Offset, fmt.Sprintf(format, args...)}
}

func explain(text string, failure participle.Error) *Error {
	offset := failure.Position().Offset
	found, _ := (&scanner{text: text, at: offset}).Next()
	if _, unexpected := errors.AsType[*participle.UnexpectedTokenError](failure); !unexpected && found.Type == tokenNumber {
		return &Error{text, offset, "this number is too large"}
	}
	next := Expect(text[:offset])
	message := "expected " + next.describe()
	if found.EOF() {
		message = "the query ends too soon: " + message
	} else if near := suggest.Nearest(found.Value, next.Keywords); found.Type == tokenWord && len(near) > 0 {
		message += fmt.Sprintf("; did you mean `%s`?", near[0])
	}
	return &Error{text, offset, message}
}

func (e Expectation) describe() string {
	var options []string
	if e.Method {
		options = append(options, "a method")
	}
	if e.Slot != NoSlot {
		options = append(options, string(e.Slot))
	}
	for _, keyword := range e.Keywords {
		options = append(options, "`"+keyword+"`")
	}
	if e.End {
		options = append(options, "the end")
	}
	return suggest.Or(options)
}
