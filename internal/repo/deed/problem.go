package deed

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Problem is a fault in a deed. It never quotes a value, which might be a secret.
type Problem struct {
	Line       int
	Cause, Fix string
}

func (p *Problem) Error() string { return fmt.Sprintf("line %d: %s: %s", p.Line, p.Cause, p.Fix) }

const (
	quoteIt  = "put the whole value in single quotes"
	retypeIt = "retype its spaces"
)

// hasNoBreakSpace finds what pasting from a web page leaves, and YAML does not take for a space.
func hasNoBreakSpace(text string) bool { return strings.ContainsRune(text, '\u00a0') }

// SyntaxProblem turns the YAML library's message about any hand-written text into a cause and a fix.
func SyntaxProblem(err error, text string) *Problem {
	p := &Problem{Line: 1, Cause: strings.TrimPrefix(err.Error(), "yaml: "), Fix: "check the indentation and the quotes from this line on"}
	if _, err := fmt.Sscanf(p.Cause, "line %d:", &p.Line); err == nil {
		_, p.Cause, _ = strings.Cut(p.Cause, ": ")
	}
	lines := strings.Split(text, "\n")
	if problem := encodingProblem(lines); problem != nil {
		return problem
	}
	p.Line = min(p.Line, len(lines))
	// The library may point at the start of the block or the value before the fault.
	last := faultyLine(lines, p.Line, err)
	line := lines[last-1]
	value := valueOf(line)
	switch indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; {
	case strings.Contains(indent, "\t"):
		return &Problem{last, "the line is indented with a tab", "indent with spaces"}
	case slices.ContainsFunc(lines[max(last-2, 0):last], hasNoBreakSpace):
		if !hasNoBreakSpace(line) {
			last--
		}
		return &Problem{last, "the line holds a no-break space", retypeIt}
	case strings.HasPrefix(line, "```"):
		return &Problem{last, "the text is in a Markdown code fence", "remove the lines of backticks"}
	case strings.HasPrefix(line, "<<<<<<<"):
		return &Problem{last, "a merge conflict is not resolved", "keep one side and remove the markers"}
	case strings.Contains(p.Cause, "unknown escape"), strings.Contains(p.Cause, "hexdecimal"):
		return &Problem{last, "a backslash stands in double quotes", "use single quotes"}
	case value != "" && strings.ContainsRune("@`%*&!,", rune(value[0])):
		return &Problem{last, fmt.Sprintf("a value cannot start with %c", value[0]), quoteIt}
	case strings.Contains(p.Cause, "mapping values") && (strings.Contains(value, ": ") || strings.HasSuffix(value, ":")):
		return &Problem{last, "a value holds a colon", quoteIt}
	case value != "" && strings.ContainsRune(`"'[{`, rune(value[0])):
		return &Problem{last, "a quote or bracket is not closed, or text follows it", "close it, or " + quoteIt}
	}
	p.Line = last
	return p
}

func encodingProblem(lines []string) *Problem {
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return &Problem{i + 1, "the text is not UTF-8", "save the file as UTF-8"}
		}
		// After a key's colon it joins the key to its value, and the library fails some lines later.
		if key, _, _ := strings.Cut(line, ":"); strings.HasPrefix(line[len(key):], ":\u00a0") &&
			!strings.ContainsAny(strings.TrimLeft(key, " -"), " #") {
			return &Problem{i + 1, "the line holds a no-break space", retypeIt}
		}
	}
	return nil
}

// faultyLine finds the shortest start of the file that fails as the whole does.
func faultyLine(lines []string, from int, whole error) int {
	low, high := max(from-1, 1), len(lines)
	for low < high {
		middle := (low + high) / 2
		if _, err := documents(strings.Join(lines[:middle], "\n") + "\n"); err != nil && causeOf(err) == causeOf(whole) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func causeOf(err error) string {
	message := err.Error()
	return message[strings.LastIndex(message, ": ")+1:]
}

// valueOf drops a line's dash and key.
func valueOf(line string) string {
	value := strings.TrimPrefix(strings.TrimSpace(line), "- ")
	if key, rest, ok := strings.Cut(value, ": "); ok && !strings.ContainsAny(key, " \"'`@") {
		value = rest
	}
	return strings.TrimSpace(value)
}
