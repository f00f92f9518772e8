package main

// entry is a line of `estate help`. One without a summary is not listed.
type entry struct {
	name, alias, summary string
	flags                func() command
}

var commands = []entry{
	// Building the map.
	{name: "index", summary: "Bring the index and the map up to date", flags: func() command { return &indexCmd{} }},

	// Asking it.

	// Publishing and correcting it.
	{name: "export", summary: "Write the map as JSON, a page, a diagram or a Backstage catalog", flags: func() command { return &exportCmd{} }},

	// Deeds and context files.

	// The guard.

	// Profiles.

	// About the program.
	{name: "version", summary: "Print the version and commit", flags: func() command { return &versionCmd{} }},
}
