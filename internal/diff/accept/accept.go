// Package accept keeps the breaks that a team makes on purpose, in a file that is reviewed with the change.
package accept

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/internal/base/yamledit"
	"estate/internal/diff/checkout"
	"estate/internal/diff/report"
	"estate/internal/repo/deed"
)

// Path is the file, relative to the repo.
const Path = ".agent/accepted.yaml"

const heading = "# Breaks that were made on purpose, as `estate diff --accept` records them.\n" +
	"# An entry counts only in the change that adds it, so an old one may be deleted.\n"

// entry accepts one change, for the users that it names.
type entry struct {
	Service   string   `yaml:"service"`
	Change    string   `yaml:"change"`
	Rule      string   `yaml:"rule"`
	Consumers []string `yaml:"consumers"`
	Why       string   `yaml:"why"`
	// Base tells it from an entry for the same break in an earlier change.
	Base string `yaml:"base"`
}

// grant is what an entry says of one user.
type grant struct{ service, change, rule, user string }

func grantFor(f *report.Finding, user string) grant {
	return grant{f.Service, f.Name(), string(f.Rule), user}
}

// Apply moves the users that the change accepts to the report's Accepted. With a reason, it first accepts all who fail the check.
func Apply(r *report.Report, git checkout.Checkout, why string) error {
	file := filepath.Join(git.Root, filepath.FromSlash(Path))
	data, err := regular.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	granted, err := newGrants(data, git, r.Base.Commit)
	if err != nil {
		return err
	}
	if why != "" {
		recorded, err := record(data, r, granted, why)
		if err != nil {
			return fmt.Errorf("cannot add to %s: %w", Path, err)
		}
		if !bytes.Equal(recorded, data) {
			if _, err := (own.File{Root: git.Root, Path: file, Proof: own.Edited(data)}).Write(recorded); err != nil {
				return err
			}
			r.Notes = append(r.Notes, "The breaks are recorded in "+Path+": commit it with the change.")
		}
	}
	for f := range r.Findings() {
		setApart(r, f, granted)
	}
	for _, list := range []*[]report.Finding{&r.Removed, &r.Changed, &r.Unserved} {
		*list = slices.DeleteFunc(*list, func(f report.Finding) bool { return f.Why != "" })
	}
	return nil
}

// newGrants gives the reason for each grant that the base does not have.
func newGrants(data []byte, git checkout.Checkout, base string) (map[grant]string, error) {
	granted := map[grant]string{}
	entries, err := parse(data)
	if err != nil || len(entries) == 0 {
		return granted, err
	}
	atBase, err := git.File(base, Path)
	if err != nil {
		return nil, err
	}
	type dated struct {
		grant
		base string
	}
	old := map[dated]bool{}
	earlier, _ := parse(atBase) // The change may be the one that mends it.
	for _, e := range earlier {
		for _, user := range e.Consumers {
			old[dated{grant{e.Service, e.Change, e.Rule, user}, e.Base}] = true
		}
	}
	for _, e := range entries {
		if e.Why == "" {
			return nil, fmt.Errorf("%s: the entry for %s has no `why`", Path, e.Change)
		}
		for _, user := range e.Consumers {
			if g := (grant{e.Service, e.Change, e.Rule, user}); !old[dated{g, e.Base}] {
				granted[g] = e.Why
			}
		}
	}
	return granted, nil
}

func parse(data []byte) ([]entry, error) {
	var file struct {
		Accepted []entry `yaml:"accepted"`
	}
	text := own.Text(data)
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil && !errors.Is(err, io.EOF) {
		if !errors.As(err, new(*yaml.TypeError)) {
			err = deed.SyntaxProblem(err, string(text))
		}
		return file.Accepted, fmt.Errorf("%s: %w", Path, err)
	}
	return file.Accepted, nil
}

// record adds an entry for each finding that has users who are not yet accepted.
func record(data []byte, r *report.Report, granted map[grant]string, why string) (_ []byte, err error) {
	var entries []yamledit.Value
	for f := range r.Findings() {
		var users []string
		for _, user := range slices.Concat(f.Consumers, f.Maybe) {
			if g := grantFor(f, user.Service); granted[g] == "" {
				users, granted[g] = append(users, user.Service), why
			}
		}
		if len(users) == 0 {
			continue
		}
		text := func(key, value string) yamledit.Field { return yamledit.Field{Key: key, Value: yamledit.Text(value)} }
		entries = append(entries, yamledit.Map(text("service", f.Service), text("change", f.Name()), text("rule", string(f.Rule)),
			yamledit.Field{Key: "consumers", Value: yamledit.Texts(users)}, text("why", why), text("base", fmt.Sprintf("%.12s", r.Base.Commit))))
	}
	if len(data) == 0 && len(entries) > 0 {
		return []byte(heading + yamledit.Format(yamledit.Field{Key: "accepted", Value: yamledit.List(entries...)})), nil
	}
	for _, e := range entries {
		if data, err = yamledit.Append(data, "accepted", e); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// setApart moves a finding's accepted users to the report's Accepted. If no user is left, it gives the finding its Why.
func setApart(r *report.Report, f *report.Finding, granted map[grant]string) {
	accepted := *f
	split := func(users []report.User) (left, taken []report.User) {
		left, taken = []report.User{}, []report.User{}
		for _, user := range users {
			if why := granted[grantFor(f, user.Service)]; why != "" {
				taken, accepted.Why = append(taken, user), why
			} else {
				left = append(left, user)
			}
		}
		return left, taken
	}
	if len(granted) == 0 {
		return
	}
	f.Consumers, accepted.Consumers = split(f.Consumers)
	f.Maybe, accepted.Maybe = split(f.Maybe)
	if accepted.Why != "" {
		r.Accepted = append(r.Accepted, accepted)
	}
	if len(f.Consumers)+len(f.Maybe) == 0 {
		f.Why = accepted.Why
	}
}
