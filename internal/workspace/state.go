package workspace

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"estate/index"
	"estate/internal/base/atomicfile"
)

// state is what the last finished run knew. It outlives a rebuild of the index, and the map holds no time.
type state struct {
	// Inputs is a hash of all that the map was made from, and Map the size and time of its file.
	Inputs uint64   `json:"inputs"`
	Map    string   `json:"map"`
	Totals Totals   `json:"totals"`
	Repos  []string `json:"repos"`
	// WithFiles are those of the Repos that were not empty.
	WithFiles []string `json:"with_files"`
	// Merged marks a map made from shards.
	Merged bool `json:"merged,omitempty"`
	// UnknownNames is as in Summary.
	UnknownNames []string `json:"unknown_names,omitempty"`
}

func (w Workspace) stateFile() string { return filepath.Join(w.CacheDir(), "last-run.json") }

// readState gives the zero state if there is none that can be read.
func (w Workspace) readState() (last state) {
	if data, err := os.ReadFile(w.stateFile()); err != nil || json.Unmarshal(data, &last) != nil {
		return state{}
	}
	return last
}

// writeState dates the file at finished, where LastRun finds it with one system call.
func (w Workspace) writeState(s state, finished time.Time) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if _, err := atomicfile.Write(w.stateFile(), data); err != nil {
		return err
	}
	return os.Chtimes(w.stateFile(), finished, finished)
}

// LastRun is when the map was last found or made up to date; zero if it never was.
func (w Workspace) LastRun() time.Time {
	for _, file := range []string{w.stateFile(), w.MapFile()} {
		if info, err := os.Stat(file); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// CloneUpdated is when a repo, by its path in the workspace, was last fetched into
// or committed to; zero if it is no clone.
func (w Workspace) CloneUpdated(repoPath string) time.Time {
	return index.CloneUpdated(filepath.Join(w.Root, filepath.FromSlash(repoPath)))
}
