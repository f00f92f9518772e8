package source

import (
	"slices"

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
	// handleNames are the file's variables that are given a handle, or what a function named for clients makes.
	handleNames []lexer.WordID
	// wanted counts the names that kept nodes refer to.
	wanted   int
	lineEnds []int32
	mentions []signal.Mention
	// modules has the imports of earlier files, as they are kept.
	modules map[string]string
	lower   []byte
	// pending holds the arguments of the nodes that are being kept.
	pending   []signal.Arg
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
	k.noteHanded()
	k.start()
	k.markScopes()
	k.noteHandleNames()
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
