package graph

import "strings"

// Gap is a line that sends, receives or serves something that could not be read whole. It keeps what is known.
type Gap struct {
	Service string `json:"service"`
	Side    Side   `json:"side"`
	// Method is as in Endpoint, and empty when it is unknown or the gap is of a topic.
	Method string `json:"method,omitempty"`
	// Pattern holds the literal pieces of the path or topic, with {name} for one unknown segment and
	// Unknown for a stretch of any length. It is empty when nothing is known.
	Pattern string `json:"pattern,omitempty"`
	// Target is the service that a call is known to lead to.
	Target string    `json:"target,omitempty"`
	Reason GapReason `json:"reason"`
	// Detail names what is missing: a variable, a limit, a framework. It is never source text.
	Detail   string `json:"detail,omitempty"`
	Evidence string `json:"evidence"`
	// Entries are the entry points that lead to the line, as in Call.
	Entries []Entry `json:"entries,omitempty"`
}

// Unknown stands in a gap's pattern for a stretch of any length, or of none.
const Unknown = "{...}"

// Side is what a service does at a gap.
type Side string

// The sides of a gap.
const (
	SideCalls      Side = "calls"
	SideServes     Side = "serves"
	SidePublishes  Side = "publishes"
	SideSubscribes Side = "subscribes"
)

// GapReason says why a line could not be read whole.
type GapReason string

// The reasons for a gap.
const (
	GapAddress    GapReason = "address"      // the address does not say which service it is
	GapPath       GapReason = "path"         // the path, or a part of it, is known only at run time
	GapNoRoute    GapReason = "no-route"     // the target is known, and none of its known routes answers
	GapClient     GapReason = "client"       // a path is handed to code that is not in the estate
	GapPrefix     GapReason = "prefix"       // routes lie under a prefix that is known only at run time
	GapRoutes     GapReason = "routes"       // routes are registered in a way that was not read
	GapTopic      GapReason = "topic"        // the topic, or a part of it, is known only at run time
	GapContract   GapReason = "contract"     // no contract in the estate has the method
	GapUnreadable GapReason = "unreadable"   // a file could not be parsed or evaluated
	GapLimit      GapReason = "limit"        // a bound on work was reached
	GapFault      GapReason = "estate-fault" // a bug in Estate
)

// Pieces returns the literal stretches of the pattern that hold a letter or digit.
func (g Gap) Pieces() []string {
	var pieces []string
	for rest := g.Pattern; rest != ""; {
		var piece string
		piece, rest, _ = strings.Cut(rest, "{")
		if strings.Trim(piece, "/.-_:*#>") != "" {
			pieces = append(pieces, piece)
		}
		_, rest, _ = strings.Cut(rest, "}")
	}
	return pieces
}
