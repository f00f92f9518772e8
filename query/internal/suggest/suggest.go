// Package suggest finds what a mistyped word may have meant.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	most = 3
	// longest bounds the work: distance takes time by the product of the lengths.
	longest = 200
)

// Nearest returns the few known words that are close to word or hold it, the closest first.
func Nearest(word string, known []string) []string {
	if word == "" || len(word) > longest {
		return nil
	}
	type scored struct {
		word     string
		distance int
	}
	var near []scored
	word = strings.ToLower(word)
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(word, lower)
		shared := min(len(word), len(lower)) > 2 && (strings.Contains(lower, word) || strings.Contains(word, lower))
		if shared || distance <= max(2, len(word)/3) && distance < len(word) {
			near = append(near, scored{candidate, distance})
		}
	}
	slices.SortFunc(near, func(a, b scored) int { return cmp.Or(a.distance-b.distance, cmp.Compare(a.word, b.word)) })
	var words []string
	for _, s := range slices.Compact(near) {
		words = append(words, s.word)
	}
	return words[:min(most, len(words))]
}

// Or joins alternatives as in "a, b or c".
func Or(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
