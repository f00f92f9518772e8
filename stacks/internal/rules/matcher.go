package rules

import (
	"path"
	"slices"

	"estate/stacks/internal/lexer"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// Fact is a signal.Fact whose slots are still nodes of the parser's tree.
type Fact struct {
	Kind      signal.FactKind
	Node      syntax.ID
	Scope, At int32
	Slots     []syntax.Arg
	// Record is that of the declaration that it was found on, counted from 1.
	Record int32
}

// Matcher parses files and applies a Set to them. It is for one goroutine.
type Matcher struct {
	*syntax.Parser
	// Facts and Main are what the rules found in the latest file.
	Facts []Fact
	Main  bool

	set  *Set
	path string
	// anchored holds, by a word's Anchor, the patterns that it may start.
	anchored   [][]candidate
	match      match
	importsFor map[*Rule]importsTried
}

// match is the state of one attempt.
type match struct {
	captured []captured
	// inner are the calls within the match, whose own facts it replaces.
	inner       []syntax.ID
	node, value syntax.ID
	at          int32
	declaration *syntax.Declaration
	// found has a bit for each kind of fact that an earlier rule has found here.
	found uint64
}

// captured is a node or, until a template needs a node for it, a word.
type captured struct {
	name, word string
	node       syntax.ID
	at         int32
}

// NewMatcher returns a matcher for files of the language.
func (s *Set) NewMatcher(language *syntax.Language) *Matcher {
	m := &Matcher{set: s, anchored: make([][]candidate, 1)}
	m.Parser = language.NewParser(m.anchor, m)
	return m
}

func (m *Matcher) anchor(word string) (anchor int32, hot bool) {
	found := m.set.candidates(word)
	if len(found) == 0 {
		return 0, false
	}
	m.anchored = append(m.anchored, found)
	hot = slices.ContainsFunc(found, func(c candidate) bool {
		takesAddress := len(c.term.args) > 0 && !c.term.args[0].optional
		if c.subject == onObject {
			// Only a hot object is matched, which makes the code around it hot already.
			return false
		}
		return c.rule.main || c.rule.readsVariable() || slices.ContainsFunc(c.rule.facts, func(o output) bool {
			return !o.kind.TellsShape() && (!takesAddress || !o.isRequest())
		})
	})
	return int32(len(m.anchored) - 1), hot
}

// Read parses a file. What it found holds until the next call.
func (m *Matcher) Read(path, text string) error {
	m.path, m.Facts, m.Main = path, m.Facts[:0], false
	clear(m.importsFor)
	m.Start(text)
	m.wholeFile(false)
	if err := m.Parse(); err != nil {
		return err
	}
	m.wholeFile(true)
	return nil
}

func (m *Matcher) candidatesOf(word lexer.WordID) []candidate {
	return m.anchored[m.Words[word].Anchor]
}

// try applies the rules anchored on word whose pattern for the subject fits, and says whether any did.
func (m *Matcher) try(word lexer.WordID, on subject, byReceiver bool, fits func(*pattern) bool) (applied bool) {
	var last *Rule
	for _, c := range m.candidatesOf(word) {
		if c.subject != on || c.byReceiver != byReceiver || c.rule == last {
			continue
		}
		m.match.captured, m.match.inner = m.match.captured[:0], m.match.inner[:0]
		if fits(c.pattern) && m.apply(c.rule) {
			applied, last = true, c.rule
		}
	}
	return applied
}

func (m *Matcher) begin(node syntax.ID, at int32, d *syntax.Declaration) {
	m.match = match{captured: m.match.captured, inner: m.match.inner, node: node, at: at, declaration: d}
}

// tryNamed tries the rules anchored on a node's name, on what it was imported as, and on its receiver's name.
func (m *Matcher) tryNamed(named syntax.ID, on subject, fits func(*pattern) bool) bool {
	node := m.Nodes[named]
	applied := m.try(node.Word, on, false, fits)
	if node.Op == signal.OpMember {
		return m.try(m.Nodes[node.X].Word, on, true, fits) || applied
	}
	seen := m.Nodes[m.Seen(named)]
	original := seen.Word
	if seen.Op == signal.OpModule {
		original = m.Intern(path.Base(m.Texts[seen.Text]))
	}
	if node.Op == syntax.OpLocal && original != node.Word && (seen.Op == signal.OpModule || seen.Op == signal.OpMember) {
		return m.try(original, on, false, fits) || applied
	}
	return applied
}

// Expression applies the rules for calls, members, indexes, names and objects.
func (m *Matcher) Expression(id syntax.ID) {
	if m.Nodes[id].Op == signal.OpObject {
		m.object(id)
		return
	}
	named := id
	if op := m.Nodes[id].Op; op == signal.OpCall || op == signal.OpIndex {
		named = m.Nodes[id].X
	}
	if m.Nodes[m.Seen(named)].Op == signal.OpIndex && m.Nodes[id].Op == signal.OpCall {
		m.chosenMethod(id)
		return
	}
	if m.Nodes[id].Op == signal.OpCall && m.IsPassedVerb(named) {
		m.passedVerb(id)
		return
	}
	m.begin(id, m.Nodes[id].At, nil)
	m.tryNamed(named, onExpression, func(p *pattern) bool {
		return (p.term.kind == termCall || p.term.kind == termIndex) == (named != id) && m.fits(p.term, id)
	})
	m.Nodes[id].Made = m.Shortened(m.match.value)
}

// object applies the rules anchored on the keys of an object that is written out.
func (m *Matcher) object(id syntax.ID) {
	m.begin(id, m.Nodes[id].At, nil)
	entries := m.ArgsOf(m.Nodes[id].Args)
	for _, entry := range entries {
		if entry.Name > 0 {
			m.try(entry.Name, onObject, false, func(p *pattern) bool { return m.fitsEntries(p.term, entries) })
		}
	}
	m.Nodes[id].Made = m.Shortened(m.match.value)
}

// chosenMethod takes `client[method](url)` for a request, and `app[method](path, handler)` for a route, when the index is named like a
// verb.
func (m *Matcher) chosenMethod(id syntax.ID) {
	call := m.Nodes[id]
	index := m.Nodes[m.Seen(call.X)]
	verb := m.ArgsOf(index.Args)[0].Node
	for m.Nodes[verb].Op == signal.OpCall {
		verb = m.Nodes[m.Nodes[verb].X].X
	}
	if call.Args.Count == 0 || signal.SenseOf(m.nameOf(verb))&signal.SenseMethod == 0 {
		return
	}
	kind, receiver, address := signal.FactCall, "client", "url"
	if call.Args.Count > 1 && m.looksLike(&Rule{named: []glob{{prefix: "app"}}}, "router", index.X) {
		kind, receiver, address = signal.FactRoute, "router", "path"
	}
	fact := Fact{Kind: kind, Node: id, Scope: m.Scope, At: call.At}
	add := func(slot string, node syntax.ID) {
		fact.Slots = append(fact.Slots, syntax.Arg{Name: m.Intern(slot), Node: node})
	}
	add(receiver, index.X)
	add("method", verb)
	add(address, m.ArgsOf(call.Args)[0].Node)
	if kind == signal.FactRoute {
		add("run", m.AddWith(syntax.Node{Op: signal.OpList}, m.ArgsOf(call.Args)[1:]...))
	}
	if kind == signal.FactRoute || m.looksLike(&Rule{}, receiver, index.X) || m.IsImported(m.Nodes[index.X].Word) {
		add("likely", m.AddText("true", 0))
	}
	m.Facts = append(m.Facts, fact)
}

// passedVerb takes `method(url)` for what may be a request, where method is a parameter.
func (m *Matcher) passedVerb(id syntax.ID) {
	call := m.Nodes[id]
	if call.Args.Count == 0 || !m.IsHot(m.Args[call.Args.First].Node) {
		return
	}
	slots := []syntax.Arg{{Name: m.Intern("method"), Node: call.X}, {Name: m.Intern("url"), Node: m.Args[call.Args.First].Node},
		{Name: m.Intern("guess"), Node: m.AddText("true", 0)}}
	m.Facts = append(m.Facts, Fact{Kind: signal.FactCall, Node: id, Scope: m.Scope, At: call.At, Slots: slots})
}

// Assignment applies the rules for assignments.
func (m *Matcher) Assignment(target, value syntax.ID) bool {
	m.begin(0, m.Nodes[target].At, nil)
	named := target
	if m.Nodes[target].Op == signal.OpIndex {
		named = m.Nodes[target].X
	}
	return m.tryNamed(named, onAssignment, func(p *pattern) bool { return m.fits(p.term, target) && m.fits(p.assigned, value) })
}

// DeclaredType applies the rules that say what a variable of a type is.
func (m *Matcher) DeclaredType(typ syntax.ID) syntax.ID {
	outer := m.match
	m.match = match{node: typ, at: m.Nodes[typ].At}
	m.try(m.Nodes[typ].Word, onDeclaredType, false, func(p *pattern) bool { return m.fitsType(p.term, typ) })
	value := m.match.value
	m.match = outer
	return value
}

// Declaration applies the rules for annotations, types and functions.
func (m *Matcher) Declaration(d *syntax.Declaration) {
	for _, note := range d.Notes {
		m.begin(0, m.Nodes[note].At, d)
		known := m.tryNamed(m.Nodes[note].X, onAnnotation, func(p *pattern) bool { return m.fits(p.term, note) })
		if !known && d.Kind&(syntax.DeclaresType|syntax.DeclaresFunction) != 0 {
			slots := []syntax.Arg{{Name: m.Intern("run"), Node: note}}
			m.Facts = append(m.Facts, Fact{Kind: signal.FactAnnotated, Scope: m.Scope, At: m.match.at, Slots: slots})
		}
		if m.match.value != 0 {
			d.Value = m.match.value
		}
	}
	m.begin(0, d.At, d)
	name := m.Words[d.Name].Text
	switch d.Kind {
	case syntax.DeclaresFunction:
		m.try(d.Name, onFunction, false, func(p *pattern) bool { return m.fitsWord(p.term, name) })
	case syntax.DeclaresType:
		m.try(d.Name, onType, false, func(p *pattern) bool { return p.base == nil && m.fitsWord(p.term, name) })
		for _, base := range d.Bases {
			m.match.found = 0
			m.try(m.Nodes[base].Word, onType, false, func(p *pattern) bool {
				return p.base != nil && m.fitsWord(p.term, name) && m.fitsType(p.base, base)
			})
		}
	default:
	}
}
