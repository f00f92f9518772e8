package rules

import (
	"slices"
)

// Set is the rules of one language, by anchor. It never changes, so matchers share it.
type Set struct {
	ignoreCase bool
	exact      map[string][]candidate
	// wild files an anchor with a star under its last byte, or else under its first; 0 if it has neither.
	wild [2][256][]wildAnchor
	// whole are tried once on every file.
	whole []*Rule
}

// candidate is one of a rule's patterns; order is the rule's place in the set.
type candidate struct {
	rule *Rule
	*pattern
	order int
}

// wildAnchor is an anchor with a star, and all the patterns that have it.
type wildAnchor struct {
	glob
	candidates []candidate
}

// NewSet files rules under their anchors. Earlier rules win, and those marked fallback come last.
func NewSet(all []*Rule, ignoreCase bool) *Set {
	s := &Set{ignoreCase: ignoreCase, exact: map[string][]candidate{}}
	for order, rule := range all {
		if rule.fallback {
			order += len(all)
		}
		if rule.line != nil || rule.patterns[0].subject == onFile {
			s.whole = append(s.whole, rule)
		}
		for _, p := range rule.patterns {
			for _, anchor := range p.anchors {
				s.add(anchor, candidate{rule, p, order})
			}
		}
	}
	return s
}

func (s *Set) add(anchor glob, c candidate) {
	if s.ignoreCase {
		anchor = anchor.lower()
	}
	var bucket *[]wildAnchor
	switch {
	case !anchor.wild:
		s.exact[anchor.prefix] = append(s.exact[anchor.prefix], c)
		return
	case anchor.suffix != "":
		bucket = &s.wild[0][anchor.suffix[len(anchor.suffix)-1]]
	default:
		bucket = &s.wild[1][(anchor.prefix + "\x00")[0]]
	}
	at := slices.IndexFunc(*bucket, func(known wildAnchor) bool { return known.glob == anchor })
	if at < 0 {
		at, *bucket = len(*bucket), append(*bucket, wildAnchor{glob: anchor})
	}
	(*bucket)[at].candidates = append((*bucket)[at].candidates, c)
}

// candidates returns the patterns anchored on word, in order.
func (s *Set) candidates(word string) []candidate {
	found := slices.Clone(s.exact[word])
	for _, bucket := range [...][]wildAnchor{s.wild[0][word[len(word)-1]], s.wild[1][word[0]], s.wild[1][0]} {
		for i := range bucket {
			if _, ok := bucket[i].match(word); ok {
				found = append(found, bucket[i].candidates...)
			}
		}
	}
	if len(found) > 1 {
		slices.SortStableFunc(found, func(a, b candidate) int { return a.order - b.order })
	}
	return found
}
