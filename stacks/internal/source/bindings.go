package source

import (
	"slices"
	"strings"

	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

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
	owner, value := &k.Words[scope.Name], k.Nodes[k.Seen(b.Node)]
	const telling = signal.SenseLocator | signal.SenseClient
	switch {
	case b.On != 0:
		return k.offersField(b)
	case scope.Kind >= signal.ScopeFunction:
		return false
	case name.Text == signal.Everything, name.Text == signal.DefaultExport, k.traits[b.Scope]&served != 0 && value.Op == signal.OpScope:
		return true
	case value.Op == signal.OpModule, value.Op == signal.OpMember && k.Nodes[value.X].Op == signal.OpModule:
		return isEntry
	case value.New && k.Nodes[value.X].Op == signal.OpScope:
		// An enum's constant.
		return value.Hot || owner.Sense&telling != 0 || namesService(owner.Text)
	case value.Op == signal.OpText && !value.Hot:
		text := k.Texts[value.Text]
		inTable := isTable || owner.Sense&telling != 0 || signal.IsShouted(name.Text) && namesService(owner.Text)
		return isPlain(text) && (inTable || name.Sense&telling != 0 || namesService(name.Text) || strings.ContainsAny(text, ".-"))
	case name.Sense&(signal.SenseLocator|signal.SenseConfig) != 0 && value.Op != signal.OpScope:
		return true
	}
	return k.matters(b.Node, 0) || owner.Sense&signal.SenseConfig != 0 && k.Nodes[b.Node].Op == signal.OpTyped
}

// offersField judges what is assigned to a field from outside its object.
func (k *keeper) offersField(b syntax.Binding) bool {
	sense, value := k.Words[b.Name].Sense, k.Nodes[k.Seen(b.Node)]
	switch {
	case value.Op == signal.OpScope:
		return k.matters(b.Node, 0)
	case k.Nodes[b.On].Op == signal.OpSelf:
		return false
	case value.Op == signal.OpParam && sense&(signal.SenseAddress|signal.SenseTopic) != 0:
		return true
	}
	return sense&(signal.SenseLocator|signal.SenseClient) != 0 && k.IsHot(b.Node)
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
		return k.traits[node.X]&active != 0 || k.scopes[node.X] != 0 || k.isHotType(scope) || k.givesName(scope) || k.listsRoutes(scope) || k.matters(scope.Result, depth+1)
	case node.Op == signal.OpObject, node.Op == signal.OpWith, node.Op == signal.OpEither:
		return slices.ContainsFunc(k.ArgsOf(node.Args), func(arg syntax.Arg) bool { return k.matters(arg.Node, depth+1) || k.givesVerb(arg) })
	case node.Op == signal.OpHole:
		return k.holdsHandle(k.Nodes[id])
	case node.Op == signal.OpCall:
		return k.Nodes[k.Seen(node.X)].Op == signal.OpScope && k.matters(node.X, depth+1)
	}
	return false
}

// givesVerb says whether an entry is the method among a request's options.
func (k *keeper) givesVerb(entry syntax.Arg) bool {
	if entry.Name <= 0 || k.Words[entry.Name].Text != "method" {
		return false
	}
	text, isLiteral := k.Literal(entry.Node)
	return isLiteral && signal.Verb(text) != "" || k.Nodes[k.Seen(entry.Node)].Op == signal.OpParam
}

// holdsHandle says whether a variable that was declared empty is given a client or the like by some function.
func (k *keeper) holdsHandle(variable syntax.Node) bool {
	return variable.Op == syntax.OpLocal && slices.Contains(k.handleNames, variable.Word)
}

func (k *keeper) noteHandleNames() {
	k.handleNames = k.handleNames[:0]
	for _, b := range k.Bindings {
		if b.Scope != 0 || b.On != 0 || len(k.handleNames) == mostHandleNames {
			continue
		}
		if value := k.Nodes[k.Seen(b.Node)]; value.Op == signal.OpHandle || value.Op == signal.OpCall && k.Words[k.Nodes[value.X].Word].Sense&signal.SenseClient != 0 {
			k.handleNames = append(k.handleNames, b.Name)
		}
	}
}

const mostHandleNames = 32

func (k *keeper) isHotType(scope syntax.Scope) bool {
	hasHotBase := slices.ContainsFunc(k.ArgsOf(scope.Bases), func(base syntax.Arg) bool { return k.Words[base.Name].Hot })
	return scope.Kind <= signal.ScopeExtension && (k.Words[scope.Name].Hot || hasHotBase)
}

// listsRoutes says whether a function that is named for routes returns a list, which may be of their handlers.
func (k *keeper) listsRoutes(scope syntax.Scope) bool {
	if k.Words[scope.Name].Sense&signal.SenseRouter == 0 {
		return false
	}
	result := k.Nodes[k.Seen(scope.Result)]
	if result.Op == signal.OpEither && result.Args.Count > 0 {
		result = k.Nodes[k.Seen(k.Args[result.Args.First].Node)]
	}
	return result.Op == signal.OpList
}

// givesName says whether a function returns what may be a topic: a dotted name, or any name if it is named for one.
func (k *keeper) givesName(scope syntax.Scope) bool {
	text, isLiteral := k.Literal(scope.Result)
	return isLiteral && scope.Params.Count == 0 && isPlain(text) && (strings.Contains(text, ".") || k.Words[scope.Name].Sense&signal.SenseLocator != 0)
}
