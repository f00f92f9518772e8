package shell

import (
	"slices"
	"strings"
)

// find stands for what is found with a path for each starting point: the name asked for, else one unknown below it.
func (w *walker) find(s *scope, cmd *Command) string {
	var roots, names, found []string
	args := cmd.Args
	for ; len(args) > 0 && (Among(args[0], "-H|-L|-P") || !Among(args[0], "-*|(|!")); args = args[1:] {
		if args[0] != "" && args[0][0] != '-' {
			roots = append(roots, args[0])
		}
	}
	filtered := false
	for i, arg := range args {
		filtered = filtered || Among(arg, "-*name|-*path|-*regex|-atime|-ctime|-mtime|-mmin|-newer|-size|-empty")
		if Among(arg, "-name|-iname") && i+1 < len(args) && (i == 0 || !Among(args[i-1], "!|-not")) &&
			(i+2 == len(args) || args[i+2] != "-prune") {
			names = append(names, args[i+1])
		}
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	for _, root := range roots {
		for _, name := range names {
			found = append(found, root+Somewhere+name)
		}
		if !filtered {
			found = append(found, root+"/*")
		} else if len(names) == 0 {
			found = append(found, root+"/"+Unknown)
		}
	}
	for i, arg := range args {
		if arg == "-delete" {
			w.inner(s.child(), cmd, append([]string{"rm", "-r", "--"}, found...))
		} else if Among(arg, "-exec|-execdir|-ok|-okdir") {
			words := args[i+1:]
			if end := slices.IndexFunc(words, func(word string) bool { return word == ";" || word == "+" }); end >= 0 {
				words = words[:end]
			}
			if len(words) > 0 && programName(words[0]) == "rm" {
				words = slices.Concat([]string{"rm", "-r"}, words[1:])
			}
			w.forEach(s, cmd, words, "{}", found)
		}
	}
	return strings.Join(found, "\n") + "\n"
}

// fd is read as the find that does the same. Its pattern counts if it is a glob, or plain text.
func (w *walker) fd(s *scope, cmd *Command) string {
	own, action := cmd.Args, []string(nil)
	if at := slices.IndexFunc(own, func(arg string) bool { return Among(arg, "-x|-X|--exec|--exec-batch") }); at >= 0 {
		own, action = own[:at], append([]string{"-exec"}, own[at+1:]...)
		if !slices.ContainsFunc(action, func(word string) bool { return strings.Contains(word, "{}") }) {
			action = append(action, "{}")
		}
	}
	args := (&Command{Name: cmd.Name, Args: own}).Parsed()
	words := args.Texts()[min(1, len(args.Operands)):]
	pattern := args.Operand(0)
	switch text := strings.ReplaceAll(strings.Trim(pattern, "^$"), `\.`, "."); {
	case args.Has("-g|--glob"):
		words = append(words, "-name", pattern)
	case args.Has("-e|--extension"):
		for _, ending := range args.Values("-e|--extension") {
			words = append(words, "-name", "*."+strings.TrimPrefix(ending, "."))
		}
	case len(text) > 1 && !strings.ContainsAny(text, `*+?|([{\`):
		words = append(words, "-name", "*"+text)
	default:
		words = append(words, "-regex", pattern)
	}
	asFind := *cmd
	asFind.Args = append(words, action...)
	return w.find(s, &asFind)
}
