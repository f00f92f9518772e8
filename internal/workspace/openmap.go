package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"estate/query"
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
		return w.adviseRun(err)
	}
	return err
}

// Source opens a map for queries, as OpenMap does. The caller closes its Map.
func (w Workspace) Source(mapFile string) (query.Source, error) {
	m, err := w.OpenMap(mapFile)
	if mapFile != "" {
		return query.Source{Map: m}, err
	}
	return query.Source{Map: m, CloneUpdated: w.CloneUpdated, Reach: w.Reach}, err
}

// AgeWarning is empty unless the last index run was over a day before now.
func (w Workspace) AgeWarning(now time.Time) string {
	const day = 24 * time.Hour
	last := w.LastRun()
	if last.IsZero() || now.Sub(last) <= day {
		return ""
	}
	age := "over a day"
	if days := now.Sub(last) / day; days > 1 {
		age = fmt.Sprintf("%d days", days)
	}
	return fmt.Sprintf("the map is %s old: run `estate index %s`", age, w.Root)
}

// HistoryFile keeps the queries typed at the prompt.
func (w Workspace) HistoryFile() string { return filepath.Join(w.CacheDir(), "history") }
