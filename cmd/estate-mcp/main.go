// Command estate-mcp serves the map to assistants over standard input and output.
// It is a program of its own because the protocol's SDK links the net package.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"estate/internal/ask/mcpserver"
	"estate/internal/base/buildinfo"
	"estate/internal/base/escape"
)

type flags struct {
	Workspace string           `short:"w" placeholder:"DIR" help:"The workspace. Default: as for estate q."`
	Map       string           `placeholder:"FILE" help:"Read this graph.json instead of a workspace's map."`
	Version   kong.VersionFlag `help:"Print the version and commit."`
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "estate-mcp:", escape.Terminal(err.Error()))
		os.Exit(2)
	}
}

func run() error {
	var f flags
	parser, err := kong.New(&f, kong.Name("estate-mcp"),
		kong.Description("Serve the map to an assistant over the Model Context Protocol.\n\nExample:\n\n  estate-mcp -w ~/work"),
		kong.Vars{"version": fmt.Sprintf("estate-mcp %s (commit %s)", buildinfo.Version, buildinfo.Commit())})
	if err != nil {
		return err
	}
	if _, err := parser.Parse(os.Args[1:]); err != nil {
		return fmt.Errorf("%w: see `estate-mcp --help`", err)
	}
	server := mcpserver.New(mcpserver.Options{Workspace: f.Workspace, MapFile: f.Map})
	return server.Run(context.Background(), mcpserver.Transport(os.Stdin, os.Stdout))
}
