package signal

import "strings"

// UsageWords name what a language and its libraries do with a result or a message, and how they put a request together.
// They are a profile's shapes.usage.
type UsageWords struct {
	// Typed says that a result is decoded to a declared type, whose members then stand for its fields.
	Typed bool
	// Extensions says that a method may be declared apart from its type.
	Extensions bool

	// Body gives the body of a response or record, and Envelope are its other parts.
	Body, Envelope Vocabulary
	// Within leads from a batch or an event to its records, and Payload gives the body of one. Nested is a body within a body.
	Within, Payload, Nested Vocabulary
	// Polls waits for the next records of a subscription.
	Polls Vocabulary
	// Decodes gives the data in a text, and Fills puts that in its last argument.
	Decodes, Fills Vocabulary

	// Passes gives its argument, Same its receiver, and Wrappers are members that do so. Holds gives it under a field.
	Passes, Same, Wrappers Vocabulary
	Holds                  map[string]string
	// Gets takes a key of its receiver, Picks of its first argument, and Digs a key at each level.
	Gets, Picks, Digs Vocabulary
	// Keeps gives its first argument with only the keys that follow. Mappers name the types whose code a tool writes, to copy fields.
	Keeps, Mappers Vocabulary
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
	// Opens runs a block in which bare names are the members of a value. Adapts makes a handler of the object that it is given.
	Opens, Adapts Vocabulary
	// Handlers name the functions that take a result or a message, and Failures those that take an error.
	Handlers, Failures Vocabulary
	// Skips name the parameters that hold no data, Applies calls its receiver, and States gives a value and its setter.
	Skips, Applies, States Vocabulary

	// Ambient are the objects that a framework hands to all code.
	// Templates see those that are Shown, and only one file those that are PerFile.
	Ambient, Shown Vocabulary
	PerFile        Vocabulary `yaml:"per_file"`
	// Renders fills a template, Shows gives it one name, and Contexts name the argument that has them all.
	Renders, Shows, Contexts Vocabulary
	// Model is a template's name for the one value that it is given, and Boxes are the fields that it sees through.
	Model string
	Boxes Vocabulary
	// Prepares gives, for a method whose result fills a template, the member of its class that names the template.
	Prepares map[string]string
	// Attributes is the field in which a component's class has what its tag gives it.
	Attributes string
	// Stores gives the field that a method of a component sets, and Provides the attribute that a tag hands to all who use its context.
	Stores, Provides map[string]string
	// FieldsShown says that a controller's templates see its fields.
	FieldsShown bool `yaml:"fields_shown"`

	// BodyKeys and QueryKeys name the options of a request that hold those parts, and Options the others.
	BodyKeys  Vocabulary `yaml:"body_keys"`
	QueryKeys Vocabulary `yaml:"query_keys"`
	Options   Vocabulary
	// AddressKeys mark a first argument as the options of a request, whatever else it holds.
	AddressKeys Vocabulary `yaml:"address_keys"`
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
		if len(word) == len(owner)+1+len(name) && word[len(owner)] == '.' && strings.HasPrefix(word, owner) &&
			strings.HasSuffix(word, name) {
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
	Macros            []PageMacro
}

// PageMacro is a function of a template. The paths of its parameters start with what MacroParameter gives.
type PageMacro struct {
	Name   string
	Params []string
}

// MacroParameter is a name that no context has.
func MacroParameter(macro, param string) string { return macro + " " + param }

// PageRead is the first line that reads a name in some way.
type PageRead struct {
	// Path has "." between its steps, and "()" after one that is called. A loop's variable is replaced by what it goes over.
	Path string
	// Value is a word that it is compared with, and Handed says that it is passed whole to a macro or component.
	Value  string
	Handed bool
	// To is the macro, part or component that is handed it, and As its name or its place there. As is empty for a whole context.
	To, As string
	Line   int
}

// Selection is what a GraphQL operation asks of one root field, or what a fragment selects.
type Selection struct {
	// Operation is QUERY, MUTATION or SUBSCRIPTION, and empty for a fragment.
	Operation, Name string
	// Line is that by which the operation is cited.
	Line              int
	Fields, Arguments []Selected
}

// Selected is a field or an argument, with "." between the steps of its path.
type Selected struct {
	Path string
	// Fragment is set if that is spread at Path, and Value if an argument is a member of an enum.
	Fragment, Value string
	Line            int
}
