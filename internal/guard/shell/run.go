package shell

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

//go:embed wrappers.txt
var wrappersText string

const shells = "sh|bash|zsh|dash|ksh|ash|fish|csh|tcsh|source|."

// run records the command that words make, and follows it into whatever it runs in turn.
func (w *walker) run(s *scope, cmd *Command, words []string) string {
	if w.commands = append(w.commands, cmd); len(w.commands) > maxSteps {
		w.err = errTooComplex
	}
	if len(words) == 0 || w.err != nil {
		return ""
	}
	cmd.Program, cmd.Name, cmd.Args = words[0], programName(words[0]), words[1:]
	w.noteUnseen(s, cmd.Program)
	if out, ok := w.defined(s, cmd); ok {
		cmd.Name, cmd.Wrapper = "function", true
		return out
	}
	switch name := cmd.Name; {
	case Among(name, shells):
		return w.shell(s, cmd)
	case Among(name, "pwsh|powershell|cmd"):
		return w.windowsShell(s, cmd)
	case name == "xargs" || name == "parallel":
		return w.xargs(s, cmd)
	case name == "find":
		return w.find(s, cmd)
	case name == "fd" || name == "fdfind":
		return w.fd(s, cmd)
	case Among(name, Interpreters):
		return w.interpreter(s, cmd)
	case name == "git":
		w.trackBranch(cmd)
		w.gitAlias(s, cmd)
	case Among(name, "npm|pnpm|yarn|bun") && len(cmd.Args) > 1 && !Among(cmd.Args[0], packageManagerVerbs):
		// These run an installed program by its name.
		w.run(s.child(), &Command{Dir: cmd.Dir, Place: cmd.Place, Env: cmd.Env}, cmd.Args)
	}
	if out, ok := w.unwrap(s, cmd); ok {
		return out
	}
	w.builtin(s, cmd)
	return w.printed(s, cmd)
}

const packageManagerVerbs = "-*|i|install|add|remove|rm|run|test|exec|dlx|x|view|info|ls|list|why|" +
	"outdated|audit|config|set|link|env|workspace|update|uninstall|deploy"

// defined follows a function, an alias or a script that the command line itself has set up.
func (w *walker) defined(s *scope, cmd *Command) (string, bool) {
	if body := w.functions[cmd.Program]; body != nil {
		defer func(params []string) { s.params = params }(s.params)
		s.params = append([]string{cmd.Program}, cmd.Args...)
		return w.deeper(func() string { return w.statement(s, body, cmd.Input) }), true
	}
	if alias, ok := w.aliases[cmd.Program]; ok {
		delete(w.aliases, cmd.Program)
		defer func() { w.aliases[cmd.Program] = alias }()
		return w.scriptWith(s.child(), alias+` "$@"`, cmd, append([]string{cmd.Program}, cmd.Args...)), true
	}
	if source := w.content(cmd.Dir, cmd.Program); strings.Contains(cmd.Program, "/") && Known(source) &&
		!Like(source, "#!*python*") && !Like(source, "#!*node*") {
		return w.scriptWith(s.child(), source, cmd, append([]string{cmd.Program}, cmd.Args...)), true
	}
	return "", false
}

func (w *walker) scriptWith(s *scope, source string, cmd *Command, params []string) string {
	s.params, s.exported = params, cmd.Env
	return w.script(s, source, cmd.Input)
}

// inner runs words on behalf of a wrapper.
func (w *walker) inner(s *scope, outer *Command, words []string) string {
	cmd := &Command{Dir: s.dir, Place: s.place, Env: slices.Clip(outer.Env), Input: outer.Input, Captured: outer.Captured}
	for len(words) > 0 && isAssignment(words[0]) {
		name, value, _ := strings.Cut(words[0], "=")
		s.vars[name], cmd.Env, words = value, append(cmd.Env, words[0]), words[1:]
	}
	if len(words) == 0 {
		outer.Wrapper = false
		return Unknown
	}
	return w.deeper(func() string { return w.run(s, cmd, words) })
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && name != "" && !strings.ContainsAny(name, " /-.")
}

// shell follows sh -c, a script on standard input, and a script file that the command line wrote.
func (w *walker) shell(s *scope, cmd *Command) string {
	if cmd.Name != "source" && cmd.Name != "." {
		s = s.child()
	}
	args := cmd.Parsed()
	operands := slices.DeleteFunc(slices.Clone(args.Operands), func(o Operand) bool {
		return Like(o.After, "-*o") || o.After == "-O" || o.Text == "-"
	})
	var source string
	var params []string
	switch {
	case args.Has("-c|--command") && len(operands) > 0:
		source, params = operands[0].Text, cmd.Args[operands[0].At+1:]
	case len(operands) == 0 || args.Has("-s") || operands[0].Text == "/dev/stdin":
		source = cmd.Input
	case args.Has("-n"):
	default:
		params = cmd.Args[operands[0].At:]
		if source = w.content(cmd.Dir, params[0]); source == Unknown && (cmd.Name == "source" || cmd.Name == ".") {
			return Unknown
		} else if source == Unknown {
			cmd.Wrapper = true
			return w.inner(s, cmd, params)
		}
	}
	cmd.Wrapper = source != ""
	return w.scriptWith(s, source, cmd, params)
}

// unwrap follows the programs in wrappers.txt.
func (w *walker) unwrap(s *scope, cmd *Command) (string, bool) {
	if cmd.Name == "command" && len(cmd.Args) > 0 && Among(cmd.Args[0], "-v|-V") {
		return "", false
	}
	for line := range strings.Lines(wrappersText) {
		programs, _, _ := strings.Cut(line, " ")
		if line[0] == '#' || !strings.Contains(programs, cmd.Name) || !Among(cmd.Name, programs) {
			continue
		}
		columns := append(strings.Split(strings.TrimSpace(line), "  "), "")
		if out, ok := w.wrapped(s, cmd, strings.Fields(columns[0])[1:], columns[1], strings.Fields(columns[2])); ok {
			return out, true
		}
	}
	return "", false
}

func (w *walker) wrapped(s *scope, cmd *Command, lead []string, skip string, traits []string) (string, bool) {
	args := cmd.Parsed()
	for i, word := range lead {
		if !Among(args.Operand(i), word) {
			return "", false
		}
	}
	start := len(cmd.Args)
	if count, err := strconv.Atoi(skip); err == nil && len(lead)+count < len(args.Operands) {
		start = args.Operands[len(lead)+count].At
	} else if dashes := slices.Index(cmd.Args, "--"); dashes >= 0 {
		start = dashes + 1
	}
	own, rest := &Command{Name: cmd.Name, Args: cmd.Args[:start]}, cmd.Args[start:]
	s = w.wrappedScope(s, own, traits)
	for i, word := range own.Args {
		option, value, attached := strings.Cut(word, "=")
		if len(traits) > 0 && Among(option, traits[len(traits)-1]) && option[0] == '-' && (attached || i+1 < len(cmd.Args)) {
			if !attached {
				value = cmd.Args[i+1]
			}
			cmd.Wrapper = true
			return w.script(s, value, cmd.Input), true
		}
	}
	script := slices.Contains(traits, "script")
	if len(rest) == 0 && (cmd.Input == "" || !script && !Among(cmd.Name, "sudo|su")) {
		return "", false
	}
	cmd.Wrapper, cmd.Args = true, own.Args
	if Among(cmd.Name, "dotenv|dotenvx|env-cmd") {
		cmd.Env = append(slices.Clip(cmd.Env), "DOTENV_CONFIG_PATH="+strings.Join(own.Parsed().Values("-e|-f|--env-file"), ","))
	} else if Among(cmd.Name, "docker*|podman*|nerdctl") {
		set := slices.DeleteFunc(own.Parsed().Values("-e|--env"), func(pair string) bool { return !isAssignment(pair) })
		cmd.Env = slices.Concat(cmd.Env, set)
	}
	switch {
	case len(rest) == 0:
		return w.script(s, cmd.Input, ""), true
	case script:
		return w.script(s, strings.Join(rest, " "), cmd.Input), true
	case slices.Contains(traits, "self"):
		rest = append([]string{cmd.Name}, rest...)
	case s.place == Fresh:
		// An image is often named after the one program that it runs.
		image, _, _ := strings.Cut(programName(cmd.Args[len(cmd.Args)-1]), ":")
		w.inner(s, cmd, append([]string{strings.TrimSuffix(image, "-cli")}, rest...))
	}
	out := w.inner(s, cmd, rest)
	if !cmd.Wrapper {
		cmd.Args = slices.Concat(cmd.Args, rest)
	}
	return out, true
}

func (w *walker) wrappedScope(s *scope, wrapper *Command, traits []string) *scope {
	if Among(wrapper.Name, "eval|command|builtin|time") {
		return s
	}
	s = s.child()
	if slices.Contains(traits, "remote") {
		s.place, s.dir, s.vars["HOME"] = Remote, RemoteDir, "/~"
	} else if slices.Contains(traits, "fresh") {
		s.place, s.dir = Fresh, RemoteDir
	} else if Among(wrapper.Name, "env|sudo") {
		for _, dir := range wrapper.Parsed().Values("-C|-D|--chdir") {
			s.dir = Join(s.dir, dir)
		}
	}
	return s
}

// RemoteDir stands for the working folder of a command that runs elsewhere.
const RemoteDir = "/(elsewhere)"

func (w *walker) xargs(s *scope, cmd *Command) string {
	args := cmd.Parsed()
	if len(args.Operands) == 0 {
		return cmd.Input
	}
	start := args.Operands[0].At
	words, items := cmd.Args[start:], strings.Fields(cmd.Input)
	if at := slices.Index(words, ":::"); at >= 0 {
		words, items = words[:at], words[at+1:]
	}
	if cmd.Name == "parallel" && len(words) == 1 {
		words = strings.Fields(words[0])
	}
	cmd.Args, cmd.Wrapper = cmd.Args[:start], true
	mark := append(cmd.Parsed().Values("-I"), "{}")[0]
	if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, mark) }) {
		return w.forEach(s, cmd, words, mark, strings.Split(strings.TrimSpace(cmd.Input), "\n"))
	}
	if Among(programName(words[0]), shells) && strings.Contains(strings.TrimSpace(cmd.Input), " ") && words[len(words)-1] == "-c" {
		items = []string{cmd.Input}
	}
	return w.inner(s.child(), cmd, slices.Concat(words, items))
}

// forEach runs words once for each item, which takes the place of mark.
func (w *walker) forEach(s *scope, cmd *Command, words []string, mark string, items []string) string {
	for _, item := range items {
		filled := make([]string, len(words))
		for i, word := range words {
			filled[i] = strings.ReplaceAll(word, mark, item)
		}
		w.inner(s.child(), cmd, filled)
	}
	return Unknown
}

func (w *walker) trackBranch(cmd *Command) {
	cmd.Branch = w.branch
	if args := cmd.Parsed(); Among(args.Operand(0), "checkout|switch") && !slices.Contains(cmd.Args, "--") {
		w.branch = append(args.Values("-b|-B|-c|-C"), args.Operand(1))[0]
	}
}

// gitAlias follows an alias that is defined with -c, or is being stored.
func (w *walker) gitAlias(s *scope, cmd *Command) {
	for i, arg := range cmd.Args {
		_, alias, defined := strings.Cut(arg, "=")
		if !strings.HasPrefix(arg, "alias.") || !defined && i+1 == len(cmd.Args) {
			continue
		} else if !defined {
			alias = cmd.Args[i+1]
		}
		source, isScript := strings.CutPrefix(alias, "!")
		if !isScript {
			source = "git " + alias + ` "$@"`
		}
		w.scriptWith(s.child(), source, cmd, cmd.Args[i+1:])
	}
}
