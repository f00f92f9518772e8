package lexer

import "testing"

// A hash stands for a spelling, so two that shared one would be one word, and only in some runs.
func TestSpellingsThatDifferInOneByteOrInLengthAreOtherWords(t *testing.T) {
	const name = "abcdefghijklmnopq"
	for range 100 {
		v, spelled := newVocabulary(nil), map[uint64]string{}
		for size := range len(name) {
			for last := range 256 {
				text := name[:size] + string([]byte{byte(last)})
				if other, taken := spelled[v.hash(text)]; taken {
					t.Fatalf("%q and %q have one hash", text, other)
				}
				spelled[v.hash(text)] = text
			}
		}
	}
}
