// Package secrettest builds credentials at run time, so that none is committed.
package secrettest

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

var (
	slot      = regexp.MustCompile(`<[alUhd]\d+>`)
	spellings = strings.NewReplacer("<>", "", "<_>", " ", "<n>", "\n")
	alphabets = map[byte]string{
		'a': "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
		'l': "abcdefghijklmnopqrstuvwxyz0123456789",
		'U': "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567",
		'h': "0123456789abcdef",
		'd': "0123456789",
	}
)

// Fill replaces <a36> with 36 random letters and digits (l: lower case and digits, U: upper-case base 32,
// h: hex, d: digits), <_> with a space, <n> with a newline and <> with nothing.
func Fill(template string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	return spellings.Replace(slot.ReplaceAllStringFunc(template, func(found string) string {
		alphabet := alphabets[found[1]]
		length, _ := strconv.Atoi(found[2 : len(found)-1])
		text := make([]byte, length)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(text)
	}))
}
