package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"
)

// completeCmd is what the shells' scripts call. It prints what the last word could be, or exits 1 to ask for file names.
type completeCmd struct {
	Words []string `arg:"" help:"The words after estate, up to the cursor."`
}

func (*completeCmd) Help() string { return "Example:\n\n  estate __complete -- impact pay" }

func (c *completeCmd) Run(con *console) error {
	last := len(c.Words) - 1
	found := false
	for _, word := range completions(c.Words[:last], c.Words[last]) {
		if strings.HasPrefix(strings.ToLower(word), strings.ToLower(c.Words[last])) {
			found = true
			fmt.Fprintln(con.out, word)
		}
	}
	if !found {
		return exitFound
	}
	return nil
}

func completions(before []string, typed string) []string {
	var words []string
	for _, e := range commands {
		switch {
		case len(before) == 0 || len(before) == 1 && before[0] == "help":
			if e.summary != "" {
				words = append(words, e.name)
			}
		case before[0] == e.name || before[0] == e.alias:
			if parser, err := kong.New(e.flags()); err == nil {
				return e.completions(readLine(parser.Model.Node, before[1:]), typed)
			}
		}
	}
	return words
}

// commandLine is the words so far, sorted out by a command's own flags.
type commandLine struct {
	model *kong.Node
	mapFlags
	arguments []string
	// open is a flag that still wants its value.
	open *kong.Flag
}

func readLine(model *kong.Node, words []string) commandLine {
	line := commandLine{model: model}
	for _, word := range words {
		word = strings.Trim(word, `"'`) // bash leaves quotes on, and makes a word of each =
		switch {
		case line.open != nil && word != "=":
			line.set(word)
		case word != "->" && strings.HasPrefix(word, "-"):
			name, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
			at := slices.IndexFunc(model.Flags, func(f *kong.Flag) bool { return !f.IsBool() && (f.Name == name || string(f.Short) == name) })
			if at >= 0 {
				if line.open = model.Flags[at]; joined {
					line.set(value)
				}
			}
		case line.open == nil:
			line.arguments = append(line.arguments, word)
		}
	}
	return line
}

func (l *commandLine) set(value string) {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(value, "~/") {
		value = filepath.Join(home, value[2:])
	}
	switch l.open.Name {
	case "workspace":
		l.Workspace = value
	case "map":
		l.Map = value
	}
	l.open = nil
}

func (e entry) completions(line commandLine, typed string) (words []string) {
	switch at := len(line.arguments); {
	case line.open != nil:
		return choices(line.open.Value)
	case strings.HasPrefix(typed, "-"):
		for _, flag := range line.model.Flags {
			if !flag.Hidden {
				words = append(words, "--"+flag.Name)
			}
		}
	case e.name == "q":
		return line.queryWords(strings.Join(line.arguments, " "), typed)
	case e.name == "impact":
		clause := func(word string) bool { return at > 0 && (word == "where" || word == "order" || word == "limit") }
		return slices.DeleteFunc(line.queryWords("impact of "+strings.Join(line.arguments, " "), typed), clause)
	case at < len(line.model.Positional):
		return choices(line.model.Positional[at])
	}
	return words
}

func choices(value *kong.Value) []string {
	return slices.DeleteFunc(value.EnumSlice(), func(choice string) bool { return choice == "" })
}

// queryWords completes typed, which may be many words within quotes. A name that
// a shell would read as more than text is never offered.
func (l commandLine) queryWords(before, typed string) []string {
	before += " "
	start, words := l.complete(before + typed)
	words = slices.DeleteFunc(words, func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.:@/{}", r)
		})
	})
	for i, word := range words {
		words[i] = typed[:start-len(before)] + word
	}
	return words
}
