package trace

import (
	"strconv"
	"strings"

	"estate/stacks/signal"
)

// format fills the placeholders of printf and of the brace style alike.
func (r *run) format(args []argument) values {
	given := &frame{args: args[1:]}
	if len(args) == 2 && args[1].name == "" {
		if only := r.eval(args[1].thunk); len(only) == 1 && only[0].kind == isList {
			given.args = only[0].items
		} else if len(only) == 1 && only[0].kind == isObject {
			given.args = only[0].fields.own
		}
	}
	var all []text
	for _, form := range r.text(args[0].thunk) {
		all = append(all, r.fill(form, given)...)
	}
	return textValues(all)
}

func (r *run) fill(form text, given *frame) []text {
	filled, next := []text{{}}, 0
	add := func(pieces ...text) { filled = combine(filled, pieces, text.plus) }
	printf := strings.Contains(form.letters(), "%")
	for _, p := range form {
		if p.kind != signal.Literal {
			add(text{p})
			continue
		}
		from := 0
		for _, found := range signal.FormatPlaceholder().FindAllStringSubmatchIndex(p.name, -1) {
			group := func(i int) string { return p.name[max(0, found[2*i]):max(0, found[2*i+1])] }
			name, place := group(1)+group(3), -1
			if printf && p.name[found[0]] == '{' {
				continue
			}
			if number, err := strconv.Atoi(group(2) + group(3)); err == nil {
				place = number - len(group(2))
			} else if name == "" {
				place = next
				next++
			}
			add(literal(p.name[from:found[0]]))
			if arg, ok := given.argument(name+strings.Repeat("#", min(1, place+1)), place); ok {
				add(r.text(arg)...)
			} else {
				add(text{{kind: signal.Hole, name: name}})
			}
			from = found[1]
		}
		add(literal(p.name[from:]))
	}
	return filled
}
