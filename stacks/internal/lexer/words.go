package lexer

import (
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
	// Hot says that the word hints at an address.
	Hot bool
	// Anchor is what the lexer's Anchors function gave for the word.
	Anchor int32
	// Local is the parser's: the variable now known by this name.
	Local int32
	// KeptBy is the last file to store the word's text, KeptAs its index there, and KeptNode the last node made of it.
	KeptBy, KeptAs, KeptNode int32
}

// Anchors says which rules a word may start, and whether they find facts.
type Anchors func(word string) (anchor int32, hot bool)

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
