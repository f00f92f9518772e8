package shape

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

func (r *reader) isAnnotated(p *property) bool {
	return slices.ContainsFunc(p.parts, func(d declared) bool {
		_, named := d.slot("name")
		return d.Kind != signal.DeclaresParam && (named && d.file.Language != "" && !d.file.Structural || r.flag(d, "include"))
	})
}

func (r *reader) isFromQuery(p *property) bool {
	return slices.ContainsFunc(p.parts, func(d declared) bool { return source(r.word(d, "from")) == fromQuery })
}

// saidOf returns a slot of the first of a property's declarations that has it. That of its side comes before the others.
func (r *reader) saidOf(p *property, slot string, s side) (*value, declared) {
	var found *value
	where := p.typed
	for _, d := range p.parts {
		v := r.said(d, slot)
		if v == nil || v.sort == isLiteral && v.text == "" {
			continue
		}
		if d.Kind == signal.DeclaresFunction && !s.isTaken() || d.Kind == signal.DeclaresParam && s.isTaken() {
			return v, d
		}
		if found == nil {
			found, where = v, d
		}
	}
	return found, where
}

func (r *reader) addProperty(whole *value, p *property, lineage []*value, s side) {
	said := func(slot string) *value {
		v, _ := r.saidOf(p, slot, s)
		return cmp.Or(v, nothing)
	}
	dialect := r.outline(p.typed.file)
	hasField := slices.ContainsFunc(p.parts, func(d declared) bool { return d.Kind != signal.DeclaresFunction })
	travels := p.shown || r.isAnnotated(p) || said("value").isTrue() || said("flatten").isTrue()
	if s.isTaken() {
		travels = p.settable || hasField && travels
	}
	typ := r.typeOfProperty(p)
	// Where another member is named outright, only the one that is marked is left out.
	ignored := said("ignore").isTrue() && !slices.ContainsFunc(p.parts, func(d declared) bool {
		return r.flag(d, "include") && !r.flag(d, "ignore") && (d.Kind == signal.DeclaresParam) == s.isTaken() ||
			d.Kind == signal.DeclaresField && r.flag(d, "include") && s.isTaken() && !r.flag(d, "ignore")
	})
	if only := said("only").text; !travels || ignored || r.isLeftOut(p.name, lineage) || typ.sort == isFunction ||
		s.isTaken() && (only == "sent" || typ.only&notTaken != 0) || !s.isTaken() && (only == "taken" || typ.only&notSent != 0) {
		return
	}
	if from := source(said("from").text); s.isTaken() && from != "" && (from == fromQuery) != (s == inQuery) || typ.from == fromElsewhere {
		return
	}
	// A query holds text, so a member of any other type is filled by something else.
	if s == inQuery && said("from").text == "" && (typ.sort == isMap || typ.sort == isUnknown && !dialect.Required &&
		!p.typed.file.Structural ||
		typ.sort == isInstance && r.hasFields(typ) && !dialect.Required) {
		return
	}
	if e, found := p.typed.slot("type"); found {
		typ = r.typeOf(e, p.env)
	}
	if said("flatten").isTrue() {
		*whole = *r.merged(whole, typ)
		return
	}
	name, at, known := r.nameOf(p, typ, lineage, s)
	if whole.open = whole.open || !known; !known || name == "-" {
		return
	}
	optional := typ.optional || slices.ContainsFunc(p.parts, func(d declared) bool {
		return d.is(signal.MarkOptional) || s.isTaken() && d.is(signal.MarkDefaulted) && !r.declaresByCall(d, p.env)
	})
	required := said("required").isTrue() || typ.required || p.typed.is(signal.MarkRequired) || dialect.Required && !optional
	required = required && !said("optional").isTrue() && (!s.isTaken() || !cmp.Or(r.saidOfType(lineage, "optional"), nothing).isTrue())
	required = required || strings.Contains(lineage[0].demands, " "+p.name+" ")
	if said("enums").text == "names" {
		typ = typ.with(func(v *value) { v.byName = true })
	}
	typ = typ.with(func(v *value) { v.required = required })
	whole.entries = append(whole.entries, entry{name: name, at: at, value: ready(typ), optional: !required, member: p.name,
		computed: !hasField})
}

func (r *reader) isLeftOut(name string, lineage []*value) bool {
	listed := r.saidOfType(lineage, "omit")
	return listed != nil && slices.ContainsFunc(listed.texts(), func(v *value) bool { return v.text == name })
}

// typeOfProperty returns a property's type, with what a call in its default's place says of it.
func (r *reader) typeOfProperty(p *property) *value {
	d := p.typed
	typ := r.typeOf(d.expr(d.Type), p.env)
	switch {
	case d.Kind == signal.DeclaresFunction && d.Type == 0:
		return r.invoke(&value{sort: isFunction, scope: trace.Scope{File: d.file, ID: d.Scope}, env: p.env}, nil, nil)
	case d.Type == 0:
		return r.eval(d.expr(d.Value), p.env)
	case r.declaresByCall(d, p.env):
		return annotated(typ, []*value{r.eval(d.expr(d.Value), p.env)})
	case (typ.kind == graph.KindString || typ.isVague()) && r.holdsSerialised(p):
		return cmp.Or(r.field(p.env.self, p.name), typ)
	case typ.isVague() && (p.env.self.env != nil || p.env.self.entries != nil):
		return r.narrowed(typ, cmp.Or(r.field(p.env.self, p.name), unknown))
	}
	return typ
}

// holdsSerialised says whether a field of text is given what a serialiser has written.
func (r *reader) holdsSerialised(p *property) bool {
	d := p.parts[0]
	return d.Kind == signal.DeclaresField && slices.ContainsFunc(d.file.Bound(d.Scope, p.name), func(node int32) bool {
		for d.file.Nodes[node].Op == signal.OpTyped {
			node = d.file.Nodes[node].X
		}
		name, _ := d.file.CalleeName(&d.file.Nodes[node])
		return d.file.Nodes[node].Op == signal.OpCall && r.outline(d.file).Calls.Passes.Has(name)
	})
}

// declaresByCall says whether what looks like a default is a call that describes the field.
func (r *reader) declaresByCall(d declared, env *frame) bool {
	if d.file.Nodes[d.Value].Op != signal.OpCall || r.outline(d.file).Options.Required == nil {
		return false
	}
	v := r.eval(d.expr(d.Value), env)
	return v.sort == isUnknown && v.schema
}

// nameOf returns a property's name on the wire, and the line that gives it. It is not known if a constant could not be followed.
func (r *reader) nameOf(p *property, typ *value, lineage []*value, s side) (name string, at place, known bool) {
	given, where := r.saidOf(p, "name", s)
	if s == inQuery {
		if other, d := r.saidOf(p, "query_name", s); other != nil {
			given, where = other, d
		}
	}
	if given != nil {
		if at = where.at(); given.at.file == at.file && given.at.line != 0 {
			at = given.at
		}
		return given.text, at, given.sort == isLiteral
	}
	at = p.parts[0].at()
	if keys := r.field(lineage[0], r.outline(p.typed.file).Keys); keys != nil && keys.sort == isType {
		home := keys.class.Home()
		if member := r.declaredIn(home, signal.DeclaresCase, p.name); member.Line != 0 {
			return r.caseOf(member, home).text, member.at(), true
		}
		return "-", at, true
	}
	if typ.rename != "" {
		return typ.rename, at, true
	}
	name, known = Named(p.name, r.namingOf(lineage, p.typed.file, s))
	return name, at, known
}

func (r *reader) namingOf(lineage []*value, f *trace.File, s side) string {
	dialect := r.outline(f)
	if s == inQuery && dialect.Naming != "" || s == inQuery && dialect.Getters {
		return ""
	}
	if rule := r.saidOfType(lineage, "naming"); rule != nil {
		return cmp.Or(rule.name(), "?")
	}
	if s == inMessage {
		return cmp.Or(dialect.MessageNaming, r.serviceWide("naming", f), dialect.Naming)
	}
	return cmp.Or(r.serviceWide("naming", f), dialect.Naming)
}
