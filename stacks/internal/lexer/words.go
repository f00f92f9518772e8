package lexer

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// WordID is the index of a Word. A single character of punctuation has its own code as its ID.
type WordID = int32

// Word is a name or an operator. All that depends on its spelling is worked out
// once, when a lexer first meets it, and serves for every later file.
type Word struct {
	Text  string
	Roles Role
	Sense signal.Sense
	// Hot says that code holding this word is worth parsing.
	Hot bool
	// Anchor is what the lexer's Anchors function gave for the word.
	Anchor  int32
	Mention signal.Mention
	// Local is the parser's: the variable now known by this name.
	Local int32
	// Seen and Wanted are the last files to mention the word and to keep a reference to it.
	Seen, Wanted int32
	// KeptBy is the last file to store the word's text, and KeptAs its index there.
	KeptBy, KeptAs int32
}

// Anchors says which rules a word may start, and whether they find facts.
type Anchors func(word string) (anchor int32, hot bool)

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
	return vocabulary{anchors: anchors, slots: make([]slot, firstSlots), seed: maphash.MakeSeed(), keys: [2]uint64{rand.Uint64(), rand.Uint64()}}
}

func (l *Lexer) resetWords() {
	l.Words, l.slots, l.spellings = slices.Grow(l.Words[:0], firstSlots/2), l.slots[:min(len(l.slots), usualSlots)], 0
	clear(l.slots)
	l.Words = append(l.Words, Word{})
	for c := 1; c < 128; c++ {
		text := string(rune(c))
		l.Words = append(l.Words, Word{Text: text, Roles: l.punctRoles[c]})
	}
}

// Intern returns the ID of a name.
func (l *Lexer) Intern(text string) WordID {
	if text == "" {
		return 0
	}
	return l.lookUp(text).id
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
	upper, lower := bits.Mul64(low&kept[0]^v.keys[0], high&kept[1]^(v.keys[1]+uint64(size)<<58))
	return upper ^ lower | 1<<63
}

func (l *Lexer) lookUp(text string) slot {
	hash := l.hash(text)
	if found := l.slotFor(hash); found.hash == hash {
		return *found
	}
	var found slot
	if folded := l.folded(text); folded != text {
		found = l.lookUp(folded)
	} else {
		found = l.learn(l.keep(text))
	}
	found.hash = hash
	*l.slotFor(hash) = found
	if l.spellings++; 2*l.spellings > len(l.slots) {
		l.grow()
	}
	return found
}

func (t *Table) folded(text string) string {
	if t.spec.IgnoreCase {
		return strings.ToLower(text)
	}
	return text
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

func (l *Lexer) learn(text string) slot {
	word := Word{Text: text, Sense: signal.SenseOf(text)}
	if len(text) <= l.longestKeyword {
		word.Roles = l.roles[text]
	}
	word.Anchor, word.Hot = l.anchors(text)
	found := slot{id: WordID(len(l.Words)), flags: flagKnown}
	if word.Hot || word.Sense&signal.SenseSure != 0 {
		found.flags |= flagSure
	}
	if word.Hot = word.Hot || word.Sense&(signal.SenseLocator|signal.SenseClient|signal.SenseRouter|signal.SenseMessage) != 0; word.Hot {
		found.flags |= flagHot
	}
	if l.isSpecial(word) {
		found.flags |= flagSpecial
	}
	if word.Roles != 0 {
		found.roled = 1
	}
	if len(l.Words) == cap(l.Words) {
		l.Words = slices.Grow(l.Words, len(l.Words))
	}
	l.Words = append(l.Words, word)
	return found
}

func (t *Table) isSpecial(word Word) bool {
	if t.spec.Sigil != "" {
		return strings.HasPrefix(word.Text, t.spec.Sigil)
	}
	return word.Roles&(Opens|OpensFirst|Begins|Then|Ends) != 0 && t.wordBlocks || slices.Contains(t.spec.CommentWords, word.Text)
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
