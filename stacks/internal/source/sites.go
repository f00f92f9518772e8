package source

import (
	"slices"
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// mayHandOn says whether a call may hand an address to a wrapper, or be made on a client or router.
func (k *keeper) mayHandOn(site syntax.Site) bool {
	call := k.Nodes[site.Node]
	callee := k.Nodes[call.X]
	mayMatter := k.handsOn(call) || k.fetchesField(call) || k.isOnClient(callee) || k.isOnRouter(callee) ||
		callee.Op == signal.OpName && k.holdsRoutes(site.Scope)
	return mayMatter && !k.isNoise(callee) && !k.isExplained(site.Node)
}

func (k *keeper) isNoise(callee syntax.Node) bool {
	name := &k.Words[callee.Word]
	return k.isOnNoise(callee) || name.Roles&lexer.Noise != 0 || strings.HasSuffix(name.Text, "Exception") ||
		strings.HasSuffix(name.Text, "Error")
}

func (k *keeper) isOnNoise(callee syntax.Node) bool {
	return callee.Op == signal.OpMember && k.Words[k.Nodes[callee.X].Word].Roles&lexer.Noise != 0
}

// isExplained says that a rule knows what a call is. One that looks like a request or a message may still be a wrapper.
func (k *keeper) isExplained(call syntax.ID) bool {
	const doubtful = 1<<signal.FactRead | 1<<signal.FactPublish | 1<<signal.FactSubscribe
	if made := k.Nodes[call].Made; made != 0 && k.Nodes[made].Op != signal.OpDefault {
		return true
	}
	kinds := k.matched[call] &^ doubtful
	return kinds != 0 && kinds&(1<<signal.FactCall) == 0
}

// handsOn says whether an argument could be an address, a path or a topic.
func (k *keeper) handsOn(call syntax.Node) bool {
	if call.Args.Count == 0 {
		return false
	}
	callee := k.Nodes[call.X]
	name := &k.Words[callee.Word]
	takesName := func() bool {
		return name.Sense&(signal.SenseMessage|signal.SenseLocator|signal.SenseSend) != 0 || k.makesClient(call) ||
			k.isVerbCall(callee) || signal.SendsMessage(name.Text)
	}
	return slices.ContainsFunc(k.ArgsOf(call.Args), func(arg syntax.Arg) bool {
		label := &k.Words[max(arg.Name, 0)]
		switch {
		case arg.Name == syntax.TypeArg:
			return false
		case k.IsHot(arg.Node), label.Text == endpointLabel, name.Sense&signal.SenseSend != 0 && k.isCase(arg.Node):
			return true
		}
		return k.namesSomething(arg.Node) && (label.Sense&signal.SenseTopic != 0 || takesName())
	})
}

// makesClient says whether a call may build the client of the resource that one word names: `super("users")`, `createApi("users")`.
func (k *keeper) makesClient(call syntax.Node) bool {
	word, isLiteral := k.Literal(k.Args[call.Args.First].Node)
	if !isLiteral || word == "" || word[0] < 'a' {
		return false
	}
	callee, seen := k.Nodes[call.X], k.Nodes[k.Seen(call.X)]
	switch {
	case callee.Op == signal.OpMember:
		return k.Nodes[callee.X].Op == signal.OpSuper && k.Words[callee.Word].Roles&lexer.Constructor != 0
	case seen.Op == signal.OpScope:
		return k.Scopes[seen.X].Parent == 0
	}
	return callee.Op == signal.OpSuper || k.Words[callee.Word].Sense&signal.SenseClient != 0
}

// endpointLabel marks an argument that describes a request, though it may spell no path.
const endpointLabel = "endpoint"

// holdsRoutes says whether the functions called in a scope may add routes to it: it is a mounted
// block or, where routes are written in blocks, a function that such a block may call.
func (k *keeper) holdsRoutes(scope int32) bool {
	inBlocks := k.kinds&(1<<signal.FactMount) != 0 && k.Language.Braces == syntax.BracesFunction
	return k.mounted[scope] || inBlocks && k.Scopes[scope].Parent == 0
}

// isOnRouter says whether a method, which may be an extension, is called on a router or on a chain of calls from one.
func (k *keeper) isOnRouter(callee syntax.Node) bool {
	for steps := 0; steps < 8 && callee.Op == signal.OpMember; steps++ {
		receiver := k.Nodes[k.Seen(callee.X)]
		if receiver.Op != signal.OpCall {
			return receiver.Op == signal.OpHandle && k.Words[receiver.Word].Text == signal.HandleRouter
		}
		callee = k.Nodes[receiver.X]
	}
	return false
}

func (k *keeper) isOnClient(callee syntax.Node) bool {
	return callee.Op == signal.OpMember && (k.isClient(callee.X) || k.Thorough && k.Nodes[k.Seen(callee.X)].Op != signal.OpModule)
}

// isCase says whether an argument may be an enum's case: `Type.name(…)`, `.name(…)` or either without arguments.
func (k *keeper) isCase(id syntax.ID) bool {
	node := k.Nodes[id]
	if node.Op == signal.OpCall {
		node = k.Nodes[node.X]
	}
	return k.Language.ImplicitReturn && (node.Op == signal.OpName || node.Op == signal.OpMember && k.Words[k.Nodes[node.X].Word].Text < "a")
}

// isVerbCall says whether a function is named for an HTTP verb and is no map's, so that one word may be its path.
func (k *keeper) isVerbCall(callee syntax.Node) bool {
	name := strings.TrimSuffix(strings.TrimLeft(k.Words[callee.Word].Text, "_"), "Async")
	if len(name) > len("DELETE") || signal.Verb(name) == "" {
		return false
	}
	receiver := k.Nodes[k.Seen(callee.X)]
	return callee.Op != signal.OpMember || strings.EqualFold(name, "post") ||
		receiver.Op == signal.OpSelf || k.IsImported(k.Nodes[callee.X].Word) ||
		k.Words[k.Nodes[callee.X].Word].Sense&signal.SenseSend != 0
}

// namesSomething accepts a literal, a constant or a construction, any of which may be a topic.
func (k *keeper) namesSomething(id syntax.ID) bool {
	node := k.Nodes[k.Seen(id)]
	if node.Op == signal.OpConcat {
		node = k.Nodes[k.Seen(k.Args[node.Args.First].Node)]
	}
	return node.Op == signal.OpText && isPlain(k.Texts[node.Text]) || node.New || signal.IsShouted(k.Words[node.Word].Text)
}

// isClient says whether a receiver's name, type or value is that of a client.
func (k *keeper) isClient(id syntax.ID) bool {
	for steps := 0; id != 0 && steps < 8; steps++ {
		node := k.Nodes[id]
		word := &k.Words[node.Word]
		switch {
		case node.Op == signal.OpHandle:
			return word.Text == signal.HandleRPC
		case word.Sense&signal.SenseClient != 0, word.Sense&signal.SensePath != 0 &&
			node.Op == signal.OpName && strings.HasSuffix(word.Text, "s"):
			return true
		case node.Made != 0:
			id = node.Made
		case node.Op == syntax.OpLocal:
			id = node.Peek
		case node.Op == signal.OpDefault, node.Op == signal.OpTyped && node.Args.Count > 0:
			id = k.Args[node.Args.First+node.Args.Count-1].Node
		case node.Op == signal.OpTyped, node.Op == signal.OpCall:
			id = node.X
		default:
			return false
		}
	}
	return false
}
