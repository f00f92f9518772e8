package source

import (
	"strconv"
	"strings"

	"estate/stacks/internal/syntax"
	"estate/stacks/secret"
	"estate/stacks/signal"
)

// hideFormatted makes a hole of each literal that a format puts only where the filter keeps nothing, as in a login or a query.
func (k *keeper) hideFormatted(node *syntax.Node) {
	args := k.ArgsOf(node.Args)
	if node.Op != signal.OpFormat || len(args) < 2 {
		return
	}
	form, _ := k.Literal(args[0].Node)
	if !strings.ContainsAny(form, "@=") || len(form) > syntax.LongestText {
		return
	}
	values := args[1:]
	if only := k.Nodes[values[0].Node]; len(values) == 1 && (only.Op == signal.OpList || only.Op == signal.OpObject) {
		values = k.ArgsOf(only.Args)
	}
	text, dropped := parseForm(form), map[string]bool{}
	for _, part := range text {
		if part.Kind == signal.Hole {
			dropped[part.Name] = true
		}
	}
	for _, part := range secret.CleanText("", text) {
		if part.Kind == signal.Hole {
			delete(dropped, part.Name)
		}
	}
	place := 0
	for _, value := range values {
		name := strconv.Itoa(place)
		if value.Name > 0 {
			name = k.Words[value.Name].Text
		} else {
			place++
		}
		if dropped[name] && k.Nodes[value.Node].Op == signal.OpText {
			k.nodes[value.Node] = k.add(signal.Node{}, 0)
		}
	}
}

// parseForm makes a hole of each placeholder, with its name or its place.
func parseForm(form string) (text signal.Text) {
	from, next, printf := 0, 0, strings.Contains(form, "%")
	for _, found := range signal.FormatPlaceholder().FindAllStringSubmatchIndex(form, -1) {
		if printf && form[found[0]] == '{' {
			continue
		}
		group := func(i int) string { return form[max(0, found[2*i]):max(0, found[2*i+1])] }
		name := group(1) + group(3)
		if place, err := strconv.Atoi(group(2)); err == nil {
			name = strconv.Itoa(place - 1)
		} else if name == "" {
			name = strconv.Itoa(next)
			next++
		}
		text, from = append(text.Append(form[from:found[0]]), signal.Part{Kind: signal.Hole, Name: name}), found[1]
	}
	return text.Append(form[from:])
}
