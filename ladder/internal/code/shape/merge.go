package shape

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
)

// resolver returns the shape of a named type.
type resolver func(name string) graph.Shape

func (r *reader) anyOf(shapes []graph.Shape, depth int) graph.Shape {
	return resolver(r.Table.resolve).anyOf(shapes, depth)
}

// AnyOf returns the shape that stands for any of several, of which a nil one was not read. It is nil if none was.
func AnyOf(types graph.Types, shapes []*graph.Shape) *graph.Shape {
	if len(shapes) == 1 || !slices.ContainsFunc(shapes, func(s *graph.Shape) bool { return s != nil }) {
		return cmp.Or(shapes...)
	}
	all := make([]graph.Shape, len(shapes))
	for i, s := range shapes {
		all[i] = *cmp.Or(s, &graph.Shape{})
	}
	return new(resolver(func(name string) graph.Shape {
		resolved, _ := types.Resolve(&graph.Shape{Type: name})
		return *resolved
	}).anyOf(all, 0))
}

// anyOf returns the one shape that stands for any of several. A field is required only if all have it.
// Beside objects, text is taken for the message of an error; one that is not known makes the rest open.
func (resolve resolver) anyOf(shapes []graph.Shape, depth int) graph.Shape {
	isUnread := func(s graph.Shape) bool { return s.Kind == "" && s.Type == "" }
	open := slices.ContainsFunc(shapes, isUnread)
	shapes = slices.DeleteFunc(shapes, isUnread)
	if len(shapes) == 0 || depth > deepestShape {
		return graph.Shape{}
	}
	if first := shapes[0].Type; first != "" && !slices.ContainsFunc(shapes, func(s graph.Shape) bool { return s.Type != first }) {
		return shapes[0]
	}
	for i := range shapes {
		if shapes[i].Type != "" {
			shapes[i] = resolve(shapes[i].Type)
		}
	}
	for _, kind := range []graph.Kind{graph.KindObject, graph.KindList, graph.KindMap} {
		alike := slices.DeleteFunc(slices.Clone(shapes), func(s graph.Shape) bool { return s.Kind != kind })
		// An empty object stands beside the list that a handler gives when it has one.
		if kind == graph.KindObject && !slices.ContainsFunc(alike, func(s graph.Shape) bool { return len(s.Fields) > 0 }) &&
			len(alike) < len(shapes) {
			continue
		}
		if len(alike) > 0 && kind == graph.KindObject {
			return resolve.anyObject(alike, open, depth)
		} else if len(alike) > 0 {
			items := make([]graph.Shape, len(alike))
			for i, s := range alike {
				items[i] = *s.Items
			}
			return graph.Shape{Kind: kind, Items: new(resolve.anyOf(items, depth+1))}
		}
	}
	return anyScalar(shapes, open)
}

func (resolve resolver) anyObject(objects []graph.Shape, open bool, depth int) graph.Shape {
	whole := graph.Shape{Kind: graph.KindObject, Open: open}
	var fields []graph.Field
	for _, object := range objects {
		whole.Open = whole.Open || object.Open && len(object.Fields) > 0
		fields = append(fields, object.Fields...)
	}
	slices.SortStableFunc(fields, func(a, b graph.Field) int { return cmp.Compare(a.Name, b.Name) })
	for len(fields) > 0 {
		field, same := fields[0], 0
		var shapes []graph.Shape
		for ; same < len(fields) && fields[same].Name == field.Name; same++ {
			shapes, field.Required = append(shapes, fields[same].Shape), field.Required && fields[same].Required
		}
		if field.Required = field.Required && same == len(objects); same > 1 {
			field.Shape = resolve.anyOf(shapes, depth+1)
		}
		whole.Fields, fields = append(whole.Fields, field), fields[same:]
	}
	whole.Open = whole.Open || len(whole.Fields) == 0
	return whole
}

func anyScalar(shapes []graph.Shape, open bool) graph.Shape {
	whole := graph.Shape{Kind: shapes[0].Kind}
	for _, s := range shapes {
		open, whole.Values = open || s.Values == nil, append(whole.Values, s.Values...)
		switch isNumber := func(k graph.Kind) bool { return k == graph.KindInteger || k == graph.KindNumber }; {
		case s.Kind == whole.Kind:
		case isNumber(s.Kind) && isNumber(whole.Kind):
			whole.Kind = graph.KindNumber
		default:
			return graph.Shape{}
		}
	}
	if whole.Values = sortedValues(whole.Values); open {
		whole.Values = nil
	}
	return whole
}

func sortedValues(values []graph.Value) []graph.Value {
	slices.SortStableFunc(values, func(a, b graph.Value) int { return cmp.Compare(a.Text, b.Text) })
	return slices.CompactFunc(values, func(a, b graph.Value) bool { return a.Text == b.Text })
}
