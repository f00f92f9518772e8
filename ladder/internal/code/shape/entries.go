package shape

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Value is what an expression is known to be.
type Value struct{ v *value }

// Eval works out an expression. A parameter that no frame gives is what any of its function's callers does.
func (m *Reader) Eval(e trace.Expr, frames []trace.Frame) Value {
	r := m.begin(frames, true)
	return Value{r.whole(r.eval(e, nil))}
}

// Entry is a field of an object that is sent.
type Entry struct {
	// Name is that on the wire, and Member that in the code.
	Name, Member string
	Value        Value
	Given        Given
	// At is the line that gives it a value, if one is known.
	At trace.Place
}

// Given says whether a field was seen to be given a value.
type Given uint8

// A field is Unset if its object was made by name without it, and Unseen if no more than its type is known.
const (
	Set Given = iota
	Unset
	Unseen
)

// Entries returns the fields of a value that is an object, or of the objects that it lists or may be.
func (m *Reader) Entries(of Value) (entries []Entry, open, found bool) {
	m.r.steps = 0
	for _, v := range of.v.alternatives() {
		if v.sort == isList {
			v = v.part(0)
		}
		for _, one := range v.alternatives() {
			more, isOpen, has := m.entriesOf(m.r.whole(one))
			entries, open, found = append(entries, more...), open || isOpen, found || has
		}
	}
	return entries, open, found
}

func (m *Reader) entriesOf(v *value) (entries []Entry, open, found bool) {
	r, object := m.r, v
	if v.sort == isInstance && !r.isEnum(v.class) {
		object = r.onWire(v, inMessage)
	}
	if object.sort != isObject || v.sort == isInstance && len(object.entries) == 0 {
		return nil, object.sort != isNothing, false
	}
	for _, e := range object.entries {
		held := r.force(e.value)
		entry := Entry{Name: e.name, Member: e.member, Value: Value{held}}
		switch {
		case held.sort == isFunction:
			continue
		case e.member != "" && v.sort == isInstance:
			m.setOn(v, &entry)
		case object.schema && !r.outline(e.at.file).Usage.Typed:
			entry.Member, entry.Given = e.name, Unseen
		default:
			entry.At = e.at.seen()
		}
		entries = append(entries, entry)
	}
	return entries, object.open, true
}

// setOn looks for what a field of an instance was given as that was made.
func (m *Reader) setOn(instance *value, e *Entry) {
	var args []argument
	if instance.env != nil {
		args = instance.env.args
	}
	at := slices.IndexFunc(args, func(arg argument) bool { return arg.name == e.Member })
	switch assigned := instance.entry(e.Member); {
	case assigned != nil:
		e.At, e.Value = assigned.at.seen(), Value{m.r.narrowed(e.Value.v, m.r.force(assigned.value))}
	case at >= 0:
		e.At, e.Value = args[at].at.seen(), Value{m.givenAs(e.Value.v, m.r.force(args[at].lazy))}
	case len(args) == 0:
		e.Given = Unseen
	case args[0].name != "":
		e.Given = Unset
	default:
		if given := m.r.field(instance, e.Member); given != nil {
			e.Value = Value{m.givenAs(e.Value.v, given)}
		}
	}
}

// givenAs is narrowed, but keeps the constant that is given for an enum.
func (m *Reader) givenAs(typ, given *value) *value {
	if given.sort == isLiteral || given.sort == isInstance && given.text != "" {
		return given
	}
	return m.r.narrowed(typ, given)
}

// Plain returns the kind of a value that is no object and, if it can only be some literals, those.
func (m *Reader) Plain(of Value) (kind graph.Kind, texts []string) {
	known := !of.v.schema
	for _, v := range of.v.alternatives() {
		if v.sort == isInstance && v.text != "" && m.r.isEnum(v.class) {
			if d := m.r.declaredIn(v.class.Home(), signal.DeclaresCase, v.text); d.Line != 0 {
				v = m.r.caseOf(d, v.class.Home())
			}
		}
		if known = known && v.sort == isLiteral; known {
			texts = append(texts, v.text)
		}
	}
	if !known {
		texts = nil
	}
	return of.v.kind, texts
}
