package main

import (
	"encoding/json"
	"io"
)

// console is where a command reads and writes: results on out, all else on err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// printJSON writes a result for a program to read.
func printJSON[T any](con *console, result T) error {
	encoder := json.NewEncoder(con.out)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// workspaceFlag is shared by the commands that work on an indexed workspace.
type workspaceFlag struct {
	Workspace string `short:"w" placeholder:"DIR" help:"The workspace. Default: $$ESTATE_WORKSPACE, else the nearest indexed folder upward, else the one indexed last."`
}

// jsonFlag is shared by the commands that have a result.
type jsonFlag struct {
	JSON bool `name:"json" help:"Print the result as JSON."`
}
