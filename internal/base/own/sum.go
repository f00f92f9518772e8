package own

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// SumKey names the line by which a file that people like to edit shows that nobody has.
const SumKey = "x-estate-sum"

// Sum is the value of that line, for the text without it.
func Sum(text []byte) string {
	sum := sha256.Sum256(bytes.TrimSpace(text))
	return hex.EncodeToString(sum[:8])
}

// Summed reports whether a text has such a line, and whether the line fits the rest.
func Summed(text []byte) (summed, intact bool) {
	at := bytes.LastIndex(text, []byte(SumKey))
	if at < 0 {
		return false, false
	}
	start := bytes.LastIndexByte(text[:at], '\n') + 1
	line, after, _ := bytes.Cut(text[start:], []byte("\n"))
	return true, bytes.Contains(line, []byte(Sum(slices.Concat(text[:start], after))))
}
