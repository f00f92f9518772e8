package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Interpreters are the programs whose inline code is searched for the commands and files that it names.
const Interpreters = "python|pypy|py|node|nodejs|tsx|ts-node|deno|ruby|perl|php|lua|osascript|awk|gawk|mawk"

// Code is the name of the command that stands for a file written by inline code.
const Code = "(code)"

func (w *walker) interpreter(s *scope, cmd *Command) string {
	args := cmd.Parsed()
	if module := slices.Index(cmd.Args, "-m"); module >= 0 && Like(cmd.Name, "py*") && module+1 < len(cmd.Args) {
		rest := cmd.Args[module+1:]
		cmd.Args, cmd.Wrapper = cmd.Args[:module], true
		return w.inner(s.child(), cmd, rest)
	}
	code := args.Values("-c|-e|-E|--eval|--print")
	switch first := args.Operand(0); {
	case cmd.Name == "php":
		code = args.Values("-r")
	case Like(cmd.Name, "*awk"):
		code = []string{first}
	case Like(cmd.Name, "node*") && args.Has("-p"):
		code = append(args.Values("-p|-e"), first)
	case cmd.Name == "deno" && first == "eval":
		code = []string{args.Operand(1)}
	case len(code) > 0:
	case first == "" || first == "-":
		code = []string{cmd.Input}
	case Known(w.content(cmd.Dir, first)):
		code = []string{w.content(cmd.Dir, first)}
	}
	for _, source := range code {
		w.noteUnseen(s, source)
		w.inline(s.child(), cmd, source)
	}
	return Unknown
}

// stringLiteral is a quoted text in code, with the code between it and its neighbours in lower case.
type stringLiteral struct {
	before, text, after string
	backquoted          bool
}

func stringLiterals(code string) (all []stringLiteral, bare string) {
	var rest strings.Builder
	from := 0
	for i := 0; i < len(code); i++ {
		if strings.IndexByte("\"'`", code[i]) < 0 {
			continue
		}
		quote := code[i : i+1]
		if triple := strings.Repeat(quote, 3); strings.HasPrefix(code[i:], triple) {
			quote = triple
		}
		end := i + len(quote)
		for end < len(code) && !strings.HasPrefix(code[end:], quote) {
			if end++; code[end-1] == '\\' {
				end++
			}
		}
		end = min(end, len(code))
		between := strings.ToLower(code[from:i])
		if len(all) > 0 {
			all[len(all)-1].after = between
		}
		all = append(all, stringLiteral{before: between, text: code[i+len(quote) : end], backquoted: quote == "`"})
		rest.WriteString(code[from:i] + `""`)
		from = min(end+len(quote), len(code))
		i = from - 1
	}
	if len(all) > 0 {
		all[len(all)-1].after = strings.ToLower(code[from:])
	}
	return all, rest.String() + code[from:]
}

var (
	printsEnvironment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?:print|log|puts|pp?|dumps?|stringify|print_r|var_dump)[ (]+(?:dict\()?(?:os\.environ|process\.env|ENV|` +
				`\$_ENV|getenv\(\))(?:\.to_h|\.inspect|\.items\(\)|\.copy\(\))?\s*(?:[),;]|$)` +
				`|^\s*process\.env\s*$|in os\.environ\.items\(\)|print.*%ENV|%ENV.*print`)
	})
	printsVariable = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?:^|(?:print|log|puts|echo)[ (]+)(?:(?:os\.environ(?:\.get)?|(?:os\.)?getenv|ENV|` +
				`process\.env)[\[(]['"]|process\.env\.|\$ENV\{['"]?)(\w+)`)
	})
)

// inline turns what code does with its string literals into the commands that would do the same.
// It reads no language: it goes by the name that is called just before each literal.
func (w *walker) inline(s *scope, cmd *Command, code string) {
	literals, bare := stringLiterals(code)
	as := func(words ...string) { w.inner(s, &Command{Env: cmd.Env}, words) }
	if strings.Contains(bare, "env") || strings.Contains(bare, "ENV") {
		if printsEnvironment().MatchString(bare) {
			as("printenv")
		}
		for _, found := range printsVariable().FindAllStringSubmatch(code, -1) {
			as("printenv", found[1])
		}
	}
	writes := Among(strings.ToLower(bare), "*write*|*dump(*|*put_contents*|*unlink*|*remove*|*rename*")
	for i, l := range literals {
		line := l.before[strings.LastIndexAny(l.before, "\n;")+1:]
		if Among(line, "*.replace(|*.split(|*.startswith(|*.endswith(|*.includes(|*.count(|*.find(|* in |*== ") {
			continue
		}
		file := w.pathIn(s, line, literals[i:])
		switch callee := strings.TrimRight(line, " ([frb"); {
		case Among(callee, "*system|*exec|*execsync|*execfile*|*spawn*|*popen|*subprocess.*|*shell_exec|*passthru|*shell script|*execute") ||
			callee == "run" || l.backquoted && Among(cmd.Name, "ruby|perl|php"):
			w.inlineCommand(s, cmd, literals[i:])
		case strings.ContainsAny(file, " \n") || file == "":
		case Among(line, "*rmtree*|*rm_r*|*rmsync*|*rmdirsync*|*.rm(*|*remove_tree*|*rimraf*"):
			as("rm", "-r", "--", file)
		case Among(line, "*unlink*|*os.remove*|*file.delete*") || Like(l.after, ").unlink*"):
			as("rm", "--", file)
		case Among(line, "*writefile*|*appendfile*|*file.write*|*put_contents*") || Like(l.after, ").write_*") ||
			Like(line, "*open*") && i+1 < len(literals) && Among(literals[i+1].text, "w|a|x|w+|a+|r+|wb|ab|wt"):
			as(Code, file)
		case Among(line, "*open*|*read*|*path*|*file*|*copy*|*dotenv_values*|*expanduser*|*home*") &&
			!Among(line, "*exists*|*isfile*") && !Among(l.after, ").exists*|).is_file*"):
			as("cat", "--", file)
		case strings.HasSuffix(callee, "=") && strings.Contains(file, ".") && writes:
			as(Code, file)
		case strings.HasSuffix(callee, "=") && Among(strings.ToLower(bare), "*open(*|*readfile*"):
			as("cat", "--", file)
		}
	}
}

// pathIn reads a path from the first of some literals, joined to those that follow in a join(…) or with "/".
func (w *walker) pathIn(s *scope, before string, literals []stringLiteral) string {
	file := literals[0].text
	for i := 1; i < len(literals) && i < 8; i++ {
		if joint := strings.TrimSpace(literals[i].before); joint == "/" || joint == "," && Like(before, "*join(*") {
			file += "/" + literals[i].text
		} else {
			break
		}
	}
	if rest, ok := strings.CutPrefix(file, "~"); ok || Among(before, "*home()*|*homedir()*|*env.home*") {
		return s.vars["HOME"] + "/" + rest
	}
	return file
}

// inlineCommand follows system("a b") and run(["a", "b"]).
func (w *walker) inlineCommand(s *scope, cmd *Command, literals []stringLiteral) {
	words := []string{literals[0].text}
	for _, l := range literals[1:] {
		if strings.Trim(l.before, " \n,[") != "" {
			break
		}
		words = append(words, l.text)
	}
	if len(words) > 1 && !strings.Contains(words[0], " ") {
		w.inner(s, &Command{Env: cmd.Env}, words)
		return
	}
	// The text may be no shell at all, as in cursor.execute(…) or regexp.exec(…).
	if w.err == nil {
		if w.script(s, unescape(words[0]), ""); w.err != errTooComplex { //nolint:errorlint // never wrapped
			w.err = nil
		}
	}
}
