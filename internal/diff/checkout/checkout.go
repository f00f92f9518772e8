// Package checkout reads a work tree's base through the git program. It fetches and writes nothing.
package checkout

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

// Checkout is a git work tree.
type Checkout struct{ Root string }

// Open returns the checkout that holds dir.
func Open(dir string) (Checkout, error) {
	// The way up, unlike --show-toplevel, keeps the links by which the workspace reaches the repo.
	up, err := Checkout{dir}.line("rev-parse", "--show-cdup")
	if errors.Is(err, exec.ErrNotFound) {
		return Checkout{}, errors.New("`estate diff` reads the base through git, which is not on PATH: install it")
	} else if err != nil {
		return Checkout{}, fmt.Errorf("%w\nRun `estate diff` in a git checkout", err)
	}
	root, err := filepath.Abs(dir)
	c := Checkout{filepath.Join(root, up)}
	if sparse, _ := c.line("config", "--bool", "core.sparseCheckout"); sparse == "true" {
		return c, errors.New("in a sparse checkout, what is left out would count as removed: run `git sparse-checkout disable`")
	}
	return c, err
}

func (c Checkout) run(input string, args ...string) ([]byte, error) {
	git := exec.Command("git", append([]string{"-C", c.Root}, args...)...)
	// A partial clone would otherwise go to the network for what it lacks.
	git.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0")
	git.Stdin = strings.NewReader(input)
	out, err := git.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s", args[0], cmp.Or(string(bytes.TrimSpace(exit.Stderr)), exit.Error()))
	}
	return out, err
}

func (c Checkout) line(args ...string) (string, error) {
	out, err := c.run("", args...)
	return strings.TrimSpace(string(out)), err
}
