package source

import (
	"slices"
	"strings"

	"estate/stacks/internal/lexer"
	"estate/stacks/internal/rules"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// keeper decides what of a parsed file is kept: the facts, the calls that may
// hand an address on, the names that may hold one, and all that these refer to.
type keeper struct {
	*rules.Matcher
	out signal.Code
	// nodes and scopes give the kept index of each in the tree, or 0.
	nodes, scopes []int32
	strings       map[string]int32
	// traits holds what is known of each scope, and matched the kinds of fact found at each call.
	traits  []scopeTraits
	matched map[syntax.ID]uint64
	// wanted counts the names that kept nodes refer to.
	wanted    int
	lineEnds  []int32
	mentions  []signal.Mention
	fileCount int32
	// kinds has a bit for each kind of fact in the file.
	kinds       uint64
	callsClient bool
	// inFact says that a fact's slots are being kept, where less is left out.
	inFact bool
	depth  int
}

type scopeTraits uint8

const (
	// active: it holds a fact or a kept call.
	active scopeTraits = 1 << iota
	// mounted: it is a block of routes, so the functions that it calls are too.
	mounted
	// served: it implements an RPC service, so its methods matter.
	served
)

func (k *keeper) keep(code *signal.Code, fileName string) {
	k.start()
	k.markScopes()
	for _, site := range k.Sites {
		if k.worthKeeping(site) {
			k.activate(site.Scope)
			k.out.Sites = append(k.out.Sites, signal.Site{Node: site.Node, Scope: site.Scope})
		}
	}
	for i, site := range k.out.Sites {
		call := k.Nodes[site.Node]
		k.out.Sites[i] = signal.Site{Node: k.site(site.Node), Scope: k.scope(site.Scope), Line: k.line(call.At), OnClient: k.isOnClient(k.Nodes[call.X])}
		k.callsClient = k.callsClient || k.out.Sites[i].OnClient
	}
	for _, fact := range k.Facts {
		k.fact(fact)
	}
	k.bindings(code.Entry, signal.SenseOf(fileName)&(signal.SenseLocator|signal.SenseConfig) != 0)

	code.Main, code.Mentions, code.Imports = k.Main, k.mentioned(), k.imports(code.Shared)
	if len(k.out.Facts)+len(k.out.Sites)+len(k.out.Bindings) > 0 {
		code.Strings, code.Nodes, code.Args = slices.Clone(k.out.Strings), slices.Clone(k.out.Nodes), slices.Clone(k.out.Args)
		code.Scopes, code.Bindings = slices.Clone(k.out.Scopes), slices.Clone(k.out.Bindings)
		code.Sites, code.Facts = slices.Clone(k.out.Sites), slices.Clone(k.out.Facts)
	}
}

// imports leaves out those of single types, unless they tell what a kept name means, or which SDK or RPC package is in use.
func (k *keeper) imports(shared bool) (kept []string) {
	_, hasStub := k.strings[signal.HandleRPC]
	all := hasStub || k.kinds&(1<<signal.FactRPCServer) != 0
	for _, module := range k.Imports {
		last := module[strings.LastIndexByte(module, '/')+1:]
		_, isUsed := k.strings[last]
		wanted := all || isUsed || !shared || last >= "a" || k.callsClient && signal.SenseOf(module)&signal.SenseClient != 0
		if wanted && len(module) < syntax.LongestText && !slices.Contains(kept[max(0, len(kept)-32):], module) {
			kept = append(kept, clean("", module))
		}
	}
	return kept
}

func (k *keeper) start() {
	if k.strings == nil || len(k.strings) > 200 {
		k.strings, k.matched = map[string]int32{}, map[syntax.ID]uint64{}
	}
	clear(k.strings)
	clear(k.matched)
	k.fileCount++
	out := &k.out
	k.out = signal.Code{
		Strings: append(out.Strings[:0], ""), Nodes: append(out.Nodes[:0], signal.Node{}), Scopes: append(out.Scopes[:0], signal.Scope{}),
		Args: out.Args[:0], Bindings: out.Bindings[:0], Sites: out.Sites[:0], Facts: out.Facts[:0],
	}
	k.nodes, k.scopes, k.traits = zeroed(k.nodes, len(k.Nodes)), zeroed(k.scopes, len(k.Scopes)), zeroed(k.traits, len(k.Scopes))
	k.lineEnds, k.kinds, k.callsClient = k.lineEnds[:0], 0, false
}

func (k *keeper) want(name lexer.WordID) {
	if !k.isWanted(name) {
		k.Words[name].Wanted = k.fileCount
		k.wanted++
	}
}

func (k *keeper) isWanted(name lexer.WordID) bool { return k.Words[name].Wanted == k.fileCount }

func zeroed[T any](list []T, size int) []T {
	list = slices.Grow(list[:0], size)[:size]
	clear(list)
	return list
}

func (k *keeper) markScopes() {
	for _, fact := range k.Facts {
		k.activate(fact.Scope)
		k.matched[fact.Node] |= 1 << fact.Kind
		k.kinds |= 1 << fact.Kind
		for _, slot := range fact.Slots {
			node := k.Nodes[k.Seen(slot.Node)]
			if node.Op == signal.OpScope && fact.Kind == signal.FactMount && k.Scopes[node.X].Name == 0 {
				k.traits[node.X] |= mounted
			}
			if node.Op == signal.OpScope && fact.Kind == signal.FactRPCServer {
				k.traits[node.X] |= served
			}
		}
	}
}

func (k *keeper) activate(scope int32) {
	for ; k.traits[scope]&active == 0; scope = k.Scopes[scope].Parent {
		k.traits[scope] |= active
	}
}

// worthKeeping says whether a call may hand an address to a wrapper, or be made on a client.
func (k *keeper) worthKeeping(site syntax.Site) bool {
	call := k.Nodes[site.Node]
	callee := k.Nodes[call.X]
	name := &k.Words[callee.Word]
	if name.Roles&lexer.Noise != 0 || callee.Op == signal.OpMember && k.Words[k.Nodes[callee.X].Word].Roles&lexer.Noise != 0 {
		return false
	}
	if kinds := k.matched[site.Node] &^ (1<<signal.FactRead | 1<<signal.FactPublish | 1<<signal.FactSubscribe); kinds != 0 && kinds&(1<<signal.FactCall) == 0 || call.Made != 0 && k.Nodes[call.Made].Op != signal.OpDefault {
		return false
	}
	if strings.HasSuffix(name.Text, "Exception") || strings.HasSuffix(name.Text, "Error") {
		return false
	}
	takesName := name.Sense&(signal.SenseMessage|signal.SenseLocator|signal.SenseSend) != 0 || k.isVerbCall(callee) || signal.SendsMessage(name.Text)
	for _, arg := range k.ArgsOf(call.Args) {
		if arg.Name == syntax.TypeArg {
			continue
		}
		if k.IsHot(arg.Node) || arg.Name > 0 && k.Words[arg.Name].Text == "endpoint" || name.Sense&signal.SenseSend != 0 && k.isCase(arg.Node) ||
			(takesName || arg.Name > 0 && k.Words[arg.Name].Sense&signal.SenseTopic != 0) && k.namesSomething(arg.Node) {
			return true
		}
	}
	// Where blocks hold routes, so do the functions that those call, and the ones that these call.
	inRoutes := k.traits[site.Scope]&mounted != 0 || k.kinds&(1<<signal.FactMount) != 0 && k.Language.Braces == syntax.BracesFunction && k.Scopes[site.Scope].Parent == 0
	return inRoutes && callee.Op == signal.OpName || k.isOnClient(callee) || callee.Op == signal.OpMember && k.isOnRouter(callee)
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
	return callee.Op != signal.OpMember || strings.EqualFold(name, "post") || receiver.Op == signal.OpSelf || k.IsImported(k.Nodes[callee.X].Word) ||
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
		case word.Sense&signal.SenseClient != 0, word.Sense&signal.SensePath != 0 && node.Op == signal.OpName && strings.HasSuffix(word.Text, "s"):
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

// bindings keeps those that other files may need, then those that anything kept refers to.
func (k *keeper) bindings(isEntry, isTable bool) {
	rest := k.Bindings
	for first := true; len(rest) > 0; first = false {
		before := k.wanted
		rest = slices.DeleteFunc(rest, func(b syntax.Binding) bool {
			keep := k.isWanted(b.Name) && (b.On == 0 || k.Nodes[b.On].Op == signal.OpSelf) || first && k.offers(b, isEntry, isTable)
			if keep {
				k.binding(b)
			}
			return keep
		})
		if k.wanted == before {
			return
		}
	}
}

// offers says whether a binding could matter to another file.
func (k *keeper) offers(b syntax.Binding, isEntry, isTable bool) bool {
	name, scope := &k.Words[b.Name], k.Scopes[b.Scope]
	value := k.Nodes[k.Seen(b.Node)]
	switch {
	case b.On != 0:
		return k.Nodes[b.On].Op != signal.OpSelf && name.Sense&(signal.SenseLocator|signal.SenseClient) != 0 && (k.IsHot(b.Node) || value.Op == signal.OpParam && name.Sense&(signal.SenseAddress|signal.SenseTopic) != 0) ||
			value.Op == signal.OpScope && k.matters(b.Node, 0)
	case scope.Kind >= signal.ScopeFunction:
		return false
	case name.Text == signal.Everything || name.Text == signal.DefaultExport || k.traits[b.Scope]&served != 0 && value.Op == signal.OpScope:
		return true
	case value.Op == signal.OpModule || value.Op == signal.OpMember && k.Nodes[value.X].Op == signal.OpModule:
		return isEntry
	case value.New && k.Nodes[value.X].Op == signal.OpScope:
		return value.Hot || k.Words[scope.Name].Sense&(signal.SenseLocator|signal.SenseClient) != 0 || namesService(k.Words[scope.Name].Text)
	case value.Op == signal.OpText && !value.Hot:
		text := k.Texts[value.Text]
		named := isTable || (name.Sense|k.Words[scope.Name].Sense)&(signal.SenseLocator|signal.SenseClient) != 0 || strings.ContainsAny(text, ".-") || namesService(name.Text) ||
			signal.IsShouted(name.Text) && namesService(k.Words[scope.Name].Text)
		return named && isPlain(text)
	}
	return k.matters(b.Node, 0) || name.Sense&(signal.SenseLocator|signal.SenseConfig) != 0 && value.Op != signal.OpScope ||
		k.Words[scope.Name].Sense&signal.SenseConfig != 0 && k.Nodes[b.Node].Op == signal.OpTyped
}

func namesService(name string) bool {
	for word := range signal.Words(name) {
		for _, known := range [...]string{"service", "services", "version", "event", "events", "constant", "constants", "names"} {
			if len(word) == len(known) && strings.EqualFold(word, known) {
				return true
			}
		}
	}
	return false
}

// matters says whether a value is hot, or is or holds a function that gives or does something that is.
func (k *keeper) matters(id syntax.ID, depth int) bool {
	if k.IsHot(id) {
		return true
	}
	node := k.Nodes[k.Seen(id)]
	switch {
	case depth > 4:
		return false
	case node.Op == signal.OpScope:
		scope := k.Scopes[node.X]
		hotType := scope.Kind <= signal.ScopeExtension && (k.Words[scope.Name].Hot || slices.ContainsFunc(k.ArgsOf(scope.Bases), func(base syntax.Arg) bool { return k.Words[base.Name].Hot }))
		return k.traits[node.X]&active != 0 || k.scopes[node.X] != 0 || hotType || k.givesName(scope) || k.matters(scope.Result, depth+1)
	case node.Op == signal.OpObject, node.Op == signal.OpWith, node.Op == signal.OpEither:
		return slices.ContainsFunc(k.ArgsOf(node.Args), func(arg syntax.Arg) bool { return k.matters(arg.Node, depth+1) })
	case node.Op == signal.OpCall:
		return k.Nodes[k.Seen(node.X)].Op == signal.OpScope && k.matters(node.X, depth+1)
	}
	return false
}

// givesName says whether a function returns what may be a topic: a dotted name, or any name if it is named for one.
func (k *keeper) givesName(scope syntax.Scope) bool {
	text, isLiteral := k.Literal(scope.Result)
	return isLiteral && scope.Params.Count == 0 && isPlain(text) && (strings.Contains(text, ".") || k.Words[scope.Name].Sense&signal.SenseLocator != 0)
}
