package shell

import (
	"encoding/base64"
	"path"
	"strings"
)

// builtin makes the changes that a command makes to its own shell.
func (w *walker) builtin(s *scope, cmd *Command) {
	if !Among(cmd.Name, "cd|pushd|popd|alias|read|trap|set|tee") {
		return
	}
	switch args := cmd.Parsed(); cmd.Name {
	case "cd", "pushd":
		target := args.Operand(0)
		if len(args.Operands) == 0 {
			target = s.vars["HOME"]
		} else if target == "-" {
			target = s.lookup("OLDPWD")
		}
		if cmd.Name == "pushd" {
			s.pushed = append(s.pushed, s.dir)
		}
		s.vars["OLDPWD"], s.dir = s.dir, Join(s.dir, target)
	case "popd":
		if last := len(s.pushed) - 1; last >= 0 {
			s.dir, s.pushed = s.pushed[last], s.pushed[:last]
		}
	case "alias":
		for _, arg := range cmd.Args {
			if name, value, ok := strings.Cut(arg, "="); ok {
				w.aliases[name] = value
			}
		}
	case "read":
		line, _, _ := strings.Cut(cmd.Input, "\n")
		if line == "" {
			line = Unknown
		}
		s.vars[args.Operand(len(args.Operands)-1)] = line
	case "trap":
		w.script(s.child(), args.Operand(0), "")
	case "set":
		if len(cmd.Args) > 0 && cmd.Args[0] == "--" {
			s.params = cmd.Args
		}
	case "tee":
		for _, file := range args.Texts() {
			w.files[Join(s.dir, file)] = cmd.Input
		}
	}
}

// printed is what a command prints. Only the programs that are used to build other commands are known.
func (w *walker) printed(s *scope, cmd *Command) string {
	last := ""
	if len(cmd.Args) > 0 {
		last = cmd.Args[len(cmd.Args)-1]
	}
	switch cmd.Name {
	case "cd", "pushd", "popd", "true", ":", "set", "read", "test", "[":
		return ""
	case "echo":
		return echo(cmd.Args)
	case "printf":
		return printf(cmd.Args)
	case "cat":
		return w.cat(cmd)
	case "tee":
		return cmd.Input
	case "grep", "egrep", "sort", "uniq", "head", "tail":
		if cmd.Input != "" {
			return cmd.Input + Unknown
		}
	case "pwd":
		return s.dir + "\n"
	case "mktemp":
		return w.start.Temp + "/tmp." + Unknown + "\n"
	case "dirname":
		if Known(last) {
			return path.Dir(last) + "\n"
		}
	case "basename":
		return path.Base(last) + "\n"
	case "realpath", "readlink":
		return Join(s.dir, last) + "\n"
	case "which", "command", "type":
		return "/usr/bin/" + last + "\n"
	case "ls":
		if last != "" && last[0] != '-' {
			return last + "/" + Unknown + "\n"
		}
		return "./" + Unknown + "\n"
	case "git":
		if last == "--show-toplevel" {
			return w.start.Root + "\n"
		} else if len(cmd.Args) > 0 && Among(cmd.Args[0], "ls-files|diff") {
			return "./" + Unknown + "\n"
		}
	case "base64":
		if text, err := base64.StdEncoding.DecodeString(strings.TrimSpace(cmd.Input)); err == nil &&
			len(text) > 0 && cmd.Parsed().Has("-d|-D|--decode") {
			return string(text)
		}
	}
	return unknown(":" + cmd.Name)
}

func (w *walker) cat(cmd *Command) string {
	files := cmd.Parsed().Texts()
	if len(files) == 0 || files[0] == "-" {
		return cmd.Input
	}
	var out strings.Builder
	for _, file := range files {
		text := w.content(cmd.Dir, file)
		if text == Unknown && Known(file) {
			text = unknown("<" + file)
		}
		if out.WriteString(text); out.Len() > maxScript {
			w.err = errTooComplex
			break
		}
	}
	return out.String()
}

func echo(args []string) string {
	escapes, ending := false, "\n"
	for ; len(args) > 0 && Among(args[0], "-e|-n|-E|-ne|-en"); args = args[1:] {
		escapes = escapes || strings.Contains(args[0], "e")
		if strings.Contains(args[0], "n") {
			ending = ""
		}
	}
	if escapes {
		return unescape(strings.Join(args, " ")) + ending
	}
	return strings.Join(args, " ") + ending
}

func printf(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return ""
	}
	pieces, args := strings.Split(unescape(args[0]), "%"), args[1:]
	var out strings.Builder
	for out.Len() <= maxScript {
		out.WriteString(pieces[0])
		for _, piece := range pieces[1:] {
			if len(args) > 0 {
				out.WriteString(args[0])
				args = args[1:]
			}
			out.WriteString(piece[min(1, len(piece)):])
		}
		if len(args) == 0 || len(pieces) == 1 {
			break
		}
	}
	return out.String()
}
