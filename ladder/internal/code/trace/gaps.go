package trace

import (
	"estate/ladder/graph"
	"estate/stacks/signal"
)

// Gap is a place that sends, receives or serves something, and that could not be followed to its end.
type Gap struct {
	Side graph.Side
	// Method is an HTTP verb, RPC or empty.
	Method string
	// Text is as much as is known of the address, path or topic. The join fills its variables and finds
	// the target. A Hole is one segment, unless it is AnyStretch.
	Text   signal.Text
	Reason graph.GapReason
	// Detail names the limit or the construct. It is never source text.
	Detail string
	// Client is the import of the client from outside whose method, named in Detail, is given an address that is not known.
	Client string
	At     Place
}

// AnyStretch is the hole for an unknown part of any length.
var AnyStretch = signal.Part{Kind: signal.Hole, Name: "..."}
