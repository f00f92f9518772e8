package diff

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// checkout is a git work tree, read through the git program.
type checkout struct{ root string }

func openCheckout(dir string) (checkout, error) {
	// The way up, unlike --show-toplevel, keeps the links by which the workspace reaches the repo.
	up, err := checkout{dir}.line("rev-parse", "--show-cdup")
	if errors.Is(err, exec.ErrNotFound) {
		return checkout{}, errors.New("`estate diff` reads the base through git, which is not on PATH: install it")
	} else if err != nil {
		return checkout{}, fmt.Errorf("%w\nRun `estate diff` in a git checkout", err)
	}
	root, err := filepath.Abs(dir)
	c := checkout{filepath.Join(root, up)}
	if sparse, _ := c.line("config", "--bool", "core.sparseCheckout"); sparse == "true" {
		return c, errors.New("in a sparse checkout, what is left out would count as removed: run `git sparse-checkout disable`")
	}
	return c, err
}

func (c checkout) run(input string, args ...string) ([]byte, error) {
	git := exec.Command("git", append([]string{"-C", c.root}, args...)...)
	// A partial clone would otherwise go to the network for what it lacks.
	git.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	git.Stdin = strings.NewReader(input)
	out, err := git.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s", args[0], cmp.Or(string(bytes.TrimSpace(exit.Stderr)), exit.Error()))
	}
	return out, err
}

func (c checkout) line(args ...string) (string, error) {
	out, err := c.run("", args...)
	return strings.TrimSpace(string(out)), err
}

// Base is what a change is compared with.
type Base struct {
	Ref    string `json:"ref"`
	Commit string `json:"commit"`
}

// findBase returns the commit at which HEAD left ref, so that what others have merged since does not count.
func (c checkout) findBase(ref string) (base Base, note string, err error) {
	for _, candidate := range baseCandidates(ref) {
		tip, err := c.line("rev-parse", "--quiet", "--verify", "--end-of-options", candidate+"^{commit}")
		if err != nil {
			continue
		}
		if candidate == "HEAD" && ref == "" {
			note = "No main branch was found, so only uncommitted changes were compared: name a base to compare more."
		}
		fork, err := c.line("merge-base", tip, "HEAD")
		if err != nil {
			fork, note = tip, "The clone has no commit that HEAD shares with "+candidate+", so what was added there since counts as removed: fetch more history."
		}
		return Base{candidate, fork}, note, nil
	}
	return Base{}, "", fmt.Errorf("this clone has no commit %q: fetch it (in CI, check out with full history), or name another base", baseCandidates(ref)[0])
}

// baseCandidates lists what to try in turn. If CI names the target of a pull request, nothing else will do.
func baseCandidates(ref string) []string {
	ref = cmp.Or(ref, os.Getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"))
	if ref != "" {
		return []string{ref, "origin/" + ref}
	}
	if target := os.Getenv("GITHUB_BASE_REF"); target != "" {
		return []string{"origin/" + target, target}
	}
	return []string{"origin/HEAD", "origin/main", "origin/master", "main", "master", "HEAD"}
}
