package main

import (
	"os"
	"path/filepath"
	"strings"

	"estate/internal/workspace"
	"estate/query"
)

type impactCmd struct {
	Service  string   `arg:"" name:"service-or-file" help:"The service that will change, or FILE[:LINE]."`
	Endpoint []string `arg:"" optional:"" help:"One of its endpoints: a path, with or without a method before it."`
	askFlags
}

func (*impactCmd) Help() string {
	return "Lists who is hit directly and who through whom, with evidence and owners. " +
		"`topic NAME` or `infra NAME` may stand in place of the service.\n\n" +
		"Example:\n\n  estate impact payments-api POST /v2/charge\n  estate impact src/Fees.java:42"
}

func (c *impactCmd) Run(con *console) error {
	ws, err := c.begin(con)
	if err != nil {
		return err
	}
	subject := query.TargetOf(c.Service, c.Endpoint...).Phrase()
	if len(c.Endpoint) == 0 && c.namesFile(ws, c.Service) {
		subject = query.FilePhrase(c.Service)
	} else if len(c.Endpoint) == 1 && c.Service == "file" && c.namesFile(ws, c.Endpoint[0]) {
		subject = query.FilePhrase(c.Endpoint[0])
	}
	return c.ask(con, ws, "impact of "+subject)
}

// namesFile says whether a word is a file, or looks like one, and is no service's name.
func (c *impactCmd) namesFile(ws workspace.Workspace, word string) bool {
	file, line := query.SplitLine(word)
	info, err := os.Stat(file)
	if (err != nil || info.IsDir()) && line == 0 && (filepath.Ext(file) == "" || !strings.ContainsAny(file, `/\`)) {
		return false
	}
	source, err := ws.Source(c.Map)
	if err != nil {
		return false
	}
	defer source.Map.Close()
	return !source.HasService(word)
}
