package shell

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Past these a command line is refused as unreadable.
const (
	maxScript  = 1 << 20
	maxDepth   = 24
	maxNesting = 1000
	maxSteps   = 20000
)

// Start is where a command line begins.
type Start struct {
	// Dir, Home and Temp are absolute, with "/". Root is the repo's.
	Dir, Home, Temp, Root string
	Dialect               Dialect
}

// Commands lists what a command line would run. Both sides of every branch are taken.
func Commands(script string, start Start) ([]*Command, error) {
	w := &walker{start: start, files: map[string]string{}, functions: map[string]*syntax.Stmt{}, aliases: map[string]string{}}
	s := &scope{dir: start.Dir, vars: map[string]string{"HOME": start.Home, "USERPROFILE": start.Home, "IFS": " ",
		"TMPDIR": start.Temp, "TEMP": start.Temp, "TMP": start.Temp, "CLAUDE_PROJECT_DIR": start.Root, "GEMINI_PROJECT_DIR": start.Root}}
	posix, powerShell := start.Dialect == POSIX, start.Dialect == PowerShell
	if start.Dialect == Either {
		posix, powerShell = readings(script)
	}
	if posix {
		w.script(s.child(), script, "")
	}
	if powerShell && w.err == nil {
		// What PowerShell cannot parse it does not run, so the POSIX reading stands alone.
		read := len(w.commands)
		if w.powerShell(s, script); posix && errors.Is(w.err, errUnclosed) {
			return w.commands[:read], nil
		}
	}
	return w.commands, w.err
}

type walker struct {
	start    Start
	commands []*Command
	// files has what the command line itself has written so far, by path.
	files        map[string]string
	functions    map[string]*syntax.Stmt
	aliases      map[string]string
	branch       string
	depth, steps int
	err          error
}

// scope is the state of one shell process.
type scope struct {
	dir      string
	pushed   []string
	vars     map[string]string
	exported []string
	params   []string
	place    Place
	captured bool
}

func (s *scope) child() *scope {
	child := *s
	child.vars, child.exported, child.pushed = maps.Clone(s.vars), slices.Clip(s.exported), slices.Clip(s.pushed)
	return &child
}

var errTooComplex = errors.New("it is too long or too deeply nested")

// deeper runs step one level down, unless a limit is reached.
func (w *walker) deeper(step func() string) string {
	if w.depth++; w.depth > maxDepth {
		w.err = errTooComplex
	}
	defer func() { w.depth-- }()
	if w.err != nil {
		return ""
	}
	return step()
}

// script walks shell source. Like all that follow, it returns what would be printed, as far as that is known.
func (w *walker) script(s *scope, source, input string) string {
	if len(source) > maxScript || nesting(source) > maxNesting {
		w.err = errTooComplex
	}
	return w.deeper(func() string {
		w.noteUnseen(s, source)
		file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
		if err != nil {
			var zshErr error
			if file, zshErr = syntax.NewParser(syntax.Variant(syntax.LangZsh)).Parse(strings.NewReader(source), ""); zshErr != nil {
				w.err = syntaxError(err)
				return ""
			}
		}
		return w.statements(s, file.Stmts, input)
	})
}

// syntaxError gives the place alone, since the parser's message may quote a credential.
func syntaxError(err error) error {
	if at, ok := errors.AsType[syntax.ParseError](err); ok {
		return fmt.Errorf("it has a syntax error at line %d, column %d", at.Pos.Line(), at.Pos.Col())
	}
	return errors.New("it has a syntax error")
}

func nesting(source string) (deepest int) {
	depth := 0
	for i := range len(source) {
		switch source[i] {
		case '(', '{', '[':
			depth++
			deepest = max(deepest, depth)
		case ')', '}', ']':
			depth = max(0, depth-1)
		}
	}
	return deepest
}

// noteUnseen marks a script that begins with downloaded or decoded text.
func (w *walker) noteUnseen(s *scope, source string) {
	if source = strings.TrimSpace(source); StartsUnknown(source) &&
		Among(Sources(source)[0], ":curl|:wget|:nc|:base64|:base32|:xxd|:openssl|:gunzip|:zcat|:rev|:tr") {
		w.commands = append(w.commands, &Command{Name: Unseen, Args: Sources(source), Dir: s.dir})
	}
}

func (w *walker) statements(s *scope, list []*syntax.Stmt, input string) string {
	var out strings.Builder
	for _, statement := range list {
		if out.WriteString(w.statement(s, statement, input)); out.Len() > maxScript {
			w.err = errTooComplex
		}
	}
	return out.String()
}

func (w *walker) statement(s *scope, statement *syntax.Stmt, input string) string {
	if w.steps++; w.steps > maxSteps {
		w.err = errTooComplex
	}
	if w.err != nil || statement == nil {
		return ""
	}
	cmd := &Command{Dir: s.dir, Place: s.place, Input: input, Captured: s.captured}
	w.redirect(s, cmd, statement.Redirs)
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok {
		return w.finish(cmd, w.call(s, cmd, call))
	}
	out := w.compound(s, statement.Cmd, cmd.Input)
	if len(statement.Redirs) > 0 {
		w.commands = append(w.commands, cmd)
	}
	if statement.Cmd == nil {
		out = cmd.Input
	}
	return w.finish(cmd, out)
}

// finish sends a command's output to the files that it is redirected to.
func (w *walker) finish(cmd *Command, out string) string {
	for i, output := range cmd.Outputs {
		path := Join(cmd.Dir, output.Path)
		if cmd.Outputs[i].Text += out; !output.Append {
			delete(w.files, path)
		}
		if w.files[path] += out; len(w.files[path]) > maxScript {
			w.err = errTooComplex
		}
	}
	return out
}

func (w *walker) redirect(s *scope, cmd *Command, redirects []*syntax.Redirect) {
	for _, r := range redirects {
		switch target := w.text(s, r.Word); r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			cmd.Input = w.hereDocument(s, r)
		case syntax.WordHdoc:
			cmd.Input = target + "\n"
		case syntax.RdrIn:
			cmd.Inputs, cmd.Input = append(cmd.Inputs, target), w.content(s.dir, target)
		case syntax.DplIn:
		default:
			if r.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == "" {
				continue
			}
			output := Output{Path: target, Append: r.Op == syntax.AppOut || r.Op == syntax.AppAll}
			if r.N != nil && r.N.Value != "1" {
				output.Text = Unknown
			}
			if r.Op == syntax.RdrInOut {
				cmd.Inputs = append(cmd.Inputs, target)
			}
			cmd.Outputs = append(cmd.Outputs, output)
		}
	}
}

// content is what a file holds, if this command line wrote it.
func (w *walker) content(dir, name string) string {
	if text, ok := w.files[Join(dir, name)]; ok {
		return text
	}
	return Unknown
}

func (w *walker) compound(s *scope, node syntax.Command, input string) string {
	switch node := node.(type) {
	case nil:
	case *syntax.BinaryCmd:
		if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
			return w.pipe(s, node, input)
		}
		return w.statements(s, []*syntax.Stmt{node.X, node.Y}, input)
	case *syntax.Subshell:
		return w.statements(s.child(), node.Stmts, input)
	case *syntax.Block:
		return w.statements(s, node.Stmts, input)
	case *syntax.ForClause:
		return w.loop(s, node, input)
	case *syntax.FuncDecl:
		if node.Name != nil {
			w.functions[node.Name.Value] = node.Body
		} else {
			return w.statement(s, node.Body, input)
		}
	case *syntax.DeclClause:
		w.declare(s, node)
	default:
		return w.within(s, node, input)
	}
	return ""
}

// within walks the statements and substitutions of a node that needs no care of its own, such as if or case.
func (w *walker) within(s *scope, node syntax.Node, input string) string {
	var inner []*syntax.Stmt
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			inner = append(inner, node)
		case *syntax.Word:
			w.text(s, node)
		default:
			return true
		}
		return false
	})
	return w.statements(s, inner, input)
}

func (w *walker) pipe(s *scope, node *syntax.BinaryCmd, input string) string {
	piped := w.statement(s.child(), node.X, input)
	boundary := len(w.commands)
	out := w.statement(s.child(), node.Y, piped)
	if boundary > 0 && boundary < len(w.commands) {
		w.commands[boundary-1].Next = w.commands[boundary]
	}
	return out
}

// maxRounds is how many items of a for loop are followed one by one; the rest count as one unknown item.
const maxRounds = 100

func (w *walker) loop(s *scope, node *syntax.ForClause, input string) string {
	over, ok := node.Loop.(*syntax.WordIter)
	if !ok {
		return w.within(s, node, input)
	}
	items := w.fields(s, over.Items)
	if len(items) == 0 || len(items) > maxRounds {
		items = append(items[:min(len(items), maxRounds)], Unknown)
	}
	var out strings.Builder
	for _, item := range items {
		s.vars[over.Name.Value] = item
		out.WriteString(w.statements(s, node.Do, input))
	}
	return out.String()
}

func (w *walker) declare(s *scope, node *syntax.DeclClause) {
	cmd := &Command{Name: node.Variant.Value, Dir: s.dir, Place: s.place}
	for _, assign := range node.Args {
		switch {
		case assign.Name == nil:
			cmd.Args = append(cmd.Args, w.text(s, assign.Value))
		case assign.Naked:
			cmd.Args = append(cmd.Args, assign.Name.Value)
		default:
			pair := w.assign(s, assign)
			cmd.Args, s.exported = append(cmd.Args, pair), append(s.exported, pair)
		}
	}
	w.commands = append(w.commands, cmd)
}

// assign sets a variable and returns NAME=value.
func (w *walker) assign(s *scope, assign *syntax.Assign) string {
	if assign.Name == nil {
		return ""
	}
	value := w.text(s, assign.Value)
	if assign.Array != nil {
		for _, element := range assign.Array.Elems {
			value += " " + w.text(s, element.Value)
		}
	}
	if assign.Append {
		value = s.vars[assign.Name.Value] + value
	}
	if len(value) > maxScript {
		w.err, value = errTooComplex, ""
	}
	s.vars[assign.Name.Value] = value
	return assign.Name.Value + "=" + value
}

func (w *walker) call(s *scope, cmd *Command, call *syntax.CallExpr) string {
	words := w.fields(s, call.Args)
	if len(words) > 0 && len(call.Assigns) > 0 {
		defer func(vars map[string]string) { s.vars = vars }(maps.Clone(s.vars))
	}
	cmd.Env = slices.Clip(s.exported)
	for _, assign := range call.Assigns {
		cmd.Env = append(cmd.Env, w.assign(s, assign))
	}
	return w.run(s, cmd, words)
}
