package shape

import (
	"cmp"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
)

// Declared reads the shapes of classes whichever way they travel, as a library's do.
// Each has the fields that are sent or taken, and one is required if a request is refused without it.
func Declared(s Service, classes []*trace.Class) graph.Types {
	types, taken := typesOn(s, classes, inResponse), typesOn(s, classes, inRequest)
	for i := range types {
		t := &types[i]
		t.Fields = slices.Clone(t.Fields)
		for k := range t.Fields {
			t.Fields[k].Required = false
		}
		for _, field := range cmp.Or(taken.Named(t.Name), &graph.Type{}).Fields {
			at, found := slices.BinarySearchFunc(t.Fields, field.Name, func(f graph.Field, name string) int { return cmp.Compare(f.Name, name) })
			if found {
				t.Fields[at].Required = field.Required
			} else {
				t.Fields = slices.Insert(t.Fields, at, field)
			}
		}
	}
	return slices.DeleteFunc(types, func(t graph.Type) bool { return len(t.Fields)+len(t.Values) == 0 })
}

func typesOn(s Service, classes []*trace.Class, way side) graph.Types {
	r := newReader(s)
	for _, c := range classes {
		r.begin(nil, nil)
		r.shapeOf(instanceOf(c), way, place{c.Home().File, c.Home().At().Line})
	}
	slices.SortFunc(r.types, func(a, b graph.Type) int { return cmp.Compare(a.Name, b.Name) })
	return r.types
}
