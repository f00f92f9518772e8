package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/index/internal/disk"
)

// register knows the repos taken so far, so that none is taken twice.
type register struct {
	rules    Rules
	paths    map[string]bool
	byID     map[disk.ID]string
	byOrigin map[string]string
}

func newRegister(rules Rules) *register {
	return &register{rules, map[string]bool{}, map[disk.ID]string{}, map[string]string{}}
}

// admit returns the roots that are repos of their own, by path. The outcome does not depend on their order.
func (r *register) admit(roots []root) (admitted []root, skips []Skip) {
	slices.SortFunc(roots, func(a, b root) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(len(a.path), len(b.path)), cmp.Compare(a.path, b.path))
	})
	for _, candidate := range roots {
		if r.paths[candidate.path] {
			continue
		}
		r.paths[candidate.path] = true
		if reason, detail := r.take(candidate); reason != "" {
			skips = append(skips, Skip{candidate.path + "/", reason, detail})
		} else {
			admitted = append(admitted, candidate)
		}
	}
	// Records that arrive in the order of their keys fill the store's pages with few rewrites.
	slices.SortFunc(admitted, func(a, b root) int { return cmp.Compare(a.path, b.path) })
	return admitted, skips
}

func (r *register) take(candidate root) (refusal Reason, detail string) {
	if r.rules.excludes(candidate.path) && !r.rules.mayKeepBelow(candidate.path) {
		return Configured, ""
	}
	if first, taken := r.byID[candidate.id]; taken {
		return ReachedTwice, "the same folder as " + first
	}
	if clone := candidate.clone; clone != nil && clone.Origin != "" {
		if first, taken := r.byOrigin[strings.ToLower(clone.Upstream)]; taken && !r.rules.keeps(candidate.path) {
			return SecondClone, "of " + first
		}
		if first, taken := r.byOrigin[clone.Origin]; !taken {
			r.byOrigin[clone.Origin] = candidate.path
		} else if !r.rules.keeps(candidate.path) {
			return SecondClone, "of " + first
		}
	}
	if candidate.id != (disk.ID{}) {
		r.byID[candidate.id] = candidate.path
	}
	return "", ""
}

// rank is lowest for the clone that people would call the real one.
func (r root) rank() (rank int) {
	var fork, worktree, renamed, localCopy bool
	if r.clone != nil {
		fork, worktree = r.clone.Upstream != "", r.clone.Linked
		renamed = !strings.EqualFold(path.Base(r.clone.Remote), path.Base(r.path))
		localCopy = r.clone.Copied
	}
	for _, drawback := range [...]bool{r.path != ".", fork, worktree, localCopy, r.linked, renamed} {
		if rank *= 2; drawback {
			rank++
		}
	}
	return rank
}
