package guard

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"estate/internal/guard/hook"
	"estate/internal/guard/rules"
	"estate/internal/guard/shell"
	"estate/internal/repo/deed"
	"estate/stacks/secret"
)

// Machine is what the guard takes from its process.
type Machine struct {
	// Project is the folder that the assistant was opened on, if it says so.
	Dir, Home, Temp, Project string
}

// ThisMachine reads a Machine from the environment.
func ThisMachine() Machine {
	dir, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	return Machine{dir, home, os.TempDir(),
		cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), os.Getenv("GEMINI_PROJECT_DIR"), os.Getenv("CURSOR_PROJECT_DIR"))}
}

// AssistantVariable names a set environment variable by which an assistant marks its shell, or is "".
func AssistantVariable() string {
	for _, name := range [...]string{"CLAUDECODE", "CURSOR_AGENT", "GEMINI_CLI", "COPILOT_CLI", "CODEX_SANDBOX"} {
		if os.Getenv(name) != "" {
			return name
		}
	}
	return ""
}

// judge gathers the alarms of one call. Its paths are absolute, with "/".
type judge struct {
	tool            string
	dir, home, temp string
	// project is the root of the repo that the session works on, and roots are all such in a session with several.
	project string
	roots   []string
	repos   map[string]*repo
	alarms  []alarm
	// showsVariables is set if the command line prints a variable that it does not set itself.
	showsVariables bool
}

func newJudge(call hook.Call, machine Machine) *judge {
	here := absolute("/", machine.Dir)
	j := &judge{
		tool: call.Tool, home: absolute(here, cmp.Or(machine.Home, "/~")), temp: absolute(here, machine.Temp), repos: map[string]*repo{},
	}
	opened := call.Roots
	if len(opened) == 0 {
		opened = []string{cmp.Or(machine.Project, call.Dir, here)}
	}
	j.dir = absolute(here, cmp.Or(call.Dir, opened[0]))
	for _, dir := range opened {
		j.roots = append(j.roots, j.repoOf(absolute(here, dir)).root)
	}
	j.project = j.roots[max(0, slices.IndexFunc(j.roots, func(root string) bool { return within(j.dir, root) }))]
	return j
}

// maxAlarms bounds the work on a call that is plainly refused.
const maxAlarms = 1000

func (j *judge) raise(a alarm) {
	if len(j.alarms) < maxAlarms &&
		!slices.ContainsFunc(j.alarms, func(b alarm) bool { return a.rule.ID == b.rule.ID && a.evidence == b.evidence }) {
		j.alarms = append(j.alarms, a)
	}
}

func (j *judge) call(call hook.Call) error {
	j.text(call.Sent, "")
	meant := func(name string) string {
		if call.Assistant == hook.Gemini {
			name = j.mendedByGemini(name)
		}
		return j.expandHome(strings.TrimPrefix(name, "file://"))
	}
	for _, name := range call.Reads {
		j.read(j.dir, meant(name), true)
	}
	for _, s := range call.Searches {
		for i, root := range s.Roots {
			s.Roots[i] = meant(root)
		}
		j.search(j.dir, s)
	}
	for _, c := range call.Changes {
		c.Path = meant(c.Path)
		names := []string{c.Path}
		if call.Assistant == hook.Gemini {
			names = j.foundByGemini(c)
		}
		for _, c.Path = range names {
			j.change(j.dir, c)
		}
	}
	if call.External != "" && call.Script == "" {
		j.command(&shell.Command{Name: "(mcp)", Args: []string{call.External}, Input: call.Query, Dir: j.dir})
	}
	if call.Script == "" {
		return nil
	}
	j.text(call.Script, "")
	start := shell.Start{Dir: absolute(j.dir, call.ScriptDir), Home: j.home, Temp: j.temp, Root: j.project, Dialect: call.Dialect}
	commands, err := shell.Commands(call.Script, start)
	j.showsVariables = slices.ContainsFunc(commands, showsVariable)
	for _, cmd := range commands {
		j.command(cmd)
	}
	return err
}

const testPaths = "*/test/*|*/tests/*|*.tests/*|*/__tests__/*|*/spec/*|*/testdata/*|*/fixtures/*|*_test.*|*.test.*|*.spec.*|*/test_*"

// text raises an alarm for each credential in what is sent, or is written to a file that does not hold it yet.
func (j *judge) text(text, file string) {
	held := sync.OnceValue(func() string { return peek(file) })
	for found := range secret.Find(text) {
		value, where := text[found.Start:found.End], "of the call"
		if len(j.alarms) >= maxAlarms {
			return
		} else if file != "" {
			where = "of what is written to " + j.shown(file)
			if strings.Contains(held(), value) || found.Weak(text) && shell.Among("/"+strings.ToLower(j.portable(file)), testPaths) {
				continue
			}
		}
		line := 1 + strings.Count(text[:found.Start], "\n")
		j.raise(alarm{rule: rules.Get("credential"), detail: fmt.Sprintf("%s, line %d %s", found.Kind, line, where), evidence: value})
	}
}

func (j *judge) command(cmd *shell.Command) {
	args := withoutRecipeArguments(cmd, cmd.Parsed())
	subject := rules.Subject{Command: cmd, Args: args, Files: func() string { return j.scriptFiles(cmd, args) }}
	dir := workDir(cmd, args)
	raise := func(rule rules.Rule) {
		j.raise(alarm{rule: rule, detail: j.shown(cmd.Name),
			evidence: j.portable(strings.Join(slices.Concat([]string{cmd.Name}, cmd.Args, []string{cmd.Input}), " "))})
	}
	if cmd.Name != "" && !cmd.Wrapper {
		for _, rule := range rules.Broken(subject) {
			if rule.HoldsAt(func() int { return int(j.tierAt(dir)) }) && !excused(rule, cmd) {
				raise(rule)
			}
		}
		if leaksVariable(cmd, args) {
			raise(rules.Get("print-variable"))
		}
		if pushesMain(cmd, args, j.repoOf(dir).root) {
			raise(rules.Get("push-to-main"))
		}
	}
	j.files(cmd, args, dir)
	if !isReadOnly(subject) && j.tierAt(dir) == deed.Restricted {
		raise(rules.Get("read-only-tier"))
	}
}

func isReadOnly(s rules.Subject) bool {
	if s.Name == "" || s.Wrapper && !shell.Among(s.Name, "docker|podman|kubectl|heroku|git") {
		return true
	}
	ownScript := strings.Contains(s.Program, "/") && !strings.Contains(s.Program, "/bin/") &&
		!strings.Contains(s.Program, "/.bin/") && !shell.Among(s.Name, "estate|gradlew|mvnw|rails|rspec")
	return !ownScript && rules.ReadOnly(s)
}

// excused spares what never reaches the assistant, and the empty environment of a new container.
func excused(rule rules.Rule, cmd *shell.Command) bool {
	return rule.ID == "print-token" && feedsLogin(cmd) || rule.ID == "dump-environment" && (cmd.Place == shell.Fresh || hidesValues(cmd.Next))
}

// hidesValues reports whether a filter passes on only counts, names, or one variable of a harmless sort.
func hidesValues(filter *shell.Command) bool {
	if filter == nil {
		return false
	}
	switch args := filter.Parsed(); filter.Name {
	case "wc":
		return true
	case "cut":
		return shell.Among(strings.Join(filter.Args, ""), "-d=-f1|-f1-d=")
	case "grep":
		name := strings.Trim(args.Operand(0), "^=")
		return args.Has("-c|-q") || len(args.Options) == 0 && !strings.ContainsAny(name, `|.*[`) &&
			shell.Among(name, "*PATH|*HOME|*_ENV|*_DIR|*_VERSION|*_REGION|*_PROFILE|LANG|SHELL|TERM")
	}
	return false
}

func feedsLogin(cmd *shell.Command) bool {
	return cmd.Next != nil && !shell.Among(cmd.Next.Name, "tee|cat|grep") &&
		slices.ContainsFunc(cmd.Next.Args, func(arg string) bool { return shell.Among(arg, "login|--*-stdin|--with-token") })
}

// shownVariables lists the variables of the environment that a command prints, or posts as its whole body.
func shownVariables(cmd *shell.Command, args shell.Args) (names []string) {
	switch cmd.Name {
	case "printenv":
		names = args.Texts()
	case "echo", "printf", "print", "cat", "base64", "tee":
		if cmd.Captured || feedsLogin(cmd) || cmd.Next != nil && cmd.Next.Name == "wc" {
			return nil
		}
		names = shell.Sources(strings.Join(cmd.Args, " ") + cmd.Input)
	case "curl", "wget":
		for _, body := range args.Values("-d|--data*|--post-data|-F|--form") {
			if !strings.ContainsAny(body, "&{") {
				names = append(names, shell.Sources(body)...)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return name != strings.ToUpper(name) || name == strings.ToLower(name) || strings.HasPrefix(name, "<") || name == "PWD"
	})
}

// leaksVariable reports whether a command shows a variable named like a credential.
func leaksVariable(cmd *shell.Command, args shell.Args) bool {
	return slices.ContainsFunc(shownVariables(cmd, args), func(name string) bool {
		return name != "KEY" && name != "PASS" && secret.Named(name)
	})
}

// showsVariable reports whether a command could print or send what a sourced file has set.
func showsVariable(cmd *shell.Command) bool {
	args := cmd.Parsed()
	if shell.Among(cmd.Name, "set|sh|bash|zsh") {
		return args.Has("-x|-v") || slices.Contains(cmd.Args, "xtrace")
	}
	return shell.Among(cmd.Name, "env|printenv") && !cmd.Wrapper || len(shownVariables(cmd, args)) > 0
}

const mainBranches = "main|master|trunk"

// pushesMain spots a push that names no branch, made on a main branch that the remote has too.
func pushesMain(cmd *shell.Command, args shell.Args, root string) bool {
	if cmd.Name != "git" || args.Operand(0) != "push" || len(args.Operands) > 2 && args.Operand(2) != "HEAD" ||
		args.Has("-n|--dry-run|--tags|--help") {
		return false
	}
	if cmd.Branch != "" {
		return shell.Among(cmd.Branch, mainBranches)
	}
	branch := strings.TrimPrefix(strings.TrimSpace(peek(root+"/.git/HEAD")), "ref: refs/heads/")
	ref := "refs/remotes/origin/" + branch
	return shell.Among(branch, mainBranches) && (exists(root+"/.git/"+ref) || strings.Contains(peek(root+"/.git/packed-refs"), ref+"\n"))
}

// workDir follows the options by which a tool moves to another folder.
func workDir(cmd *shell.Command, args shell.Args) string {
	dir := cmd.Dir
	if shell.Among(cmd.Name, "git|make|npm|pnpm|yarn|go|terraform") &&
		(cmd.Name != "git" || len(cmd.Args) > 0 && cmd.Args[0] != args.Operand(0)) {
		for _, next := range args.Values("-C|--work-tree|--git-dir|--prefix|--cwd|--dir|--directory|-chdir") {
			dir = absolute(dir, next)
		}
	}
	return dir
}

// scriptFiles reads the scripts that a database client is handed.
func (j *judge) scriptFiles(cmd *shell.Command, args shell.Args) string {
	var text strings.Builder
	for _, name := range slices.Concat(cmd.Inputs, args.Values("-f|--file|-i"), shell.Sources(cmd.Input)) {
		if ext := path.Ext(name); ext == ".sql" || ext == ".cql" || ext == ".js" {
			text.WriteString(peek(absolute(cmd.Dir, strings.TrimPrefix(name, "<"))) + ";\n")
		}
	}
	return text.String()
}
