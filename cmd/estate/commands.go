package main

// entry is a line of `estate help`. One without a summary is not listed.
type entry struct {
	name, alias, summary string
	flags                func() command
}

var commands = []entry{
	// Building the map.
	{name: "index", summary: "Bring the index and the map up to date", flags: func() command { return &indexCmd{} }},
	{name: "merge", summary: "Make the map from shards that were indexed apart", flags: func() command { return &mergeCmd{} }},

	// Asking it.
	{name: "q", alias: "query", summary: "Ask the map a question", flags: func() command { return &queryCmd{} }},
	{name: "impact", summary: "Say what breaks if a service or an endpoint changes, and the order to land it in", flags: func() command {
		return &impactCmd{}
	}},
	{name: "explain", summary: "Show what was found in a file, and what became of it", flags: func() command { return &explainCmd{} }},
	{name: "completion", summary: "Print a completion script for bash, zsh or fish", flags: func() command { return &completionCmd{} }},
	{name: "__complete", flags: func() command { return &completeCmd{} }},

	// Publishing and correcting it.
	{name: "scan", alias: "map", summary: "Index, then write ESTATE.md, graph.json and map.html, and tell deeds their neighbours",
		flags: func() command { return &scanCmd{} }},
	{name: "confirm", summary: "Answer an open question, or reject a wrong edge, for good", flags: func() command { return &confirmCmd{} }},
	{name: "diff", summary: "Say what this repo's change removes that others still use", flags: func() command { return &diffCmd{} }},
	{name: "export", summary: "Write the map as JSON, a page, a diagram, a Backstage catalog or OpenAPI", flags: func() command {
		return &exportCmd{}
	}},

	// Deeds and context files.
	{name: "init", summary: "Set a repo up: a deed, five context files and the guard", flags: func() command { return &initCmd{} }},
	{name: "sync", summary: "Regenerate the context files from the deed", flags: func() command { return &syncCmd{} }},
	{name: "check", summary: "Fail if the context files have drifted from the deed", flags: func() command { return &checkCmd{} }},
	{name: "doctor", summary: "Show the level that a repo has reached, and the next step", flags: func() command { return &doctorCmd{} }},
	{name: "upkeep", summary: "Repair what has gone stale, and report what needs a person", flags: func() command { return &upkeepCmd{} }},
	{name: "vault", summary: "Write the map as linked notes, beside folders for your own", flags: func() command { return &vaultCmd{} }},
	{name: "report", summary: "Write a diagnostic for a bug report, with names removed", flags: func() command { return &reportCmd{} }},

	// The guard.
	{name: "guard", summary: "Stop an assistant's tool call that leaks a credential, cannot be undone or oversteps the tier",
		flags: func() command { return &guardCmd{} }},

	// Profiles.
	{name: "stacks", summary: "List the profiles, test their examples, or try them on files", flags: func() command { return &stacksCmd{} }},

	// About the program.
	{name: "version", summary: "Print the version and commit", flags: func() command { return &versionCmd{} }},
}
