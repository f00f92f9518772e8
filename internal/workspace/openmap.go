package workspace

import (
	"errors"
	"fmt"

	"estate/query/mapdb"
)

// OpenMap opens the graph.json at mapFile or, if that is empty, the workspace's own map.
func (w Workspace) OpenMap(mapFile string) (mapdb.Map, error) {
	if mapFile != "" {
		return mapdb.OpenJSON(mapFile)
	}
	m, err := mapdb.Open(w.MapFile())
	return m, w.Advise(err)
}

// Advise adds the next step to an error that an index run would mend.
func (w Workspace) Advise(err error) error {
	if errors.Is(err, mapdb.ErrMissing) || errors.Is(err, mapdb.ErrDamaged) || errors.Is(err, mapdb.ErrOtherVersion) {
		return fmt.Errorf("%w: run `estate index %s`", err, w.Root)
	}
	return err
}
