package main

import (
	"estate/internal/workspace"
	"estate/ladder/graph"
	"estate/query"
	"estate/query/mapdb"
)

// wholeMap is openMap for the commands that read all of it.
func (f mapFlags) wholeMap() (*graph.Graph, workspace.Workspace, error) {
	m, ws, err := f.openMap()
	if err != nil {
		return nil, ws, err
	}
	defer m.Close()
	g, err := m.Graph()
	return g, ws, err
}

// serviceName takes a service's name as a query would, and suggests others for one that is unknown.
func serviceName(g *graph.Graph, typed string) (string, error) {
	report, err := query.Impact(mapdb.FromGraph(g), query.Target{Service: typed})
	if err != nil {
		return "", err
	}
	return report.Target, nil
}
