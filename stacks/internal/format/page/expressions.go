package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/secret"
	"estate/stacks/signal"
)

// The bounds of one path, and of the blocks that are open.
const (
	longestPath  = 200
	deepestBlock = 64
)

// unknownValue is the alias of a variable that stands for nothing in the context.
const unknownValue = "?"

// region reads one expression or statement. With hands, it is the value of a component's input.
func (r *reader) region(from, to int, hands bool) {
	tokens := tokensOf(r.text[:to], from)
	for len(tokens) > 0 && tokens[0].is("-", "=", "+", "~", "#", "{", "!", ":") {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return
	}
	included, declared := r.include(tokens), map[int]bool{}
	for i := range tokens {
		r.declare(tokens, i, declared)
	}
	var open []openCall
	for i, t := range tokens {
		before, after := at(tokens, i-1), at(tokens, i+1)
		switch {
		case t.is("(", "{"):
			open = append(open, openCall{callee: before})
		case t.is(")", "}"):
			open = open[:max(0, len(open)-1)]
		case t.is(",") && len(open) > 0:
			open[len(open)-1].place++
		case t.kind != isPath || declared[i] || isKeyword(t.text) && !t.sigil && t.text != "model" && t.text != "page":
		case before.is("|") || t.called && !strings.Contains(t.text, "."):
		case after.is(":", "=") && (len(open) > 0 || included != "") && !before.is("?"):
		case before.is("{") && at(tokens, i-2).is("*"):
			r.note(signal.PageRead{Path: strings.Trim(r.selected+"."+t.text, ".")}, t.at)
		default:
			read := signal.PageRead{Value: comparedAt(tokens, i)}
			if hands && len(tokens) == 1 {
				read.Handed = true
				read.To, read.As = r.input(from)
			} else if !tokens[0].is("if", "for", "foreach", "call", "switch") {
				read.Handed, read.To, read.As = handedAt(tokens, i, included, open)
			}
			read.Handed = read.Handed ||
				after.is("|") && at(tokens, i+2).is("tojson", "json", "dump", "json_encode", "to_json", "keyvalue", "dictsort")
			r.read(t, read)
		}
	}
	r.block(tokens)
}

// openCall is a bracket that is open, with what stands before it and the number of arguments that are past.
type openCall struct {
	callee token
	place  int
}

// handedAt says whether the path at an index is given whole to the part that is included or to a macro, and under which name.
func handedAt(tokens []token, i int, included string, open []openCall) (handed bool, to, as string) {
	before, after := at(tokens, i-1), at(tokens, i+1)
	if before.is("=", ":", "=>") {
		as = at(tokens, i-2).text
	}
	switch ends := after.text == "" || after.is(",", ")", "}", "]", "-"); {
	case included != "" && i > 0 && (ends || after.kind == isPath):
		return true, included, as
	case !ends || len(open) == 0 || !before.is("(", ",", "=", ":"):
		return false, "", ""
	}
	call := open[len(open)-1]
	if !call.callee.called {
		return true, "", ""
	}
	return true, call.callee.text[strings.LastIndexByte(call.callee.text, '.')+1:], cmp.Or(as, strconv.Itoa(call.place))
}

func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// comparedAt returns the literal that the path at an index is compared with, or "".
func comparedAt(tokens []token, i int) string {
	switch before, after := at(tokens, i-1), at(tokens, i+1); {
	case after.is("==", "===", "!=", "!==", "eq", "ne") && at(tokens, i+2).kind == isLiteral:
		return tokens[i+2].text
	case before.is("==", "===", "!=", "!==") && at(tokens, i-2).kind == isLiteral:
		return tokens[i-2].text
	case before.is("eq", "ne") && after.kind == isLiteral:
		return after.text
	}
	return ""
}

func (r *reader) read(t token, read signal.PageRead) {
	if read.Path = r.resolvedToken(t); t.called {
		read.Path += "()"
	}
	if !isWords(read.Value) || secret.Clean(read.Path[strings.LastIndexByte(read.Path, '.')+1:], read.Value) != read.Value {
		read.Value = ""
	}
	if !isName(read.To) || !isName(read.As) {
		read.To, read.As = "", ""
	}
	r.note(read, t.at)
}

// isName accepts what a template, a macro or an argument may be called.
func isName(name string) bool {
	return len(name) <= longestPath && !strings.ContainsAny(name, " :=?@\n") && secret.Clean("", name) == name
}

func (r *reader) note(read signal.PageRead, offset int) {
	if read.Path == "" || read.Path[0] == unknownValue[0] || len(read.Path) > longestPath || r.seen[read] {
		return
	}
	r.seen[read] = true
	// A name has a digit or two at most, and a token that stands where one could has more.
	if digits := strings.IndexAny(read.Path, "0123456789"); digits < 0 || secret.Clean("", read.Path) == read.Path {
		read.Path, read.Value, read.Line = strings.Clone(read.Path), strings.Clone(read.Value), r.lineAt(offset)
		read.To, read.As = strings.Clone(read.To), strings.Clone(read.As)
		r.found.Reads = append(r.found.Reads, read)
	}
}

func isWords(text string) bool {
	const longestValue = 64
	return len(text) <= longestValue && !strings.ContainsFunc(text, func(c rune) bool { return c > 'z' || !isLetter(byte(c)) && c != '-' })
}

func (r *reader) dot() string {
	if len(r.dots) == 0 {
		return ""
	}
	return r.dots[len(r.dots)-1]
}

func (r *reader) resolvedToken(t token) string {
	if t.sigil && (t.text == "" || t.text[0] == '.') {
		return strings.TrimPrefix(t.text, ".")
	}
	return r.resolved(t.text)
}

// resolved writes a path from the context on.
func (r *reader) resolved(path string) string {
	root, rest, _ := strings.Cut(path, ".")
	from, isAlias := r.aliases[root]
	switch {
	case root == "" || root == "this":
		from = r.dot()
	case !isAlias:
		from, rest = r.dot(), path
	}
	if len(from) > longestPath {
		return unknownValue
	}
	return strings.Trim(from+"."+rest, ".")
}

// declare reads the loop, assignment or block parameter around the token at an index, and marks the variables in it.
func (r *reader) declare(tokens []token, i int, declared map[int]bool) {
	t, first := tokens[i], tokens[0]
	bind := func(variable int, to string) {
		if name := at(tokens, variable); name.kind == isPath && !strings.Contains(name.text, ".") {
			r.aliases[name.text], declared[variable] = to, true
		}
	}
	isLoop := first.is("for", "foreach", "let", "range", "(") || i <= 3 && !first.is("if", "elif", "unless")
	switch {
	case t.is("in", "of") && isLoop, t.is(":") && at(tokens, i+1).is("$") && i <= 3:
		names := variablesBefore(tokens, i)
		for _, name := range names {
			declared[name] = true
		}
		// Of a key and a value the last is the item, unless brackets put the item before its index.
		if len(names) > 1 && (first.is("(") || t.is(":")) {
			names = names[:1]
		}
		if len(names) > 0 {
			bind(names[len(names)-1], r.valueAfter(tokens, i))
		}
	case t.is(":="), t.is("=") && !first.is("include") && (i == 1 || at(tokens, i-2).is("set", "assign", "let", "var", "const", "with")):
		bind(i-1, r.valueAfter(tokens, i))
	case t.is("as") && !first.is("import", "from"):
		if value := r.valueAfter(tokens, -1); at(tokens, i+2).is("=>") {
			bind(i+3, value)
		} else {
			bind(i+1+count(at(tokens, i+1).is("|")), value)
		}
	case t.is("call") && i == 0 && at(tokens, 1).is("("):
		if open := slices.IndexFunc(tokens[2:], func(t token) bool { return t.is("(") }); open >= 0 {
			bind(2, r.valueAfter(tokens, open+2))
		}
	case first.is("macro") && i == 1:
		r.found.Macros = append(r.found.Macros, signal.PageMacro{Name: strings.Clone(t.text)})
	case first.is("macro") && i > 1 && len(r.found.Macros) > 0 && t.kind == isPath && at(tokens, i-1).is("(", ","):
		macro := &r.found.Macros[len(r.found.Macros)-1]
		macro.Params = append(macro.Params, strings.Clone(t.text))
		bind(i, signal.MacroParameter(macro.Name, t.text))
	case t.is("endmacro") && len(r.found.Macros) > 0:
		for _, param := range r.found.Macros[len(r.found.Macros)-1].Params {
			delete(r.aliases, param)
		}
	case t.kind == isPath && strings.Contains(t.text, "."):
		r.declareInBlock(tokens, i, bind)
	}
}

// declareInBlock gives the parameter of a block or lambda the receiver of the call that it is handed to.
func (r *reader) declareInBlock(tokens []token, i int, bind func(variable int, to string)) {
	receiver := tokens[i]
	receiver.text = receiver.text[:strings.LastIndexByte(receiver.text, '.')]
	next := i + 1
	for at(tokens, next).is("(", "do", "{", "function") && next < i+4 {
		next++
	}
	switch {
	case next == i+1:
	case at(tokens, next).is("|"):
		bind(next+1, r.resolvedToken(receiver))
	case receiver.text == "Html" && at(tokens, next+1).is("=>"):
		bind(next, "Model")
	case at(tokens, next+1).is("=>") || at(tokens, next-2).is("function") || at(tokens, next+2).is("=>") && at(tokens, next+1).is(")"):
		bind(next, r.resolvedToken(receiver))
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// variablesBefore returns the indexes of the names, with commas between them, that end before an index.
func variablesBefore(tokens []token, end int) (names []int) {
	for i := end - 1 - count(at(tokens, end-1).is(")")); at(tokens, i).kind == isPath; i -= 2 {
		if names = slices.Insert(names, 0, i); !at(tokens, i-1).is(",") {
			break
		}
	}
	return names
}

// valueAfter returns the first path after an index that is no function's name, or unknownValue.
func (r *reader) valueAfter(tokens []token, i int) string {
	const farthest = 5
	for _, t := range tokens[i+1 : min(len(tokens), i+1+farthest)] {
		switch {
		case t.kind == isLiteral || t.is("[") || t.is("{") && !at(tokens, i+1).is("$"):
			return unknownValue
		case t.kind != isPath || isKeyword(t.text) && !t.sigil && t.text != "model":
		case !t.called:
			return r.resolvedToken(t)
		case strings.Contains(t.text, "."):
			return r.resolvedToken(t) + "()"
		}
	}
	return unknownValue
}

// block follows the blocks that change what "." and a bare name are relative to, in Go's templates and Handlebars.
func (r *reader) block(tokens []token) {
	first, opener := tokens[0], r.text[max(0, tokens[0].at-len("{{- ")):tokens[0].at]
	if !strings.Contains(opener, "{{") {
		return
	}
	switch {
	case first.is("end"), first.is("/") && at(tokens, 1).is("each", "with", "if", "unless"):
		r.dots = r.dots[:max(0, len(r.dots)-1)]
	case len(r.dots) == deepestBlock:
	case first.is("range", "with", "each"):
		r.dots = append(r.dots, r.valueAfter(tokens, max(0, slices.IndexFunc(tokens, func(t token) bool { return t.is(":=") }))))
	case first.is("if", "unless", "block", "define"):
		r.dots = append(r.dots, r.dot())
	}
}

// include notes the name that a template gives itself, or that of one which it fills, and returns the latter.
func (r *reader) include(tokens []token) string {
	if tokens[0].is("await") && len(tokens) > 1 {
		tokens = tokens[1:]
	}
	first := tokens[0]
	named := slices.IndexFunc(tokens[:min(len(tokens), 5)], func(t token) bool {
		return t.kind == isLiteral || first.is(">") && t.kind == isPath
	})
	if named < 0 || !isName(tokens[named].text) {
		return ""
	}
	switch name := strings.Clone(tokens[named].text); {
	case first.is("define"):
		r.found.Defines = append(r.found.Defines, name)
	case first.is("include", "extends", "import", "from", "render", "template", ">"), strings.Contains(first.text, "Partial"):
		r.found.Includes = append(r.found.Includes, name)
		return name
	}
	return ""
}
