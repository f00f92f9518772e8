package graph

// EntryKind is the way in which a service is set to work.
type EntryKind string

// The kinds of entry point.
const (
	EntryEndpoint EntryKind = "endpoint" // a route, an RPC or a GraphQL root field
	EntryTopic    EntryKind = "topic"
	EntryJob      EntryKind = "job"
	EntryMain     EntryKind = "main"
	EntryScreen   EntryKind = "screen"
)

// Entry is an entry point of a service, from which its code leads to some call.
type Entry struct {
	Kind EntryKind `json:"kind"`
	// Method and Path are those of an Endpoint.
	Method string `json:"method,omitempty"`
	Path   string `json:"path,omitempty"`
	// Name is that of the topic, job or screen.
	Name string `json:"name,omitempty"`
	// Guess says that some link of the chain was made by a name alone.
	Guess bool `json:"guess,omitempty"`
	// Chain is the evidence of one shortest way: the entry point, then each line that calls the next function.
	Chain []string `json:"chain"`
}

// FileReach says which services run a file, or one of its lines. It is worked out from the index, and is no part of the map.
type FileReach struct {
	// File is relative to the workspace.
	File string
	// Unread says why the file counts for no service, if it does not.
	Unread  string
	Runners []Runner
}

// Runner is a service that is built with a file.
type Runner struct {
	Service string
	// Borrows says that the file is a library's.
	Borrows bool
	// Entries lead to the file. Their chains end at the line that uses it.
	Entries []Entry
	// Loose are the lines that use it, and to which no known entry point leads.
	Loose []string
	// Unfollowed says that any entry point may lead there: the file is no code, or has too many users to follow.
	Unfollowed bool
}
