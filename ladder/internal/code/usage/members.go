package usage

import (
	"strconv"
	"strings"

	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// access follows a flow through a member of it. The node is a member, or a bare name within a method of the flow's object.
func (f *follower) access(v visit, member trace.Expr, name string) {
	v = f.settled(v)
	if called := f.callOf(member); called.Node != 0 {
		f.method(v, callAt(called))
		if len(f.usersOf(member)) == 1 {
			return
		}
	}
	switch {
	case v.held != nil:
		f.heldMember(v, member, name)
	case v.model != nil:
		f.modelMember(v, member, name)
	case v.sealed:
		f.sealedMember(v, member, name)
	default:
		f.plainMember(v, member, name)
	}
}

// settled gives a flow that has no model the one that its node is declared with.
func (f *follower) settled(v visit) visit {
	words := &f.outline(v.File).Usage
	// A builder that is given the request's body is not of that type.
	builds := v.sealed && v.At().Op == signal.OpCall && words.BodyCalls.Has(callAt(v.Expr).name)
	if v.model == nil && v.held == nil && words.Typed && !builds {
		return f.decoded(v, f.models.Of(v.Expr, nil))
	}
	return v
}

// typed reads the declared type that a flow has just been given.
func (f *follower) typed(v visit) visit {
	if v.held != nil || !f.outline(v.File).Usage.Typed {
		return v
	}
	model := f.models.Named(v.Expr)
	if v.model != nil && (model == nil || model.Class == nil || v.model.Class == nil || !model.Class.DescendsFrom(v.model.Class)) {
		return v
	}
	return f.decoded(v, model)
}

// decoded notes that a part is taken as a model.
func (f *follower) decoded(v visit, model *shape.Model) visit {
	if model == nil || model == v.model || model.Plain && (v.part == f.root || v.part.read.at.File == "") {
		return v
	}
	v.model, v.sealed, f.decodes = model, false, true
	f.required(v.part, model, v, nil)
	return v
}

func (f *follower) heldMember(v visit, member trace.Expr, name string) {
	h := v.held
	switch {
	case h.kind == inField && h.name == name:
		f.add(v.unwrapped().at(member))
	case h.class != nil && f.enterProperty(v, h.class, member, name):
	case h.kind == behind:
		if !h.class.Sets(name) {
			f.plainMember(v.unwrapped(), member, name)
		}
	case h.kind == inPlace && h.name == "0":
		// The first of several results is written as all of them.
		f.add(v.unwrapped())
	case f.isConversion(member, name):
		f.add(v.item().at(member))
	}
}

// isConversion says whether a member that is not called gives the same data in another form.
func (f *follower) isConversion(member trace.Expr, name string) bool {
	o := f.outline(member.File)
	return o.Usage.Wrappers.Has(name) || !o.Assigned && (o.Calls.Bare || o.Usage.Typed) &&
		(o.Calls.Same.Has(name) || o.Calls.Item.Has(name))
}

func (f *follower) modelMember(v visit, member trace.Expr, name string) {
	declared := f.models.Member(v.model, name)
	switch class := v.model.Class; {
	case class != nil && (declared == nil || declared.Computed) && f.enterProperty(v, class, member, name):
	case declared != nil:
		f.readMember(v.at(member), declared)
	case class != nil && class.Embeds(name), f.isConversion(member, name), f.isAroundBody(v, member, name):
		f.add(v.at(member))
	case v.model.Keyed != nil:
		f.add(f.values(v.at(member)))
	case class != nil && class.Members(name) == nil && !v.model.Enum && v.model.Open:
		f.read(v.at(member).doubted(), name)
	}
}

// isAroundBody says whether a member leads from a library's wrapper to the model that it was declared with.
func (f *follower) isAroundBody(v visit, member trace.Expr, name string) bool {
	words := &f.outline(member.File).Usage
	return words.Body.Has(name) || v.part == f.root && f.source >= message && (words.Payload.Has(name) || words.Within.Has(name))
}

func (f *follower) read(v visit, wire string) {
	if next, ok := f.field(v, wire, nil); ok {
		f.add(next)
	}
}

func (f *follower) readMember(v visit, member *shape.Member) {
	if next, ok := f.field(v, member.Wire, member.Model); ok {
		if f.add(next); next.part != v.part {
			next.part.kind = member.Kind
		}
	}
}

func (f *follower) sealedMember(v visit, member trace.Expr, name string) {
	switch words := &f.outline(member.File).Usage; {
	case f.source >= message && words.Within.Has(name):
		f.add(v.at(member))
	case words.Body.Has(name), f.source >= message && words.Payload.Has(name):
		v.sealed = false
		f.add(v.at(member))
	case words.Envelope.Has(name):
		if f.source != response {
			f.read(v.at(member).doubted(), name)
		}
	case f.isConversion(member, name):
		f.add(v.at(member))
	case words.Typed && f.source != unknownResponse:
		f.add(v.at(member))
	default:
		f.plainMember(v, member, name)
	}
}

// plainMember reads a member of a part whose type the service does not declare.
func (f *follower) plainMember(v visit, member trace.Expr, name string) {
	switch o := f.outline(member.File); {
	case o.Usage.Measures.Has(name):
	case f.isConversion(member, name):
		f.add(v.at(member))
	default:
		f.read(v.at(member), strings.TrimSuffix(name, "?"))
	}
}

// enterProperty follows a flow into the function that a member of its class runs when it is read, if it is one.
func (f *follower) enterProperty(v visit, class *trace.Class, member trace.Expr, name string) (entered bool) {
	for _, function := range functionsAmong(class.Members(name)) {
		if function.At().Params.Count == 0 && !function.At().Abstract {
			f.enterSelf(v, function, member)
			entered = true
		}
	}
	return entered
}

func functionsAmong(bound []trace.Expr) (functions []trace.Scope) {
	for _, e := range bound {
		if e = bare(e); e.At().Op == signal.OpScope && !e.File.Scopes[e.At().X].IsType() {
			functions = append(functions, trace.Scope{File: e.File, ID: e.At().X})
		}
	}
	return functions
}

func (f *follower) index(v visit, indexed trace.Expr) {
	f.keyed(f.settled(v), call{Expr: indexed}.arg(0), indexed)
}

// keyed follows a flow through a look-up by key, whose result is a node.
func (f *follower) keyed(v visit, key, result trace.Expr) {
	keys := f.keysOf(key, v.frame)
	for _, name := range keys {
		if next, ok := f.under(v.at(result), name); ok {
			f.add(next)
		}
	}
	switch v = v.at(result); {
	case keys != nil:
	case v.held != nil && v.held.kind == inField:
		f.add(v.unwrapped().doubted())
	case v.held != nil || v.model != nil && v.model.Keyed == nil || f.outline(v.File).Usage.Counters.Has(key.Name()):
		f.add(v.item())
	case v.model != nil:
		f.add(f.values(v))
	default:
		// It is a list with a variable for its index, or else a table, which may be asked for any field.
		f.escape(v)
		f.add(v)
	}
}

func (r *reader) keysOf(key trace.Expr, within *frame) []string {
	if key = bare(key); key.At().Op == signal.OpText {
		return []string{key.Name()}
	}
	return remembered(r.keys, given{key, within}, r.program.Literals)
}

// under returns the flow that a key takes from another, if it takes any.
func (f *follower) under(v visit, key string) (visit, bool) {
	_, notNumber := strconv.Atoi(key)
	words := &f.outline(v.File).Usage
	switch h := v.held; {
	case h != nil && h.kind <= inPlace && h.name == key:
		return v.unwrapped(), true
	case h != nil && (h.kind == behind || h.kind == inPlace && h.name == "0") && notNumber != nil:
		return f.under(v.unwrapped(), key)
	case notNumber == nil:
		return v, h == nil || h.kind != inPlace
	case h != nil:
		return v, false
	case v.sealed && f.source >= message && words.Within.Has(key):
		return v, true
	case v.sealed && f.source >= message && (words.Body.Has(key) || words.Payload.Has(key)):
		v.sealed = false
		return v, true
	case v.sealed && f.source >= message && words.Envelope.Has(key):
		return v, false
	case v.model != nil && v.model.Keyed != nil:
		return f.field(v, key, v.model.Keyed)
	}
	return f.field(v, key, nil)
}

// gotten returns the field that a getter is named for: getTotal, GetTotal, isPaid, hasCard.
func gotten(method string) (string, bool) { return afterPrefix(method, "get", "Get", "is", "has") }

func afterPrefix(method string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if rest, found := strings.CutPrefix(method, prefix); found && rest != "" && rest[0]-'A' < 26 {
			if prefix[0] < 'a' {
				return rest, true
			}
			return strings.ToLower(rest[:1]) + rest[1:], true
		}
	}
	return method, false
}
