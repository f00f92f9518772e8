package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"estate/index"
	"estate/internal/base/buildinfo"
	"estate/internal/base/own"
)

func maker() index.Maker { return index.Maker{Version: buildinfo.Version, Commit: buildinfo.Commit()} }

// Shard says which repo's signals to write where.
type Shard struct {
	Repo, File string
	// As is the repo's path in the merged workspace, if that is not its path in this one.
	As string
}

// WriteShard reads one repo, with this workspace's profiles and config unless
// it is zero, and writes only the shard. A strict one refuses with ErrIncomplete.
func (w Workspace) WriteShard(ctx context.Context, shard Shard, options Options) (Summary, error) {
	began := time.Now()
	defer RelaxCollector()()
	if !isDir(shard.Repo) {
		return Summary{}, fmt.Errorf("the repo %s is not a folder", shard.Repo)
	}
	job, at, err := w.jobFor(shard.Repo, options)
	if err != nil {
		return Summary{}, err
	}
	as := path.Clean(cmp.Or(filepath.ToSlash(shard.As), at))
	if shard.As != "" && (as == "." || !fs.ValidPath(as)) {
		return Summary{}, fmt.Errorf("%s is not a path inside a workspace: give one such as team/orders", shard.As)
	}
	repos, result, err := index.ReadRepo(ctx, job, at)
	if err != nil {
		return Summary{}, err
	}
	if as != at {
		repos[0].Name = path.Base(as)
		for i := range repos {
			repos[i].Path = strings.TrimSuffix(move(repos[i].Path+"/", at, as), "/")
		}
		for i := range result.Skips {
			result.Skips[i].Path = move(result.Skips[i].Path, at, as)
		}
	}
	summary := summarise(w, result, state{}, job.Profiles)
	if faults := summary.incomplete(); options.Strict && len(faults) > 0 {
		return summary, fmt.Errorf("%s, so no shard is written and %w", strings.Join(faults, "; "), ErrIncomplete)
	}
	if _, err := own.At(shard.File, index.IsShard).Write(index.EncodeShard(maker(), job.Profiles.Digest(), repos, result.Skips)); err != nil {
		return summary, fmt.Errorf("cannot write %s: %w", shard.File, err)
	}
	summary.Seconds = time.Since(began).Seconds()
	return summary, nil
}

// move gives a path under the folder from its place under the folder to.
func move(file, from, to string) string { return to + "/" + strings.TrimPrefix(file, from+"/") }

// Merge makes the map that one run over the shards' repos would.
func (w Workspace) Merge(ctx context.Context, files []string, options Options) (Summary, error) {
	shards := index.Shards{Files: files, Reader: maker(), OwnProfiles: len(w.profileDirs(options.Stacks)) > 0}
	options.merging = true
	return w.rebuild(ctx, options, func(ix *index.Index, job index.Job) (index.Result, error) { return ix.Merge(ctx, job, shards) })
}
