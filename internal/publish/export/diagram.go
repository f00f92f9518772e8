package export

import (
	"fmt"
	"strconv"

	"estate/internal/base/escape"
	"estate/ladder/graph"
)

// diagram is what Mermaid and DOT both draw: services, edges and shared infrastructure.
// Nodes go by made-up ids, so that users' text appears in labels alone.
type diagram struct {
	nodes  []node
	arrows []arrow
}

type node struct {
	id, label string
	shape     shape
}

type shape int

const (
	serviceShape shape = iota
	clientShape
	storeShape
)

// arrow points at what is depended on. One without a label is a use of infrastructure.
type arrow struct {
	from, to, label string
}

func diagramOf(g *graph.Graph) diagram {
	var d diagram
	ids := make(map[string]string, len(g.Services))
	for _, service := range g.Services {
		shape := serviceShape
		if service.Client {
			shape = clientShape
		}
		ids[service.Name] = d.add(service.Name, shape)
	}
	for _, edge := range g.Edges {
		d.connect(ids[edge.From], ids[edge.To], fmt.Sprintf("%s, %s", edge.Via, edge.Rung))
	}
	for _, infra := range g.Infrastructure {
		if len(infra.Users) < 2 {
			continue
		}
		id := d.add(infra.Kind+" "+infra.Name, storeShape)
		for _, user := range infra.Users {
			d.connect(ids[user], id, "")
		}
	}
	return d
}

func (d *diagram) add(label string, shape shape) (id string) {
	id = "n" + strconv.Itoa(len(d.nodes))
	d.nodes = append(d.nodes, node{id, escape.Terminal(label), shape})
	return id
}

func (d *diagram) connect(from, to, label string) {
	if from != "" && to != "" {
		d.arrows = append(d.arrows, arrow{from, to, escape.Terminal(label)})
	}
}
