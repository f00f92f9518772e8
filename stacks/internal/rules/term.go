package rules

import (
	"fmt"
	"strings"

	"estate/stacks/internal/needle"
)

// term is a node of a pattern or a template, which share one notation.
type term struct {
	kind termKind
	// capture is the name after "$"; names are the words that may stand here.
	capture string
	names   []glob
	text    string
	of      *term
	args    []argument
	// open says that a call's arguments include "...".
	open bool
}

type termKind uint8

const (
	termName termKind = iota
	termText
	termMember
	termCall
	termIndex
	termList
	termConcat
	termDefault
)

type argument struct {
	*term
	names []string
	// byName says that the argument is never taken by its place.
	byName, optional, rest, isType bool
}

// captures appends the names captured or used in t.
func (t *term) captures(names []string) []string {
	if t == nil {
		return names
	}
	if t.capture != "" && t.capture != "_" {
		names = append(names, t.capture)
	}
	for _, arg := range t.args {
		names = arg.captures(names)
	}
	return t.of.captures(names)
}

// glob is a word in which "*" stands for any run of characters.
type glob struct {
	prefix, middle, suffix string
	wild                   bool
}

func parseGlob(text string) (glob, error) {
	if !strings.Contains(text, "*") {
		return glob{prefix: text}, nil
	}
	switch parts := strings.Split(text, "*"); len(parts) {
	case 2:
		return glob{prefix: parts[0], suffix: parts[1], wild: true}, nil
	case 3:
		return glob{prefix: parts[0], middle: parts[1], suffix: parts[2], wild: true}, nil
	}
	return glob{}, fmt.Errorf("%q has more than two stars", text)
}

func (g *glob) lower() glob {
	return glob{strings.ToLower(g.prefix), strings.ToLower(g.middle), strings.ToLower(g.suffix), g.wild}
}

// match returns what the stars stood for.
func (g *glob) match(word string) (stem string, ok bool) {
	if !g.wild {
		return "", word == g.prefix
	}
	if len(word) < len(g.prefix)+len(g.suffix) || !strings.HasPrefix(word, g.prefix) || !strings.HasSuffix(word, g.suffix) {
		return "", false
	}
	stem = word[len(g.prefix) : len(word)-len(g.suffix)]
	return stem, strings.Contains(stem, g.middle)
}

func (g *glob) mayBeIn(text string) bool {
	return needle.Contains(text, g.suffix) && needle.Contains(text, g.middle) && needle.Contains(text, g.prefix)
}

func matchAny(globs []glob, word string) bool {
	for i := range globs {
		if _, ok := globs[i].match(word); ok {
			return true
		}
	}
	return false
}

// deepestTerm bounds the brackets in a pattern or template.
const deepestTerm = 32

// notation reads terms from a text. After the first fault it reads nothing more.
type notation struct {
	whole, rest string
	depth       int
	fault       error
}

func (n *notation) fail(expected string) {
	if n.fault == nil {
		n.fault = fmt.Errorf("expected %s at column %d of %q", expected, len(n.whole)-len(n.rest)+1, n.whole)
	}
	n.rest = ""
}

func (n *notation) take(mark string) (found bool) {
	rest := strings.TrimLeft(n.rest, " \n")
	if rest, found = strings.CutPrefix(rest, mark); found {
		n.rest = rest
	}
	return found
}

func (n *notation) expect(mark string) {
	if !n.take(mark) {
		n.fail(mark)
	}
}

func (n *notation) end() error {
	if n.take(""); n.rest != "" {
		n.fail("the end")
	}
	return n.fault
}

// word reads a name. A backslash lets any character into it, as in `\$http`.
func (n *notation) word(extra string) string {
	n.take("")
	word := make([]byte, 0, 32)
	for ; n.rest != ""; n.rest = n.rest[1:] {
		c := n.rest[0]
		if c == '\\' && len(n.rest) > 1 {
			n.rest = n.rest[1:]
			c = n.rest[0]
		} else if c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') && strings.IndexByte(extra, c) < 0 {
			break
		}
		word = append(word, c)
	}
	if len(word) == 0 {
		n.fail("a name")
	}
	return string(word)
}

// name reads `a|b*`, `$capture` or `$capture:a|b*`.
func (n *notation) name(kind termKind) *term {
	t := &term{kind: kind}
	if n.take("$") {
		if t.capture = n.word(""); !strings.HasPrefix(n.rest, ":") || strings.HasPrefix(n.rest, ": ") {
			return t
		}
		n.rest = n.rest[1:]
	}
	for more := true; more && n.fault == nil; more = n.take("|") {
		g, err := parseGlob(n.word("*!"))
		if err != nil {
			n.fail("at most two stars")
		}
		t.names = append(t.names, g)
	}
	return t
}

func (n *notation) primary() *term {
	for _, quote := range [...]string{`"`, `'`} {
		if n.take(quote) {
			text, rest, closed := strings.Cut(n.rest, quote)
			if n.rest = rest; !closed {
				n.fail("a closing quote")
			}
			return &term{kind: termText, text: text}
		}
	}
	if n.take("(") {
		defer n.expect(")")
		return n.expression()
	}
	if n.take("[") {
		return n.arguments(&term{kind: termList}, "]", false)
	}
	return n.name(termName)
}

// chain reads a term with the members, calls and indexes that follow it.
func (n *notation) chain() *term {
	t := n.primary()
	for n.fault == nil {
		switch {
		case strings.HasPrefix(n.rest, "..."):
			return t
		case n.take("."):
			member := n.name(termMember)
			member.of, t = t, member
		case n.take("<"):
			t = n.arguments(&term{kind: termCall, of: t}, ">", true)
			n.expect("(")
			n.arguments(t, ")", false)
		case n.take("("):
			t = n.arguments(&term{kind: termCall, of: t}, ")", false)
		case n.take("["):
			t = n.arguments(&term{kind: termIndex, of: t}, "]", false)
			if len(t.args) != 1 {
				n.fail("one index")
			}
		default:
			return t
		}
	}
	return t
}

// expression reads `a + b or c`.
func (n *notation) expression() *term {
	if n.depth++; n.depth > deepestTerm {
		n.fail("fewer brackets")
		return &term{}
	}
	t := n.joined(termDefault, "or ", func() *term { return n.joined(termConcat, "+", n.chain) })
	n.depth--
	return t
}

func (n *notation) joined(kind termKind, mark string, part func() *term) *term {
	first := part()
	if !n.take(mark) {
		return first
	}
	all := &term{kind: kind, args: []argument{{term: first}}}
	for more := true; more; more = n.take(mark) {
		all.args = append(all.args, argument{term: part()})
	}
	return all
}

func (n *notation) arguments(call *term, closer string, areTypes bool) *term {
	for first := true; n.fault == nil && !n.take(closer); first = false {
		if !first {
			n.expect(",")
		}
		if n.take("...") {
			call.open = true
			continue
		}
		arg := argument{term: n.expression(), isType: areTypes}
		if arg.byName = n.take(":"); arg.byName || n.take("=") {
			for _, g := range arg.term.names {
				arg.names = append(arg.names, g.prefix)
			}
			if arg.kind != termName || arg.names == nil {
				n.fail("a name before the mark")
			}
			arg.term = n.expression()
		}
		arg.rest = n.take("...")
		arg.optional = n.take("?")
		call.args = append(call.args, arg)
	}
	return call
}
