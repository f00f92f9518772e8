package main

import (
	"context"
	"fmt"

	"estate/internal/base/escape"
	"estate/internal/repo/doctor"
	"estate/internal/repo/finding"
)

type doctorCmd struct {
	Path string `arg:"" optional:"" help:"The repo. Default: here."`
	jsonFlag
}

func (*doctorCmd) Help() string {
	return `Proves the guard by running the hook command in each assistant's settings, so use it only in a repo that you trust.
Exits 1 below level 2.

Example:

  estate doctor`
}

func (c *doctorCmd) Run(con *console) error {
	dir, err := repoFlags{Path: c.Path}.folder()
	if err != nil {
		return err
	}
	diagnosis := doctor.Examine(context.Background(), dir)
	if c.JSON {
		err = printJSON(con, diagnosis)
	} else {
		for _, found := range diagnosis.Findings {
			fmt.Fprintln(con.out, found)
		}
		_, err = fmt.Fprintf(con.out, "\nLevel %d of 4: %s.\nNext: %s.\n", diagnosis.Level, diagnosis.Name, escape.Terminal(diagnosis.Next))
	}
	if err == nil && finding.Count(diagnosis.Findings, finding.Error) > 0 {
		return exitFound
	}
	return err
}
