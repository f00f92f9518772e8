package graph

import (
	"cmp"
	"strings"
)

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
	Target string `json:"target,omitempty"`
	// Via, Rung, Through and Envs say how it gets there, as in Edge and Call.
	Via     Via      `json:"via,omitempty"`
	Rung    Rung     `json:"resolved_by,omitempty"`
	Through []string `json:"through,omitempty"`
	Envs    []string `json:"envs,omitempty"`
	// RuledOut lists the services that the workspace's config says a call with no Target does not go to.
	RuledOut []string  `json:"ruled_out,omitempty"`
	Reason   GapReason `json:"reason"`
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
	GapQuestion   GapReason = "question"     // the target is one candidate of an open question
	GapMethod     GapReason = "method"       // the verb is known only at run time, and the route has several
	GapNoRoute    GapReason = "no-route"     // the target is known, and none of its known routes answers
	GapClient     GapReason = "client"       // it is handed to a client whose code is not in the estate, or was not followed
	GapReceiver   GapReason = "receiver"     // a library's method of that name sends it, but the object that it is called on is not known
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

// GapOf returns the gap that a call leaves if no endpoint is known to answer it.
func (e *Edge) GapOf(call Call) (gap Gap, leaves bool) {
	if call.Route != "" || call.Topic != "" || call.Forward || !e.Via.CarriesRequests() {
		return Gap{}, false
	}
	gap = Gap{
		Service: e.From, Side: SideCalls, Method: call.Method, Pattern: call.Path, Reason: GapNoRoute, Evidence: call.Evidence,
		Target: cmp.Or(call.Target, e.To), Via: e.Via, Rung: cmp.Or(call.Rung, e.Rung),
		Through: call.Through, Envs: e.Envs, Entries: call.Entries,
	}
	if gap.Method == MethodAny {
		gap.Method = ""
	}
	if call.Path == "" {
		gap.Reason = GapPath
	}
	return gap, true
}

// Known writes what is known of a gap, as in "calls GET /orders/{...}".
func (g Gap) Known() string {
	if g.Method == "" || g.Method == MethodAny {
		return string(g.Side) + " " + cmp.Or(g.Pattern, Unknown)
	}
	return string(g.Side) + " " + g.Method + " " + cmp.Or(g.Pattern, Unknown)
}

// Why words a gap's reason.
func (g Gap) Why() string {
	why := map[GapReason]string{
		GapAddress:    "its address does not say which service it is",
		GapPath:       "its path is not known whole",
		GapQuestion:   "its target is an open question",
		GapMethod:     "its method is not known, and the route has several",
		GapNoRoute:    "no route there answers it",
		GapClient:     "it is handed to a client whose code was not followed",
		GapReceiver:   "a library's method of that name sends it, but what it is called on is not known",
		GapPrefix:     "its prefix is known only at run time",
		GapRoutes:     "routes are registered in a way that was not read",
		GapTopic:      "its topic is not known whole",
		GapContract:   "no contract in the estate has the method",
		GapUnreadable: "it could not be read",
		GapLimit:      "a bound on work was reached",
		GapFault:      "Estate lost track of it, which is a bug",
	}[g.Reason]
	if why = cmp.Or(why, string(g.Reason)); g.Detail != "" {
		why += " (" + g.Detail + ")"
	}
	return why
}
