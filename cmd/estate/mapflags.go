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

// openMap returns the map, which the caller closes, and its workspace, which is zero under --map.
func (f mapFlags) openMap() (mapdb.Map, workspace.Workspace, error) {
	var ws workspace.Workspace
	if f.Map == "" {
		var err error
		if ws, err = workspace.Find(f.Workspace); err != nil {
			return nil, ws, err
		}
	}
	m, err := ws.OpenMap(f.Map)
	return m, ws, err
}
