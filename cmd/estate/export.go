package main

import (
	"estate/internal/atomicfile"
	"estate/internal/export"
	"estate/internal/mappage"
	"estate/ladder/graph"
)

type exportCmd struct {
	Format string `arg:"" enum:"json,html,mermaid,dot,backstage" help:"One of: ${enum}."`
	Output string `short:"o" aliases:"out" placeholder:"FILE" help:"Write to this file instead of standard output."`
	mapFlags
}

func (*exportCmd) Help() string {
	return "json is graph.json, the whole map. html is a page that works offline. mermaid and dot are diagrams. " +
		"backstage is a file of catalog entities.\n\nExample:\n\n  estate export json -o graph.json"
}

func (c *exportCmd) Run(con *console) error {
	m, _, err := c.openMap()
	if err != nil {
		return err
	}
	defer m.Close()
	g, err := m.Graph()
	if err != nil {
		return err
	}
	data, err := renderer(c.Format)(g)
	if err != nil {
		return err
	}
	if c.Output == "" || c.Output == "-" {
		_, err = con.out.Write(data)
	} else {
		_, err = atomicfile.Write(c.Output, data)
	}
	return err
}

func renderer(format string) func(*graph.Graph) ([]byte, error) {
	switch format {
	case "html":
		return mappage.Render
	case "mermaid":
		return export.Mermaid
	case "dot":
		return export.DOT
	case "backstage":
		return export.Backstage
	}
	return export.JSON
}
