package signal

import "strings"

// Text is a string as far as it is known: an address, a path or a topic.
type Text []Part

// PartKind says where a part of a Text comes from.
type PartKind uint8

// The kinds of Part.
const (
	// Literal is text as written.
	Literal PartKind = iota
	// Hole is a value known only at run time; Name is what the code calls it.
	Hole
	// Variable is read from the environment or from configuration under Name.
	Variable
	// Property is a field that no code fills, so a framework may bind it to the
	// setting whose key ends like Name, a dotted path such as "sqsConfig.eventQueueUrl".
	Property
	// Argument comes from the command line: the flag Name, or any argument when Name is empty.
	Argument
	// Discovered is the address that service discovery gives for the service Name.
	Discovered
	// Slash joins its neighbours with exactly one "/". Its Name may say that some of what stands before it is dropped first.
	Slash
)

// The names of a Slash at which a reference is resolved against its base, as RFC 3986 has it.
const (
	// FromRoot drops the whole path before it.
	FromRoot = "root"
	// FromFolder drops what follows the last "/" of that path.
	FromFolder = "folder"
)

// Part is a piece of a Text.
type Part struct {
	Kind PartKind
	// Name is the text itself for a Literal.
	Name string
	// Default stands in for a Variable, Property or Argument that has no value.
	Default Text
}

// Plain makes a Text of one literal.
func Plain(literal string) Text {
	if literal == "" {
		return nil
	}
	return Text{{Name: literal}}
}

// String writes a hole as {name}, a variable as ${NAME} or ${NAME:-default},
// and the other kinds as ${property:NAME}, ${argument:NAME} and ${service:NAME}.
func (t Text) String() string {
	var out strings.Builder
	for _, part := range t {
		switch part.Kind {
		case Literal:
			out.WriteString(part.Name)
		case Slash:
			out.WriteByte('/')
		case Hole:
			out.WriteString("{" + part.Name + "}")
		default:
			out.WriteString("${" + partLabels[part.Kind] + part.Name)
			if len(part.Default) > 0 {
				out.WriteString(":-" + part.Default.String())
			}
			out.WriteByte('}')
		}
	}
	return out.String()
}

var partLabels = [...]string{Property: "property:", Argument: "argument:", Discovered: "service:"}
