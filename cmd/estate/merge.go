package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"estate/internal/workspace"
)

type mergeCmd struct {
	Files     []string `arg:"" name:"shard" help:"Files written by estate index --shard."`
	Workspace string   `short:"w" required:"" env:"ESTATE_WORKSPACE" placeholder:"DIR" help:"The folder to keep the map in. It is made if need be."`
	indexFlags
}

func (*mergeCmd) Help() string {
	return `Makes the map that one run over all the repos would, where no machine may clone them all.
The map holds the repos of these shards and no others.

Example:

  estate index --shard orders.shard ./orders
  estate merge -w company shards/*.shard`
}

func (c *mergeCmd) Run(con *console) error {
	if err := os.MkdirAll(c.Workspace, 0o755); err != nil {
		return err
	}
	ws, err := workspace.At(c.Workspace)
	if err != nil {
		return err
	}
	return c.build(con, ws, func(ctx context.Context, options workspace.Options) (workspace.Summary, error) {
		return ws.Merge(ctx, c.Files, options)
	})
}

// writeShard is the other half of merge: estate index --shard.
func (c *indexCmd) writeShard(con *console) error {
	repo, err := filepath.Abs(cmp.Or(c.Dir, "."))
	if err != nil {
		return err
	}
	ws, _ := workspace.Above(filepath.Dir(repo))
	if c.Workspace != "" {
		if ws, err = workspace.At(c.Workspace); err != nil {
			return err
		}
	}
	shard := workspace.Shard{Repo: repo, File: c.Shard, As: c.As}
	summary, err := ws.WriteShard(context.Background(), shard, workspace.Options{Strict: c.Strict, Stacks: c.Stacks})
	if errors.Is(err, workspace.ErrIncomplete) {
		return refuseIncomplete(con, err)
	} else if err != nil {
		return err
	}
	printIndexWarnings(con.err, summary)
	return c.printSummary(con, fmt.Sprintf("Wrote the signals of %s to %s", counted(summary.Repos, "repo"), c.Shard), summary)
}
