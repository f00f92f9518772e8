package shape

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
)

// The bounds of one shape, and of one service's types. What lies beyond is open.
const (
	deepestShape   = 8
	mostFields     = 3000
	mostTypes      = 5000
	mostSubclasses = 400
	// A type whose arguments hold itself has a longer name at each level.
	longestTypeName = 200
)

// typeKey is a type as it travels one way.
type typeKey struct {
	class   *trace.Class
	args    string
	side    side
	demands string
}

type pendingType struct {
	index    int
	instance *value
	side     side
}

// shapeOf returns the shape of a body, query or message, with the types that it reaches. It is nil if nothing was read.
func (r *reader) shapeOf(v *value, s side, at place) *graph.Shape {
	r.side, r.fields, r.steps = s, 0, 0
	shape := r.render(v, at, 0)
	r.finish()
	if shape.Kind == "" && shape.Type == "" {
		return nil
	}
	return &shape
}

// render returns a value's shape. A field that has no line of its own cites the place given.
func (r *reader) render(v *value, at place, depth int) graph.Shape {
	if depth > deepestShape || r.fields > mostFields {
		return graph.Shape{Open: true}
	}
	switch v = r.whole(v); v.sort {
	case isScalar:
		return graph.Shape{Kind: v.kind}
	case isLiteral, isEither:
		return r.renderChoice(v, at, depth)
	case isList, isMap:
		items := r.render(v.part(0), at, depth+1)
		if v.sort == isMap {
			return graph.Shape{Kind: graph.KindMap, Items: &items}
		}
		return graph.Shape{Kind: graph.KindList, Items: &items}
	case isObject:
		if v.foreign {
			break
		}
		return r.renderObject(v, at, depth)
	case isInstance:
		return r.renderInstance(v, at, depth)
	case isDefined:
		in := Document{Catalog: r.service.Generated.catalog, Cite: r.service.Cite, Under: path.Dir(v.defined.file) + "/"}
		return r.referred(in, []defined{*v.defined}, r.side.isTaken())
	case isInput:
		return r.render(cmp.Or(v.input.typ, unknown), at, depth+1)
	case isUnknown:
		if sent := r.impliedBy(v); sent != nil {
			return r.render(sent, at, depth+1)
		}
	default:
	}
	return graph.Shape{}
}

func (r *reader) renderChoice(v *value, at place, depth int) graph.Shape {
	if texts := v.texts(); v.schema && len(texts) == len(v.alternatives()) && !v.has(isList) {
		shape := graph.Shape{Kind: texts[0].kind}
		for _, text := range texts {
			shape.Values = append(shape.Values, graph.Value{Text: text.text, Evidence: r.cite(cmp.Or(text.at, at))})
		}
		shape.Values = sortedValues(shape.Values)
		return shape
	}
	if v.sort == isLiteral {
		return graph.Shape{Kind: v.kind}
	}
	shapes := make([]graph.Shape, len(v.parts))
	for i, one := range v.parts {
		shapes[i] = r.render(one, at, depth)
	}
	return r.anyOf(shapes, depth)
}

func (r *reader) renderObject(v *value, at place, depth int) graph.Shape {
	shape := graph.Shape{Kind: graph.KindObject, Open: v.open}
	seen := make(map[string]bool, len(v.entries))
	for _, e := range slices.Backward(v.entries) {
		if seen[e.name] || e.name == "" {
			continue
		}
		seen[e.name], r.fields = true, r.fields+1
		held := r.force(e.value)
		if held.sort == isFunction {
			continue
		}
		if e.at.line == 0 {
			e.at = at
		}
		if e.at.file != nil && (r.side == inResponse || r.side == inRequest) {
			e.name, _ = Named(e.name, r.serviceWide("keys", e.at.file))
		}
		required := !e.optional && !held.optional && (held.required || !r.side.isTaken() || v.schema && r.schemasRequire(e.at))
		shape.Fields = append(shape.Fields, graph.Field{
			Name: e.name, Shape: r.render(held, e.at, depth+1), Required: required || held.required, Evidence: r.cite(e.at),
		})
	}
	slices.SortFunc(shape.Fields, func(a, b graph.Field) int { return cmp.Compare(a.Name, b.Name) })
	// An object that starts empty is filled by code that was not seen.
	shape.Open = shape.Open || len(shape.Fields) == 0
	return shape
}

// schemasRequire says whether the schema library that a file imports takes a field for required unless it is told otherwise.
func (r *reader) schemasRequire(at place) bool {
	return at.file != nil && !slices.ContainsFunc(at.file.Imports, r.outline(at.file).Options.Lenient.Has)
}

// renderInstance refers to a named type. One whose shape rests on how it was built is written in place.
func (r *reader) renderInstance(v *value, at place, depth int) graph.Shape {
	home := v.class.Home()
	dialect := r.outline(home.File)
	built := (v.env != nil || v.entries != nil) && (dialect.Assigned || r.hasVagueField(v) || r.serializerOf(v) != nil) && !r.isEnum(v.class)
	if v.class.Name() == "" || built || r.declarationOf(home).Type != 0 && !r.isEnum(v.class) || r.holder(v) != nil {
		return r.render(cmp.Or(r.holder(v), r.onWire(v, r.side)), cmp.Or(place{home.File, home.At().Line}, at), depth+1)
	}
	key := typeKey{v.class, r.argumentsName(v), r.side, v.demands}
	if key.side == inMessage && dialect.MessageNaming == "" || r.isEnum(v.class) && key.side != inQuery {
		key.side = inResponse
	}
	if v.byName {
		key.args = " "
	}
	index, known := r.typeIndex[key]
	if !known {
		if len(r.types) >= mostTypes || len(key.args) > longestTypeName {
			return graph.Shape{Open: true}
		}
		// What is sent is named first, so the form that is taken gets a suffix.
		index = r.add(graph.Type{
			Name: v.class.Name() + strings.TrimSpace(key.args), Declared: v.class.Name(), Evidence: r.cite(place{home.File, home.At().Line}),
		}, [...]string{"", "Message", "Input", "Query"}[key.side])
		r.typeIndex[key] = index
		pending := pendingType{index, v.with(func(v *value) { v.env, v.entries = nil, nil }), key.side}
		r.pending = append(r.pending, func() { r.finishType(pending) })
	}
	return graph.Shape{Type: r.types[index].Name}
}

// hasVagueField says whether a field that may hold anything was given something known.
func (r *reader) hasVagueField(v *value) bool {
	return slices.ContainsFunc(r.untypedFields(v), func(name string) bool { return !cmp.Or(r.field(v, name), unknown).isVague() })
}

// holder returns the one member that an annotation sends in the place of its object, or nil.
func (r *reader) holder(v *value) *value {
	if r.isEnum(v.class) {
		return nil
	}
	name := r.valueHolder(v.class.Home())
	if name == "" {
		return nil
	}
	return r.resultOf(cmp.Or(r.field(v, name), unknown), nil)
}

func (r *reader) argumentsName(v *value) string {
	if len(v.parts) == 0 {
		return ""
	}
	names := make([]string, len(v.parts))
	for i, part := range v.parts {
		switch part.sort {
		case isInstance:
			names[i] = r.uniqueName(part.class) + r.argumentsName(part)
		case isList:
			names[i] = "List" + r.argumentsName(listOf(part.part(0)))
		case isMap:
			names[i] = "Map" + r.argumentsName(part)
		case isScalar:
			names[i] = string(part.kind)
		case isUnknown:
			names[i] = "?"
		default:
			r.unnamed++
			names[i] = "#" + strconv.Itoa(r.unnamed)
		}
	}
	return "<" + strings.Join(names, ",") + ">"
}

func (r *reader) uniqueName(c *trace.Class) string {
	if at := slices.Index(r.program.ClassesNamed(c.Name()), c); at > 0 {
		return c.Name() + strconv.Itoa(at+1)
	}
	return c.Name()
}

// finishType reads a type that has been referred to. Each has steps of its own.
func (r *reader) finishType(t pendingType) {
	defer func(side side, fields, steps, depth int) {
		r.side, r.fields, r.steps, r.depth = side, fields, steps, depth
	}(r.side, r.fields, r.steps, r.depth)
	r.side, r.fields, r.steps, r.depth = t.side, 0, 0, 0
	home := t.instance.class.Home()
	at, lineage := place{home.File, home.At().Line}, r.lineage(t.instance)
	shape := r.render(r.onWire(t.instance, t.side), at, 0)
	subs, tooMany := r.subclasses(t.instance)
	if subs != nil && shape.Kind == graph.KindObject {
		// The fields of the base are in every subclass, so a base that has none leaves nothing unread.
		shapes := []graph.Shape{}
		for _, sub := range subs {
			r.fields, r.steps = 0, 0
			shapes = append(shapes, r.render(r.onWire(instanceOf(sub), t.side), at, 0))
		}
		if !r.isAbstract(t.instance) {
			shapes = append(shapes, shape)
		}
		shape = r.anyOf(shapes, 0)
	}
	shape = r.resolved(shape)
	shape.Open = shape.Open || tooMany
	dialect, made := r.outline(home.File), &r.types[t.index]
	made.Shape = shape
	if t.side.isTaken() && shape.Kind == graph.KindObject {
		flag := func(slot string) bool { return cmp.Or(r.saidOfType(lineage, slot), nothing).isTrue() }
		made.AnyCase, made.Strict = dialect.AnyCase && t.side == inRequest || dialect.AnyCaseQuery && t.side == inQuery, flag("strict")
	}
}

// subclasses returns the classes that may stand where an abstract type, or one that lists its subtypes, is declared.
func (r *reader) subclasses(instance *value) (concrete []*trace.Class, tooMany bool) {
	if !r.isAbstract(instance) && !r.flag(r.declarationOf(instance.class.Home()), "subtypes") || len(instance.parts) > 0 {
		return nil, false
	}
	all := slices.Clone(instance.class.Subs())
	for i := 0; i < len(all) && len(all) <= mostSubclasses; i++ {
		if !r.isAbstract(instanceOf(all[i])) && all[i].Name() != "" {
			concrete = append(concrete, all[i])
		}
		for _, sub := range all[i].Subs() {
			if !slices.Contains(all, sub) {
				all = append(all, sub)
			}
		}
	}
	return concrete, len(all) > mostSubclasses
}

// impliedBy returns what is sent for an object that a query gave, if its class says how it is serialised.
func (r *reader) impliedBy(v *value) *value {
	if v.class == nil || r.side.isTaken() || !r.outline(v.class.Home().File).Calls.Finds.Has(v.text) {
		return nil
	}
	if method := r.serializerOf(instanceOf(v.class)); method != nil {
		return r.invoke(method, nil, nil)
	}
	return nil
}
