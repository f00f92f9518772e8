// Package ignored tells whether git leaves a file out, which is how a person marks one as private.
package ignored

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/stacks/decode"
)

// ByGit reports whether a file is ignored and not tracked. Where git cannot say, the ignore files above it decide.
func ByGit(file string) bool {
	file, err := filepath.Abs(file)
	if err != nil {
		return false
	}
	// A repo's configuration could name a program to be run as its file monitor.
	err = exec.Command("git", "-C", filepath.Dir(file), "-c", "core.fsmonitor=false",
		"check-ignore", "-q", "--", "./"+filepath.Base(file)).Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == 1 {
		return err == nil
	}
	return byPatterns(file)
}

func byPatterns(file string) bool {
	var folders []string
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		folders = append(folders, dir)
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			break
		}
	}
	top := folders[len(folders)-1]
	below := func(name string) string {
		if rest, _ := filepath.Rel(top, name); rest != "." {
			return filepath.ToSlash(rest)
		}
		return ""
	}
	var matcher gitignore.Matcher
	add := func(dir, name string) {
		data, _ := regular.ReadFile(filepath.Join(dir, name))
		text, _ := decode.Text(nil, data)
		matcher.AddPatterns(text, below(dir))
	}
	add(top, ".git/info/exclude")
	for _, dir := range slices.Backward(folders) {
		add(dir, ".gitignore")
	}
	return matcher.MatchPath(below(file), false)
}

// Exclude has git ignore a pattern in the clone that holds dir, without touching a tracked file.
func Exclude(dir, pattern string) error {
	out, err := exec.Command("git", "-C", dir, "rev-parse", "--git-path", "info/exclude").Output()
	if err != nil {
		return ErrNoClone
	}
	file := string(bytes.TrimSpace(out))
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	old, _ := regular.ReadFile(file)
	if slices.Contains(strings.Fields(string(old)), pattern) {
		return nil
	}
	if len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		pattern = "\n" + pattern
	}
	_, err = own.File{Path: file, Proof: own.Edited(old)}.Write(slices.Concat(old, []byte(pattern+"\n")))
	return err
}

// ErrNoClone means that git is missing, or knows of no repo there.
var ErrNoClone = errors.New("git knows of no repo here")
