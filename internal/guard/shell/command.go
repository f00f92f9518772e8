// Package shell works out which programs a command line would run, with what arguments and where. It runs nothing.
package shell

import (
	"path"
	"strings"
)

// Command is one run of a program.
type Command struct {
	// Name is the program without folder, version or .exe, in lower case. It is empty for a bare redirection.
	Name string
	// Program is the first word as written.
	Program string
	Args    []string
	// Env has the NAME=value pairs that the command line sets for it.
	Env []string
	// Dir is the working folder, with "/".
	Dir   string
	Place Place
	// Input is the text on standard input, as far as it is known, and Inputs the files redirected there.
	Input   string
	Inputs  []string
	Outputs []Output
	// Next is the command that the output is piped to.
	Next *Command
	// Captured means that the output goes into a substitution.
	Captured bool
	// Branch is the git branch that the command line has switched to before this command, if any.
	Branch string
	// Wrapper marks a program, such as sudo or sh -c, whose work is listed as commands of their own.
	Wrapper bool
}

// Output is a file that a command's output is redirected to.
type Output struct {
	Path   string
	Append bool
	// Text is what is written, as far as it is known.
	Text string
}

// Place is where a command runs.
type Place uint8

// A Remote command runs on another machine or in a running container, a Fresh one in a container made for it.
const (
	Local Place = iota
	Remote
	Fresh
)

// Unseen is the name of the command that stands for a downloaded or decoded script.
const Unseen = "(unseen)"

// A part of a word that is only known at run time stands between two private-use characters,
// with the name of its variable, ":" and the program that prints it, or "<" and the file that holds it.
const (
	unknownStart = "\ue000"
	unknownEnd   = "\ue001"
)

func unknown(source string) string { return unknownStart + source + unknownEnd }

// Unknown stands for text of which nothing is known.
const Unknown = unknownStart + unknownEnd

// Somewhere stands between a folder and a name that is found at any depth below it.
const Somewhere = "/" + Unknown + "/"

// Known reports whether all of a word is known.
func Known(word string) bool { return !strings.Contains(word, unknownStart) }

// StartsUnknown reports whether the beginning of a word is unknown.
func StartsUnknown(word string) bool { return strings.HasPrefix(word, unknownStart) }

// Sources lists where the unknown parts of a word come from.
func Sources(word string) []string {
	var sources []string
	for _, part := range strings.Split(word, unknownStart)[1:] {
		source, _, _ := strings.Cut(part, unknownEnd)
		sources = append(sources, source)
	}
	return sources
}

// Readable writes the unknown parts of a word as ${NAME}.
func Readable(word string) string {
	word = strings.ReplaceAll(word, Unknown, "…")
	return strings.ReplaceAll(strings.ReplaceAll(word, unknownStart, "${"), unknownEnd, "}")
}

// IsAbs knows the absolute paths of every system, since paths arrive as text.
func IsAbs(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) >= 2 && name[1] == ':' && (len(name) == 2 || name[2] == '/')
}

// Join resolves name against dir. Both sorts of slash separate.
func Join(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if IsAbs(name) || StartsUnknown(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func programName(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	for _, ending := range [...]string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, ending)
	}
	if bare := strings.TrimRight(name, "0123456789."); bare == "python" || bare == "pip" || bare == "php" || bare == "ruby" || bare == "perl" {
		return bare
	}
	return name
}

// Among reports whether word is one of the alternatives in "a|b|c", in which * stands for any text.
func Among(word, alternatives string) bool {
	if !strings.Contains(alternatives, word) && !strings.Contains(alternatives, "*") {
		return false
	}
	for alternative := range strings.SplitSeq(alternatives, "|") {
		if Like(word, alternative) {
			return true
		}
	}
	return false
}

// Like matches word against a pattern in which * stands for any text.
func Like(word, pattern string) bool {
	head, rest, wild := strings.Cut(pattern, "*")
	if !wild || !strings.HasPrefix(word, head) {
		return !wild && word == pattern
	}
	for word = word[len(head):]; ; {
		if head, rest, wild = strings.Cut(rest, "*"); !wild {
			return strings.HasSuffix(word, head)
		}
		var found bool
		if _, word, found = strings.Cut(word, head); !found {
			return false
		}
	}
}
