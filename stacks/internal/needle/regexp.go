package needle

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Regexp is a regular expression that runs only where the literals that it needs are found.
type Regexp struct {
	*regexp.Regexp
	needs func() needs
}

// needs is what holds of every match of an expression.
type needs struct {
	// choices are sets of literals. A match holds one from each, and the first set is the most telling.
	choices [][]Needle
	// withinLine says that it lies in one line, and depends on no other.
	withinLine bool
}

// Compile is regexp.Compile.
func Compile(pattern string) (*Regexp, error) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	return &Regexp{compiled, sync.OnceValue(func() needs {
		tree, _ := syntax.Parse(pattern, syntax.Perl) // It has been parsed once.
		return needs{literalsOf(tree), staysInLine(tree)}
	})}, nil
}

// MayMatch is false only if the text holds no match.
func (r *Regexp) MayMatch(text string) bool { return r.needs().metBy(text) }

func (n needs) metBy(text string) bool {
	for _, choice := range n.choices {
		if !slices.ContainsFunc(choice, func(literal Needle) bool { return literal.In(text) }) {
			return false
		}
	}
	return true
}

// Find is FindStringSubmatchIndex.
func (r *Regexp) Find(text string) []int {
	if !r.MayMatch(text) {
		return nil
	}
	return r.FindStringSubmatchIndex(text)
}

// FindAll is FindAllStringSubmatchIndex, with no limit.
func (r *Regexp) FindAll(text string) (all [][]int) {
	needs := r.needs()
	if !needs.metBy(text) {
		return nil
	}
	if !needs.withinLine || len(needs.choices) == 0 {
		return r.FindAllStringSubmatchIndex(text, -1)
	}
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		if needs.metBy(line) {
			for _, found := range r.FindAllStringSubmatchIndex(line, -1) {
				all = append(all, shifted(found, start))
			}
		}
		start += len(line) + 1
	}
	return all
}

func shifted(offsets []int, by int) []int {
	for i := range offsets {
		if offsets[i] >= 0 {
			offsets[i] += by
		}
	}
	return offsets
}

func literalsOf(tree *syntax.Regexp) (choices [][]Needle) {
	switch tree.Op {
	case syntax.OpLiteral:
		// The replacement character also matches any byte that is not UTF-8.
		if tree.Flags&syntax.FoldCase == 0 && !slices.Contains(tree.Rune, '\uFFFD') {
			return [][]Needle{{Of(string(tree.Rune))}}
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range tree.Sub {
			choices = append(choices, literalsOf(part)...)
		}
		slices.SortStableFunc(choices, func(a, b []Needle) int { return cmp.Compare(shortest(b), shortest(a)) })
	case syntax.OpAlternate:
		var choice []Needle
		for _, branch := range tree.Sub {
			literals := literalsOf(branch)
			if len(literals) == 0 {
				return nil
			}
			choice = append(choice, literals[0]...)
		}
		return [][]Needle{choice}
	default:
	}
	return choices
}

func shortest(choice []Needle) int {
	return len(slices.MinFunc(choice, func(a, b Needle) int { return len(a.text) - len(b.text) }).text)
}

func staysInLine(tree *syntax.Regexp) bool {
	switch tree.Op {
	case syntax.OpAnyChar, syntax.OpBeginText, syntax.OpEndText:
		return false
	case syntax.OpLiteral:
		return !slices.Contains(tree.Rune, '\n')
	case syntax.OpCharClass:
		for span := range slices.Chunk(tree.Rune, 2) {
			if span[0] <= '\n' && '\n' <= span[1] {
				return false
			}
		}
	default:
	}
	return !slices.ContainsFunc(tree.Sub, func(part *syntax.Regexp) bool { return !staysInLine(part) })
}
