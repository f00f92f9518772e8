package guard

import (
	"path"
	"slices"
	"strings"

	"estate/internal/repo/deed"
)

// repo is the nearest folder with a deed, else the git root, else the folder asked about.
type repo struct {
	root    string
	hasDeed bool
	tier    deed.Tier
}

func (j *judge) repoOf(name string) *repo {
	var passed []string
	found := &repo{root: name}
	for dir := name; ; dir = path.Dir(dir) {
		if known := j.repos[dir]; known != nil {
			found = known
		} else if exists(dir + "/" + deed.Path) {
			found = &repo{root: dir, hasDeed: true}
		} else if exists(dir + "/.git") {
			found = &repo{root: dir}
		} else if passed = append(passed, dir); path.Dir(dir) != dir {
			continue
		} else {
			return found
		}
		for _, dir := range append(passed, dir) {
			j.repos[dir] = found
		}
		return found
	}
}

// ownTier is the tier of the repo that a path lies in. Without a deed there is none, and zero is returned.
func (j *judge) ownTier(name string) deed.Tier {
	r := j.repoOf(name)
	if r.hasDeed && r.tier == 0 {
		r.tier = max(tierIn(peek(r.root+"/"+deed.Path)), deed.Restricted)
	}
	return r.tier
}

// tierAt is the stricter of the session's tier and that of the repo which a path lies in.
func (j *judge) tierAt(name string) deed.Tier {
	session, there := j.ownTier(j.project), j.ownTier(name)
	switch {
	case session == 0 && there == 0:
		return deed.Reviewed
	case there == 0 && j.repoOf(name).root != j.project && exists(j.repoOf(name).root+"/.git"):
		return min(session, deed.Reviewed)
	case session == 0 || there == 0:
		return session + there
	}
	return min(session, there)
}

// tierIn reads a deed's tier. Of one that does not parse it takes the lowest that any line states, or zero.
func tierIn(text string) deed.Tier {
	if d, err := deed.Parse([]byte(text)); err == nil {
		return d.Tier()
	}
	if stated := statedTiers(text); len(stated) > 0 {
		return slices.Min(stated)
	}
	return 0
}

func statedTiers(text string) (tiers []deed.Tier) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), "tier:"); ok {
			if tier := slices.Index([]string{"1", "2", "3"}, strings.Trim(value, ` "'`)); tier >= 0 {
				tiers = append(tiers, deed.Tier(tier+1))
			}
		}
	}
	return tiers
}

// ownRoot returns the git root of the session's that holds a path, or "". A worktree that the session stands in counts.
func (j *judge) ownRoot(name string) string {
	roots := j.roots
	if here := j.repoOf(j.dir).root; strings.HasPrefix(peek(here+"/.git"), "gitdir:") {
		roots = append([]string{here}, roots...)
	}
	for _, root := range roots {
		top := root
		for dir := root; path.Dir(dir) != dir && !within(j.home, dir); dir = path.Dir(dir) {
			if exists(dir + "/.git") {
				top = dir
				break
			}
		}
		if top = resolved(top); within(name, top) && !within(resolved(j.home), top) {
			return top
		}
	}
	return ""
}
