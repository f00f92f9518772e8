package shape

import (
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// input is a part of a request's body or query, with what the handler has been seen to read of it.
type input struct {
	name   string
	at     place
	fields []*input
	// typ is the type that it is decoded as, or the schema that it is checked against.
	typ *value
	// open says that it is handed on whole, so that more of it may be read.
	open, list, inQuery bool
	// closed says that only its fields are let through, wherever it is handed.
	closed bool
	// required says that a guard refuses a request without it. demanded are the members of its type of which one does.
	required bool
	demanded []string
	depth    int
	itself   *value
}

func (in *input) value() *value {
	if in.itself == nil {
		in.itself = &value{sort: isInput, input: in}
	}
	return in.itself
}

func (in *input) field(name string, at place) *value {
	if in.depth >= deepestShape || in.inQuery && in.depth > 0 {
		return unknown
	}
	found := slices.IndexFunc(in.fields, func(field *input) bool { return field.name == name })
	if found < 0 && len(in.fields) >= mostFields {
		in.open = true
		return unknown
	} else if found < 0 {
		found, in.fields = len(in.fields), append(in.fields, &input{name: name, at: at, inQuery: in.inQuery, depth: in.depth + 1})
	}
	return in.fields[found].value()
}

// take notes the type that a part of the request is given. The first that tells something counts.
func (r *reader) take(in *input, typ *value) {
	switch typ = typ.asValue(); {
	case typ.generic && r.request != nil:
		r.request.unfixed = in
	case typ.sort == isList && typ.part(0).sort == isUnknown, typ.sort == isScalar && in.depth == 0:
	case typ.sort == isUnknown, typ.sort == isMap && typ.part(0).sort == isUnknown, typ.sort > isDefined, typ.sort == isNothing:
	case in.typ == nil, typ.schema && !in.typ.schema:
		in.typ = typ
	}
}

// taken applies a rule that says that a call decodes or checks a part of the request, and returns that part or nil.
func (r *reader) taken(x *signal.Fact, e trace.Expr, env *frame) *value {
	of, _ := slotIn(e.File, x.Slots, "of")
	written, _ := slotIn(e.File, x.Slots, "type")
	typ := func() *value {
		if written.At().Op == signal.OpTyped && e.File.Nodes[written.At().X].Op == signal.OpHole {
			return r.typeOf(written, env)
		}
		return r.jsonSchema(r.schemaIn(&lazy{expr: written, env: env}), 0)
	}
	if from, has := slotIn(e.File, x.Slots, "from"); of.Node == 0 && has && r.request != nil {
		r.take(r.request.part(source(from.Name())), typ())
		return nothing
	}
	data := r.eval(of, env)
	if data.sort != isInput && of.At().Op == signal.OpCall && !e.File.Shared {
		// A function of the service's own may have tidied it first.
		if first := r.argument(call{args: arguments(of, env)}, 0); first.sort == isInput {
			data = first
		}
	}
	for _, given := range data.alternatives() {
		if from, has := slotIn(e.File, x.Slots, "from"); given.sort == isExchange && has && r.request != nil {
			given = r.request.part(source(from.Name())).value()
		}
		if given.sort == isInput {
			r.take(given.input, typ())
			return given
		}
	}
	// What is decoded from elsewhere is of the type too.
	if decoded := typ(); decoded.sort == isInstance && !r.outline(e.File).KeysAreValues || decoded.sort == isList {
		return decoded
	}
	return nil
}

// declaredBy reads the schemas among a route's options.
func (r *reader) declaredBy(options *value, from *trace.File) {
	words, q := &r.outline(from).Request, r.request
	under := func(v *value, names signal.Vocabulary) *value {
		at := slices.IndexFunc(v.entries, func(e entry) bool { return names.Has(e.name) })
		if at < 0 {
			return nothing
		}
		return r.whole(r.force(v.entries[at].value))
	}
	schema := func(v *value) *value {
		for range words.Schema {
			if inner := under(v, words.Schema); inner != nothing && !v.schema {
				v = inner
			}
		}
		return r.jsonSchema(v, 0)
	}
	schemas := under(options, words.Schema)
	r.take(&q.body, schema(under(schemas, words.Body)))
	r.take(&q.query, schema(under(schemas, words.Query)))
	for _, e := range slices.Concat(under(schemas, words.Response).entries, under(options, words.Response).entries) {
		if !fails(&value{text: e.name}) && e.name != "default" {
			q.stated = append(q.stated, schema(r.whole(r.force(e.value))))
		}
	}
}

// ruled notes the fields that a table of rules names, as Laravel writes them: "tags.*.name" => ["required"].
func (r *reader) ruled(rules *value) *value {
	params := r.request.params()
	params.input.open = params.input.open || rules.sort != isObject || rules.open
	for _, e := range rules.entries {
		field := params
		for name := range strings.SplitSeq(e.name, ".") {
			if field.sort == isInput && name == "*" {
				field.input.list = true
			} else if field.sort == isInput {
				field = field.input.field(name, e.at)
			}
		}
		isRequired := func(rule *value) bool { return rule.text == "required" }
		if field.sort == isInput && slices.ContainsFunc(r.force(e.value).texts(), isRequired) {
			field.input.required = true
		}
	}
	return params
}

// permitted reads the names that a call lets through, as Rails's permit does.
func (r *reader) permitted(in *input, c call) {
	in.closed = true
	for _, arg := range c.args {
		given := r.force(arg.lazy)
		if arg.name != "" {
			inner := in.field(arg.name, arg.at)
			for _, name := range given.texts() {
				r.keyed(inner, name, c.expr)
			}
			continue
		}
		in.closed = in.closed && given.sort != isUnknown
		in.open = in.open || !in.closed
		for _, name := range given.texts() {
			in.field(name.text, name.at)
		}
	}
}

// partOfRequest returns what a member of a request is, or nil.
func (r *reader) partOfRequest(name string, e trace.Expr) *value {
	switch words := &r.outline(e.File).Request; {
	case r.request == nil:
	case words.Within.Has(name):
		return exchange
	case words.Body.Has(name):
		return r.request.body.value()
	case words.Query.Has(name):
		return r.request.query.value()
	case words.Params.Has(name):
		return r.request.params()
	}
	return nil
}

// read returns what is known of an input: its type, and beside the type's fields those that are read.
func (r *reader) read(in *input, s side) *value {
	if in.typ != nil && (in.fields == nil || !in.inQuery && in.typ.sort != isObject) {
		return r.demanding(in)
	}
	if len(in.fields) == 0 {
		return unknown
	}
	r.side = s
	whole := &value{sort: isObject, open: in.open && !in.closed}
	if in.typ != nil {
		whole = r.merged(r.demanding(in))
	}
	for _, field := range in.fields {
		if whole.entry(field.name) == nil && (in.typ == nil || in.inQuery || !in.typ.schema) {
			v := r.read(field, s)
			if field.required {
				v = v.needed()
			}
			whole.entries = append(whole.entries, entry{name: field.name, at: field.at, value: ready(v), optional: !v.required})
		}
	}
	if in.list && !in.inQuery {
		return listOf(whole)
	}
	return whole
}
