package graph

// Reads is what a caller takes from a response, or a subscriber from a message. Where it is nil, the value was not followed.
type Reads struct {
	// Fields are sorted by Path. To read card.brand is also to depend on card.
	Fields []FieldUse `json:"fields,omitempty"`
	// Escapes are the places where the part at Path is stored, passed on whole or indexed by a variable.
	Escapes []FieldUse `json:"escapes,omitempty"`
}

// Sends is what a caller puts in a request's body or query. Where it is nil, that was not followed.
type Sends struct {
	Fields []FieldUse `json:"fields,omitempty"`
	// Whole says that Fields is all that is sent, so a field that is not listed is left out.
	Whole bool `json:"whole,omitempty"`
}

// FieldUse is one place where a field is read or sent.
type FieldUse struct {
	// Path is in wire names, as JoinPath makes it.
	Path string `json:"path"`
	// Kind is what the user's code takes it for, if that is known.
	Kind Kind `json:"kind,omitempty"`
	// Number is that of the field in the user's own copy of a contract that goes by numbers.
	Number int `json:"number,omitempty"`
	// Values are the literals that it is compared with, or that are sent in it.
	Values []Value `json:"values,omitempty"`
	// AnyCase says that the user's decoder matches names whatever their letter case.
	AnyCase bool `json:"any_case,omitempty"`
	// Maybe says that the use rests on a guess, such as the name occurring in a service where the value escapes.
	Maybe    bool   `json:"maybe,omitempty"`
	Evidence string `json:"evidence"`
}
