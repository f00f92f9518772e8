package shell

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed options.txt
var optionsText string

// Args is a command's arguments, sorted into options and operands.
type Args struct {
	Options  []Option
	Operands []Operand
}

// Option is "-f" or "--force". A cluster such as -rf gives one for the whole and one for each letter.
type Option struct {
	Name, Value string
}

// Operand is an argument that is no option, nor known to be an option's value.
type Operand struct {
	Text string
	// After names the option just before it, of which it may be the value after all.
	After string
	// At is its index in the command's arguments.
	At int
}

// valuedOptions gives the options of a program that take a value, or those of one of its subcommands.
func valuedOptions(program, subcommand string) string {
	for line := range strings.Lines(optionsText) {
		names, options, _ := strings.Cut(line, "  ")
		if line[0] == '#' || !strings.Contains(names, program) {
			continue
		}
		if programs, subcommands, _ := strings.Cut(names, " "); Among(program, programs) && Among(subcommand, subcommands) {
			return strings.TrimSpace(options)
		}
	}
	return ""
}

// Parsed sorts the command's arguments.
func (c *Command) Parsed() Args {
	valued := valuedOptions(c.Name, "")
	switch {
	case valued == "":
	case strings.Contains(valued, "--entrypoint") && slices.Contains(c.Args, "run"):
		valued += "|-v|-f"
	case strings.Contains(valued, "--entrypoint") && (len(c.Args) > 0 && c.Args[0] == "compose" || strings.HasSuffix(c.Name, "compose")):
		valued += "|-f"
	}
	var args Args
	after, ended := "", false
	for i := 0; i < len(c.Args); i++ {
		word := c.Args[i]
		name, value, attached := strings.Cut(word, "=")
		switch {
		case word == "--" && Among(c.Name, "task|nx|turbo"):
			// The rest is for the task's own program.
			return args
		case word == "--" && !ended:
			after, ended = "", true
		case ended || len(name) < 2 || name[0] != '-' || strings.ContainsAny(name, " \n") && !Among(name[:2], valued):
			args.Operands = append(args.Operands, Operand{word, after, i})
			if after = ""; len(args.Operands) == 1 && valued != "" && word != "" {
				valued = strings.TrimSuffix(valued+"|"+valuedOptions(c.Name, word), "|")
			}
		default:
			args.Options = append(args.Options, Option{name, value})
			wants := !attached && Among(name, valued)
			if name[1] != '-' && len(name) > 2 && !wants {
				wants = args.addLetters(word, valued)
			}
			if after = ""; wants && i+1 < len(c.Args) && !looksLikeOption(c.Args[i+1]) {
				i++
				args.Options[len(args.Options)-1].Value = c.Args[i]
			} else if !attached {
				after = name
			}
		}
	}
	return args
}

func looksLikeOption(word string) bool {
	return len(word) > 1 && word[0] == '-' && !strings.ContainsAny(word, " \n")
}

// longestCluster tells -fdx from an option such as -auto-approve.
const longestCluster = 6

// addLetters adds the options of a cluster, and reports whether the last one still wants its value.
func (a *Args) addLetters(cluster, valued string) bool {
	for i := 1; i < len(cluster) && i <= longestCluster; i++ {
		letter := "-" + cluster[i:i+1]
		if optional := Among(letter+"?", valued); optional || Among(letter, valued) {
			a.Options = append(a.Options, Option{letter, strings.TrimPrefix(cluster[i+1:], "=")})
			return !optional && i+1 == len(cluster)
		}
		if !isLetter(cluster[i]) {
			break
		}
		a.Options = append(a.Options, Option{Name: letter})
	}
	return false
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// Has reports whether one of the options in "-r|--recursive" is given.
func (a Args) Has(names string) bool {
	return slices.ContainsFunc(a.Options, func(o Option) bool { return Among(o.Name, names) })
}

// Values lists what follows each of the named options.
func (a Args) Values(names string) []string {
	var values []string
	for _, option := range a.Options {
		if option.Value != "" && Among(option.Name, names) {
			values = append(values, option.Value)
		}
	}
	for _, operand := range a.Operands {
		if operand.After != "" && Among(operand.After, names) {
			values = append(values, operand.Text)
		}
	}
	return values
}

// Texts lists the operands.
func (a Args) Texts() []string {
	texts := make([]string, len(a.Operands))
	for i, operand := range a.Operands {
		texts[i] = operand.Text
	}
	return texts
}

// Operand returns the operand at i, or "".
func (a Args) Operand(i int) string {
	if i < 0 || i >= len(a.Operands) {
		return ""
	}
	return a.Operands[i].Text
}
