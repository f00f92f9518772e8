package main

import (
	"errors"

	"estate/internal/publish/export"
	"estate/internal/publish/mappage"
	"estate/ladder/graph"
)

type exportCmd struct {
	Format  string `arg:"" enum:"json,html,mermaid,dot,backstage,openapi" help:"One of: ${enum}."`
	Service string `arg:"" optional:"" help:"With openapi: the service to describe."`
	Output  string `short:"o" aliases:"out" placeholder:"FILE" help:"Write to this file, if it is new or an earlier export."`
	Around  string `placeholder:"SERVICE" help:"Only this service, its callers and what it calls."`
	Depth   int    `default:"1" help:"With --around: how many steps to go."`
	// JSON is taken so that a script may pass --json to every command.
	JSON bool `name:"json" hidden:""`
	mapFlags
}

func (*exportCmd) Help() string {
	return "json is graph.json, the whole map. html is a page that works offline. mermaid and dot are diagrams. " +
		"backstage is a file of catalog entities. openapi is what one service's code serves.\n\n" +
		"Example:\n\n  estate export json -o graph.json\n  estate export mermaid --around payments-api\n  estate export openapi payments-api"
}

func (c *exportCmd) Run(con *console) error {
	if c.JSON && c.Format != "json" && c.Format != "openapi" {
		return errors.New("--json does not go with another format: use `estate export json`")
	}
	if (c.Format == "openapi") != (c.Service != "") {
		return errors.New("openapi, and no other format, takes a service: `estate export openapi SERVICE`")
	}
	g, _, err := c.wholeMap()
	if err != nil {
		return err
	}
	if c.Around != "" {
		service, err := serviceName(g, c.Around)
		if err != nil {
			return err
		}
		g = export.Around(g, service, c.Depth)
	}
	data, err := c.render(g)
	if err != nil {
		return err
	}
	return con.deliver(data, c.Output, func(old []byte) bool { return mappage.IsPage(old) || export.IsEarlier(old) })
}

func (c *exportCmd) render(g *graph.Graph) ([]byte, error) {
	switch c.Format {
	case "html":
		return mappage.Render(g)
	case "mermaid":
		return export.Mermaid(g), nil
	case "dot":
		return export.DOT(g), nil
	case "backstage":
		return export.Backstage(g)
	case "openapi":
		service, err := serviceName(g, c.Service)
		if err != nil {
			return nil, err
		}
		return export.OpenAPI(g, service)
	}
	return export.JSON(g)
}
