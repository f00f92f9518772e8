package graph

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Ownership is a rule of a CODEOWNERS file.
type Ownership struct {
	Pattern string   `json:"pattern"`
	Owners  []string `json:"owners"`
}

// Takes says whether the rule is for a file, by its path in the repo.
func (o Ownership) Takes(file string) bool {
	pattern := strings.TrimSuffix(o.Pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(pattern, "/")
	// Unlike git, CODEOWNERS takes docs/* for the files of that folder alone. A bad pattern matches nothing.
	itself, _ := doublestar.Match(pattern, file)
	below, _ := doublestar.Match(pattern+"/*/**", file)
	return itself || below && !strings.HasSuffix(o.Pattern, "/*")
}

// OwnersOf returns who owns one of a service's files, by its path in the repo.
func (s *Service) OwnersOf(file string) []string {
	for _, rule := range slices.Backward(s.PartOwners) {
		if rule.Takes(file) && len(rule.Owners) > 0 {
			return rule.Owners
		}
	}
	return s.Owners
}

// Names says whether the pattern, as a glob, fits a service's name, one of its aliases, its folder or its repo's.
func (o Ownership) Names(s *Service) bool {
	return slices.ContainsFunc(append([]string{s.Name, s.Path, s.Repo}, s.Aliases...), func(name string) bool {
		fits, _ := doublestar.Match(strings.ToLower(o.Pattern), strings.ToLower(name)) // a bad pattern matches nothing
		return fits
	})
}
