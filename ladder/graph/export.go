package graph

// Library is a package of the estate that services depend on: a repo, or a shared folder of a monorepo.
type Library struct {
	// Name is that of its node on the map, if it has one, and else its Path.
	Name string `json:"name"`
	Path string `json:"path"`
	Repo string `json:"repo"`
	// Exports are sorted by Name. Overloads share one.
	Exports []Export `json:"exports"`
	// Types are the wire shapes of the types that it declares. A service's copy of one has the same Declared.
	Types Types         `json:"types,omitempty"`
	Users []LibraryUser `json:"users"`
}

// ExportKind is what a library offers under a name.
type ExportKind string

// The kinds of export.
const (
	ExportFunction ExportKind = "function" // or a method
	ExportType     ExportKind = "type"
	ExportValue    ExportKind = "value" // a constant, variable or field
)

// Export is something that a library's users can name. What a type inherits, and what a module exports again, is listed too.
type Export struct {
	// Name is as users reach it, with dots: phones.mask, Money.round. It does not change when only the declaration moves.
	Name string     `json:"name"`
	Kind ExportKind `json:"kind"`
	// Parameters are those of a function, or of a type's constructor, without the receiver.
	Parameters []Parameter `json:"parameters,omitempty"`
	// Open says that it may take other arguments than Parameters lists, as when they were not read.
	Open bool `json:"open,omitempty"`
	// Value is that of a constant that is a path, a topic or a word.
	Value    string `json:"value,omitempty"`
	Evidence string `json:"evidence"`
}

// Parameter is one of an export's.
type Parameter struct {
	Name string `json:"name"`
	// Required says that a call without it fails. It is false in a language that lets any argument be left out.
	Required bool `json:"required,omitempty"`
	// ByName says that it cannot be given by position.
	ByName bool `json:"by_name,omitempty"`
	// Rest says that it takes all further arguments: by position or, with ByName, by name.
	Rest bool `json:"rest,omitempty"`
}

// LibraryUser is a service, or another library, that depends on a library.
type LibraryUser struct {
	Service string `json:"service"`
	// Version is what it asks for, and Evidence the line that does so.
	Version  string      `json:"version,omitempty"`
	Evidence string      `json:"evidence"`
	Uses     []ExportUse `json:"uses,omitempty"`
}

// ExportUse is one line that names an export. One that is imported from the library is kept even if the library lacks it.
type ExportUse struct {
	Export string `json:"export"`
	// Arguments is nil unless the line is a call whose arguments are all known.
	Arguments *Arguments `json:"arguments,omitempty"`
	// Maybe says that the use rests on a name alone.
	Maybe    bool   `json:"maybe,omitempty"`
	Evidence string `json:"evidence"`
}

// Arguments are what a call gives.
type Arguments struct {
	ByPosition int      `json:"by_position"`
	ByName     []string `json:"by_name,omitempty"`
}
