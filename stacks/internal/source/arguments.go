package source

import (
	"slices"
	"strings"

	"estate/stacks/internal/syntax"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// A table of more entries than this is data, and those that hold sentences are left out.
const longestTable = 64

// parts keeps the arguments of all but a call.
func (k *keeper) parts(node *syntax.Node, name string) signal.Span {
	args, mark := k.ArgsOf(node.Args), len(k.pending)
	isTable := node.Op == signal.OpObject || node.Op == signal.OpWith
	afterSecretMark := false
	k.hideFormatted(node)
	for i, arg := range args[:min(len(args), mostEntries)] {
		argName := name
		if arg.Name > 0 && !secret.Named(name) && k.Words[node.Word].Text != signal.HandleSettings {
			argName = k.Words[arg.Name].Text
		}
		text, isLiteral := k.Literal(arg.Node)
		switch {
		case arg.Name == syntax.TypeArg, isTable && isLiteral && len(args) > longestTable && !k.IsHot(arg.Node) && !isPlain(text):
			continue
		case node.Op == signal.OpEdit && i == 1:
			k.push(0, k.add(signal.Node{Op: signal.OpText, Name: k.text(text)}, 0))
			continue
		case afterSecretMark && isLiteral && (!strings.ContainsAny(text, "@:/;") || i+1 < len(args) && k.startsHost(args[i+1])):
			k.push(0, 0)
			continue
		}
		k.pushKeyed(arg, k.node(arg.Node, argName))
		if node.Op == signal.OpConcat && isLiteral && endsPath(text) {
			break
		}
		if !isLiteral && node.Op == signal.OpConcat {
			text = k.lastJoined(arg.Node)
		}
		afterSecretMark = node.Op == signal.OpConcat && k.precedesSecret(text, args[i+1:])
		if isLiteral && !isTable && node.Op != signal.OpConcat && node.Op != signal.OpList &&
			i == 0 && secret.Named(text) && !strings.Contains(text, "/") {
			name = text
		}
	}
	return k.span(mark)
}

// lastJoined is the literal in which a joined text ends, as a variable's does after `url += "&key="`.
func (k *keeper) lastJoined(id syntax.ID) (text string) {
	if node := &k.Nodes[k.Seen(id)]; node.Op == signal.OpConcat && node.Args.Count > 0 {
		text, _ = k.Literal(k.Args[node.Args.First+node.Args.Count-1].Node)
	}
	return text
}

// precedesSecret says whether what is joined on to text is a password: after "Password=", or between "user:" and "@".
func (k *keeper) precedesSecret(text string, rest []syntax.Arg) bool {
	if key, isPair := strings.CutSuffix(text, "="); isPair {
		return secret.Named(signal.LastWord(key)) || strings.ContainsAny(key, "?&")
	}
	return strings.HasSuffix(text, ":") && slices.ContainsFunc(rest[:min(len(rest), 4)], k.startsHost)
}

func (k *keeper) startsHost(arg syntax.Arg) bool {
	text, _ := k.Literal(arg.Node)
	return strings.HasPrefix(text, "@")
}

// query keeps what follows the literal in which a joined text's query starts: the names of parameters, and no values.
func (k *keeper) query(joined *syntax.Node, name string) int32 {
	args := k.ArgsOf(joined.Args)
	start := slices.IndexFunc(args, func(arg syntax.Arg) bool {
		text, _ := k.Literal(arg.Node)
		return endsPath(text)
	})
	if start < 0 || start == len(args)-1 {
		return 0
	}
	mark := len(k.pending)
	before, _ := k.Literal(args[start].Node)
	for _, arg := range args[start+1 : min(len(args), mostEntries)] {
		text, isLiteral := k.Literal(arg.Node)
		switch {
		case isLiteral && strings.Contains(text, "=") && len(text) <= syntax.LongestText && !strings.HasSuffix(before, "="):
			if names := clean("", "?&"+text); !strings.ContainsAny(names, " \t\n\"}") {
				k.push(0, k.add(signal.Node{Op: signal.OpText, Name: k.text(names)}, k.Nodes[k.Seen(arg.Node)].At))
			}
		case !isLiteral && !strings.HasSuffix(before, "="):
			k.push(0, k.node(arg.Node, name))
		}
		before = text
	}
	if len(k.pending) == mark {
		return 0
	}
	return k.add(signal.Node{Op: signal.OpList, Args: k.span(mark)}, 0)
}

// endsPath says whether a query starts in text, after which nothing is a part of the text that is kept.
func endsPath(text string) bool {
	_, query, found := strings.Cut(text, "?")
	return found && (query == "" || strings.Contains(query, "="))
}

func (k *keeper) call(id syntax.ID, name string) int32 {
	node := &k.Nodes[id]
	callee := &k.Words[k.Nodes[node.X].Word]
	if callee.Sense&signal.SenseTopic == 0 && secret.Named(callee.Text) {
		name = callee.Text
	}
	outer := k.addressing
	k.addressing = outer || k.marks[id]&handing != 0
	mark, placed := len(k.pending), 0
	for _, arg := range k.ArgsOf(node.Args) {
		value := &k.Nodes[k.Seen(arg.Node)]
		argName, wanted := name, true
		switch text := k.Texts[value.Text]; {
		case arg.Name == syntax.TypeArg:
			continue
		case arg.Name > 0 && !secret.Named(name):
			argName = k.Words[arg.Name].Text
		case value.Op == signal.OpText && !value.Hot:
			if wanted = k.mayBeName(node, placed, arg.Node); secret.Named(text) {
				name = text
			}
		}
		var copied int32
		if wanted {
			copied = k.node(arg.Node, argName)
		}
		k.pushKeyed(arg, copied)
		placed++
	}
	k.typeArguments(node.Args)
	k.addressing = outer
	return k.add(signal.Node{Op: signal.OpCall, New: node.New, X: k.node(node.X, ""), Args: k.span(mark)}, node.At)
}
