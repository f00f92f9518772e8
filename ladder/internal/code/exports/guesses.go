package exports

import (
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// guess reads a member whose receiver is not known, or the method of an interface, by the library's types that the service uses.
func (x *finder) guess(at place) {
	name, owner := at.expr().Name(), (*trace.Class)(nil)
	if at.node == 0 {
		method := trace.Scope{File: at.File, ID: at.scope}
		name, owner = method.Name(), method.Parent().Class()
	} else if things := x.receivers(at, at.expr().With(at.Nodes[at.node].X)); len(things) > 0 {
		owner = things[0].Class
	}
	const mostNamesakes = 64
	var fitting, others []export
	for _, c := range x.declared[name][:min(len(x.declared[name]), mostNamesakes)] {
		named := x.ofClass(c)
		if named.library == nil || !x.isTouched(c) {
			continue
		}
		to := export{named.library, named.memberName(name)}
		isBelow := func(sub *trace.Class) bool { return slices.Contains(sub.Lineage(), c) }
		switch fits := owner != nil && slices.ContainsFunc(owner.Subs(), isBelow); {
		case fits && !slices.Contains(fitting, to):
			fitting = append(fitting, to)
		case !fits && !slices.Contains(others, to) && (isPhrase(name) && at.call != 0 || x.isNamedLike(at, c)):
			others = append(others, to)
		}
	}
	isSure := len(fitting) == 1 && (isPhrase(name) || !x.own[name])
	if fitting == nil && at.node != 0 {
		fitting, isSure = others, len(others) == 1 && isPhrase(name) && at.call != 0 && !x.own[name]
	}
	for _, to := range fitting {
		x.add(at, to, !isSure, false)
	}
}

// isTouched says whether the service surely uses a type, one below it, or something of their modules.
func (x *finder) isTouched(c *trace.Class) bool {
	is := func(c *trace.Class) bool {
		f := x.file(c.Home().File)
		return x.touched[x.ofClass(c)] || f.module != "" && x.touched[export{f.library, f.module}]
	}
	return is(c) || slices.ContainsFunc(c.Subs(), is)
}

func isPhrase(name string) bool { return signal.LastWord(name) != name }

// isNamedLike says whether a receiver's name ends as a type's does.
func (x *finder) isNamedLike(at place, c *trace.Class) bool {
	if at.node == 0 {
		return false
	}
	receiver := words.Split(at.expr().With(untyped(at.File, at.Nodes[at.node].X)).Name())
	return len(receiver) > 0 && strings.EqualFold(receiver[len(receiver)-1], signal.LastWord(c.Name()))
}
