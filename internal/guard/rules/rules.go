// Package rules holds the guard's rules, which are data, and tests commands and paths against them.
//
// A guard call is one short process, so nothing is prepared ahead: lines stay slices of the embedded
// text, and a pattern is read only once its program has matched. README.md describes the format.
package rules

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed credentials.txt
	credentialsText string
	//go:embed irreversible.txt
	irreversibleText string
	//go:embed tiers.txt
	tiersText string
	//go:embed readonly.txt
	readOnlyText string
	//go:embed rehearsals.txt
	rehearsalsText string
)

// Rule is one reason to refuse a call.
type Rule struct {
	ID   string
	body string
	// patterns are its match lines, which every command is tried against.
	patterns []string
}

// Lines yields what follows the keyword on each of the rule's lines that start with it.
func (r Rule) Lines(keyword string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, marker := r.body, "\n  "+keyword+" "; ; {
			var found bool
			if _, rest, found = strings.Cut(rest, marker); !found {
				return
			}
			if line, _, _ := strings.Cut(rest, "\n"); !yield(line) {
				return
			}
		}
	}
}

// Line returns the first of Lines, or "".
func (r Rule) Line(keyword string) string {
	for line := range r.Lines(keyword) {
		return line
	}
	return ""
}

// HoldsAt reports whether the rule is in force at a tier. The tier is asked for only if it matters.
func (r Rule) HoldsAt(tier func() int) bool {
	tiers := r.Line("tiers")
	return tiers == "" || strings.ContainsRune(tiers, rune('0'+tier()))
}

func split(text string) []Rule {
	blocks := strings.Split(text, "\nrule ")[1:]
	rules := make([]Rule, len(blocks))
	for i, block := range blocks {
		end := strings.IndexByte(block, '\n')
		rules[i] = Rule{ID: block[:end], body: block[end:]}
		rules[i].patterns = slices.Collect(rules[i].Lines("match"))
	}
	return rules
}

// All lists the rules in the order in which they are tried.
var All = sync.OnceValue(func() []Rule {
	return slices.Concat(split(credentialsText), split(irreversibleText), split(tiersText))
})

var (
	readOnly   = sync.OnceValue(func() []Rule { return append(split(readOnlyText), rehearsals()) })
	rehearsals = sync.OnceValue(func() Rule { return split(rehearsalsText)[0] })
)

// Get returns the rule with an id that the program itself names.
func Get(id string) Rule {
	return All()[slices.IndexFunc(All(), func(r Rule) bool { return r.ID == id })]
}
