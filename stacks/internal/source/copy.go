package source

import (
	"slices"
	"sort"
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/internal/rules"
	"estate/stacks/internal/syntax"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// Past these limits a part of an expression is kept as a hole.
const (
	deepestCopy = 200
	mostEntries = 2000
)

func (k *keeper) text(text string) int32 {
	if text == "" {
		return 0
	}
	at, known := k.strings[text]
	if !known {
		at = int32(len(k.out.Strings))
		k.out.Strings = append(k.out.Strings, text)
		k.strings[text] = at
	}
	return at
}

func (k *keeper) word(word lexer.WordID) int32 {
	if word <= 0 {
		return 0
	}
	text := k.Words[word].Text
	// A key in quotes may be any text at all, and a token has digits.
	if !isLetters(text) {
		text = secret.Clean("", text)
	}
	return k.text(text)
}

func isLetters(text string) bool {
	for i := range len(text) {
		if c := text[i] | 0x20; (c < 'a' || c > 'z') && text[i] != '_' {
			return false
		}
	}
	return true
}

// clean returns a copy of a literal with no secret in it.
func clean(name, text string) string { return strings.Clone(secret.Clean(name, text)) }

// isPlain accepts a short literal with no spaces, such as a name.
func isPlain(text string) bool { return len(text) <= 80 && !strings.ContainsAny(text, " \n\t") }

func (k *keeper) line(offset int32) int32 {
	if len(k.lineEnds) == 0 {
		for at := 0; at <= len(k.Text); at++ {
			size := strings.IndexByte(k.Text[at:], '\n')
			if size < 0 {
				size = len(k.Text) - at
			}
			at += size
			k.lineEnds = append(k.lineEnds, int32(at))
		}
	}
	return int32(sort.Search(len(k.lineEnds)-1, func(i int) bool { return k.lineEnds[i] >= offset }) + 1)
}

func (k *keeper) add(node signal.Node, args ...signal.Arg) int32 {
	node.Args = k.span(args)
	k.out.Nodes = append(k.out.Nodes, node)
	return int32(len(k.out.Nodes) - 1)
}

func (k *keeper) span(args []signal.Arg) signal.Span {
	if len(args) == 0 {
		return signal.Span{}
	}
	k.out.Args = append(k.out.Args, args...)
	return signal.Span{First: int32(len(k.out.Args) - len(args)), Count: int32(len(args))}
}

func (k *keeper) fact(fact rules.Fact) {
	if fact.Kind == signal.FactGraphQL && k.graphQL(fact) {
		return
	}
	slots := make([]signal.Arg, 0, len(fact.Slots))
	name := ""
	k.inFact = true
	defer func() { k.inFact = false }()
	for _, slot := range fact.Slots {
		slots = append(slots, signal.Arg{Name: k.word(slot.Name), Node: k.node(slot.Node, name)})
		// A setting's value goes by the name of its key.
		if text, ok := k.Literal(slot.Node); ok && secret.Named(text) && !k.Nodes[k.Seen(slot.Node)].Hot {
			name = text
		}
	}
	k.out.Facts = append(k.out.Facts, signal.Fact{
		Kind: fact.Kind, Node: k.nodes[fact.Node], Scope: k.scope(fact.Scope), Line: k.line(fact.At), Slots: k.span(slots),
	})
}

func (k *keeper) binding(b syntax.Binding) {
	kept := signal.Binding{Name: k.word(b.Name), Node: k.node(b.Node, k.Words[b.Name].Text), On: k.node(b.On, "")}
	if b.On == 0 {
		kept.Scope = k.scope(b.Scope)
	} else if kept.On == 0 {
		kept.On = k.add(signal.Node{})
	}
	k.out.Bindings = append(k.out.Bindings, kept)
}

func (k *keeper) scope(id int32) int32 {
	if id == 0 || k.scopes[id] != 0 {
		return k.scopes[id]
	}
	scope := k.Scopes[id]
	parent := k.scope(scope.Parent)
	if k.scopes[id] != 0 {
		return k.scopes[id]
	}
	at := int32(len(k.out.Scopes))
	k.scopes[id] = at
	k.out.Scopes = append(k.out.Scopes, signal.Scope{})
	kept := signal.Scope{Kind: scope.Kind, Extends: scope.Extends, Name: k.word(scope.Name), Parent: parent, Line: k.line(scope.At)}
	var params, bases []signal.Arg
	for _, param := range k.ArgsOf(scope.Params) {
		params = append(params, signal.Arg{Name: k.word(param.Name), Node: k.node(param.Node, k.Words[param.Name].Text)})
	}
	for _, base := range k.ArgsOf(scope.Bases) {
		bases = append(bases, signal.Arg{Name: k.word(base.Name), Node: k.node(base.Node, "")})
	}
	kept.Params, kept.Bases = k.span(params), k.span(bases)
	if scope.Kind <= signal.ScopeExtension {
		k.want(scope.Name)
	}
	if result := k.Nodes[k.Seen(scope.Result)]; k.matters(scope.Result, 0) || k.givesName(scope) || k.isWanted(scope.Name) && result.Op != signal.OpCall && result.Op != signal.OpObject || result.New {
		kept.Result = k.node(scope.Result, k.Words[scope.Name].Text)
	}
	k.out.Scopes[at] = kept
	return at
}

// site keeps a call as it was written, though a rule has given it a further value.
func (k *keeper) site(id syntax.ID) int32 {
	if made := k.Nodes[id].Made; made != 0 {
		return k.call(k.Nodes[id], "")
	}
	if k.nodes[id] == 0 {
		k.nodes[id] = k.call(k.Nodes[id], "")
	}
	return k.nodes[id]
}

// node keeps an expression. The name is that of what it is bound to, which may mark it as secret.
func (k *keeper) node(id syntax.ID, name string) int32 {
	for k.Nodes[id].Made != 0 {
		id = k.Nodes[id].Made
	}
	if id == 0 || k.nodes[id] != 0 || k.depth > deepestCopy {
		return k.nodes[id]
	}
	k.depth++
	k.nodes[id] = k.copy(k.Nodes[id], name)
	k.depth--
	return k.nodes[id]
}

func (k *keeper) copy(node syntax.Node, name string) int32 {
	kept := signal.Node{Op: node.Op}
	switch node.Op {
	case signal.OpHole:
		if node.Word == 0 {
			return 0
		}
	case syntax.OpLocal:
		if !secret.Named(name) {
			name = k.Words[node.Word].Text
		}
		if value := k.node(node.X, name); value != 0 {
			return value
		}
		return k.add(signal.Node{Name: k.word(node.Word)})
	case signal.OpText, signal.OpModule:
		return k.literal(node, name)
	case signal.OpCall:
		return k.usefulCall(node, name)
	case signal.OpName, signal.OpParam, signal.OpSelf, signal.OpSuper, signal.OpScope:
		k.want(node.Word)
		kept.Name, kept.X = k.word(node.Word), k.scope(node.X)
		return k.add(kept)
	case signal.OpMember:
		k.want(node.Word)
		kept.Name, kept.X = k.word(node.Word), k.node(node.X, name)
		return k.add(kept)
	case signal.OpHandle:
		kept.Name, kept.X = k.word(node.Word), k.scope(node.X)
		return k.add(kept, k.parts(node, name)...)
	case signal.OpTyped:
		k.want(node.Word)
	default:
	}
	kept.Name, kept.X = k.word(node.Word), k.node(node.X, name)
	return k.add(kept, k.parts(node, name)...)
}

func (k *keeper) literal(node syntax.Node, name string) int32 {
	text := k.Texts[node.Text]
	if len(text) > syntax.LongestText || !node.Hot && !isPlain(text) && !strings.ContainsAny(text, "=$%{") {
		return 0
	}
	if cleaned := clean(name, text); cleaned != "" || text == "" {
		return k.add(signal.Node{Op: node.Op, Name: k.text(cleaned)})
	}
	return 0
}

// parts keeps the arguments of all but a call.
func (k *keeper) parts(node syntax.Node, name string) (kept []signal.Arg) {
	args := k.ArgsOf(node.Args)
	isTable := node.Op == signal.OpObject || node.Op == signal.OpWith
	afterSecretMark := false
	for i, arg := range args[:min(len(args), mostEntries)] {
		argName := name
		if arg.Name > 0 && !secret.Named(name) && k.Words[node.Word].Text != signal.HandleSettings {
			argName = k.Words[arg.Name].Text
		}
		text, isLiteral := k.Literal(arg.Node)
		switch {
		case isTable && !k.worthAField(arg, len(args)), arg.Name == syntax.TypeArg:
			continue
		case node.Op == signal.OpEdit && i == 1:
			kept = append(kept, signal.Arg{Node: k.add(signal.Node{Op: signal.OpText, Name: k.text(text)})})
			continue
		case afterSecretMark && isLiteral && !strings.ContainsAny(text, "@:/;"):
			kept = append(kept, signal.Arg{})
			continue
		}
		kept = append(kept, signal.Arg{Name: k.word(arg.Name), Node: k.node(arg.Node, argName)})
		if node.Op == signal.OpConcat && isLiteral && endsPath(text) {
			break
		}
		afterSecretMark = isLiteral && node.Op == signal.OpConcat && k.precedesSecret(text, args[i+1:])
		if isLiteral && !isTable && node.Op != signal.OpConcat && node.Op != signal.OpList && i == 0 && secret.Named(text) && !strings.Contains(text, "/") {
			name = text
		}
	}
	return kept
}

// precedesSecret says whether what is joined on to text is a password: after "Password=", or between "user:" and "@".
func (k *keeper) precedesSecret(text string, rest []syntax.Arg) bool {
	if key, isPair := strings.CutSuffix(text, "="); isPair {
		return secret.Named(signal.LastWord(key))
	}
	return strings.HasSuffix(text, ":") && slices.ContainsFunc(rest[:min(len(rest), 4)], func(arg syntax.Arg) bool {
		later, _ := k.Literal(arg.Node)
		return strings.HasPrefix(later, "@")
	})
}

// endsPath says whether a query starts in text, after which nothing is kept.
func endsPath(text string) bool {
	_, query, found := strings.Cut(text, "?")
	return found && (query == "" || strings.Contains(query, "="))
}

// worthAField says whether an object's entry could be looked up for an address.
func (k *keeper) worthAField(entry syntax.Arg, entries int) bool {
	if entry.Name <= 0 || k.Words[entry.Name].Sense != 0 || k.matters(entry.Node, 0) {
		return true
	}
	text, isLiteral := k.Literal(entry.Node)
	return isLiteral && (signal.Verb(text) != "" || entries < 64 && isPlain(text) && (k.inFact || strings.ContainsAny(text, ".-"))) || k.isWanted(entry.Name)
}

// usefulCall keeps a call only if its result could be followed to something.
func (k *keeper) usefulCall(node syntax.Node, name string) int32 {
	args := k.ArgsOf(node.Args)
	callee := k.Nodes[k.Seen(node.X)]
	if k.inFact && k.depth <= 3 || node.Hot || node.New || signal.SenseOf(name)&signal.SensePath != 0 || len(args) == 0 || callee.Op == signal.OpScope || callee.Op == signal.OpModule || k.namesSomething(args[0].Node) ||
		len(args) == 1 && k.Words[callee.Word].Roles&lexer.Noise != 0 && callee.Op == signal.OpName {
		return k.call(node, name)
	}
	return 0
}

// call keeps a literal argument that is not hot only where it may be a name, since it may as well be a password.
func (k *keeper) call(node syntax.Node, name string) int32 {
	callee := k.Words[k.Nodes[node.X].Word]
	if secret.Named(callee.Text) {
		name = callee.Text
	}
	if function := k.Nodes[k.Seen(node.X)]; k.inFact && function.Op == signal.OpScope {
		at := k.scope(function.X)
		result := k.node(k.Scopes[function.X].Result, name)
		k.out.Scopes[at].Result = result
	}
	var kept []signal.Arg
	placed := 0
	for _, arg := range k.ArgsOf(node.Args) {
		value := k.Nodes[k.Seen(arg.Node)]
		argName, wanted := name, true
		switch text := k.Texts[value.Text]; {
		case arg.Name == syntax.TypeArg, arg.Name > 0 && !k.worthAField(arg, 0):
			continue
		case arg.Name > 0:
			argName = k.Words[arg.Name].Text
		case value.Op == signal.OpCall && placed == 0 && callee.Sense&signal.SenseSend != 0:
			argName = "endpoint"
		case value.Op == signal.OpScope:
			wanted = k.Scopes[value.X].Name != 0 || k.IsHot(k.Scopes[value.X].Result)
		case value.Op == signal.OpText && !value.Hot:
			wanted = placed == 0 || node.New && k.Nodes[node.X].Op == signal.OpScope && strings.Contains(text, ".") || signal.Verb(text) != "" || text == "" || callee.Sense&(signal.SenseMessage|signal.SenseLocator|signal.SenseConfig) != 0 || k.Words[k.Nodes[arg.Node].Word].Sense != 0 || signal.SendsMessage(callee.Text)
			if secret.Named(text) {
				name = text
			}
		}
		copied := signal.Arg{Name: k.word(arg.Name)}
		if wanted {
			copied.Node = k.node(arg.Node, argName)
		}
		kept = append(kept, copied)
		placed++
	}
	return k.add(signal.Node{Op: signal.OpCall, X: k.node(node.X, "")}, kept...)
}
