// Package rules says which changes to an interface are incompatible, and which uses each of them breaks.
package rules

// Rule is the name of a kind of incompatible change.
type Rule string

// The rules. Table says what each means.
const (
	ServiceRemoved      Rule = "service-removed"
	EndpointRemoved     Rule = "endpoint-removed"
	TopicRemoved        Rule = "topic-removed"
	SubscriptionRemoved Rule = "subscription-removed"
	TableRemoved        Rule = "table-removed"

	FieldRemoved    Rule = "field-removed"
	FieldRetyped    Rule = "field-retyped"
	FieldRenumbered Rule = "field-renumbered"
	FieldOptional   Rule = "field-optional"
	ValueRemoved    Rule = "value-removed"

	InputRemoved    Rule = "input-removed"
	InputRetyped    Rule = "input-retyped"
	InputRenumbered Rule = "input-renumbered"
	InputRequired   Rule = "input-required"
	ValueRefused    Rule = "value-refused"

	ExportRemoved     Rule = "export-removed"
	ParameterRemoved  Rule = "parameter-removed"
	ParameterRequired Rule = "parameter-required"
	ConstantChanged   Rule = "constant-changed"

	CallUnserved   Rule = "call-unserved"
	CallLacksInput Rule = "call-lacks-input"
)

// Direction is which way a shape travels, as its user sees it.
type Direction uint8

// The directions.
const (
	Received Direction = iota + 1 // a response, a message, or a column that is named
	Sent                          // a request, a query, or a row that is inserted
)

// action is what a change does to a field.
type action uint8

const (
	removed action = iota + 1
	retyped
	renumbered
	madeOptional
	madeRequired
	valueGone
)

// Row is one rule of the table.
type Row struct {
	Rule Rule
	// Says is the sentence that docs/diff.md has for it.
	Says string

	// A rule for shapes has these. judge is given a use of the field, or of a part of it.
	direction Direction
	action    action
	judge     func(*edit, reach) Effect
}

// Table lists every rule.
func Table() []Row {
	return []Row{
		{Rule: ServiceRemoved, Says: "A service is deleted from a monorepo. That breaks all who call it."},
		{Rule: EndpointRemoved, Says: "A route, an RPC or a GraphQL root field is gone. That breaks the calls that nothing else answers."},
		{Rule: TopicRemoved, Says: "A topic is no longer published. That breaks its subscribers."},
		{
			Rule: SubscriptionRemoved,
			Says: "A topic loses its last subscriber. That breaks senders who wait for a reply, and may break others.",
		},
		{Rule: TableRemoved, Says: "A table is dropped or renamed. That breaks the other services that name it."},

		{FieldRemoved, "A field or column is removed or renamed. That breaks those who read it.", Received, removed, byName},
		{FieldRetyped, "A field or column is of another kind. That breaks those who read it as the old one.", Received, retyped, readAsOld},
		{FieldRenumbered, "A Protocol Buffers field has another number. That breaks those who read it.", Received, renumbered, byNumber},
		{FieldOptional, "A field that was always there may be missing. That may break those who read it.", Received, madeOptional, perhaps},
		{ValueRemoved, "An enum's value is removed or renamed. That breaks those who compare the field with it.", Received, valueGone,
			compared},

		{InputRemoved, "A request field or query parameter is removed or renamed. That breaks those who send it.", Sent, removed, byName},
		{InputRetyped, "An input is of another kind. That breaks those who send the old one.", Sent, retyped, sentAsOld},
		{InputRenumbered, "A Protocol Buffers input has another number. That breaks those who send it.", Sent, renumbered, byNumber},
		{InputRequired, "An input or a column is newly required. That breaks those who leave it out.", Sent, madeRequired, never},
		{ValueRefused, "An input no longer takes some value. That breaks those who send the value.", Sent, valueGone, sentValue},

		{
			Rule: ExportRemoved,
			Says: "A library's function, type or constant is removed or renamed. That breaks its users when they upgrade.",
		},
		{Rule: ParameterRemoved, Says: "An export loses or renames a parameter. That breaks the calls that give it."},
		{Rule: ParameterRequired, Says: "An export needs one more argument. That breaks the calls that leave it out."},
		{Rule: ConstantChanged, Says: "A library's constant has another value. That may break its users, who do not upgrade together."},

		{Rule: CallUnserved, Says: "The change adds a call that its target does not serve."},
		{Rule: CallLacksInput, Says: "The change makes a call leave out an input that its target requires."},
	}
}

// Effect is what a change does to one use.
type Effect uint8

// The effects, mildest first.
const (
	Spares Effect = iota
	MayBreak
	Breaks
)

// Change is one incompatible change.
type Change struct {
	Rule Rule
	// Field is the path of a field, or the name of an export. It is empty for a whole body.
	Field string
	// Detail says in a few words what is different, and RenamedTo is a guess.
	Detail, RenamedTo string
	// Was and Now are the evidence on each side, where there is any.
	Was, Now string
}

// Hit is a use that a change does not spare.
type Hit struct {
	Change
	Effect Effect
	// Evidence is empty if the whole call or subscription is meant.
	Evidence string
}
