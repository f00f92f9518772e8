package lexer

import (
	"encoding/binary"
	"math/bits"
)

// Names and margins are read eight bytes at a time, each byte in a lane of a uint64.
// A loop over single bytes ends at a place that the processor cannot predict, once for each token.

const (
	eachLane = 0x0101010101010101
	highBits = 0x80 * eachLane
)

// lanesOf returns the first eight bytes of text, with the first in the lowest lane.
func lanesOf(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:8])) }

// nameLanes counts the lanes before the first that is not a letter, a digit or "_". All that is not ASCII is a letter.
func nameLanes(lanes uint64) int {
	ascii := lanes &^ highBits
	lower := ascii | 0x20*eachLane
	// Adding 0x80-c sets the high bit of the lanes that hold c or more.
	letters := (lower + (0x80-'a')*eachLane) &^ (lower + (0x7f-'z')*eachLane)
	digits := (ascii + (0x80-'0')*eachLane) &^ (ascii + (0x7f-'9')*eachLane)
	underscores := (ascii + (0x80-'_')*eachLane) &^ (ascii + (0x7f-'_')*eachLane)
	return bits.TrailingZeros64(^(letters|digits|underscores|lanes)&highBits) >> 3
}

// spaceLanes counts the lanes before the first that is no space.
func spaceLanes(lanes uint64) int { return bits.TrailingZeros64(lanes^' '*eachLane) >> 3 }

// shortName is the length up to which a name fits in two words of lanes.
const shortName = 16

// keptLanes masks two words down to their first n lanes.
var keptLanes = [shortName + 1][2]uint64{
	{0, 0}, {1<<8 - 1, 0}, {1<<16 - 1, 0}, {1<<24 - 1, 0}, {1<<32 - 1, 0}, {1<<40 - 1, 0}, {1<<48 - 1, 0}, {1<<56 - 1, 0},
	{1<<64 - 1, 0}, {1<<64 - 1, 1<<8 - 1}, {1<<64 - 1, 1<<16 - 1}, {1<<64 - 1, 1<<24 - 1}, {1<<64 - 1, 1<<32 - 1},
	{1<<64 - 1, 1<<40 - 1}, {1<<64 - 1, 1<<48 - 1}, {1<<64 - 1, 1<<56 - 1}, {1<<64 - 1, 1<<64 - 1},
}
