package lexer

import (
	"hash/maphash"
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
	Hot, sure bool
	// Anchor is what the lexer's Anchors function gave for the word.
	Anchor  int32
	Mention signal.Mention
	// Local is the parser's: the variable now known by this name.
	Local int32
	// Seen and Wanted are the last files to mention the word and to keep a reference to it.
	Seen, Wanted int32
}

// Anchors says which rules a word may start, and whether they find facts.
type Anchors func(word string) (anchor int32, hot bool)

// slot is an entry of the table of words. It holds all that lexing needs, so that
// a name costs one cache line; with 64 bits the hash can stand for the spelling.
type slot struct {
	hash uint64
	id   WordID
	// special says that the word may start a comment or a block.
	hot, sure, special bool
}

const (
	firstSlots = 1 << 12
	// Past this many words a lexer starts afresh, which bounds its memory.
	mostWords = 1 << 16
)

func (l *Lexer) resetWords() {
	l.Words = slices.Grow(l.Words[:0], firstSlots/2)
	l.slots = make([]slot, firstSlots)
	for c := range 128 {
		text := string(rune(c))
		if c == 0 {
			text = ""
		}
		l.Words = append(l.Words, Word{Text: text, Roles: l.roles[text]})
	}
}

// Intern returns the ID of a name.
func (l *Lexer) Intern(text string) WordID {
	if text == "" {
		return 0
	}
	return l.lookUp(text).id
}

func (l *Lexer) lookUp(text string) slot {
	if l.spec.IgnoreCase {
		text = strings.ToLower(text)
	}
	hash, mask := maphash.String(l.seed, text), uint64(len(l.slots)-1)
	at := hash & mask
	for ; l.slots[at].id != 0; at = (at + 1) & mask {
		if l.slots[at].hash == hash {
			return l.slots[at]
		}
	}
	word := l.describe(strings.Clone(text))
	special := word.Roles&(Opens|OpensFirst|Begins|Then|Ends) != 0 && l.wordBlocks || slices.Contains(l.spec.CommentWords, text)
	found := slot{hash, WordID(len(l.Words)), word.Hot, word.sure, special}
	l.Words, l.slots[at] = append(l.Words, word), found
	if 2*len(l.Words) > len(l.slots) {
		l.grow()
	}
	return found
}

func (l *Lexer) describe(text string) Word {
	word := Word{Text: text, Roles: l.roles[text], Sense: signal.SenseOf(text)}
	word.Anchor, word.Hot = l.anchors(text)
	word.sure = word.Hot || word.Sense&signal.SenseSure != 0
	word.Hot = word.Hot || word.Sense&(signal.SenseLocator|signal.SenseClient|signal.SenseRouter|signal.SenseMessage) != 0
	return word
}

func (l *Lexer) grow() {
	old := l.slots
	l.slots, l.Words = make([]slot, 2*len(old)), slices.Grow(l.Words, len(l.Words))
	mask := uint64(len(l.slots) - 1)
	for _, s := range old {
		if s.id != 0 {
			at := s.hash & mask
			for l.slots[at].id != 0 {
				at = (at + 1) & mask
			}
			l.slots[at] = s
		}
	}
}
