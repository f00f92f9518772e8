// Command estate maps what depends on what across a company's repositories.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"estate/internal/base/escape"
)

// A command is a struct of flags that kong fills. Help gives the details and an example.
type command interface {
	Run(*console) error
	Help() string
}

// exitCode ends a command whose output has already said why.
type exitCode int

const (
	exitFound exitCode = 1 // a check found something
	exitUsage exitCode = 2 // bad usage or input
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

func main() {
	os.Exit(run(os.Args[1:], &console{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

func run(args []string, con *console) int {
	err := dispatch(args, con)
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	printError(con, err)
	return int(exitUsage)
}

func printError(con *console, err error) {
	for line := range strings.SplitSeq("estate: "+err.Error(), "\n") {
		fmt.Fprintln(con.err, escape.Terminal(line))
	}
}

func dispatch(args []string, con *console) error {
	if len(args) == 0 {
		usage(con.err)
		return exitUsage
	}
	name, rest := args[0], args[1:]
	switch name {
	case "help", "-h", "--help":
		if len(rest) == 0 {
			usage(con.out)
			return nil
		}
		name, rest = rest[0], []string{"--help"}
	case "--version":
		name = "version"
	}
	at := slices.IndexFunc(commands, func(e entry) bool { return e.name == name || e.alias != "" && e.alias == name })
	if at < 0 {
		return fmt.Errorf("there is no command %q: `estate help` lists them", name)
	}
	return commands[at].run(rest, con)
}

// run builds a parser for this command alone, which keeps start-up short.
func (e entry) run(args []string, con *console) error {
	cmd := e.flags()
	parser, err := kong.New(cmd, kong.Name("estate "+e.name), kong.Description(e.summary+"."), kong.Writers(con.out, con.err))
	if err != nil {
		return err
	}
	parser.Model.Detail = cmd.Help()
	if _, err := parser.Parse(args); err != nil {
		return fmt.Errorf("%w: see `estate %s --help`", err, e.name)
	}
	return cmd.Run(con)
}

func usage(out io.Writer) {
	fmt.Fprint(out, "Estate answers \"what breaks if I change this?\" across all your repositories.\n\nUsage: estate COMMAND [flags]\n\n")
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, e := range commands {
		if e.summary != "" {
			fmt.Fprintf(table, "  %s\t%s\n", e.name, e.summary)
		}
	}
	_ = table.Flush()
	fmt.Fprint(out,
		"\nExample:\n  estate index ~/work\n  estate q 'consumers of payments-api /v2/charge'\n\n`estate COMMAND --help` says more.\n")
}
