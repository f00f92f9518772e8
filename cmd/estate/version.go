package main

import (
	"fmt"

	"estate/internal/base/buildinfo"
)

type versionCmd struct {
	jsonFlag
}

func (*versionCmd) Help() string { return "Example:\n\n  estate version" }

func (c *versionCmd) Run(con *console) error {
	if c.JSON {
		return printJSON(con, struct {
			Version string `json:"version"`
			Commit  string `json:"commit"`
		}{buildinfo.Version, buildinfo.Commit()})
	}
	_, err := fmt.Fprintf(con.out, "estate %s (commit %s)\n", buildinfo.Version, buildinfo.Commit())
	return err
}
