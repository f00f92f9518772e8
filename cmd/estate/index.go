package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"estate/internal/base/escape"
	"estate/internal/workspace"
)

// exitInterrupted is what a shell gives for a program ended by Ctrl-C.
const exitInterrupted exitCode = 130

// indexFlags is shared by the commands that make the map.
type indexFlags struct {
	Strict  bool     `help:"Exit 1 and keep the old map if a repo has vanished or lost its files, or a file or deed cannot be read."`
	Stacks  []string `placeholder:"DIR" type:"existingdir" sep:"none" help:"A folder of further profiles. May be repeated."`
	Skipped bool     `help:"List what was skipped, with the reason."`
	Quiet   bool     `short:"q" help:"Print only warnings and errors."`
	jsonFlag
}

type indexCmd struct {
	Dir string `arg:"" optional:"" name:"workspace" help:"The folder that holds the repos."`
	workspaceFlag
	Verify bool   `help:"Hash every file, even if its size and times are as before."`
	Shard  string `placeholder:"FILE" help:"Write one repo's signals to this file, for estate merge, and make no map. The folder is then the repo. Default: this one."`
	As     string `placeholder:"PATH" help:"With --shard, the repo's path in the merged workspace. Default: its folder's name."`
	indexFlags
}

func (*indexCmd) Help() string {
	return `Reads the files that changed since the last run, and writes only WORKSPACE/.estate/.

Example:

  estate index ~/work
  estate index --strict --skipped
  estate index --shard orders.shard ./orders`
}

func (c *indexCmd) Run(con *console) error {
	if c.Shard != "" {
		return c.writeShard(con)
	}
	if c.As != "" {
		return errors.New("--as goes with --shard: see `estate index --help`")
	}
	ws, err := workspaceToIndex(c.Dir, c.Workspace)
	if err != nil {
		return err
	}
	if c.Dir == "" && c.Workspace == "" && !c.Quiet {
		fmt.Fprintf(con.err, "Indexing %s\n", escape.Terminal(ws.Root))
	}
	return c.build(con, ws, func(ctx context.Context, options workspace.Options) (workspace.Summary, error) {
		options.Verify = c.Verify
		return ws.Index(ctx, options)
	})
}

func workspaceToIndex(argument, flag string) (workspace.Workspace, error) {
	if argument != "" && flag != "" && argument != flag {
		return workspace.Workspace{}, errors.New("the workspace is named twice: give the folder or -w, not both")
	}
	return workspace.Find(max(argument, flag))
}

// build makes the map by the given means, with progress, Ctrl-C and the summary.
func (f indexFlags) build(
	con *console, ws workspace.Workspace, means func(context.Context, workspace.Options) (workspace.Summary, error),
) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the program outright.
	progress := newProgressLine(con, f.Quiet)
	summary, err := means(ctx, workspace.Options{
		Strict: f.Strict, Stacks: f.Stacks, Progress: progress.show,
		Waiting: func(holder string) {
			fmt.Fprintf(con.err, "Waiting for %s, which is using the index.\n", escape.Terminal(holder))
		},
	})
	progress.clear()
	switch {
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(con.err, "Interrupted. The repos that were finished are kept, and the map is as it was.")
		return exitInterrupted
	case errors.Is(err, workspace.ErrIncomplete):
		if f.JSON || f.Skipped {
			_ = f.printSummary(con, "The map is as it was.", summary)
		}
		return refuseIncomplete(con, err)
	case err != nil:
		return err
	}
	_ = ws.Remember() // Without a cache folder, later commands need -w, and say so.
	printIndexWarnings(con.err, summary)
	return f.printSummary(con, mapHeadline(summary), summary)
}

func refuseIncomplete(con *console, err error) error {
	fmt.Fprintf(con.err, "estate: %s. Run without --strict to accept that.\n", escape.Terminal(err.Error()))
	return exitFound
}
