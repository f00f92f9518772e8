package rules

import (
	"slices"
	"strings"

	"estate/ladder/graph"
)

// reach is a use as it meets one field on its path.
type reach struct {
	*graph.FieldUse
	// name is how the use spells the field, and ends says that its path goes no further.
	name string
	ends bool
}

func when(holds bool, effect Effect) Effect {
	if holds {
		return effect
	}
	return Spares
}

func never(*edit, reach) Effect   { return Spares }
func perhaps(*edit, reach) Effect { return MayBreak }

// byName spares a user that already goes by the new name.
func byName(e *edit, use reach) Effect {
	return when(use.name != e.renamedTo && (!use.AnyCase || !strings.EqualFold(use.name, e.renamedTo)), Breaks)
}

// byNumber spares a user whose own copy of the contract already has the new number.
func byNumber(e *edit, use reach) Effect { return when(!use.ends || use.Number != e.number, Breaks) }

func readAsOld(e *edit, use reach) Effect {
	switch {
	case use.ends && use.Kind != "" && e.was.outer != e.now.outer && holds(use.Kind, e.now.outer):
		return Spares
	case e.was.inner == graph.KindInteger && e.now.inner == graph.KindNumber && use.Kind == "":
		return MayBreak
	}
	return Breaks
}

func sentAsOld(e *edit, use reach) Effect {
	switch {
	case use.ends && use.Kind != "" && e.was.outer != e.now.outer && holds(e.now.outer, use.Kind):
		return Spares
	// Many decoders turn one plain value into another.
	case isPlain(e.was.outer) && isPlain(e.now.outer):
		return MayBreak
	}
	return Breaks
}

func compared(e *edit, use reach) Effect { return when(use.ends && e.goneValue(use) != nil, Breaks) }

func sentValue(e *edit, use reach) Effect {
	return max(compared(e, use), when(use.ends && len(use.Values) == 0, MayBreak))
}

// goneValue returns a value of the use that the field could have before, and cannot now.
func (e *edit) goneValue(use reach) *graph.Value {
	for i, value := range use.Values {
		is := func(other graph.Value) bool { return strings.EqualFold(other.Text, value.Text) }
		if slices.ContainsFunc(e.gone, is) && !slices.ContainsFunc(e.left, sameText(value)) ||
			e.gone == nil && !slices.ContainsFunc(e.left, is) {
			return &use.Values[i]
		}
	}
	return nil
}

func sameText(value graph.Value) func(graph.Value) bool {
	return func(other graph.Value) bool { return other.Text == value.Text }
}

// form is a kind and, for a list, that of its items. For any other, inner is outer.
type form struct{ outer, inner graph.Kind }

func formOf(types graph.Types, shape *graph.Shape) form {
	outer, _ := types.Resolve(shape)
	inner, _ := types.Element(shape)
	return form{outer.Kind, inner.Kind}
}

func (f form) String() string {
	if f.outer == graph.KindList && f.inner != "" {
		return "list of " + string(f.inner)
	}
	return string(f.outer)
}

func (f form) holds(other form) bool {
	return holds(f.outer, other.outer) && holds(f.inner, other.inner)
}

// holds says whether one who expects a kind can take a value of another. What is not known fits all.
func holds(expected, given graph.Kind) bool {
	keyed := func(kind graph.Kind) bool { return kind == graph.KindObject || kind == graph.KindMap }
	return expected == given || expected == "" || given == "" || keyed(expected) && keyed(given) ||
		expected == graph.KindNumber && given == graph.KindInteger
}

func isPlain(kind graph.Kind) bool {
	return kind != graph.KindObject && kind != graph.KindMap && kind != graph.KindList
}
