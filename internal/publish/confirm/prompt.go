package confirm

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"estate/internal/base/escape"
	"estate/ladder/graph"
)

const mostEvidence = 3

// Describe writes a question with its evidence and its numbered candidates.
func Describe(out io.Writer, q graph.Question) {
	lines := []string{fmt.Sprintf("%s uses %s %s: %s", q.From, q.Kind, q.Value, q.Reason)}
	for _, evidence := range q.Evidence[:min(mostEvidence, len(q.Evidence))] {
		lines = append(lines, "  at "+evidence)
	}
	for i, candidate := range q.Candidates {
		lines = append(lines, fmt.Sprintf("  %d) %s", i+1, candidate))
	}
	for _, line := range lines {
		fmt.Fprintln(out, escape.Terminal(line))
	}
}

// Prompt asks questions, and reads a line for each.
type Prompt struct {
	In  *bufio.Scanner
	Out io.Writer
}

// AskAll asks each question that is still open, and records its answer before it asks the next.
func (p Prompt) AskAll(questions []graph.Question, isOpen func(graph.Question) bool, record func(Answer) error) error {
	for i, question := range questions {
		if !isOpen(question) {
			continue
		}
		fmt.Fprintf(p.Out, "\nQuestion %d of %d\n", i+1, len(questions))
		answer, goOn := p.ask(question)
		if !goOn {
			break
		}
		if answer != nil {
			if err := record(*answer); err != nil {
				return err
			}
		}
	}
	return p.In.Err()
}

// ask returns no answer for a question that is skipped.
func (p Prompt) ask(q graph.Question) (answer *Answer, goOn bool) {
	Describe(p.Out, q)
	for {
		fmt.Fprint(p.Out, "Which one? A number, e for external, s to skip, q to quit: ")
		if !p.In.Scan() {
			fmt.Fprintln(p.Out)
			return nil, false
		}
		typed := strings.ToLower(strings.TrimSpace(p.In.Text()))
		switch typed {
		case "q", "quit":
			return nil, false
		case "", "s", "skip":
			return nil, true
		case "e", "external":
			return new(Outside(q)), true
		}
		number, err := strconv.Atoi(typed)
		if err != nil {
			number = 1 + slices.IndexFunc(q.Candidates, func(name string) bool { return strings.EqualFold(name, typed) })
		}
		if number >= 1 && number <= len(q.Candidates) {
			return new(Pick(q, q.Candidates[number-1])), true
		}
		fmt.Fprintln(p.Out, "That is none of the choices.")
	}
}
