package signal

// Schemas are the named types that one file defines.
type Schemas struct {
	Kind ContractKind
	// Imports are the files whose names it may use, as it writes them.
	Imports []string
	// Definitions are sorted by Name.
	Definitions []Definition
}

// Definition is a named type. The name of one in a proto file has its package and the messages around it, joined by dots.
// That of one in a JSON document is its pointer, which is "#" for the whole.
type Definition struct {
	Name string
	// Title is what generated code would call it.
	Title string
	Line  int
	Schema
}

// Schema is the form of a value, as a contract states it.
type Schema struct {
	// Kind is object, list, map, string, integer, number or boolean, or empty.
	Kind string
	// Ref names a Definition. In a JSON document it is a $ref, and so may start with a file.
	Ref    string
	Fields []SchemaField
	Items  *Schema
	Values []SchemaValue
	// All are further schemas that it meets, and Any those of which it meets one.
	All, Any []Schema
	// Open says that a part of it was too deep to keep.
	Open bool
}

// SchemaField is a field of an object.
type SchemaField struct {
	Name         string
	Number, Line int
	Required     bool
	// Sent and Taken say that it is only in responses, or only in requests.
	Sent, Taken bool
	Schema
}

// SchemaValue is a member of an enum.
type SchemaValue struct {
	Text         string
	Number, Line int
}

// Exchange is what an operation takes and gives. A part that the contract does not state is nil.
type Exchange struct {
	Query, Request, Response *Schema
	// Deprecated is zero unless the contract says that the operation is going away.
	Deprecated Deprecation
}
