package lexer

import (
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
	// Local and Seen are the parser's: the variable now known by this name, and the last file to mention it.
	Local, Seen int32
}

// Anchors says which rules a word may start, and whether they find facts.
type Anchors func(word string) (anchor int32, hot bool)

type slot struct {
	hash uint32
	id   WordID
}

const (
	firstSlots = 1 << 12
	// Past this many words a lexer starts afresh, which bounds its memory.
	mostWords = 1 << 17
)

func (l *Lexer) resetWords() {
	l.Words = l.Words[:0]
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
	if l.spec.IgnoreCase {
		text = strings.ToLower(text)
	}
	hash := uint32(0)
	for i := range len(text) {
		hash = hash*31 + uint32(text[i])
	}
	return l.intern(text, hash)
}

func (l *Lexer) intern(text string, hash uint32) WordID {
	mask := uint32(len(l.slots) - 1)
	at := spread(hash) & mask
	for ; l.slots[at].id != 0; at = (at + 1) & mask {
		if s := l.slots[at]; s.hash == hash && l.Words[s.id].Text == text {
			return s.id
		}
	}
	id := WordID(len(l.Words))
	l.Words = append(l.Words, l.describe(strings.Clone(text)))
	l.slots[at] = slot{hash, id}
	if 2*len(l.Words) > len(l.slots) {
		l.grow()
	}
	return id
}

func (l *Lexer) describe(text string) Word {
	word := Word{Text: text, Roles: l.roles[text], Sense: signal.SenseOf(text)}
	word.Anchor, word.Hot = l.anchors(text)
	word.Hot = word.Hot || word.Sense&^(signal.SenseMethod|signal.SenseLink|signal.SenseSend|signal.SenseConfig) != 0
	return word
}

func (l *Lexer) grow() {
	old := l.slots
	l.slots = make([]slot, 4*len(old))
	mask := uint32(len(l.slots) - 1)
	for _, s := range old {
		if s.id != 0 {
			at := spread(s.hash) & mask
			for l.slots[at].id != 0 {
				at = (at + 1) & mask
			}
			l.slots[at] = s
		}
	}
}

func spread(hash uint32) uint32 { return hash * 0x9E3779B1 >> 11 }
