package checkout

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Base is the commit at which HEAD left a branch, so that what others have merged since does not count.
type Base struct {
	Ref, Commit string
	// Unrelated says that the clone has no such commit, and Commit is the branch's tip.
	Unrelated bool
}

// FindBase takes the branch that a change is likely meant for, on the first of the remotes that has one, unless ref names one.
func (c Checkout) FindBase(ref string, remotes ...string) (Base, error) {
	candidates, named := baseCandidates(ref, remotes)
	for _, candidate := range candidates {
		tip, err := c.line("rev-parse", "--quiet", "--verify", "--end-of-options", candidate+"^{commit}")
		if err != nil {
			continue
		}
		fork, _ := c.line("merge-base", tip, "HEAD") // It fails if there is none.
		return Base{candidate, cmp.Or(fork, tip), fork == ""}, nil
	}
	const fetch = "fetch it (in CI, check out with full history), or name "
	if named {
		return Base{}, fmt.Errorf("this clone has no commit %q: %sanother base", candidates[0], fetch)
	}
	return Base{}, errors.New("this clone has no main branch to compare with: " + fetch +
		"a base. `estate diff HEAD` checks only what is uncommitted")
}

// baseCandidates lists what to try in turn. If CI names the target of a pull request, nothing else will do.
func baseCandidates(ref string, remotes []string) (candidates []string, named bool) {
	onRemotes := func(branches ...string) (refs []string) {
		for _, remote := range remotes {
			for _, branch := range branches {
				refs = append(refs, remote+"/"+branch)
			}
		}
		return refs
	}
	if ref = cmp.Or(ref, os.Getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA")); ref != "" {
		return append([]string{ref}, onRemotes(ref)...), true
	}
	if target := os.Getenv("GITHUB_BASE_REF"); target != "" {
		return append(onRemotes(target), target), true
	}
	return slices.Concat(onRemotes("HEAD", "main", "master"), []string{"main", "master"},
		onRemotes("trunk", "develop"), []string{"trunk", "develop"}), false
}

// FirstAfter is when the first commit was made that base has and an earlier one lacks; zero if there is none, or the clone cannot tell.
func (c Checkout) FirstAfter(earlier, base string) time.Time {
	dates, _ := c.line("log", "--first-parent", "--format=%ct", "--end-of-options", earlier+".."+base, "--")
	seconds, err := strconv.ParseInt(dates[strings.LastIndexByte(dates, '\n')+1:], 10, 64)
	if err != nil {
		return time.Time{}
	}
	return time.Unix(seconds, 0)
}
