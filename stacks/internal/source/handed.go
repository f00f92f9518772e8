package source

import (
	"slices"

	"estate/stacks/internal/rules"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// A request's body may hold an address for its receiver to call, such as a callback.
// This file keeps the two ends of that; the ladder joins them by the field's name.

// noteHanded adds a fact for each field that holds an address, in a file that sends requests.
// A field that is called no more than "url" or "path" is a request's own.
func (k *keeper) noteHanded() {
	if !slices.ContainsFunc(k.Facts, func(f rules.Fact) bool { return f.Kind == signal.FactCall }) {
		return
	}
	for _, node := range k.Nodes {
		if node.Op != signal.OpObject && !node.New || !node.Hot {
			continue
		}
		for _, field := range k.ArgsOf(node.Args) {
			value := k.Nodes[k.Seen(field.Node)]
			if name := &k.Words[max(field.Name, 0)]; value.Op == signal.OpConcat && value.Hot && isOwnName(name.Text) {
				slots := []syntax.Arg{{Name: k.Intern("name"), Node: k.AddText(name.Text, 0)}, {Name: k.Intern("url"), Node: field.Node}}
				k.Facts = append(k.Facts, rules.Fact{Kind: signal.FactHands, At: value.At, Slots: slots})
			}
		}
	}
}

// isOwnName says whether a name has a word beside those for addresses.
func isOwnName(name string) bool {
	for word := range signal.Words(name) {
		if signal.SenseOf(word)&(signal.SenseLocator|signal.SenseClient) == 0 {
			return true
		}
	}
	return false
}

// fetchesField says whether a file of routes gives a parameter's field to a function named for a verb.
func (k *keeper) fetchesField(call syntax.Node) bool {
	if k.kinds&(1<<signal.FactRoute) == 0 || call.Args.Count == 0 {
		return false
	}
	field := k.Nodes[k.Seen(k.Args[call.Args.First].Node)]
	return field.Op == signal.OpMember && k.Nodes[k.Seen(field.X)].Op == signal.OpParam &&
		signal.VerbIn(k.Words[k.Nodes[call.X].Word].Text) != ""
}
