package graph

// Library is a package of the estate that services depend on: a repo, or a shared folder of a monorepo.
type Library struct {
	// Name is that of its node on the map, if it has one, and else its Path.
	Name string `json:"name"`
	Path string `json:"path"`
	Repo string `json:"repo"`
	// Packages are the names that it is published under.
	Packages []string `json:"packages,omitempty"`
	// InService says that it is a service too, and that Exports has only the folders that others use.
	InService bool `json:"in_service,omitempty"`
	// Exports are sorted by Name. Overloads share one.
	Exports []Export `json:"exports"`
	// Types are the wire shapes of the types that it declares. A service's copy of one has the same Declared.
	// Only the map of a single repo has them, since it takes two of those to use them.
	Types Types `json:"types,omitempty"`
	// Requests are those that its own code makes, which again only the map of a single repo has.
	Requests []Request     `json:"requests,omitempty"`
	Users    []LibraryUser `json:"users"`
}

// Request is one that a library makes for its users. Path is as much of the end of the path as the library gives.
type Request struct {
	Method   string `json:"method"`
	Path     string `json:"path"`
	Evidence string `json:"evidence"`
}

// ExportKind is what a library offers under a name.
type ExportKind string

// The kinds of export.
const (
	ExportFunction ExportKind = "function" // or a method
	ExportType     ExportKind = "type"
	ExportValue    ExportKind = "value" // a constant, variable or field
	ExportModule   ExportKind = "module"
	ExportAlias    ExportKind = "alias" // what a module imports or exports again
)

// Reach says why an export is not meant for users, though they may depend on it. It is empty for one that is.
type Reach string

// The kinds of Reach.
const (
	// ReachImported is that of a name that a module imports for its own use.
	ReachImported Reach = "imported"
	// ReachUnnamed is that of a type that users meet only in objects and subtypes.
	ReachUnnamed Reach = "unnamed"
)

// Export is something that a library's users can name. ExportIndex finds what a type inherits, and the members of an alias.
type Export struct {
	// Name is as users reach it, with dots: phones.mask, Money.round.
	Name  string     `json:"name"`
	Kind  ExportKind `json:"kind"`
	Reach Reach      `json:"reach,omitempty"`
	// Of is what an alias is another name for. It is empty if that lies outside the library.
	Of string `json:"of,omitempty"`
	// Bases are the library's types whose members it has too.
	Bases []string `json:"bases,omitempty"`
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

// ExportUse is the first line of a file that names an export, or calls it in some way.
// One that is imported from the library is kept even if the library lacks it.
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
