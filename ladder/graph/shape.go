package graph

import (
	"cmp"
	"slices"
)

// Kind is what a value is on the wire. It is empty when that is not known.
type Kind string

// The kinds of value.
const (
	KindObject  Kind = "object"
	KindList    Kind = "list"
	KindMap     Kind = "map" // an object whose keys are data
	KindString  Kind = "string"
	KindInteger Kind = "integer"
	KindNumber  Kind = "number"
	KindBoolean Kind = "boolean"
)

// Shape is the form of a body, a query or a message, or of a part of one.
type Shape struct {
	Kind Kind `json:"kind,omitempty"`
	// Type is the Name of one of the service's Types, which has the fields, the values and Open.
	Type string `json:"type,omitempty"`
	// Fields are an object's, sorted by name.
	Fields []Field `json:"fields,omitempty"`
	// Items is what a list or a map holds.
	Items *Shape `json:"items,omitempty"`
	// Values are all that an enum may be, sorted.
	Values []Value `json:"values,omitempty"`
	// Open says that there may be more than could be read, so a field that is missing here may still exist.
	Open bool `json:"open,omitempty"`
}

// Field is a member of an object, under its name on the wire.
type Field struct {
	Name string `json:"name"`
	Shape
	// Required says that a request without it is refused, or that a response or message always has it.
	Required bool `json:"required,omitempty"`
	// Number is the field's number in a format that goes by numbers, as Protocol Buffers do.
	Number   int    `json:"number,omitempty"`
	Evidence string `json:"evidence"`
}

// Value is a member of an enum, as it is written on the wire.
type Value struct {
	Text     string `json:"text"`
	Number   int    `json:"number,omitempty"`
	Evidence string `json:"evidence"`
}

// Type is a shape with a name, stored once however often a service uses it.
type Type struct {
	// Name is unique within the service. It is the declared name, then the type arguments, as in Page<Charge>.
	Name string `json:"name"`
	// Declared is the name in the source, and Library the library of the estate that declares it, if one does.
	Declared string `json:"declared,omitempty"`
	Library  string `json:"library,omitempty"`
	Shape
	// AnyCase says that its decoder matches names whatever their letter case.
	AnyCase bool `json:"any_case,omitempty"`
	// Strict says that its decoder refuses a field that it does not know.
	Strict   bool   `json:"strict,omitempty"`
	Evidence string `json:"evidence"`
}

// Types are sorted by Name.
type Types []Type

// Named returns the type of that name, or nil.
func (types Types) Named(name string) *Type {
	at, found := slices.BinarySearchFunc(types, name, func(t Type, name string) int { return cmp.Compare(t.Name, name) })
	if !found {
		return nil
	}
	return &types[at]
}

// Resolve returns the shape that a reference stands for, and its type, which is nil if it is no reference.
// A nil shape, of which nothing was read, is open.
func (types Types) Resolve(shape *Shape) (*Shape, *Type) {
	if shape == nil {
		return &Shape{Open: true}, nil
	}
	if shape.Type == "" {
		return shape, nil
	}
	if named := types.Named(shape.Type); named != nil {
		return &named.Shape, named
	}
	return &Shape{Kind: shape.Kind, Open: true}, nil
}
