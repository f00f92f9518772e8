package lexer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Table is a compiled Spec. It never changes, so lexers share it.
type Table struct {
	spec  Spec
	class [256]byteClass
	leads [256]lead
	// marks lists, by first byte and longest first, what is more than one character of punctuation.
	marks [256][]mark
	// seconds has a bit for each byte that follows a first byte in some mark; all of them for a mark of one byte.
	seconds [256][2]uint64
	roles   map[string]Role
	// punctRoles are those of single characters.
	punctRoles [256]Role
	// longestKeyword is the length past which no word has a role.
	longestKeyword int
	// wordBlocks says that some blocks end with a word.
	wordBlocks bool
}

type byteClass uint8

const (
	classLetter byteClass = 1 << iota
	classDigit
	classSuffix
	classBlank
)

// lead is what a byte starts, unless it starts a mark.
type lead uint8

const (
	leadsName lead = iota
	leadsBlank
	leadsLine
	leadsNumber
	leadsOpen
	leadsClose
	leadsPunct
	// leadsMore is punctuation that may be more than itself.
	leadsMore
)

type markKind uint8

const (
	markOperator markKind = iota
	markLineComment
	markBlockComment
	markQuote
	markHeredoc
)

type mark struct {
	text string
	kind markKind
	// form indexes the spec's block comments or strings.
	form int
	// mayAnnotate says of a line comment that an annotation starts as it does.
	mayAnnotate bool
}

// These are single tokens in every language, so that their parts are not taken for "=" or "+".
var commonOperators = [...]string{"==", "===", "!=", "!==", "<=", ">=", "&&", "||", "++", "--", "-=",
	"*=", "/=", "+=", "|=", "&=", "=~", "..", "...", "->", "=>", "::"}

// Compile checks a Spec and builds its Table.
func Compile(spec Spec) (*Table, error) {
	t := &Table{spec: spec, roles: map[string]Role{}}
	t.classify()
	for name, words := range spec.Roles {
		bit := slices.Index(roleNames[:], name)
		if bit < 0 {
			return nil, fmt.Errorf("there is no role %q: the roles are %s", name, strings.Join(roleNames[:], ", "))
		}
		for _, word := range words {
			if word == "" {
				return nil, fmt.Errorf("the role %s lists an empty word", name)
			}
			word = t.folded(word)
			t.roles[word] |= 1 << bit
			t.longestKeyword = max(t.longestKeyword, len(word))
		}
	}
	for c := range rune(utf8.RuneSelf) {
		t.punctRoles[c] = t.roles[string(c)]
	}
	t.wordBlocks = len(spec.Roles["ends"]) > 0
	return t, t.addMarks()
}

func (t *Table) classify() {
	for c := range 256 {
		switch {
		case c >= 0x80 || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte(t.spec.Letters, byte(c)) >= 0:
			t.class[c] = classLetter
		case '0' <= c && c <= '9':
			t.class[c] = classDigit
		case c <= ' ' && c != '\n':
			t.class[c] = classBlank
		case strings.IndexByte(t.spec.Suffixes, byte(c)) >= 0:
			t.class[c] = classSuffix
		}
		t.leads[c] = t.leadOf(byte(c))
	}
}

func (t *Table) leadOf(c byte) lead {
	switch {
	case t.class[c] == classLetter:
		return leadsName
	case t.class[c] == classBlank:
		return leadsBlank
	case t.class[c] == classDigit:
		return leadsNumber
	case c == '\n':
		return leadsLine
	case c == '(' || c == '[' || c == '{':
		return leadsOpen
	case c == ')' || c == ']' || c == '}':
		return leadsClose
	case c == '\\', c == '/' && t.spec.Regexps, c == ':' && t.spec.Symbols:
		return leadsMore
	}
	return leadsPunct
}

func (t *Table) addMarks() error {
	var all []mark
	for _, text := range t.spec.LineComments {
		all = append(all, mark{text: text, kind: markLineComment, mayAnnotate: t.startsAnnotation(text)})
	}
	for i, pair := range t.spec.BlockComments {
		all = append(all, mark{text: pair[0], kind: markBlockComment, form: i})
	}
	t.spec.Strings = slices.Clone(t.spec.Strings)
	for i := range t.spec.Strings {
		quote := &t.spec.Strings[i]
		quote.Close = cmp.Or(quote.Close, quote.Open)
		if (quote.Insert[0] == "") != (quote.Insert[1] == "") {
			return errors.New("a string's insert needs both its marks")
		}
		all = append(all, mark{text: quote.Open, kind: markQuote, form: i})
	}
	for _, text := range t.spec.Heredocs {
		all = append(all, mark{text: text, kind: markHeredoc})
	}
	for _, text := range commonOperators {
		all = append(all, mark{text: text})
	}
	for text := range t.roles {
		if len(text) > 1 && t.class[text[0]] != classLetter && !strings.ContainsAny(text, "([{") {
			all = append(all, mark{text: text})
		}
	}
	slices.SortStableFunc(all, func(a, b mark) int { return len(b.text) - len(a.text) })
	for _, m := range all {
		if m.text == "" {
			return errors.New("a comment, string or heredoc has an empty opening mark")
		}
		first := m.text[0]
		if t.class[first] == classBlank {
			continue
		}
		t.marks[first] = append(t.marks[first], m)
		if len(m.text) == 1 {
			t.seconds[first] = [2]uint64{math.MaxUint64, math.MaxUint64}
		} else {
			t.seconds[first][m.text[1]>>6&1] |= 1 << (m.text[1] & 63)
		}
	}
	return nil
}

func (t *Table) startsAnnotation(start string) bool {
	for word, roles := range t.roles {
		if roles&Annotation != 0 && strings.HasPrefix(word, start) {
			return true
		}
	}
	return false
}

func (t *Table) mayStartMark(first, second byte) bool {
	return t.seconds[first][second>>6&1]&(1<<(second&63)) != 0
}

// Quote returns the form of a string token.
func (t *Table) Quote(token Token) *Quote {
	if token.Pair == Bare {
		return &bareQuote
	}
	return &t.spec.Strings[token.Pair]
}

// Bare is the form of symbols, heredocs and regular expressions.
const Bare = -1

var bareQuote = Quote{Raw: true}

// IsLetter says whether c may stand in a name.
func (t *Table) IsLetter(c byte) bool { return t.class[c]&(classLetter|classDigit) != 0 }
