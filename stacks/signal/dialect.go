package signal

import (
	"slices"
	"strings"
)

// Dialect is how one language and its libraries put values on the wire: the shapes sections of its profiles, taken together.
// A key is its field's name in lower case, unless a tag gives another.
type Dialect struct {
	// Fields says which fields of a type are on the wire: public, unhidden or capitalised.
	Fields string
	// Getters says that getX, isX and setX stand for a field, and Assigned that a field needs no declaration.
	Getters, Assigned bool
	// Naming turns a field's name into that of a body, and MessageNaming into that of a message.
	Naming        string
	MessageNaming string `yaml:"message_naming"`
	// AnyCase says that bodies are decoded whatever the letter case of their names, and AnyCaseQuery that queries are.
	AnyCase      bool `yaml:"any_case"`
	AnyCaseQuery bool `yaml:"any_case_query"`
	// Required says that a field is required unless its type or a default says otherwise.
	Required bool
	// NumberedEnums says that an enum travels as a number unless it is told otherwise.
	NumberedEnums bool `yaml:"numbered_enums"`
	// KeysAreValues says that a key without quotes, in an object that is written out, is an expression.
	KeysAreValues bool `yaml:"keys_are_values"`
	// Root names the one field of a type that travels in the type's place.
	Root string
	// Callable names the method that runs when an object is called.
	Callable string
	// Keys names the enum within a type that lists its fields, with their names on the wire.
	Keys string
	// Result says that what a handler returns is its response.
	Result bool
	// Simple and Objects say where a handler's parameters of such types come from, if nothing else does.
	Simple, Objects string

	Types   TypeWords
	Calls   CallWords
	Options OptionWords
	Request RequestWords
	Views   ViewWords
	Builder BuilderWords
	Exports ExportRules
	Usage   UsageWords
	Tables  TableWords
	// Declares gives the fields of libraries' types: a kind, another of these types or T, with [] before it for a list.
	Declares map[string]map[string]string
}

// TypeWords name the types that the service does not declare. To call one makes a value of it, or a schema for it.
type TypeWords struct {
	String, Integer, Number, Boolean, Any, Nothing, Failure Vocabulary
	List, Map, Optional, Wrapper, Union, Literal            Vocabulary
	Partial, Pick, Omit, Both                               Vocabulary
	// Enum are the bases of enums, and Plain the bases that add no field.
	Enum, Plain Vocabulary
	// Body, Query and Elsewhere hold a handler's parameter, and say where it comes from. Exchange are requests and responses.
	Body, Query, Elsewhere, Exchange Vocabulary
	// Supplied holds a parameter that a function gives, whose own parameters are the handler's too.
	Supplied Vocabulary
}

// CallWords name the functions, methods and members that the service does not declare, by what they give.
type CallWords struct {
	// Same gives its receiver, Item one of its items, Maps what its function makes of each, and Counts a number.
	Same, Item, Maps, Counts Vocabulary
	// MapsItems are made only on lists. Otherwise gives its receiver or its argument.
	MapsItems Vocabulary `yaml:"maps_items"`
	Otherwise Vocabulary
	// Builds makes an object of the type that it is called on, and Dumps gives what a schema describes.
	Builds, Dumps Vocabulary
	// Bare says that a method is called without brackets, and Extensions that one may be declared apart from its type.
	Bare, Extensions bool
	// Passes gives its first argument, or an object of its named ones. Lists gives a list of its arguments.
	Passes, Lists Vocabulary
	// Gets, Puts and Drops take a key of their receiver. Adds gives it an item, and Merges the fields of its arguments.
	Gets, Puts, Drops, Adds, Merges Vocabulary
	// Finds and FindsAll give one, or a list, of what a repository's first type argument is.
	Finds    Vocabulary
	FindsAll Vocabulary `yaml:"finds_all"`
	// Serializers are the methods of the service's own that give an object as it is sent. The Implied ones are called unasked.
	Serializers, Implied Vocabulary
	// Custom are the methods by which a type writes or reads itself, so that its fields are not all that there is.
	Custom Vocabulary
	// Flattens makes one list of several. Selects gives rows of the columns that it names.
	Flattens, Selects Vocabulary
	// Demands is Gets for a key that must be there, and Rules checks a request against a table of fields and their rules.
	Demands, Rules Vocabulary
	// Lacks is true of a value that is missing, and Shows false, empty or zero. Checks are the service's own functions that validate.
	Lacks, Shows, Checks Vocabulary
	// These change a schema.
	Optional, Required, Partial, Picks, Omits, Allows, Holds Vocabulary
}

// OptionWords name the arguments of a call that declares a field, and the members of a class that lists fields.
type OptionWords struct {
	Name, Required, Default, Many, Items, Values, Data, Method Vocabulary
	OnlySent                                                   Vocabulary `yaml:"only_sent"`
	OnlyTaken                                                  Vocabulary `yaml:"only_taken"`
	Listing, Fields, Model, Exclude                            Vocabulary
	// Exposes are the calls in a class's body that name its fields.
	Exposes Vocabulary
	// All stands for every field of the model.
	All Vocabulary
	// DefaultFirst take a field's default for their first argument. Lenient are the modules whose fields are optional unless marked.
	DefaultFirst Vocabulary `yaml:"default_first"`
	Lenient      Vocabulary
}

// RequestWords name the parts of a request, and of a response that is a plain object.
type RequestWords struct {
	// Global is the request where no parameter holds it, and Within leads from an object to the request or response in it.
	Global, Within Vocabulary
	// Params holds the query and the body at once. Parameter reads one parameter of the query.
	Body, Query, Params, Parameter Vocabulary
	// Schema leads from a route's options to its Body and Query, and from those to their schemas. Response has responses by status.
	Schema, Response Vocabulary
	// Status stands beside Body in a response.
	Status Vocabulary
}

// ViewWords name what a framework's own handlers use of the class that inherits them.
type ViewWords struct {
	// Schema holds or gives the serializer, Filter the class whose fields are the query, and Filters a list of their names.
	Schema, Filter, Filters Vocabulary
	// Parameters are the members that name a parameter, in the view or its pager. Enables adds the one of its value, if its key is set.
	Parameters Vocabulary
	Enables    map[string]string
	// Pages gives a page of its argument.
	Pages Vocabulary
	// Lists, Reads and Writes are the handlers.
	Lists, Reads, Writes Vocabulary
	// Pager is the member that pages a list. Declares has the page under this name, and its parameters with ".query" after it.
	Pager string
}

// BuilderWords describe the views that build JSON by calls, each of which names a field.
type BuilderWords struct {
	// Name is what the calls are made on. A view lies under Views as its controller does under Controllers, and has one of the Endings.
	Name, Controllers, Views string
	Endings                  Vocabulary
	// Lists makes the whole a list, Extracts names several fields, Sets one by its argument, and Includes another view.
	Lists, Extracts, Sets, Includes Vocabulary
	// Partial is the argument that names another view, and Collection the one that has it built for each item.
	Partial, Collection string
}

// Vocabulary is a list of names, each of which may start or end with a star.
type Vocabulary []string

// Has says whether a name is in the list.
func (v Vocabulary) Has(name string) bool {
	return name != "" && slices.ContainsFunc(v, func(word string) bool {
		switch last := len(word) - 1; {
		case last > 0 && word[0] == '*':
			return strings.HasSuffix(name, word[1:])
		case last > 0 && word[last] == '*':
			return strings.HasPrefix(name, word[:last])
		}
		return word == name
	})
}

// UnmarshalYAML adds to the list, so that each profile of a language can.
func (v *Vocabulary) UnmarshalYAML(decode func(any) error) error {
	var more []string
	err := decode(&more)
	*v = append(*v, more...)
	return err
}

// Dialects gives the Dialect of a language, which is never nil.
type Dialects interface {
	Dialect(language string) *Dialect
}
