package index

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// OutputMarker is the name of the file that tells a folder which Estate writes from a repo.
const OutputMarker = ".estate-output"

// Rules are a workspace's own choices of what to read. Paths are relative to the workspace.
type Rules struct {
	// Skip are globs to leave out. Keep are globs to read though a rule would leave them out.
	Skip, Keep []string
	// Outputs are further folders that Estate writes, which may lack the marker.
	Outputs []string
}

func (r Rules) keeps(path string) bool { return matchesAny(r.Keep, path) }
func (r Rules) skips(path string) bool { return matchesAny(r.Skip, path) }

// excludes reports whether the nearest rule for a path or the folders above it is a skip.
func (r Rules) excludes(at string) bool {
	for ; len(r.Skip) > 0 && at != "." && !r.keeps(at); at = path.Dir(at) {
		if r.skips(at) {
			return true
		}
	}
	return false
}

// mayKeepBelow reports whether a skipped folder has to be entered all the same.
func (r Rules) mayKeepBelow(dir string) bool {
	return slices.ContainsFunc(r.Keep, func(glob string) bool {
		for name := range strings.SplitSeq(dir, "/") {
			first, rest, more := strings.Cut(glob, "/")
			if first == "**" {
				return true
			}
			if !more || !doublestar.MatchUnvalidated(first, name) {
				return false
			}
			glob = rest
		}
		return true
	})
}

func matchesAny(globs []string, path string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return glob == path || doublestar.MatchUnvalidated(glob, path) })
}
