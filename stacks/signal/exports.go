package signal

// ExportRules say what a language lets a library offer, and under which names. They are a profile's shapes.exports.
type ExportRules struct {
	// Visible says which names others can use. With none, the language has no exports.
	Visible Visibility
	// Names says what stands before a declared name.
	Names NamePrefix
	// Roots are the folders that are no part of a name, and Hidden those that no other package can import.
	Roots  []string
	Hidden Vocabulary
	// Unchecked are the extensions of files whose functions take any arguments.
	Unchecked Vocabulary
	// HidesRest stands alone in a type, and hides the methods after it. Attributes declare a member for each of their arguments.
	HidesRest  Vocabulary `yaml:"hides_rest"`
	Attributes Vocabulary
	// Inherits says that a type without a constructor takes that of its base.
	Inherits bool `yaml:"inherits_constructor"`
}

// Visibility is how a language tells what others can use.
type Visibility string

// The kinds of Visibility. What a keyword marks as private is never visible.
const (
	// VisibleExported is what an export statement names. In a file without any, all is.
	VisibleExported Visibility = "exported"
	// VisiblePublic is what is marked public or protected, and the members of interfaces and enums.
	VisiblePublic      Visibility = "public"
	VisibleCapitalised Visibility = "capitalised"
	// VisiblePlain is what starts with no underscore.
	VisiblePlain Visibility = "plain"
)

// NamePrefix is what stands before a declared name. The zero value is nothing.
type NamePrefix string

// The kinds of NamePrefix.
const (
	// NamesByPath has the file's path, and NamesByModule the same with dots.
	NamesByPath   NamePrefix = "path"
	NamesByModule NamePrefix = "module"
	// NamesByFolder has the folder's path, and NamesByPackage the folders below a root, with dots.
	NamesByFolder  NamePrefix = "folder"
	NamesByPackage NamePrefix = "package"
)
