// Package about reads what people have written about a repo: its deed, its owners and its README.
package about

import (
	"cmp"
	"errors"
	"strings"

	"estate/internal/repo/deed"
	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Deed reads .agent/estate.yaml.
func Deed(f *format.File) error {
	parsed, err := deed.Parse([]byte(f.Text))
	if problem := (*deed.Problem)(nil); errors.As(err, &problem) {
		return format.Faultf(problem.Line, "%s: %s", problem.Cause, problem.Fix)
	} else if err != nil {
		return err
	}
	f.Deed = &signal.Deed{Name: parsed.Name, Summary: value.Plain(parsed.Summary), Stack: value.Plain(parsed.Stack),
		Owners: parsed.Owners, Contracts: parsed.Contracts}
	for _, endpoint := range parsed.Endpoints {
		f.Deed.Endpoints = append(f.Deed.Endpoints,
			signal.Route{Method: cmp.Or(endpoint.Method, "ANY"), Path: value.Plain(endpoint.Path), Line: endpoint.Line})
	}
	for _, used := range parsed.Consumes {
		f.Deed.Consumes = append(f.Deed.Consumes,
			signal.Consumed{Service: value.Plain(used.Service), Via: used.Via, Evidence: value.Plain(used.Evidence), Line: used.Line})
	}
	return nil
}

// CodeOwners reads CODEOWNERS. In GitLab's, a section's heading may give the owners of the rules below it that name none.
func CodeOwners(f *format.File) error {
	var ofSection []string
	for line := range strings.Lines(f.Text) {
		rule, _, _ := strings.Cut(line, "#")
		switch words := strings.Fields(rule); {
		case len(words) == 0:
		case format.HasAnyPrefix(words[0], "[", "^["):
			ofSection = strings.Fields(rule[strings.LastIndexByte(rule, ']')+1:])
		case len(words) == 1:
			f.Owners = append(f.Owners, signal.Ownership{Pattern: words[0], Owners: ofSection})
		default:
			f.Owners = append(f.Owners, signal.Ownership{Pattern: words[0], Owners: words[1:]})
		}
	}
	return nil
}
