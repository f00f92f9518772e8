// Package deed reads and edits .agent/estate.yaml, a repo's one source of truth.
package deed

import (
	"slices"
	"strings"
)

// Path is where a repo keeps its deed.
const Path = ".agent/estate.yaml"

// Deed is what a repo says about itself.
type Deed struct {
	// Version is the format that the deed was written in; empty if it does not say.
	Version string

	Name    string
	Summary string
	Stack   string
	// StatedTier is zero if the deed states none. Tier gives the one in force.
	StatedTier Tier
	Owners     []string

	Commands     []Command
	Conventions  []string
	NeverDo      []string
	Architecture string
	Notes        string

	Contracts []string
	Endpoints []Endpoint
	// Interface is the free-form provides.declared_interface of a system with no contract files.
	Interface string
	Consumes  []Dependency

	// RelatedRepos and ConsumedBy are recorded by `estate scan`.
	RelatedRepos []string
	ConsumedBy   []Caller

	// Observed is recorded by `estate init` and `estate upkeep`.
	Observed Observed

	// Warnings are about what was read but is probably not what was meant.
	Warnings []Problem
}

// HasTests reports whether a command is named test, or something like test-api.
func (d *Deed) HasTests() bool {
	return slices.ContainsFunc(d.Commands, func(c Command) bool { return strings.HasPrefix(strings.ToLower(c.Name), "test") })
}

// Command is a named shell command, such as test.
type Command struct {
	Name, Run string
	Line      int
}

// Endpoint is a route that the repo declares by hand.
type Endpoint struct {
	// Method is in upper case, or empty.
	Method, Path, Note string
	Line               int
}

// Dependency is an entry of consumes.
type Dependency struct {
	Service string
	// Via is in lower case, and "unknown" if the deed gives none or a strange one.
	Via string
	// Evidence is "path:line" relative to the repo, or empty.
	Evidence string
	// Line is where the entry stands in the deed.
	Line int
}

// Caller is an entry of consumed_by: a service that breaks if this repo's interface changes.
type Caller struct {
	Service string
	// Via lists the kinds of connection, such as "rest" or "grpc, queue".
	Via string
	// Client marks an installed app, whose old versions stay in use.
	Client bool
}

// Tier says how much an agent may do in a repo.
type Tier int

// The tiers of section 3 of the specification.
const (
	Restricted Tier = 1
	Reviewed   Tier = 2
	Autonomous Tier = 3
)

// Tier is the tier in force: the one stated, else 1 for a legacy stack, else 2.
func (d *Deed) Tier() Tier {
	switch {
	case d.StatedTier != 0:
		return d.StatedTier
	case slices.Contains(legacyStacks, strings.ToLower(d.Stack)):
		return Restricted
	}
	return Reviewed
}

// legacyStacks is part of the deed's format: a tier must not depend on which profiles are loaded.
var legacyStacks = []string{"as400", "as/400", "ibm-i", "ibmi", "rpg", "cobol", "mainframe", "zos", "legacy"}
