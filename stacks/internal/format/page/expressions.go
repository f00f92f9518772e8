package page

import (
	"slices"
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
	r.include(tokens)
	declared, depth := map[int]bool{}, 0
	for i := range tokens {
		r.declare(tokens, i, declared)
	}
	for i, t := range tokens {
		before, after := at(tokens, i-1), at(tokens, i+1)
		switch {
		case t.is("("), t.is("{"):
			depth++
		case t.is(")"), t.is("}"):
			depth--
		case t.kind != isPath || declared[i] || isKeyword(t.text) && !t.sigil && t.text != "model" && t.text != "page":
		case before.is("|") || t.called && !strings.Contains(t.text, ".") || after.is(":", "=") && depth > 0 && !before.is("?"):
		default:
			isWhole := (after.text == "" || after.is(",", ")", "}")) && (hands && len(tokens) == 1 || depth > 0 && before.is("(", ",", "=", ":"))
			isDumped := after.is("|") && at(tokens, i+2).is("tojson", "json", "dump", "json_encode", "to_json", "keyvalue", "dictsort")
			r.read(t, comparedAt(tokens, i), isWhole && !tokens[0].is("if", "for", "foreach", "call", "switch") || isDumped)
		}
	}
	r.block(tokens)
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

func (r *reader) read(t token, value string, handed bool) {
	path := r.resolvedToken(t)
	if t.called {
		path += "()"
	}
	if !isWords(value) || secret.Clean(path[strings.LastIndexByte(path, '.')+1:], value) != value {
		value = ""
	}
	r.note(signal.PageRead{Path: path, Value: value, Handed: handed}, t.at)
}

func (r *reader) note(read signal.PageRead, offset int) {
	if read.Path == "" || read.Path[0] == unknownValue[0] || len(read.Path) > longestPath || r.seen[read] {
		return
	}
	r.seen[read] = true
	// A name has a digit or two at most, and a token that stands where one could has more.
	if digits := strings.IndexAny(read.Path, "0123456789"); digits < 0 || secret.Clean("", read.Path) == read.Path {
		read.Path, read.Value, read.Line = strings.Clone(read.Path), strings.Clone(read.Value), r.lineAt(offset)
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
		// Of a key and a value the last is the item, unless brackets put the item before its index.
		if len(names) > 1 && (first.is("(") || t.is(":")) {
			names = names[:1]
		}
		if len(names) > 0 {
			bind(names[len(names)-1], r.valueAfter(tokens, i))
		}
	case t.is(":="), t.is("=") && (i == 1 || at(tokens, i-2).is("set", "assign", "let", "var", "const", "with")):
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
	case first.is("macro") && t.kind == isPath && at(tokens, i-1).is("(", ","):
		bind(i, unknownValue)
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

// include notes the name that a template gives itself, or that of one which it fills.
func (r *reader) include(tokens []token) {
	first := tokens[0]
	named := slices.IndexFunc(tokens[:min(len(tokens), 4)], func(t token) bool { return t.kind == isLiteral || first.is(">") && t.kind == isPath })
	if named < 0 {
		return
	}
	name := tokens[named].text
	if len(name) > longestPath || strings.ContainsAny(name, " :=?@\n") || secret.Clean("", name) != name {
		return
	}
	switch {
	case first.is("define"):
		r.found.Defines = append(r.found.Defines, strings.Clone(name))
	case first.is("include", "extends", "import", "from", "render", "template", ">"), strings.Contains(first.text, "Partial"):
		r.found.Includes = append(r.found.Includes, strings.Clone(name))
	}
}
