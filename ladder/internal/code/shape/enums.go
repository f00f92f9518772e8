package shape

import (
	"cmp"
	"path"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

func (r *reader) isEnum(c *trace.Class) bool {
	home := c.Home()
	d := r.declarationOf(home)
	if d.is(signal.MarkEnum) {
		return true
	}
	if d.Type != 0 && home.File.Structural {
		return len(r.constantsOf(c)) > 0
	}
	words := r.outline(home.File).Types.Enum
	return words != nil && slices.ContainsFunc(r.lineage(instanceOf(c)),
		func(base *value) bool { return base.class == nil && words.Has(base.text) })
}

// enum returns the literals that an enum may be on the wire. Where one is not known, it is text of any value.
func (r *reader) enum(instance *value, s side) *value {
	c := instance.class
	home := c.Home()
	d, dialect := r.declarationOf(home), r.outline(home.File)
	var all []*value
	switch {
	case d.is(signal.MarkEnum) && dialect.NumberedEnums && s != inQuery && !instance.byName &&
		cmp.Or(r.word(d, "enums"), r.serviceWide("enums", home.File)) != "names":
		return scalar(graph.KindInteger)
	case d.is(signal.MarkEnum):
		for _, in := range dialect.within[home.ID] {
			if in.Kind == signal.DeclaresCase {
				all = append(all, r.caseOf(declared{in, home.File}, home))
			}
		}
	case d.Type != 0:
		all = r.constantsOf(c)
	default:
		for _, b := range r.bindingsOf(home) {
			if v := r.eval(trace.Expr{File: home.File, Node: b.Node}, nil); v.sort != isFunction && home.File.Strings[b.Name][0] != '_' {
				all = append(all, nth(append(v.parts[min(1, len(v.parts)):], v), 0))
			}
		}
	}
	switch {
	case len(all) == 0, r.isWrittenByHand(c):
		return unknown
	case slices.ContainsFunc(all, func(v *value) bool { return v.sort == isObject }):
		return r.merged(&value{sort: isEither, parts: all})
	case slices.ContainsFunc(all, func(v *value) bool { return v.sort != isLiteral }):
		return scalar(all[0].kind)
	}
	return &value{sort: isEither, parts: all, traits: traits{schema: true}}
}

// isWrittenByHand says whether a type has a method that takes over how it is written or read.
func (r *reader) isWrittenByHand(c *trace.Class) bool {
	return slices.ContainsFunc(r.outline(c.Home().File).Calls.Custom,
		func(name string) bool { return r.fieldOf(c, instanceOf(c), name) != nil })
}

// caseOf returns one member of an enum as it is sent.
func (r *reader) caseOf(member declared, enum trace.Scope) *value {
	whole, dialect := r.declarationOf(enum), r.outline(enum.File)
	name, known := Named(member.name(), cmp.Or(r.word(whole, "enum_naming"), r.word(whole, "naming")))
	if given := r.said(member, "name"); given != nil {
		name, known = given.text, given.sort == isLiteral
	}
	if _, tagged := whole.slot("tag"); member.Type != 0 || tagged {
		return r.variant(member, whole, name)
	}
	if bound := enum.File.Bound(enum.ID, member.name()); len(bound) == 1 && !dialect.NumberedEnums {
		switch v := r.eval(member.expr(bound[0]), nil); {
		case v.sort == isLiteral:
			return v
		case v.sort == isInstance && r.hasOwnValue(enum):
			return r.valueOfCase(v, enum)
		}
	}
	if !known || r.hasOwnValue(enum) {
		return scalar(graph.KindString)
	}
	return &value{sort: isLiteral, kind: graph.KindString, text: name, at: member.at()}
}

// variant returns a member that carries data: its fields beside the tag, or the data under the member's name.
func (r *reader) variant(member, enum declared, name string) *value {
	data := r.typeOf(member.expr(member.Type), nil)
	if member.Type == 0 {
		data = nothing
	}
	under := func(name string, at place, v *value) *value {
		return &value{sort: isObject, entries: []entry{{name: name, at: at, value: ready(v)}}}
	}
	tag := r.said(enum, "tag")
	switch content := r.said(enum, "content"); {
	case tag == nil:
		return under(name, member.at(), data)
	case tag.text == "":
		return r.merged(data)
	case content != nil:
		data = under(content.text, content.at, data)
	}
	return r.merged(data, under(tag.text, tag.at, scalar(graph.KindString)))
}

// valueHolder returns the field or method that an annotation names as an enum's value on the wire.
func (r *reader) valueHolder(enum trace.Scope) string {
	name, known := r.holders[enum]
	if !known {
		name = r.findValueHolder(enum)
		r.holders[enum] = name
	}
	return name
}

func (r *reader) findValueHolder(enum trace.Scope) string {
	for _, method := range r.methodsOf(enum) {
		if r.flag(r.declarationOf(method), "value") {
			return method.Name()
		}
	}
	for _, d := range r.outline(enum.File).within[enum.ID] {
		if field := (declared{d, enum.File}); r.flag(field, "value") {
			return field.name()
		}
	}
	return ""
}

func (r *reader) hasOwnValue(enum trace.Scope) bool { return r.valueHolder(enum) != "" }

func (r *reader) valueOfCase(built *value, enum trace.Scope) *value {
	v := cmp.Or(r.field(built, r.valueHolder(enum)), unknown)
	if v.sort == isFunction {
		v = r.invoke(v, nil, nil)
	}
	if texts := v.texts(); len(texts) == 1 {
		return texts[0]
	}
	return scalar(graph.KindString)
}

// constantsOf returns the literals that the files of a type's package declare with that type.
func (r *reader) constantsOf(c *trace.Class) (all []*value) {
	if r.constants == nil {
		r.constants = map[[2]string][]trace.Expr{}
		for _, f := range r.program.Files() {
			for _, d := range f.Declarations {
				if d.Kind == signal.DeclaresField && d.Scope == 0 && f.Structural && f.Nodes[d.Value].Op == signal.OpText {
					key := [2]string{path.Dir(f.Path()), f.Strings[f.Nodes[d.Type].Name]}
					r.constants[key] = append(r.constants[key], trace.Expr{File: f, Node: d.Value})
				}
			}
		}
	}
	for _, e := range r.constants[[2]string{path.Dir(c.Home().File.Path()), c.Name()}] {
		all = append(all, r.eval(e, nil))
	}
	return all
}
