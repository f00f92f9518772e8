package index

import (
	"slices"
	"time"

	"estate/index/internal/disk"
	"estate/index/internal/gitdir"
)

// CloneUpdated is when the clone in dir was last fetched into or committed to; zero if it is no clone.
func CloneUpdated(dir string) time.Time {
	tree, err := disk.Open(dir)
	if err != nil {
		return time.Time{}
	}
	defer tree.Close()
	return gitdir.Read(tree, dir).Updated(tree)
}

// Remotes gives the web addresses of the remotes called origin and upstream of the clone in dir.
func Remotes(dir string) (origin, upstream string) {
	tree, err := disk.Open(dir)
	if err != nil {
		return "", ""
	}
	defer tree.Close()
	clone := gitdir.Read(tree, dir)
	return clone.Remote, clone.Upstream
}

// checkoutFaults says how a clone's work tree differs from the whole of its main branch.
func (w *walker) checkoutFaults(out outcome) (faults []Skip) {
	clone, whole := w.root.clone, w.root.path+"/"
	if clone == nil {
		return nil
	}
	switch {
	case clone.Unfinished:
		faults = append(faults, Skip{Path: whole, Reason: NotCheckedOut})
	case clone.Sparse:
		faults = append(faults, Skip{Path: whole, Reason: Sparse})
	case out.Empty && slices.ContainsFunc(clone.Tracked(w.tree), w.isMissing):
		faults = append(faults, Skip{Path: whole, Reason: NotCheckedOut})
	}
	if clone.SideOf != "" {
		faults = append(faults, Skip{whole, SideBranch, clone.Branch + ", not " + clone.SideOf})
	}
	return faults
}

func (w *walker) isMissing(path string) bool {
	return w.Profiles.Wants(path) && w.tree.StampOf(path) == disk.Absent
}
