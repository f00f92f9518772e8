package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// automaticCaptures are known to every template. docs/profile-format.md describes them.
var automaticCaptures = [...]string{"match", "value", "stem", "self", "name", "type", "param", "class", "owner", "file"}

type builtin struct {
	name string
	op   signal.Op
	// fewest is the number of arguments that it needs.
	fewest int
}

// Those whose op is OpHole are worked out as the file is read.
var builtins = [...]builtin{
	{"join", signal.OpJoin, 1}, {"resolve", signal.OpResolve, 2}, {"format", signal.OpFormat, 1}, {"replace", signal.OpReplace, 3},
	{"glue", signal.OpGlue, 2}, {"variable", signal.OpVariable, 1}, {"argument", signal.OpArgument, 0}, {"discover", signal.OpDiscover, 1},
	{"expand", signal.OpExpand, 1}, {"with", signal.OpWith, 1}, {"import", signal.OpImport, 1}, {"type_name", signal.OpTypeName, 1},
	{"edit", signal.OpEdit, 3}, {"lower", signal.OpLower, 1}, {"either", signal.OpEither, 1}, {"object", signal.OpObject, 0},
	{signal.HandleHTTP, signal.OpHandle, 0}, {signal.HandleRouter, signal.OpHandle, 0}, {signal.HandleRPC, signal.OpHandle, 0},
	{signal.HandleSettings, signal.OpHandle, 0}, {signal.HandleResource, signal.OpHandle, 0}, {"handle", signal.OpHandle, 0},
	{signal.HandleCloud, signal.OpHandle, 0},
	{"provided", signal.OpProvided, 1}, {"item", signal.OpItem, 1},
	{"call_each", signal.OpHole, 2}, {"keys", signal.OpHole, 1}, {"pairs", signal.OpHole, 1},
	{"name", signal.OpHole, 1}, {"code", signal.OpHole, 1}, {"lookup", signal.OpHole, 1}, {"unknown", signal.OpHole, 0},
}

func builtinOf(call *term) (builtin, bool) {
	if callee := call.of; callee.kind == termName && callee.capture == "" {
		for _, b := range builtins {
			if b.name == callee.names[0].prefix {
				return b, true
			}
		}
	}
	return builtin{}, false
}

func readTemplate(node *yaml.Node) (*term, error) {
	if node.Kind == yaml.MappingNode {
		return nil, errors.New(`expected text: put it in quotes if it holds ": "`)
	}
	terms, err := each(node, parseTemplate)
	if err != nil {
		return nil, err
	}
	if node.Kind != yaml.SequenceNode {
		return terms[0], nil
	}
	list := &term{kind: termList}
	for _, item := range terms {
		list.args = append(list.args, argument{term: item})
	}
	return list, nil
}

// parseTemplate takes text with no capture, call or quotes for a literal.
func parseTemplate(text string) (*term, error) {
	if !strings.ContainsAny(text, `$("`) {
		return &term{kind: termText, text: text}, nil
	}
	n := notation{whole: text, rest: text}
	t := n.expression()
	if err := n.end(); err != nil {
		return nil, err
	}
	return t, checkTemplate(t)
}

func checkTemplate(t *term) error {
	if t.kind == termCall && t.of.kind == termName && t.of.capture == "" {
		b, ok := builtinOf(t)
		switch {
		case !ok:
			return fmt.Errorf("there is no function %s: docs/profile-format.md lists them", t.of.names[0].prefix)
		case len(t.args) < b.fewest:
			return fmt.Errorf("%s needs %d arguments", b.name, b.fewest)
		case b.op == signal.OpEdit:
			if _, err := regexp.Compile(t.args[1].text); err != nil {
				return err
			}
		}
	} else if t.of != nil {
		if err := checkTemplate(t.of); err != nil {
			return err
		}
	}
	for _, arg := range t.args {
		if err := checkTemplate(arg.term); err != nil {
			return err
		}
	}
	return nil
}

// build makes the node that a template describes, or 0 where it rests on an absent capture.
func (m *Matcher) build(t *term) syntax.ID {
	node := syntax.Node{At: m.match.at}
	switch t.kind {
	case termText:
		return m.AddText(t.text, node.At)
	case termName:
		if t.capture == "" {
			return m.AddText(t.names[0].prefix, node.At)
		}
		return m.captured(t.capture)
	case termMember:
		return m.buildMember(t)
	case termIndex:
		node.Op, node.X = signal.OpIndex, m.build(t.of)
	case termCall:
		if b, ok := builtinOf(t); ok {
			return m.buildBuiltin(b, t)
		}
		node.Op, node.X = signal.OpCall, m.build(t.of)
	case termList:
		node.Op = signal.OpList
	case termConcat:
		node.Op = signal.OpConcat
	case termDefault:
		var value syntax.ID
		for _, arg := range m.buildArgs(t) {
			value = m.Combine(signal.OpDefault, value, arg.Node)
		}
		return value
	}
	if t.of != nil && node.X == 0 {
		return 0
	}
	node.Hot = t.of != nil
	id := m.AddWith(node, m.buildArgs(t)...)
	// A call that a container makes hands its arguments on like any other.
	if t.kind == termCall && len(t.args) > 0 {
		m.Sites = append(m.Sites, syntax.Site{Node: id, Scope: m.Scope})
	}
	return id
}

func (m *Matcher) buildMember(t *term) syntax.ID {
	object := m.build(t.of)
	if object == 0 || t.names == nil {
		return 0
	}
	name := m.Intern(t.names[0].prefix)
	if seen := m.Nodes[m.Seen(object)]; seen.Op == signal.OpObject && m.Nodes[object].Op != syntax.OpLocal {
		args := m.ArgsOf(seen.Args)
		if found, ok := m.among(args, []string{t.names[0].prefix}); ok ||
			!slices.ContainsFunc(args, func(arg syntax.Arg) bool { return arg.Name <= 0 }) {
			return found
		}
	}
	return m.Add(syntax.Node{Op: signal.OpMember, X: object, Word: name, At: m.match.at, Hot: true})
}

// longestSpread bounds a list that is copied, as a rule may do for each item that code adds to it.
const longestSpread = 64

// buildArgs puts the items of `$list...` in its place, and leaves out absent captures.
func (m *Matcher) buildArgs(t *term) (args []syntax.Arg) {
	for _, arg := range t.args {
		node := m.build(arg.term)
		switch seen := m.Nodes[m.Seen(node)]; {
		case arg.rest && seen.Op == signal.OpList && seen.Args.Count <= longestSpread:
			args = append(args, m.ArgsOf(seen.Args)...)
		case arg.rest && (seen.Op == signal.OpCall || seen.Op == signal.OpObject && arg.capture == "match"):
			args = append(args, slices.DeleteFunc(slices.Clone(m.ArgsOf(seen.Args)), func(a syntax.Arg) bool { return a.Name <= 0 })...)
		case node == 0:
		case arg.names != nil:
			args = append(args, syntax.Arg{Name: m.Intern(arg.names[0]), Node: node})
		default:
			args = append(args, syntax.Arg{Node: node})
		}
	}
	return args
}

func (m *Matcher) buildBuiltin(b builtin, t *term) syntax.ID {
	args := m.buildArgs(t)
	if b.op == signal.OpFormat {
		args = m.formatArguments(args)
	}
	node := syntax.Node{Op: b.op, At: m.match.at}
	switch {
	case b.op == signal.OpResolve && len(args) == 1:
		return args[0].Node
	case len(args) < b.fewest:
		return 0
	case b.name == "unknown" && len(t.args) > 0:
		node.Word = m.Intern(t.args[0].text)
		return m.AddWith(node)
	case b.op == signal.OpHole:
		return m.buildNow(b.name, t, args)
	case b.op == signal.OpHandle:
		node.Word, node.X, node.Hot = m.Intern(b.name), m.Scope, true
	case b.op == signal.OpWith:
		node.X, node.Hot, args = args[0].Node, m.IsHot(args[0].Node), args[1:]
	case b.op == signal.OpImport:
		if name, ok := m.Literal(args[0].Node); ok {
			return m.Module(name)
		}
	case b.op == signal.OpVariable:
		return m.variable(node, args)
	case b.op == signal.OpArgument || b.op == signal.OpDiscover:
		node.Hot = true
	case b.op == signal.OpExpand:
		return m.variable(node, args)
	}
	return m.AddWith(node, args...)
}

// formatArguments adds the variables that the format names in braces, and over them the named arguments of the matched call.
func (m *Matcher) formatArguments(args []syntax.Arg) []syntax.Arg {
	if len(args) == 0 {
		return nil
	}
	rest, _ := m.Literal(args[0].Node)
	for found := true; found && len(rest) < syntax.LongestText; {
		var name string
		_, rest, _ = strings.Cut(rest, "{")
		if name, rest, found = strings.Cut(rest, "}"); found && name != "" && name[0] > '9' && m.IsLetter(name[0]) {
			args = append(args, syntax.Arg{Name: m.Intern(name), Node: m.Reference(m.Intern(name), m.match.at)})
		}
	}
	for _, arg := range m.ArgsOf(m.Nodes[m.match.node].Args) {
		if arg.Name > 0 {
			args = append(args, arg)
		}
	}
	return args
}

// variable also records the read, if the key could name an address.
func (m *Matcher) variable(node syntax.Node, args []syntax.Arg) syntax.ID {
	key, isLiteral := m.Literal(args[0].Node)
	sense := signal.SenseOf(key)
	node.Hot = !isLiteral || sense&signal.SenseLocator != 0 || strings.Contains(strings.ToLower(key), "service")
	id := m.AddWith(node, args...)
	if isLiteral && sense&signal.SenseAddress != 0 && (node.Op == signal.OpVariable || strings.Contains(key, "${")) {
		m.Facts = append(m.Facts,
			Fact{Kind: signal.FactRead, Scope: m.Scope, At: m.match.at, Slots: []syntax.Arg{{Name: m.Intern("value"), Node: id}}})
	}
	return id
}

func (m *Matcher) buildNow(name string, t *term, args []syntax.Arg) syntax.ID {
	switch name {
	case "name":
		return m.AddText(m.nameOf(args[0].Node), m.match.at)
	case "lookup":
		return m.Reference(m.Intern(m.nameOf(args[0].Node)), m.match.at)
	case "keys":
		return m.keys(m.Nodes[m.Seen(args[0].Node)])
	case "pairs":
		return m.pairs(m.Nodes[args[0].Node])
	case "call_each":
		m.callEach(args[0].Node, m.Nodes[m.Seen(args[1].Node)])
	case "code":
		for _, c := range m.match.captured {
			if c.name == t.args[0].capture && c.at != 0 {
				saved := m.match
				m.match = match{}
				id := m.ExpressionAt(int(c.at), int(c.at)+len(c.word))
				m.match = saved
				return id
			}
		}
	}
	return m.Add(syntax.Node{})
}

// keys makes a value that is any of an object's keys.
func (m *Matcher) keys(table syntax.Node) syntax.ID {
	var all []syntax.Arg
	for _, entry := range m.ArgsOf(table.Args) {
		if entry.Name > 0 {
			all = append(all, syntax.Arg{Node: m.AddText(m.Words[entry.Name].Text, m.match.at)})
		}
	}
	return m.AddWith(syntax.Node{Op: signal.OpEither, At: m.match.at}, all...)
}

// pairs makes an object of a list in which keys and values take turns. A key that is no literal is kept as a key that is not known.
func (m *Matcher) pairs(list syntax.Node) syntax.ID {
	var entries []syntax.Arg
	for pair := range slices.Chunk(m.ArgsOf(list.Args), 2) {
		entry := syntax.Arg{}
		if key, isLiteral := m.Literal(pair[0].Node); isLiteral && key != "" && len(pair) == 2 {
			entry = syntax.Arg{Name: m.Intern(key), Node: pair[1].Node, At: m.Nodes[m.Seen(pair[0].Node)].At}
		}
		entries = append(entries, entry)
	}
	return m.AddWith(syntax.Node{Op: signal.OpObject, At: m.match.at}, entries...)
}

// callEach notes a call of function with each item of a list, or each [key, value] of an object.
func (m *Matcher) callEach(function syntax.ID, table syntax.Node) {
	if table.Op != signal.OpList && table.Op != signal.OpObject {
		return
	}
	for _, item := range m.ArgsOf(table.Args) {
		at := m.Nodes[m.Seen(item.Node)].At
		if item.Name > 0 {
			item.Node = m.AddWith(syntax.Node{Op: signal.OpList}, syntax.Arg{Node: m.AddText(m.Words[item.Name].Text, at)},
				syntax.Arg{Node: item.Node})
		}
		call := m.AddWith(syntax.Node{Op: signal.OpCall, X: function, At: at}, syntax.Arg{Node: item.Node})
		m.Sites = append(m.Sites, syntax.Site{Node: call, Scope: m.Scope})
	}
}

// captured returns the node captured under a name, or 0.
func (m *Matcher) captured(name string) syntax.ID {
	for _, c := range slices.Backward(m.match.captured) {
		switch {
		case c.name != name:
		case c.node == noNode:
			return m.AddText(c.word, m.match.at)
		case c.node == 0:
			return m.Add(syntax.Node{})
		default:
			return c.node
		}
	}
	return m.automatic(name)
}

func (m *Matcher) automatic(name string) syntax.ID {
	d := m.match.declaration
	if d == nil {
		d = &syntax.Declaration{Name: m.Scopes[m.Scope].Name}
	}
	switch name {
	case "match":
		// A copy, since the node itself will lead to what the rule makes of it.
		m.Nodes = append(m.Nodes, m.Nodes[m.match.node])
		return syntax.ID(len(m.Nodes) - 1)
	case "value":
		return m.match.value
	case "self":
		if d.Kind == 0 {
			return m.ScopeNode(m.Scope)
		}
		return d.Value
	case "name":
		return m.AddText(m.Words[d.Name].Text, m.match.at)
	case "type":
		return d.Type
	case "param":
		return d.Param
	case "class":
		return m.AddText(m.Words[m.Scopes[m.Owner()].Name].Text, m.match.at)
	case "owner":
		return m.ScopeNode(m.Owner())
	case "file":
		return m.ScopeNode(0)
	}
	return 0
}
