package signal

// Declaration is what the source says of a name, beyond its value: its type as written, its keywords, and what
// profiles' rules made of its annotations. A function or parameter of which it says nothing has none.
type Declaration struct {
	Kind  DeclarationKind
	Marks Marks
	Name  int32
	// Scope is the one that a type or function opens, and that anything else lies in.
	Scope, Line int32
	// Type is a written type. That of a function is its result; that of a type or alias is what it is another name for.
	Type int32
	// Value is a field's or parameter's default, what a loop goes over, or the call that a base is written as.
	Value int32
	// Params name the type parameters.
	Params Span
	// Wire holds the slots of its wire facts.
	Wire Span
}

// DeclarationKind is what a Declaration declares.
type DeclarationKind uint8

// The kinds of Declaration.
const (
	DeclaresType DeclarationKind = iota
	DeclaresFunction
	// DeclaresField is a member of a type, or a variable of a file that has a type.
	DeclaresField
	DeclaresParam
	// DeclaresBase is a type that is extended or embedded.
	DeclaresBase
	// DeclaresCase is a member of an enum. Its Type is that of what it carries.
	DeclaresCase
	DeclaresAlias
	// DeclaresItem is the variable of a loop.
	DeclaresItem
	// DeclaresExport is a name that a file offers to others, in a language where it has to say so.
	DeclaresExport
	// DeclaresGuard is a test that its function always makes, of whether Value is missing. Wire has what is then called and
	// returned. With MarkProperty, Value is the whole test, which only its name tells the sense of. With MarkDefaulted, it
	// is tested for being empty or zero.
	DeclaresGuard
)

// Marks are what keywords and punctuation say of a declaration.
type Marks uint32

// The marks. A profile lists the keywords of those up to MarkRest, under the names in MarkNames.
const (
	MarkStatic Marks = 1 << iota
	MarkPublic
	MarkHidden
	MarkRequired
	MarkEnum
	MarkCase
	// MarkRecord says that a type's parameters are its fields.
	MarkRecord
	// MarkAbstract says that no object is of just this type.
	MarkAbstract
	// MarkStruct starts a type that is written in place.
	MarkStruct
	// MarkPrivate says that no other package can use it, even by inheriting it.
	MarkPrivate
	// MarkRest says that a parameter takes all further arguments.
	MarkRest
	// MarkByName says that a parameter cannot be given by position.
	MarkByName
	// MarkOptional is the "?" after a name.
	MarkOptional
	// MarkDefaulted says that a default is written, be it null.
	MarkDefaulted
	// MarkMember says that a parameter is a field too.
	MarkMember
	// MarkProperty says that a field has accessors, or that a function is read without brackets.
	MarkProperty
)

// MarkNames are the names of the marks that keywords give, in the order of their bits.
var MarkNames = [...]string{"static", "public", "hidden", "required", "enum", "case", "record", "abstract", "struct", "private", "rest"}

// A written type is a name or member as in an expression, a literal, an OpObject of types, the OpScope of a type that is
// written in place, a call that annotates it, or an OpType. That has one of these for its Name, or none where args are
// the type arguments of X.
const (
	TypeOptional = "?"
	TypeList     = "[]"
	// TypeMap has the key and the value.
	TypeMap   = "{}"
	TypeUnion = "|"
	TypeBoth  = "&"
	TypeTuple = "()"
)
