package source

import (
	"cmp"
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
	known := &k.Words[word]
	if known.KeptBy != k.fileCount {
		text := known.Text
		// A key in quotes may be any text at all, and a token has digits.
		if !isLetters(text) {
			text = secret.Clean("", text)
		}
		known.KeptBy, known.KeptAs = k.fileCount, k.text(text)
	}
	return known.KeptAs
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

const longestPlain = 80

// isPlain accepts a short literal with no spaces, such as a name.
func isPlain(text string) bool {
	for i := range min(len(text), longestPlain) {
		if c := text[i]; c <= ' ' && (c == ' ' || c == '\n' || c == '\t') {
			return false
		}
	}
	return len(text) <= longestPlain
}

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

func (k *keeper) add(node signal.Node) int32 {
	k.out.Nodes = append(k.out.Nodes, node)
	return int32(len(k.out.Nodes) - 1)
}

func (k *keeper) push(name, node int32) {
	k.pending = append(k.pending, signal.Arg{Name: name, Node: node})
}

// span stores the arguments that have been pushed since there were mark of them.
func (k *keeper) span(mark int) signal.Span {
	args := k.pending[mark:]
	if k.pending = k.pending[:mark]; len(args) == 0 {
		return signal.Span{}
	}
	k.out.Args = append(k.out.Args, args...)
	return signal.Span{First: int32(len(k.out.Args) - len(args)), Count: int32(len(args))}
}

func (k *keeper) fact(fact rules.Fact) {
	if fact.Kind == signal.FactGraphQL && k.graphQL(fact) {
		return
	}
	mark, name := len(k.pending), ""
	k.inFact = true
	defer func() { k.inFact = false }()
	for _, slot := range fact.Slots {
		k.push(k.word(slot.Name), k.node(slot.Node, name))
		// A setting's value goes by the name of its key.
		if text, ok := k.Literal(slot.Node); ok && secret.Named(text) && !k.Nodes[k.Seen(slot.Node)].Hot {
			name = text
		}
	}
	k.out.Facts = append(k.out.Facts, signal.Fact{
		Kind: fact.Kind, Node: k.nodes[fact.Node], Scope: k.scope(fact.Scope), Line: k.line(fact.At), Slots: k.span(mark),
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
	mark := len(k.pending)
	for _, param := range k.ArgsOf(scope.Params) {
		k.push(k.word(param.Name), k.node(param.Node, k.Words[param.Name].Text))
	}
	kept.Params = k.span(mark)
	for _, base := range k.ArgsOf(scope.Bases) {
		k.push(k.word(base.Name), k.node(base.Node, ""))
	}
	kept.Bases = k.span(mark)
	if scope.Kind <= signal.ScopeExtension {
		k.want(scope.Name)
	}
	if k.keepsResult(scope) {
		kept.Result = k.node(scope.Result, k.Words[scope.Name].Text)
	}
	k.out.Scopes[at] = kept
	return at
}

func (k *keeper) keepsResult(scope syntax.Scope) bool {
	result := k.Nodes[k.Seen(scope.Result)]
	isAskedFor := k.isWanted(scope.Name) && result.Op != signal.OpCall && result.Op != signal.OpObject
	return isAskedFor || result.New || k.givesName(scope) || k.listsRoutes(scope) || k.matters(scope.Result, 0)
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
	kept := k.copy(k.Nodes[id], name)
	k.depth--
	// Keeping its scope may have kept it already, as the scope's result, and a router must stay one router.
	k.nodes[id] = cmp.Or(k.nodes[id], kept)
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
		if !k.mayLead(node, name) {
			return 0
		}
		return k.call(node, name)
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
		kept.Args = k.parts(node, name)
		return k.add(kept)
	case signal.OpTyped:
		k.want(node.Word)
	default:
	}
	kept.Name, kept.X = k.word(node.Word), k.node(node.X, name)
	kept.Args = k.parts(node, name)
	return k.add(kept)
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
