package index

import (
	"errors"

	"estate/index/codec"
	"estate/stacks/signal"
)

// Across returns a record that was made from several repos, or "".
func (ix *Index) Across(key string) string { return ix.store.Get(tableAcross, key) }

// KeepAcross stores such records, and deletes all others. Under a nil value the record stays as it is.
func (ix *Index) KeepAcross(records map[string][]byte) (err error) {
	keys := make(map[string]bool, len(records))
	for key, record := range records {
		if keys[key] = true; record != nil {
			err = errors.Join(err, ix.store.Put(tableAcross, key, record))
		}
	}
	return errors.Join(err, ix.retain(keys, tableAcross))
}

// Holds says whether the index has a repo with just these signals, whatever its commit.
func (ix *Index) Holds(repo signal.Repo) bool {
	stored := load[storedRepo](ix.store, tableSignals, repo.Path)
	if stored == nil || stored.Name != repo.Name || stored.Remote != repo.Remote || len(stored.Files) != len(repo.Files) {
		return false
	}
	var encoded []byte
	for i, file := range repo.Files {
		if encoded = codec.Append(encoded[:0], file.Signals); stored.Files[i].Path != file.Path || stored.Files[i].Signals != string(encoded) {
			return false
		}
	}
	return true
}

// Digest changes with the signals of the repo at path.
func (ix *Index) Digest(path string) uint64 { return ix.store.Sum(tableSignals, path) }
