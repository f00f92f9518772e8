package rules

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// noNode marks a capture that is still a word.
const noNode = -1

func (m *Matcher) capture(t *term, node syntax.ID) bool {
	if t.capture != "" {
		m.match.captured = append(m.match.captured, captured{name: t.capture, node: node})
	}
	return true
}

func (m *Matcher) captureWord(name, word string) {
	m.match.captured = append(m.match.captured, captured{name: name, word: word, node: noNode})
}

// spelled says whether word is among the term's names, and captures what a star stood for.
func (m *Matcher) spelled(t *term, word string) bool {
	for i := range t.names {
		g := &t.names[i]
		if m.set.ignoreCase {
			lower := g.lower()
			g = &lower
		}
		if stem, ok := g.match(word); ok {
			if g.wild {
				m.captureWord("stem", stem)
			}
			return true
		}
	}
	return t.names == nil
}

func (m *Matcher) fitsWord(t *term, word string) bool {
	ok := m.spelled(t, word)
	if ok && t.capture != "" {
		m.captureWord(t.capture, word)
	}
	return ok
}

// fits says whether a node has the shape of a term, and captures its parts.
func (m *Matcher) fits(t *term, id syntax.ID) bool {
	switch t.kind {
	case termName:
		return (t.names == nil || m.answersTo(t, id)) && m.capture(t, id)
	case termText:
		node := m.Nodes[m.Seen(id)]
		return (node.Op == signal.OpText || node.Op == signal.OpModule) && strings.EqualFold(m.Texts[node.Text], t.text)
	default:
	}
	id = m.shape(id)
	node := m.Nodes[id]
	switch {
	case t.kind == termMember && node.Op == signal.OpMember:
		return m.fitsWord(t, m.Words[node.Word].Text) && m.fits(t.of, node.X)
	case t.kind == termIndex && node.Op == signal.OpIndex:
		return m.fits(t.of, node.X) && m.fits(t.args[0].term, m.ArgsOf(node.Args)[0].Node)
	case t.kind == termCall && node.Op == signal.OpCall:
		m.match.inner = append(m.match.inner, id)
		return m.fitsCallee(t.of, node.X) && m.fitsArguments(t, node)
	case t.kind == termCall && node.Op == signal.OpObject:
		return len(t.of.names) == 1 && t.of.names[0].prefix == "object" && m.fitsEntries(t, m.ArgsOf(node.Args))
	case t.kind == termList && node.Op == signal.OpList:
		return m.fitsArguments(t, node)
	}
	return false
}

// shape returns the node as it was written, behind variables and declared types.
func (m *Matcher) shape(id syntax.ID) syntax.ID {
	for {
		switch node := &m.Nodes[id]; node.Op {
		case syntax.OpLocal:
			id = node.Peek
		case signal.OpTyped, signal.OpWith:
			id = node.X
		default:
			return id
		}
	}
}

// answersTo says whether a variable, the type it is declared with, or what it holds has one of the term's names.
func (m *Matcher) answersTo(t *term, id syntax.ID) bool {
	for id != 0 {
		node := m.Nodes[id]
		if node.Op == signal.OpModule {
			return m.spelled(t, path.Base(m.Texts[node.Text]))
		}
		if node.Word != 0 && m.spelled(t, m.Words[node.Word].Text) {
			return true
		}
		switch {
		case node.Op == syntax.OpLocal:
			id = node.Peek
		case node.Op == signal.OpTyped || node.Op == signal.OpWith:
			id = node.X
		case m.Nodes[node.Made].Op == signal.OpModule:
			id = node.Made
		default:
			return false
		}
	}
	return false
}

// fitsCallee takes a bare name for a function, or for a type or import behind its qualifier, but not for a method.
func (m *Matcher) fitsCallee(t *term, id syntax.ID) bool {
	if t.kind != termName || t.names == nil {
		return m.fits(t, id)
	}
	node, seen := m.Nodes[id], m.Nodes[m.Seen(id)]
	word := m.Words[node.Word].Text
	if word == "" || seen.Op == signal.OpScope {
		return false
	}
	if node.Op == signal.OpMember {
		qualified := m.Nodes[m.Seen(node.X)].Op == signal.OpModule || m.Nodes[m.match.node].New || m.match.declaration != nil && word[0] < 'a'
		// In `from a import b`, b may be a module too.
		return (qualified || word[0] < 'a' && m.isModuleName(node.X)) && m.fitsWord(t, word)
	}
	return m.fitsWord(t, word) ||
		seen.Op == signal.OpMember && m.Nodes[m.Seen(seen.X)].Op == signal.OpModule && m.fitsWord(t, m.Words[seen.Word].Text)
}

func (m *Matcher) isModuleName(id syntax.ID) bool {
	word := m.Nodes[id].Word
	return word > 0 && m.Words[word].Text >= "_" && m.Nodes[id].Op != signal.OpMember && m.IsImported(word)
}

// fitsType matches a type's name, written like a call when its type arguments matter.
func (m *Matcher) fitsType(t *term, id syntax.ID) bool {
	if t.kind == termCall {
		return m.fitsType(t.of, id) && m.fitsArguments(t, m.Nodes[id])
	}
	if t.kind == termName {
		return m.fitsWord(t, m.Words[m.Nodes[id].Word].Text)
	}
	return m.fits(t, id)
}

// fitsArguments allows more arguments than the term lists, unless it lists none.
func (m *Matcher) fitsArguments(t *term, call syntax.Node) bool {
	var placedBuf, typesBuf [8]syntax.Arg
	placed, types := placedBuf[:0], typesBuf[:0]
	for _, arg := range m.ArgsOf(call.Args) {
		if arg.Name == syntax.TypeArg {
			types = append(types, arg)
		} else if arg.Name <= 0 {
			placed = append(placed, arg)
		}
	}
	if len(t.args) == 0 {
		return t.open || len(placed) == 0
	}
	for _, want := range t.args {
		found, ok := m.named(call.Args, want, placed)
		switch {
		case ok || want.byName:
		case want.isType && len(types) > 0:
			found, ok, types = types[0].Node, true, types[1:]
		case want.isType:
		case want.rest:
			found, ok, placed = m.AddWith(syntax.Node{Op: signal.OpList}, placed...), true, nil
		case len(placed) > 0 && (want.names == nil || !m.isOptions(placed[0].Node) ||
			want.capture == "run" && m.Nodes[m.Seen(placed[0].Node)].Op == signal.OpScope):
			found, ok, placed = placed[0].Node, true, placed[1:]
		}
		if ok && !m.fits(want.term, found) || !ok && !want.optional {
			return false
		}
	}
	return true
}

// named finds an argument by its name. One that is given by its place is not looked for within
// the others, where a body or a query may have a field of the same name.
func (m *Matcher) named(span signal.Span, want argument, placed []syntax.Arg) (syntax.ID, bool) {
	if want.names == nil || want.byName || len(placed) == 0 || m.isOptions(placed[0].Node) {
		return m.search(span, want.names, 0)
	}
	if found, ok := m.among(m.ArgsOf(span), want.names); ok {
		return found, true
	}
	return m.searchWithin(placed[0].Node, want.names, 0)
}

// fitsEntries matches an object by its own keys, and not by those within them.
func (m *Matcher) fitsEntries(t *term, entries []syntax.Arg) bool {
	for _, want := range t.args {
		if found, ok := m.among(entries, want.names); ok && !m.fits(want.term, found) || !ok && !want.optional {
			return false
		}
	}
	return true
}

func (m *Matcher) isOptions(id syntax.ID) bool {
	op := m.Nodes[m.Seen(id)].Op
	return op == signal.OpObject || op == signal.OpScope
}

const deepestSearch = 3

// search finds a named value among arguments or, failing that, within them: in
// an object, a construction, a builder's calls or the assignments of a block.
func (m *Matcher) search(span signal.Span, names []string, depth int) (syntax.ID, bool) {
	if names == nil || depth > deepestSearch {
		return 0, false
	}
	args := m.ArgsOf(span)
	if found, ok := m.among(args, names); ok {
		return found, true
	}
	for _, arg := range args[:min(len(args), 16)] {
		if arg.Name != syntax.TypeArg {
			if found, ok := m.searchWithin(arg.Node, names, depth); ok {
				return found, true
			}
		}
	}
	return 0, false
}

func (m *Matcher) among(args []syntax.Arg, names []string) (syntax.ID, bool) {
	for _, arg := range args {
		if arg.Name > 0 && m.isOneOf(arg.Name, names) {
			return arg.Node, true
		}
	}
	return 0, false
}

func (m *Matcher) isOneOf(word int32, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, m.Words[word].Text) })
}

func (m *Matcher) searchWithin(id syntax.ID, names []string, depth int) (syntax.ID, bool) {
	for steps := 0; id != 0 && steps < 32; steps++ {
		node := m.Nodes[id]
		switch node.Op {
		case syntax.OpLocal:
			id = node.Peek
			continue
		case signal.OpScope:
			span := m.Scopes[node.X].Settings
			return m.among(m.Settings[span.First:span.First+span.Count], names)
		case signal.OpCall:
			// A router's own options are not those of the call that it is handed to, nor are an address's parts.
			if made := m.Nodes[node.Made]; m.Words[made.Word].Text == signal.HandleRouter || made.Op == signal.OpResolve {
				return 0, false
			}
			if args := m.ArgsOf(node.Args); len(args) > 0 && m.isOneOf(m.Nodes[node.X].Word, names) {
				return args[0].Node, true
			}
		case signal.OpObject, signal.OpList, signal.OpWith, signal.OpMember, signal.OpTyped:
		default:
			return 0, false
		}
		if found, ok := m.search(node.Args, names, depth+1); ok {
			return found, true
		}
		id = node.X
	}
	return 0, false
}

// holds says whether a condition is true of its capture.
func (m *Matcher) holds(c condition) bool {
	id := m.captured(c.capture)
	node := m.Nodes[m.Seen(id)]
	if node.Op == signal.OpConcat && c.test != "literal" {
		node = m.Nodes[m.Seen(m.ArgsOf(node.Args)[0].Node)]
		node.Op = signal.OpText
	}
	var holds bool
	switch text := m.Texts[node.Text]; c.test {
	case "given":
		holds = id != 0
	case "function":
		holds = node.Op == signal.OpScope
	case "literal", "text":
		holds = node.Op == signal.OpText
	case "path":
		holds = node.Op == signal.OpText && strings.HasPrefix(text, "/")
	case "object":
		holds = node.Op == signal.OpObject || m.Nodes[m.shape(id)].Op == signal.OpObject
	case "list":
		holds = node.Op == signal.OpList
	case "hot":
		holds = m.IsHot(id)
	case "named":
		holds = matchAny(c.names, strings.ToLower(m.nameOf(id)))
	case "like":
		holds = node.Op == signal.OpText && c.like.MatchString(text)
	}
	return holds != c.negated
}

// nameOf returns what the code calls a value: its variable, member, function or literal.
func (m *Matcher) nameOf(id syntax.ID) string {
	node := m.Nodes[id]
	switch node.Op {
	case signal.OpCall, signal.OpTyped:
		return m.nameOf(node.X)
	case signal.OpScope:
		return m.Words[m.Scopes[node.X].Name].Text
	case signal.OpDefault:
		return m.nameOf(m.ArgsOf(node.Args)[0].Node)
	case signal.OpText, signal.OpModule:
		return m.Texts[node.Text]
	default:
		return m.Words[node.Word].Text
	}
}
