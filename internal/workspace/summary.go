package workspace

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"estate/index"
	"estate/ladder/graph"
)

// StaleAfter is how long a clone may go without a fetch or a commit before it is pointed out.
const StaleAfter = 30 * 24 * time.Hour

// Totals count what the map holds.
type Totals struct {
	Services  int `json:"services"`
	Edges     int `json:"edges"`
	Questions int `json:"questions"`
	Externals int `json:"externals"`
}

// Summary is what an index run did. Paths are relative to the workspace.
type Summary struct {
	Workspace string `json:"workspace"`
	Repos     int    `json:"repos"`
	Totals
	FilesRead   int   `json:"files_read"`
	FilesReused int   `json:"files_reused"`
	BytesRead   int64 `json:"bytes_read"`
	// FilesSkipped is the length of Skipped, in which a folder counts as one.
	FilesSkipped int     `json:"files_skipped"`
	MapWritten   bool    `json:"map_written"`
	Seconds      float64 `json:"seconds"`
	// Rebuilt says why the index or the map was made anew, if one was.
	Rebuilt string `json:"rebuilt,omitempty"`
	// Vanished are the repos of the last map that are gone.
	Vanished []string `json:"vanished,omitempty"`
	// Emptied are the repos that had files in the last map, and have none now.
	Emptied []string `json:"emptied,omitempty"`
	// ReadInPart is as on the map.
	ReadInPart []graph.Partial `json:"read_in_part,omitempty"`
	// UnknownNames stand in the config for services, but fit none, so their entries do nothing.
	UnknownNames []string `json:"unknown_names,omitempty"`
	// Failed and Unsettled are as in index.Result.
	Failed    []index.Skip `json:"failed,omitempty"`
	Unsettled []string     `json:"unsettled,omitempty"`
	// Stale are the clones not updated for StaleAfter, the oldest first.
	Stale   []index.Repo `json:"stale,omitempty"`
	Skipped []index.Skip `json:"skipped,omitempty"`
}

func summarise(w Workspace, result index.Result, last state, profiles index.Profiles) Summary {
	skipped := slices.DeleteFunc(slices.Clone(result.Skips), func(skip index.Skip) bool { return skip.Reason == index.SideBranch })
	s := Summary{
		Workspace: w.Root, Totals: last.Totals, FilesRead: result.Read, FilesReused: result.Reused, BytesRead: result.Bytes,
		FilesSkipped: len(skipped), Skipped: skipped, Failed: result.Failed, Unsettled: result.Unsettled,
		ReadInPart: readInPart(result, profiles),
	}
	accounted := map[string]bool{}
	for _, repo := range result.Repos {
		if repo.Loose {
			continue
		}
		accounted[repo.Path] = true
		s.Repos++
		if _, had := slices.BinarySearch(last.WithFiles, repo.Path); had && repo.Empty && !leftOutKnowingly(repo.Path, result) {
			s.Emptied = append(s.Emptied, repo.Path)
		}
		if repo.Remote != "" && !repo.Updated.IsZero() && time.Since(repo.Updated) > StaleAfter {
			s.Stale = append(s.Stale, repo)
		}
	}
	slices.SortStableFunc(s.Stale, func(a, b index.Repo) int { return a.Updated.Compare(b.Updated) })
	for _, path := range last.Repos {
		if !accounted[path] && !leftOutKnowingly(path, result) {
			s.Vanished = append(s.Vanished, path)
		}
	}
	return s
}

func leftOutKnowingly(repo string, result index.Result) bool {
	covers := func(skip index.Skip) bool { return skip.Covers(repo) }
	return slices.ContainsFunc(result.Failed, covers) || slices.ContainsFunc(result.Skips, func(skip index.Skip) bool {
		return (skip.Reason == index.Configured || skip.Reason == index.SecondClone) && covers(skip)
	})
}

// incomplete words what makes a strict run fail.
func (s Summary) incomplete() (faults []string) {
	for _, path := range s.Vanished {
		faults = append(faults, path+" has vanished")
	}
	for _, path := range s.Unsettled {
		faults = append(faults, path+" changed as it was read")
	}
	for _, path := range s.Emptied {
		faults = append(faults, path+" has lost its files")
	}
	for _, skip := range s.Skipped {
		switch repo := strings.TrimSuffix(skip.Path, "/"); {
		case skip.Reason == index.Unreadable || isBrokenDeed(skip) || slices.Contains(s.Failed, skip):
			faults = append(faults, skip.Path+" cannot be read")
		case skip.Reason == index.NotCheckedOut && !slices.Contains(s.Emptied, repo):
			faults = append(faults, repo+" is not checked out")
		}
	}
	if most := 10; len(faults) > most {
		faults = append(faults[:most], fmt.Sprintf("%d more", len(faults)-most))
	}
	return faults
}
