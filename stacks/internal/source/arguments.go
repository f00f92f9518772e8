package source

import (
	"slices"
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/internal/syntax"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// parts keeps the arguments of all but a call.
func (k *keeper) parts(node syntax.Node, name string) signal.Span {
	args, mark := k.ArgsOf(node.Args), len(k.pending)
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
			k.push(0, k.add(signal.Node{Op: signal.OpText, Name: k.text(text)}))
			continue
		case afterSecretMark && isLiteral && !strings.ContainsAny(text, "@:/;"):
			k.push(0, 0)
			continue
		}
		k.push(k.word(arg.Name), k.node(arg.Node, argName))
		if node.Op == signal.OpConcat && isLiteral && endsPath(text) {
			break
		}
		afterSecretMark = isLiteral && node.Op == signal.OpConcat && k.precedesSecret(text, args[i+1:])
		if isLiteral && !isTable && node.Op != signal.OpConcat && node.Op != signal.OpList && i == 0 && secret.Named(text) && !strings.Contains(text, "/") {
			name = text
		}
	}
	return k.span(mark)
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
	if value := k.Nodes[entry.Node]; value.Op == signal.OpMember && signal.Verb(k.Words[value.Word].Text) != "" {
		return true
	}
	text, isLiteral := k.Literal(entry.Node)
	return isLiteral && (signal.Verb(text) != "" || entries < 64 && isPlain(text) && (k.inFact || strings.ContainsAny(text, ".-"))) || k.isWanted(entry.Name)
}

// mayLead says whether a call's result could be followed to something. The name is that of what it is bound to.
func (k *keeper) mayLead(call syntax.Node, name string) bool {
	const withinSlot = 3
	args, callee := k.ArgsOf(call.Args), k.Nodes[k.Seen(call.X)]
	switch {
	case call.Hot, call.New, len(args) == 0, callee.Op == signal.OpScope, callee.Op == signal.OpModule, callee.Op == signal.OpMember && k.isRest(callee.X):
		return true
	case k.inFact && k.depth <= withinSlot, makesOptions(k.Words[callee.Word].Text), signal.SenseOf(name)&signal.SensePath != 0:
		return true
	}
	isConversion := len(args) == 1 && callee.Op == signal.OpName && k.Words[callee.Word].Roles&lexer.Noise != 0
	return isConversion || k.namesSomething(args[0].Node)
}

// makesOptions accepts the name of a function that may give a request's method.
func makesOptions(name string) bool {
	return strings.HasSuffix(name, "ptions") || strings.HasSuffix(name, "Opts")
}

// isRest says whether a value is the parameter that takes all further arguments.
func (k *keeper) isRest(id syntax.ID) bool {
	node := k.Nodes[k.Seen(id)]
	return node.Op == signal.OpParam && slices.ContainsFunc(k.ArgsOf(k.Scopes[node.X].Params), func(param syntax.Arg) bool {
		return param.Name == node.Word && k.Words[k.Nodes[param.Node].Word].Text == signal.Rest
	})
}

// mayBeName says whether a literal that is not hot could be a name or a verb, where it stands among a call's arguments.
func (k *keeper) mayBeName(call syntax.Node, place int, arg syntax.ID) bool {
	text, _ := k.Literal(arg)
	callee := &k.Words[k.Nodes[call.X].Word]
	switch {
	case place == 0, text == "", signal.Verb(text) != "", k.Words[k.Nodes[arg].Word].Sense != 0:
		return true
	case call.New && k.Nodes[call.X].Op == signal.OpScope:
		return strings.Contains(text, ".")
	}
	return callee.Sense&(signal.SenseMessage|signal.SenseLocator|signal.SenseConfig) != 0 || signal.SendsMessage(callee.Text)
}

// call keeps a literal argument that is not hot only where it may be a name, since it may as well be a password.
func (k *keeper) call(node syntax.Node, name string) int32 {
	callee := &k.Words[k.Nodes[node.X].Word]
	if callee.Sense&signal.SenseTopic == 0 && secret.Named(callee.Text) {
		name = callee.Text
	}
	if function := k.Nodes[k.Seen(node.X)]; k.inFact && function.Op == signal.OpScope {
		at := k.scope(function.X)
		result := k.node(k.Scopes[function.X].Result, name)
		k.out.Scopes[at].Result = result
	}
	mark, placed := len(k.pending), 0
	for _, arg := range k.ArgsOf(node.Args) {
		value := k.Nodes[k.Seen(arg.Node)]
		argName, wanted := name, true
		switch text := k.Texts[value.Text]; {
		case arg.Name == syntax.TypeArg, arg.Name > 0 && !k.worthAField(arg, 0):
			continue
		case arg.Name > 0:
			argName = k.Words[arg.Name].Text
		case value.Op == signal.OpCall && placed == 0 && callee.Sense&signal.SenseSend != 0:
			argName = endpointLabel
		case value.Op == signal.OpScope:
			wanted = k.Scopes[value.X].Name != 0 || k.IsHot(k.Scopes[value.X].Result)
		case value.Op == signal.OpText && !value.Hot:
			wanted = k.mayBeName(node, placed, arg.Node)
			if secret.Named(text) {
				name = text
			}
		}
		copied := signal.Arg{Name: k.word(arg.Name)}
		if wanted {
			copied.Node = k.node(arg.Node, argName)
		}
		k.push(copied.Name, copied.Node)
		placed++
	}
	return k.add(signal.Node{Op: signal.OpCall, X: k.node(node.X, ""), Args: k.span(mark)})
}
