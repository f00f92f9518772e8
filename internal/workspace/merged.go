package workspace

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"estate/index"
	"estate/query/mapdb"
)

// IsMerged reports whether the map came from shards of repos that are not all here, so that indexing the folder would lose them.
func (w Workspace) IsMerged() bool {
	last := w.readState()
	isAbsent := func(repo string) bool { return !isDir(filepath.Join(w.Root, filepath.FromSlash(repo))) }
	return last.Merged && slices.ContainsFunc(last.Repos, isAbsent)
}

func (w Workspace) refuseToWipe() error {
	return fmt.Errorf("the map in %s was merged from shards, and an index of that folder would lose their repos: "+
		"run `estate merge` again, or delete %s to index the folder", w.Root, w.CacheDir())
}

// Refresh is Index, except that it makes a merged map again from the signals that were merged, and the config as it is now.
func (w Workspace) Refresh(ctx context.Context, options Options) (Summary, error) {
	if !w.IsMerged() {
		return w.Index(ctx, options)
	}
	began := time.Now()
	_, given, err := w.job(options)
	if err != nil {
		return Summary{}, err
	}
	var summary Summary
	ix, err := index.OpenUnchanged(ctx, w.place(options.Waiting))
	if err == nil {
		summary, err = w.rejoin(ctx, ix, given)
		err = errors.Join(err, ix.Close())
	}
	if errors.Is(err, index.ErrUnusable) {
		err = w.adviseRun(err)
	}
	summary.Seconds = time.Since(began).Seconds()
	return summary, w.explainWrite(w.Advise(err))
}

func (w Workspace) rejoin(ctx context.Context, ix *index.Index, given settings) (Summary, error) {
	stored, err := mapdb.Open(w.MapFile())
	if err != nil {
		return Summary{}, err
	}
	old, err := stored.Graph()
	if err := errors.Join(err, stored.Close()); err != nil {
		return Summary{}, err
	}
	last := w.readState()
	next := last
	if err := w.makeMap(ctx, ix, given, old.ReadInPart, last, &next); err != nil {
		return Summary{}, err
	}
	// The map is as old as its shards, and the next merge must not take it for its own.
	next.Inputs, next.Map = 0, w.mapStamp()
	return Summary{
		Workspace: w.Root, Repos: len(next.Repos), Totals: next.Totals, MapWritten: next.Map != last.Map,
		ReadInPart: old.ReadInPart, UnknownNames: next.UnknownNames,
	}, w.writeState(next, w.LastRun())
}

// adviseRun adds the command that makes this workspace's map.
func (w Workspace) adviseRun(err error) error {
	if w.IsMerged() {
		return fmt.Errorf("%w: run `estate merge -w %s` on the shards again", err, w.Root)
	}
	return fmt.Errorf("%w: run `estate index %s`", err, w.Root)
}
