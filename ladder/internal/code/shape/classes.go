package shape

import (
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// side is the way that a value travels, which decides which of a type's members are on the wire and how they are named.
type side uint8

const (
	inResponse side = iota
	inMessage
	inRequest
	inQuery
)

func (s side) isTaken() bool { return s >= inRequest }

// property is one field on the wire, with all the declarations that stand for it: a field, its accessors, a constructor's parameter.
type property struct {
	name string
	// parts has the declarations, those of the nearest class first. typed is the one whose type counts.
	parts []declared
	typed declared
	env   *frame
	// shown and settable say that the language alone puts it in what is sent, and in what is taken.
	shown, settable bool
}

// onWire returns the object, or whatever else, that an instance is on the wire.
func (r *reader) onWire(instance *value, s side) *value {
	lineage := r.lineage(instance)
	if other := r.standIn(instance, lineage, s); other != nil {
		return other
	}
	dialect := r.outline(instance.class.Home().File)
	whole := &value{sort: isObject, traits: traits{schema: true}}
	var properties []*property
	byName := map[string]*property{}
	for _, ancestor := range lineage {
		switch {
		case ancestor.sort == isInstance && !r.isNamedBase(lineage, ancestor):
			properties = r.addProperties(properties, byName, ancestor.class, instance, s)
			whole.entries = append(whole.entries, r.declaredByCalls(ancestor.class, instance, s)...)
			exposed, open := r.exposed(ancestor.class)
			whole.entries, whole.open = append(whole.entries, exposed...), whole.open || open
		case ancestor.sort == isObject:
			whole.entries, whole.open = append(whole.entries, ancestor.entries...), whole.open || ancestor.open
		case ancestor.sort == isUnknown && !dialect.Types.Plain.Has(ancestor.text):
			whole.open = true
		}
	}
	// What a nearer class declares comes last, and so wins.
	slices.Reverse(whole.entries)
	if !slices.ContainsFunc(properties, func(p *property) bool { return p.shown || r.isAnnotated(p) }) && dialect.Getters {
		// A class that shows nothing is one for a library that reads fields.
		for _, p := range properties {
			p.shown = p.parts[0].Kind == signal.DeclaresField
		}
	}
	if s == inQuery && slices.ContainsFunc(properties, r.isFromQuery) && dialect.Getters {
		// Where members are marked as parameters, the others are none.
		properties = slices.DeleteFunc(properties, func(p *property) bool { return !r.isFromQuery(p) })
	}
	if len(properties) > mostFields {
		properties, whole.open = properties[:mostFields], true
	}
	for _, p := range properties {
		r.addProperty(whole, p, lineage, s)
	}
	whole = r.listedFields(whole, lineage, s)
	if tag := r.saidOfType(lineage, "tag"); tag != nil && whole.entry(tag.text) == nil && tag.sort == isLiteral {
		whole.entries = append(whole.entries, entry{name: tag.text, at: tag.at, value: ready(scalar(tag.kind))})
	}
	whole.open = whole.open || len(whole.entries) == 0 || r.isWrittenByHand(instance.class) || r.saidOfType(lineage, "custom") != nil
	return whole
}

// standIn returns what travels in an instance's place, or nil: what its type is made of, or what a method makes of it.
func (r *reader) standIn(instance *value, lineage []*value, s side) *value {
	home := instance.class.Home()
	d := r.declarationOf(home)
	if r.isEnum(instance.class) {
		return r.enum(instance, s)
	}
	if d.Type != 0 {
		return r.typeOf(d.expr(d.Type), r.frameOn(home, instance))
	}
	if e, found := d.slot("type"); found {
		return r.typeOf(e, r.frameOn(home, instance))
	}
	if root := r.declaredIn(home, signal.DeclaresField, r.outline(home.File).Root); root.Line != 0 &&
		len(r.outline(home.File).within[home.ID]) < 3 {
		return r.typeOf(root.expr(root.Type), r.frameOn(home, instance))
	}
	for _, ancestor := range lineage {
		if ancestor.sort == isList || ancestor.sort == isEither || ancestor.sort == isMap && len(r.outline(home.File).within[home.ID]) < 2 ||
			ancestor.sort == isScalar {
			return ancestor
		}
	}
	if s.isTaken() {
		return nil
	}
	if method := r.serializerOf(instance); method != nil {
		return r.invoke(method, nil, nil)
	}
	return nil
}

// serializerOf returns the method that is called unasked when an instance is sent, or nil.
func (r *reader) serializerOf(instance *value) *value {
	for _, name := range r.outline(instance.class.Home().File).Calls.Implied {
		if method := r.field(instance, name); method != nil && method.sort == isFunction {
			return method
		}
	}
	return nil
}

// isNamedBase says whether an embedded type has a name of its own on the wire, and so is a field.
func (r *reader) isNamedBase(lineage []*value, base *value) bool {
	if !base.class.Home().File.Structural {
		return false
	}
	return slices.ContainsFunc(lineage, func(other *value) bool {
		if other.sort != isInstance {
			return false
		}
		d := r.declaredIn(other.class.Home(), signal.DeclaresBase, base.class.Name())
		return r.word(d, "name") != "" || r.flag(d, "ignore")
	})
}

// saidOfType returns a slot of the nearest class that has it, or nil.
func (r *reader) saidOfType(lineage []*value, slot string) *value {
	for _, ancestor := range lineage {
		if ancestor.sort != isInstance {
			continue
		}
		for _, part := range ancestor.class.Parts() {
			if v := r.said(r.declarationOf(part), slot); v != nil {
				return v
			}
		}
	}
	return nil
}

func (r *reader) addProperties(properties []*property, byName map[string]*property, c *trace.Class, instance *value, s side) []*property {
	add := func(name string, d declared, env *frame, shown, settable bool) {
		p := byName[name]
		if p == nil {
			p = &property{name: name, typed: d, env: env}
			byName[name], properties = p, append(properties, p)
		}
		p.parts, p.shown, p.settable = append(p.parts, d), p.shown || shown, p.settable || settable
		if d.Kind == signal.DeclaresFunction && shown && !s.isTaken() && p.typed.Kind != signal.DeclaresFunction && p.typed.file == d.file {
			p.typed, p.env = d, env
		}
	}
	for _, part := range c.Parts() {
		dialect, own := r.outline(part.File), r.declarationOf(part)
		env := r.frameOn(part, instance)
		for _, in := range dialect.within[part.ID] {
			d := declared{in, part.File}
			if r.isField(d, own) {
				shown := r.isShown(d, own)
				add(d.name(), d, env, shown, shown)
			}
		}
		for _, method := range r.methodsOf(part) {
			r.addAccessor(method, env, add)
		}
	}
	return properties
}

func (r *reader) isField(d, of declared) bool {
	switch d.Kind {
	case signal.DeclaresField:
		return !d.is(signal.MarkStatic)
	case signal.DeclaresParam:
		return d.is(signal.MarkMember) || of.is(signal.MarkRecord)
	case signal.DeclaresBase:
		return d.file.Structural && r.word(d, "name") != ""
	default:
		return false
	}
}

func (r *reader) isShown(d, of declared) bool {
	switch rule := r.outline(d.file).Fields; {
	case d.Kind == signal.DeclaresParam && of.is(signal.MarkRecord), r.flag(of, "fields"):
		return true
	case rule == "capitalised":
		return isUpper(d.name()[0])
	case rule == "public":
		return d.is(signal.MarkPublic) || of.is(signal.MarkAbstract) && d.is(signal.MarkProperty) && !d.is(signal.MarkHidden)
	}
	return !d.is(signal.MarkHidden) && !strings.HasPrefix(d.name(), "_") && !strings.HasPrefix(d.name(), "#")
}

func (r *reader) methodsOf(part trace.Scope) (methods []trace.Scope) {
	for id := part.ID + 1; int(id) < len(part.File.Scopes) && part.File.Scopes[id].Parent >= part.ID; id++ {
		if scope := part.File.Scopes[id]; scope.Parent == part.ID && !scope.IsType() {
			methods = append(methods, trace.Scope{File: part.File, ID: id})
		}
	}
	return methods
}

// addAccessor adds the properties that a method or a constructor stands for.
func (r *reader) addAccessor(method trace.Scope, env *frame, add func(name string, d declared, env *frame, shown, settable bool)) {
	d, dialect, params := r.declarationOf(method), r.outline(method.File), method.At().Params.Count
	visible := d.is(signal.MarkPublic) || !d.is(signal.MarkHidden) && (dialect.Fields != "public" || method.At().Abstract)
	_, isNamed := d.slot("name")
	getter, gets := accessed(method.Name(), "get", "is")
	setter, sets := accessed(method.Name(), "set")
	switch {
	case method.At().Kind == signal.ScopeConstructor || r.flag(d, "creator"):
		for _, in := range dialect.within[method.ID] {
			if param := (declared{in, method.File}); in.Kind == signal.DeclaresParam && param.is(signal.MarkMember) {
				add(param.name(), param, env, r.isShown(param, d), true)
			} else if in.Kind == signal.DeclaresParam && r.word(param, "name") != "" {
				add(param.name(), param, env, false, true)
			}
		}
	case d.is(signal.MarkStatic) || d.Line == 0:
	case d.is(signal.MarkProperty):
		add(method.Name(), d, env, visible, false)
	case params == 0 && (gets && dialect.Getters && d.Type != 0 || isNamed || r.flag(d, "include") || r.flag(d, "value") ||
		r.flag(d, "flatten")):
		add(getter, d, env, visible, false)
	case params == 1 && (sets && dialect.Getters || isNamed):
		param := r.declaredIn(method, signal.DeclaresParam, method.File.Strings[method.File.ArgsOf(method.At().Params)[0].Name])
		written := *d.Declaration
		written.Kind, written.Type = signal.DeclaresParam, param.Type
		add(setter, declared{&written, d.file}, env, false, true)
	}
}
