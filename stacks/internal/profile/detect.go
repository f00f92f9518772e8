package profile

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/glob"
	"estate/stacks/signal"
)

// Detector gives traits to the manifests that meet its conditions. Each condition is a list of
// names, in any letter case and with * for any text, of which one must be there.
type Detector struct {
	Ecosystem  string
	Dependency Strings
	// Dev lets a dependency count that only builds or tests the project.
	Dev bool
	// Mark is a fact that the manifest's reader records, such as plugin:war.
	Mark Strings
	// Unless lists dependencies and marks that switch the rule off.
	Unless Strings
	// File makes files with these names marker files, of Ecosystem or of the language Uncovered.
	File      Strings
	Uncovered string

	Stack, Ship, Store                     string
	Runnable, Library, Test                bool
	Browser, Server, GraphQL, Orchestrator bool
	Port                                   int
}

func (d *Detector) check() (at, cause string) {
	switch {
	case d.Ship != "" && d.Ship != "client" && d.Ship != "legacy":
		return "ship: " + d.Ship, "ship must be client or legacy"
	case d.Ecosystem == "" && len(d.Dependency)+len(d.Mark)+len(d.File) == 0:
		return "detect:", "a detect rule needs an ecosystem, a dependency, a mark or a file"
	}
	return "", ""
}

// Detectors are the rules of all profiles, by ecosystem.
type Detectors map[string][]Detector

// NewDetectors orders rules by how much their stack says: those with a ship cost first, those with no condition last.
func NewDetectors(rules []Detector) Detectors {
	rules = slices.Clone(rules)
	slices.SortStableFunc(rules, func(a, b Detector) int { return cmp.Compare(a.rank(), b.rank()) })
	all := Detectors{}
	for _, rule := range rules {
		if len(rule.File) == 0 {
			rule.Dependency, rule.Mark, rule.Unless = lowered(rule.Dependency), lowered(rule.Mark), lowered(rule.Unless)
			all[rule.Ecosystem] = append(all[rule.Ecosystem], rule)
		}
	}
	return all
}

func (d *Detector) rank() int {
	switch {
	case d.Ship != "":
		return 0
	case len(d.Dependency)+len(d.Mark) > 0:
		return 1
	}
	return 2
}

func lowered(names []string) []string {
	lower := make([]string, len(names))
	for i, name := range names {
		lower[i] = strings.ToLower(name)
	}
	return lower
}

// Apply sets a manifest's traits.
func (all Detectors) Apply(manifest *signal.Manifest, marks []string) {
	var used, everything []string
	for _, dependency := range manifest.Dependencies {
		name := strings.ToLower(dependency.Name)
		if everything = append(everything, name); !dependency.Dev {
			used = append(used, name)
		}
	}
	marks = lowered(marks)
	for _, rules := range [][]Detector{all[""], all[manifest.Ecosystem]} {
		for i := range rules {
			rule, names := &rules[i], used
			if rule.Dev {
				names = everything
			}
			dependency, mark := firstMatch(rule.Dependency, names), firstMatch(rule.Mark, marks)
			if (dependency != "" || len(rule.Dependency) == 0) && (mark != "" || len(rule.Mark) == 0) &&
				firstMatch(rule.Unless, everything) == "" && firstMatch(rule.Unless, marks) == "" {
				rule.Give(&manifest.Traits, cmp.Or(dependency, mark[strings.IndexByte(mark, ':')+1:]))
			}
		}
	}
	// What is started, or only tests, is no library, however it is packaged.
	traits := &manifest.Traits
	traits.Runnable = traits.Runnable && !traits.Test
	traits.Library = traits.Library && !traits.Runnable && !traits.Test
}

func firstMatch(patterns, names []string) string {
	for _, pattern := range patterns {
		starred := strings.Contains(pattern, "*")
		for _, name := range names {
			if name == pattern || starred && glob.Match(pattern, name) {
				return name
			}
		}
	}
	return ""
}

// Give adds the rule's traits; cause is what met its condition.
func (d *Detector) Give(traits *signal.Traits, cause string) {
	if d.Stack != "" && !slices.Contains(traits.Stacks, d.Stack) {
		traits.Stacks = append(traits.Stacks, d.Stack)
	}
	if d.Store != "" && !slices.Contains(traits.Stores, d.Store) {
		traits.Stores = append(traits.Stores, d.Store)
	}
	if d.Server {
		traits.Server = cmp.Or(traits.Server, cause)
	}
	traits.Ship, traits.Port = cmp.Or(traits.Ship, d.Ship), cmp.Or(traits.Port, d.Port)
	traits.Runnable = traits.Runnable || d.Runnable || d.Ship != ""
	traits.Library = traits.Library || d.Library
	traits.Test = traits.Test || d.Test
	traits.Browser = traits.Browser || d.Browser
	traits.GraphQL = traits.GraphQL || d.GraphQL
	traits.Orchestrator = traits.Orchestrator || d.Orchestrator
}
