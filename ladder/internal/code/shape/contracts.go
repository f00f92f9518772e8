package shape

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Catalog is the files of one repository that define types, sorted by File.
type Catalog []SchemaFile

// SchemaFile is the types of one file.
type SchemaFile struct {
	File string
	signal.Schemas
}

// CatalogOf returns the catalog of files that are sorted by path.
func CatalogOf(files []signal.File) (c Catalog) {
	for _, f := range files {
		if f.Schemas != nil {
			c = append(c, SchemaFile{f.Path, *f.Schemas})
		}
	}
	return c
}

func (c Catalog) search(file string) (int, bool) {
	return slices.BinarySearchFunc(c, file, func(f SchemaFile, file string) int { return cmp.Compare(f.File, file) })
}

func (c Catalog) file(name string) *SchemaFile {
	if at, found := c.search(name); found {
		return &c[at]
	}
	return nil
}

// Document is a place in a contract: its file, with the others that its references may lead to.
type Document struct {
	Catalog Catalog
	File    string
	// Package is the scope that a proto file's names are relative to. Under is the folder whose GraphQL files make one schema.
	Package, Under string
	Cite           func(trace.Place) string
}

type defined struct {
	file string
	*signal.Definition
}

func (f *SchemaFile) named(name string) (all []defined) {
	if f == nil {
		return nil
	}
	at, _ := slices.BinarySearchFunc(f.Definitions, name, func(d signal.Definition, name string) int { return cmp.Compare(d.Name, name) })
	for ; at < len(f.Definitions) && f.Definitions[at].Name == name; at++ {
		all = append(all, defined{f.File, &f.Definitions[at]})
	}
	return all
}

// lookUp returns the parts of the definition that a reference leads to.
func (d Document) lookUp(ref string) []defined {
	own := d.Catalog.file(d.File)
	switch other, pointer, isPointer := strings.Cut(ref, "#"); {
	case isPointer || own == nil && path.Ext(ref) != "" || own != nil && own.Kind != signal.Proto && path.Ext(ref) != "":
		if other != "" {
			own = d.Catalog.file(path.Join(path.Dir(d.File), other))
		}
		return own.named("#" + strings.TrimSuffix(pointer, "/"))
	case own != nil && own.Kind == signal.Proto:
		return d.imported(own, ref)
	case own != nil && own.Kind == signal.Avro && own.named(ref) != nil:
		return own.named(ref)
	}
	var all []defined
	first, _ := d.Catalog.search(d.Under)
	for i := first; i < len(d.Catalog) && strings.HasPrefix(d.Catalog[i].File, d.Under); i++ {
		if own == nil || d.Catalog[i].Kind == own.Kind {
			all = append(all, d.Catalog[i].named(ref)...)
		}
	}
	return all
}

// imported finds a proto name from the innermost scope outward, in the file and in those that it imports.
func (d Document) imported(own *SchemaFile, ref string) []defined {
	files := []*SchemaFile{own}
	for _, name := range own.Imports {
		for dir := path.Dir(d.File); ; dir = path.Dir(dir) {
			if found := d.Catalog.file(path.Join(dir, name)); found != nil || dir == "." || dir == "/" {
				files = append(files, found)
				break
			}
		}
	}
	for scope := d.Package + "."; ; scope = scope[:strings.LastIndexByte(scope[:len(scope)-1], '.')+1] {
		for _, f := range files {
			if found := f.named(strings.TrimPrefix(scope+ref, ".")); found != nil {
				return found[:1]
			}
		}
		if scope == "" {
			return nil
		}
	}
}

// Table is one service's types, to which those of contracts are added as they are needed.
type Table struct {
	types graph.Types
	// names gives each type's place among types, counted from 1.
	names   map[string]int
	defined map[definedKey]string
	pending []func()
}

type definedKey struct {
	*signal.Definition
	taken bool
}

// NewTable starts from the types that code has. It does not change them.
func NewTable(types graph.Types) *Table {
	t := &Table{types: slices.Clone(types), names: make(map[string]int, len(types)), defined: map[definedKey]string{}}
	for i, typ := range types {
		t.names[typ.Name] = i + 1
	}
	return t
}

// Types returns all the types, sorted.
func (t *Table) Types() graph.Types {
	return slices.SortedFunc(slices.Values(t.types), func(a, b graph.Type) int { return cmp.Compare(a.Name, b.Name) })
}

// add gives a type a name that no other has, and returns its place. The suffix is the first thing that is tried.
func (t *Table) add(typ graph.Type, suffix string) int {
	if t.names[typ.Name] != 0 {
		typ.Name += suffix
	}
	for base, n := typ.Name, 2; t.names[typ.Name] != 0; n++ {
		typ.Name = base + strconv.Itoa(n)
	}
	t.types = append(t.types, typ)
	t.names[typ.Name] = len(t.types)
	return len(t.types) - 1
}

// finish reads the types that have been referred to.
func (t *Table) finish() {
	for len(t.pending) > 0 {
		next := t.pending[0]
		t.pending = t.pending[1:]
		next()
	}
}

func (t *Table) resolve(name string) graph.Shape {
	t.finish()
	return t.types[t.names[name]-1].Shape
}

// Stated returns the shape that a contract gives a part of a request, if taken, or else of a response or message. It is nil if there
// is none.
func (t *Table) Stated(in Document, schema *signal.Schema, taken bool) *graph.Shape {
	if schema == nil {
		return nil
	}
	shape := t.stated(in, schema, taken)
	if t.finish(); shape.Kind == "" && shape.Type == "" {
		return nil
	}
	return &shape
}

func (t *Table) stated(in Document, s *signal.Schema, taken bool) graph.Shape {
	if s.Ref != "" && s.Fields == nil {
		return t.referred(in, in.lookUp(s.Ref), taken)
	}
	cite := func(line int) string { return in.Cite(trace.Place{File: in.File, Line: line}) }
	shape := graph.Shape{Kind: graph.Kind(s.Kind), Open: s.Open}
	for _, field := range s.Fields {
		if taken && !field.Sent || !taken && !field.Taken {
			shape.Fields = append(shape.Fields, graph.Field{
				Name: field.Name, Shape: t.stated(in, &field.Schema, taken), Required: field.Required, Number: field.Number, Evidence: cite(field.Line),
			})
		}
	}
	for _, v := range s.Values {
		shape.Kind, shape.Values = cmp.Or(shape.Kind, graph.KindString),
			append(shape.Values, graph.Value{Text: v.Text, Number: v.Number, Evidence: cite(v.Line)})
	}
	if shape.Values = sortedValues(shape.Values); shape.Kind == graph.KindList || shape.Kind == graph.KindMap {
		shape.Items = new(t.stated(in, cmp.Or(s.Items, &signal.Schema{}), taken))
	}
	parts := t.statedAll(in, s.All, taken)
	if s.Any != nil {
		parts = append(parts, resolver(t.resolve).anyOf(t.statedAll(in, s.Any, taken), 0))
	}
	if len(parts) == 1 && shape.Fields == nil && shape.Values == nil && shape.Items == nil && (parts[0].Kind != "" || parts[0].Type != "") {
		return parts[0]
	}
	return t.allOf(shape, parts)
}

func (t *Table) statedAll(in Document, schemas []signal.Schema, taken bool) []graph.Shape {
	shapes := make([]graph.Shape, len(schemas))
	for i := range schemas {
		shapes[i] = t.stated(in, &schemas[i], taken)
	}
	return shapes
}

// allOf gives a shape the fields of further parts, and sorts them.
func (t *Table) allOf(shape graph.Shape, parts []graph.Shape) graph.Shape {
	for _, part := range parts {
		if part.Type != "" {
			part = t.resolve(part.Type)
		}
		shape.Fields, shape.Open = append(slices.Clip(shape.Fields), part.Fields...), shape.Open || part.Open || part.Kind == ""
		shape.Kind, shape.Items = cmp.Or(shape.Kind, part.Kind), cmp.Or(shape.Items, part.Items)
	}
	slices.SortStableFunc(shape.Fields, func(a, b graph.Field) int { return cmp.Compare(a.Name, b.Name) })
	shape.Fields = slices.CompactFunc(shape.Fields, func(a, b graph.Field) bool { return a.Name == b.Name })
	return shape
}

func (t *Table) referred(in Document, parts []defined, taken bool) graph.Shape {
	if len(parts) == 0 || len(t.types) >= mostTypes {
		return graph.Shape{}
	}
	first := parts[0]
	// Only a JSON document can make a type differ by the way that it travels.
	key := definedKey{first.Definition, taken && strings.HasPrefix(first.Name, "#")}
	if name, known := t.defined[key]; known {
		return graph.Shape{Type: name}
	}
	suffix := ""
	if key.taken {
		suffix = "Input"
	}
	at := t.add(graph.Type{Name: first.Title, Declared: first.Title, Evidence: in.Cite(trace.Place{File: first.file, Line: first.Line})},
		suffix)
	t.defined[key] = t.types[at].Name
	t.pending = append(t.pending, func() {
		shapes := make([]graph.Shape, len(parts))
		for i, part := range parts {
			in.File, in.Package = part.file, part.Name
			shapes[i] = t.stated(in, &part.Schema, taken)
		}
		whole := shapes[0]
		if whole.Type != "" || len(shapes) > 1 {
			whole = t.allOf(graph.Shape{Values: t.resolved(whole).Values}, shapes)
		}
		// An object of which a JSON document lists nothing may hold anything.
		whole.Open = whole.Open || whole.Kind == graph.KindObject && whole.Fields == nil && strings.HasPrefix(first.Name, "#")
		t.types[at].Shape = whole
	})
	return graph.Shape{Type: t.types[at].Name}
}

func (t *Table) resolved(shape graph.Shape) graph.Shape {
	if shape.Type == "" {
		return shape
	}
	return t.resolve(shape.Type)
}

// HasFields says whether code was seen to give a shape anything, so that a contract need not.
func (t *Table) HasFields(shape *graph.Shape) bool {
	for depth := 0; shape != nil && depth < deepestShape; depth++ {
		resolved := t.resolved(*shape)
		if resolved.Items == nil {
			return resolved.Fields != nil
		}
		shape = resolved.Items
	}
	return false
}

// Generated finds the types that a build makes classes of, which the code then names without declaring them.
type Generated struct {
	catalog Catalog
	byTitle func() map[string][]defined
}

// NewGenerated returns those of a repository's catalog. It is safe for concurrent use.
func NewGenerated(c Catalog) Generated {
	return Generated{c, sync.OnceValue(func() map[string][]defined {
		byTitle := map[string][]defined{}
		for _, f := range c {
			for i, d := range f.Definitions {
				if one := (defined{f.File, &f.Definitions[i]}); f.Kind == signal.Proto || f.Kind == signal.Avro {
					byTitle[d.Title] = append(byTitle[d.Title], one)
				} else if d.Name == "#" {
					byTitle[d.Title], byTitle[path.Base(f.File)] = append(byTitle[d.Title], one), append(byTitle[path.Base(f.File)], one)
				}
			}
		}
		return byTitle
	})}
}

// generated returns the value of the type that a contract defines under a name, or nil. The nearest to the code counts.
func (r *reader) generated(name string, from *trace.File) *value {
	if len(r.service.Generated.catalog) == 0 || name == "" {
		return nil
	}
	candidates := r.service.Generated.byTitle()[name]
	if len(candidates) == 0 {
		return nil
	}
	shared := func(d defined) (n int) {
		for n < min(len(d.file), len(from.Path())) && d.file[n] == from.Path()[n] {
			n++
		}
		return n
	}
	nearest := slices.MaxFunc(candidates, func(a, b defined) int { return shared(a) - shared(b) })
	return &value{sort: isDefined, text: name, defined: &nearest}
}
