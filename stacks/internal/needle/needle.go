// Package needle searches many texts for what most of them do not hold.
package needle

import "strings"

// byFrequency lists the bytes that are common in code and its settings, the most common first.
const byFrequency = " etrnaiosl\ncdpum.\"h,()gf=;/:vy_b-'STICwAE{}R0xPk1>DN<LMO"

// A Needle is a literal, looked for by its rarest byte. The library goes by the first, which is mostly a common letter.
type Needle struct {
	text string
	rare int
}

// Of prepares a literal.
func Of(text string) Needle {
	n := Needle{text: text}
	for i := range len(text) {
		if rarity(text[i]) > rarity(text[n.rare]) {
			n.rare = i
		}
	}
	return n
}

func rarity(c byte) uint8 { return uint8(strings.IndexByte(byFrequency, c)) }

// Index is strings.Index.
func (n Needle) Index(text string) int {
	if len(text) < len(n.text) || n.text == "" {
		return strings.Index(text, n.text)
	}
	rares := text[n.rare : len(text)-len(n.text)+n.rare+1]
	for at, misses := 0, 0; ; at, misses = at+1, misses+1 {
		skipped := strings.IndexByte(rares[at:], n.text[n.rare])
		if skipped < 0 {
			return -1
		}
		if at += skipped; strings.HasPrefix(text[at:], n.text) {
			return at
		}
		// In this text the byte is not rare after all.
		if misses > 4+at/16 {
			if found := strings.Index(text[at:], n.text); found >= 0 {
				return at + found
			}
			return -1
		}
	}
}

// In is strings.Contains.
func (n Needle) In(text string) bool { return n.Index(text) >= 0 }

// Contains is strings.Contains for a text that may be long.
func Contains(text, literal string) bool {
	const short = 1 << 10
	if len(text) < short {
		return strings.Contains(text, literal)
	}
	return Of(literal).In(text)
}
