package main

import (
	"estate/internal/workspace"
	"estate/query/mapdb"
)

// mapFlags is shared by the commands that read the map: the workspace's, or a published one.
type mapFlags struct {
	workspaceFlag
	Map string `placeholder:"FILE" help:"Read this graph.json instead of a workspace's map."`
}

// mapWorkspace is zero under --map, which needs none.
func (f mapFlags) mapWorkspace() (workspace.Workspace, error) {
	if f.Map != "" {
		return workspace.Workspace{}, nil
	}
	return workspace.Find(f.Workspace)
}

// openMap returns the map, which the caller closes, and its workspace.
func (f mapFlags) openMap() (mapdb.Map, workspace.Workspace, error) {
	ws, err := f.mapWorkspace()
	if err != nil {
		return nil, ws, err
	}
	m, err := ws.OpenMap(f.Map)
	return m, ws, err
}
