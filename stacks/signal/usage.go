package signal

import "strings"

// UsageWords name what a language and its libraries do with a result or a message, and how they put a request together.
// docs/profile-format.md describes each key.
type UsageWords struct {
	// Typed says that a result is decoded to a declared type, whose members then stand for its fields.
	Typed bool
	// Extensions says that a method may be declared apart from its type.
	Extensions bool

	// Body gives the body of a response or record, and Envelope are its other parts.
	Body, Envelope Vocabulary
	// Within leads from a batch or an event to its records, and Payload gives the body of one. Nested is a body within a body.
	Within, Payload, Nested Vocabulary
	// Decodes gives the data in a text, and Fills puts that in its last argument.
	Decodes, Fills Vocabulary

	// Passes gives its argument, Same its receiver, and Wrappers are members that do so. Holds gives it under a field.
	Passes, Same, Wrappers Vocabulary
	Holds                  map[string]string
	// Gets takes a key of its receiver, Picks of its first argument, and Digs a key at each level.
	Gets, Picks, Digs Vocabulary
	// Values and Entries go over a table. Counters are the names of a list's index.
	Values, Entries, Counters Vocabulary
	// Puts, Adds and Assigns change their receiver or first argument.
	Puts, Adds, Assigns Vocabulary
	// Equals compares. Measures and Ignores depend on no field, and Hands passes its receiver on whole.
	Equals, Measures, Ignores, Hands Vocabulary
	// Suffixes follow a field's name in a generated getter.
	Suffixes []string

	// Maps gives what its function returns, and Folds gives it each item second. Pipes runs its arguments in turn.
	Maps, Folds, Pipes Vocabulary
	// Handlers name the functions that take a result or a message, and Failures those that take an error.
	Handlers, Failures Vocabulary
	// Skips name the parameters that hold no data, Applies calls its receiver, and States gives a value and its setter.
	Skips, Applies, States Vocabulary

	// Ambient are the objects that a framework hands to all code. Templates see those that are Shown, and only one file those that are PerFile.
	Ambient, Shown Vocabulary
	PerFile        Vocabulary `yaml:"per_file"`
	// Renders fills a template, Shows gives it one name, and Contexts name the argument that has them all.
	Renders, Shows, Contexts Vocabulary
	// Model is a template's name for the one value that it is given, and Boxes are the fields that it sees through.
	Model string
	Boxes Vocabulary
	// FieldsShown says that a controller's templates see its fields.
	FieldsShown bool `yaml:"fields_shown"`

	// BodyKeys and QueryKeys name the options of a request that hold those parts, and Options the others.
	BodyKeys  Vocabulary `yaml:"body_keys"`
	QueryKeys Vocabulary `yaml:"query_keys"`
	Options   Vocabulary
	// BodyCalls and QueryCalls give those parts to a builder. QueryPuts adds a name and a value to a table of parameters.
	BodyCalls  Vocabulary `yaml:"body_calls"`
	QueryCalls Vocabulary `yaml:"query_calls"`
	QueryPuts  Vocabulary `yaml:"query_puts"`
	// Encodes makes a query of a table, and Serialises a body of an object.
	Encodes, Serialises Vocabulary
}

// WithoutSuffix returns the field that a generated getter's name stands for.
func (w *UsageWords) WithoutSuffix(field string) string {
	for _, suffix := range w.Suffixes {
		if rest, found := strings.CutSuffix(field, suffix); found && rest != "" {
			return rest
		}
	}
	return field
}

// HasQualified says whether the list has "owner.name".
func (v Vocabulary) HasQualified(owner, name string) bool {
	for _, word := range v {
		if len(word) == len(owner)+1+len(name) && word[len(owner)] == '.' && strings.HasPrefix(word, owner) && strings.HasSuffix(word, name) {
			return true
		}
	}
	return false
}

// Page is what a page's template reads of the values that it is filled with. It holds none of its text.
type Page struct {
	Reads []PageRead
	// Defines are the names that it gives itself or its parts, and Includes those of the templates that it fills with the same values.
	Defines, Includes []string
}

// PageRead is the first line that reads a name in some way.
type PageRead struct {
	// Path has "." between its steps, and "()" after one that is called. A loop's variable is replaced by what it goes over.
	Path string
	// Value is a word that it is compared with, and Handed says that it is passed whole to a macro or component.
	Value  string
	Handed bool
	Line   int
}
