package main

import "estate/query"

type impactCmd struct {
	Service  string   `arg:"" help:"The service that will change."`
	Endpoint []string `arg:"" optional:"" help:"One of its endpoints: a path, with or without a method before it."`
	askFlags
}

func (*impactCmd) Help() string {
	return "Lists who is hit directly and who through whom, with evidence and owners. " +
		"`topic NAME` or `infra NAME` may stand in place of the service.\n\n" +
		"Example:\n\n  estate impact payments-api POST /v2/charge"
}

func (c *impactCmd) Run(con *console) error {
	ws, err := c.begin(con)
	if err != nil {
		return err
	}
	return c.ask(con, ws, "impact of "+query.TargetOf(c.Service, c.Endpoint...).Phrase())
}
