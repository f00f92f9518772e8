package lexer

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"strings"
)

// vocabulary is the words met so far, and a hash table of their spellings.
type vocabulary struct {
	Words []Word

	anchors   Anchors
	slots     []slot
	spellings int
	// texts is the block that the latest words' texts lie in.
	texts strings.Builder
	// The hashes are keyed at random, so that no file can be written to make them collide.
	seed maphash.Seed
	keys [2]uint64
}

// slot is an entry of the table of spellings. It holds all that lexing needs, so that
// a name costs one cache line; with 64 bits the hash can stand for the spelling.
type slot struct {
	hash  uint64
	id    WordID
	flags flags
	// roled is 1 if the word has a role.
	roled uint8
}

type flags uint8

const (
	flagHot flags = 1 << iota
	flagSure
	// flagKnown is in every slot that is not empty.
	flagKnown
	// flagSpecial marks a word that has a sigil, or may start a comment or a block.
	flagSpecial
)

const (
	firstSlots = 1 << 12
	textsBlock = 8 << 10
	// Past this many spellings a lexer starts afresh, which bounds its memory and keeps its table in the processor's cache.
	mostSpellings = 30_000
	usualSlots    = 1 << 16
)

func newVocabulary(anchors Anchors) vocabulary {
	return vocabulary{
		anchors: anchors, slots: make([]slot, firstSlots), seed: maphash.MakeSeed(), keys: [2]uint64{rand.Uint64(), rand.Uint64()},
	}
}

// hash is never 0, which marks an empty slot.
func (v *vocabulary) hash(text string) uint64 {
	if len(text) > shortName {
		return maphash.String(v.seed, text) | 1<<63
	}
	var padded [shortName]byte
	copy(padded[:], text)
	return v.shortHash(binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint64(padded[8:]), len(text))
}

// shortHash is the hash of the first size lanes.
func (v *vocabulary) shortHash(low, high uint64, size int) uint64 {
	kept := &keptLanes[size]
	upper, lower := bits.Mul64(low&kept[0]^v.keys[0], high&kept[1]^v.keys[1])
	// The size tells apart texts that differ only by zeros at the end.
	return upper ^ lower ^ uint64(size) | 1<<63
}

// slotFor returns the slot that has the hash, or the empty one where it belongs.
func (v *vocabulary) slotFor(hash uint64) *slot {
	for at, mask := hash, uint64(len(v.slots)-1); ; at++ {
		if s := &v.slots[at&mask]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

// rolesOf fetches the first word in place of one that has no role, as most have not: that one is in the cache.
func (v *vocabulary) rolesOf(word *slot) Role { return v.Words[word.id*WordID(word.roled)].Roles }

// keep copies a text out of its file.
func (v *vocabulary) keep(text string) string {
	if v.texts.Cap()-v.texts.Len() < len(text) {
		v.texts.Reset()
		v.texts.Grow(max(textsBlock, len(text)))
	}
	v.texts.WriteString(text)
	return v.texts.String()[v.texts.Len()-len(text):]
}

func (v *vocabulary) grow() {
	old := v.slots
	v.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.hash != 0 {
			*v.slotFor(s.hash) = s
		}
	}
}
